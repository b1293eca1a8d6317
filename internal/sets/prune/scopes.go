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

// occupants has, for each scope, the first of some children that is in it.
type occupants map[scope]Child

func (o occupants) add(c Child) {
	keepFirst(o, scope{kind: c.GVK.GroupKind()}, c)
	if c.Key.Namespace != "" {
		keepFirst(o, scope{namespace: c.Key.Namespace}, c)
	}
	if isKind(c.GVK, "", workload.Claim) {
		keepFirst(o, scope{claim: c.Key}, c)
		if prefix := strings.TrimRight(c.Key.Name, "0123456789"); prefix != c.Key.Name {
			keepFirst(o, scope{claimPrefix: types.NamespacedName{Namespace: c.Key.Namespace, Name: prefix}}, c)
		}
	}
}

// oneInside names an occupant that would be deleted with a child. They are looked for only if the child has a scope.
func oneInside(c Child, find func() occupants) string {
	for _, inside := range scopesInside(c) {
		if child, ok := find()[inside]; ok {
			return child.String()
		}
	}
	return ""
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

func (s *survey) findStaying() occupants {
	staying := occupants{}
	for _, c := range s.Wanted {
		staying.add(c.Child)
	}
	for _, c := range s.Surplus {
		if !c.Terminating && s.hasData(c) != "" {
			staying.add(c.Child)
		}
	}
	for _, c := range s.Contents {
		if !c.IsTied || (!c.Disposable && family.DataOf(c.Live, c.GVK) != "") {
			staying.add(c.Child)
		}
	}
	staying.add(s.Parent)
	return staying
}

func (s *survey) findLeavingFirst() occupants {
	leaving := occupants{}
	for _, c := range s.Surplus {
		// A pause no longer protects a terminating claim, which may itself be waiting for its StatefulSet to go.
		isProtected := c.Skip != "" && !c.Terminating
		if isProtected || IsWorkload(c.Child) {
			leaving.add(c.Child)
		}
	}
	for _, c := range s.Contents {
		if c.Paused || s.stillServing(Surplus{Child: c.Child}) != "" {
			leaving.add(c.Child)
		}
	}
	return leaving
}
