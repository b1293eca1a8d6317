package prune

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// scope is something that goes with another object: a namespace with its Namespace, a kind
// with its CRD, and a claim's data with its volume or its StatefulSet. One field is set.
type scope struct {
	namespace string
	kind      schema.GroupKind
	claim     types.NamespacedName
	// claimPrefix stands for the claims of all of a StatefulSet's ordinals, since those of replicas that were scaled away go with it too.
	claimPrefix types.NamespacedName
}

// scopesAround returns the scopes that a child is in.
func scopesAround(c Child) []scope {
	scopes := []scope{{kind: c.GVK.GroupKind()}}
	if c.Key.Namespace != "" {
		scopes = append(scopes, scope{namespace: c.Key.Namespace})
	}
	if isKind(c.GVK, "", workload.Claim) {
		scopes = append(scopes, scope{claim: c.Key})
		if prefix := strings.TrimRight(c.Key.Name, "0123456789"); prefix != c.Key.Name {
			scopes = append(scopes, scope{claimPrefix: types.NamespacedName{Namespace: c.Key.Namespace, Name: prefix}})
		}
	}
	return scopes
}

// scopesInside returns the scopes that would be deleted with a child.
func scopesInside(c Child) (scopes []scope) {
	switch {
	case isKind(c.GVK, "", "Namespace"):
		return []scope{{namespace: c.Key.Name}}
	case kinds.IsDefinition(c.GVK):
		return []scope{{kind: kinds.DefinedBy(c.Live)}}
	case isVolume(c.GVK):
		if claim, isBound := claimOf(c); isBound {
			return []scope{{claim: claim}}
		}
	case isKind(c.GVK, "apps", "StatefulSet") && family.DataOf(c.Live, c.GVK) != "":
		for _, prefix := range asWorkload(c).ClaimPrefixes() {
			scopes = append(scopes, scope{claimPrefix: types.NamespacedName{Namespace: c.Key.Namespace, Name: prefix}})
		}
	}
	return scopes
}

// Scope says where to look for the objects that would go with a child. An empty field stands for any.
type Scope struct {
	Namespace string
	Kind      schema.GroupKind
}

// Includes tells whether objects of that kind are to be looked for.
func (s Scope) Includes(kind schema.GroupKind) bool { return s.Kind.Empty() || s.Kind == kind }

// ScopeOf returns false for a child that takes no other object along.
func ScopeOf(c Child) (Scope, bool) {
	scopes := scopesInside(c)
	if len(scopes) == 0 {
		return Scope{}, false
	}
	if claims := cmp.Or(scopes[0].claim, scopes[0].claimPrefix); claims.Name != "" {
		return Scope{Namespace: claims.Namespace, Kind: schema.GroupKind{Kind: workload.Claim}}, true
	}
	return Scope{Namespace: scopes[0].namespace, Kind: scopes[0].kind}, true
}

func isVolume(gvk schema.GroupVersionKind) bool { return isKind(gvk, "", "PersistentVolume") }

// claimOf returns the claim that a volume is bound to. A released volume still names its
// deleted claim, and has nothing to do with a new one of that name.
func claimOf(volume Child) (claim types.NamespacedName, isBound bool) {
	content := contentOf(volume)
	claim.Namespace = object.Text(content, "spec", "claimRef", "namespace")
	claim.Name = object.Text(content, "spec", "claimRef", "name")
	return claim, claim.Name != "" && object.Text(content, "status", "phase") != "Released"
}

func (s *survey) findStaying() map[scope]Child {
	staying := map[scope]Child{}
	add := func(c Child) {
		for _, around := range scopesAround(c) {
			keepFirst(staying, around, c)
		}
	}
	for _, c := range s.Wanted {
		add(c.Child)
	}
	for _, c := range s.Surplus {
		if !c.Terminating && s.hasData(c) != "" {
			add(c.Child)
		}
	}
	for _, c := range s.Contents {
		if !c.IsTied || (!c.Disposable && family.DataOf(c.Live, c.GVK) != "") {
			add(c.Child)
		}
	}
	add(s.Parent)
	return staying
}

func (s *survey) findLeavingFirst() map[scope]string {
	leaving := map[scope]string{}
	add := func(c Child) {
		for _, around := range scopesAround(c) {
			keepFirst(leaving, around, c.String())
		}
	}
	for _, c := range s.Surplus {
		// A pause no longer protects a terminating claim, which may itself be waiting for its StatefulSet to go.
		isProtected := c.Skip != "" && !c.Terminating
		if isProtected || IsWorkload(c.Child) {
			add(c.Child)
		}
	}
	for _, c := range s.Contents {
		if c.Paused || s.stillServing(Surplus{Child: c.Child}) != "" {
			add(c.Child)
		}
	}
	return leaving
}
