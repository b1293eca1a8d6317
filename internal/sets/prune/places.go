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

// place is something that goes with another object: a namespace with its Namespace, a kind
// with its CRD, and a claim's data with its volume or its StatefulSet. One field is set.
type place struct {
	namespace string
	kind      schema.GroupKind
	claim     types.NamespacedName
	// claimPrefix stands for the claims of all of a StatefulSet's ordinals, since those of replicas that were scaled away go with it too.
	claimPrefix types.NamespacedName
}

// placesAround returns the places that a child is in.
func placesAround(c Child) []place {
	places := []place{{kind: c.GVK.GroupKind()}}
	if c.Key.Namespace != "" {
		places = append(places, place{namespace: c.Key.Namespace})
	}
	if isKind(c.GVK, "", workload.Claim) {
		places = append(places, place{claim: c.Key})
		if prefix := strings.TrimRight(c.Key.Name, "0123456789"); prefix != c.Key.Name {
			places = append(places, place{claimPrefix: types.NamespacedName{Namespace: c.Key.Namespace, Name: prefix}})
		}
	}
	return places
}

// placesInside returns the places that would be deleted with a child.
func placesInside(c Child) (places []place) {
	switch {
	case isKind(c.GVK, "", "Namespace"):
		return []place{{namespace: c.Key.Name}}
	case kinds.IsDefinition(c.GVK):
		return []place{{kind: kinds.DefinedBy(c.Live)}}
	case isVolume(c.GVK):
		if claim, isBound := claimOf(c); isBound {
			return []place{{claim: claim}}
		}
	case isKind(c.GVK, "apps", "StatefulSet") && family.DataOf(c.Live, c.GVK) != "":
		for _, prefix := range asWorkload(c).ClaimPrefixes() {
			places = append(places, place{claimPrefix: types.NamespacedName{Namespace: c.Key.Namespace, Name: prefix}})
		}
	}
	return places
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
	places := placesInside(c)
	if len(places) == 0 {
		return Scope{}, false
	}
	if claims := cmp.Or(places[0].claim, places[0].claimPrefix); claims.Name != "" {
		return Scope{Namespace: claims.Namespace, Kind: schema.GroupKind{Kind: workload.Claim}}, true
	}
	return Scope{Namespace: places[0].namespace, Kind: places[0].kind}, true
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

func (s *survey) findStaying() map[place]Child {
	staying := map[place]Child{}
	add := func(c Child) {
		for _, around := range placesAround(c) {
			keepFirst(staying, around, c)
		}
	}
	for _, c := range s.Wanted {
		add(c.Child)
	}
	for _, c := range s.Surplus {
		if !c.Terminating && s.holdsData(c) != "" {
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

func (s *survey) findLeavingFirst() map[place]string {
	leaving := map[place]string{}
	add := func(c Child) {
		for _, around := range placesAround(c) {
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
