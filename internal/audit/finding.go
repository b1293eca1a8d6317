// Package audit finds stamped objects, in a cluster or in files, and says what each shows about itself. It only reads.
package audit

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/canon"
	"github.com/hashdrift/hashdrift/internal/object"
)

// Finding is what one object shows about one owner's stamp. docs/plugin.md documents its JSON.
type Finding struct {
	APIVersion string      `json:"apiVersion"`
	Kind       string      `json:"kind"`
	Namespace  string      `json:"namespace,omitempty"`
	Name       string      `json:"name"`
	Owner      string      `json:"owner"`
	Parent     *Parent     `json:"parent,omitempty"`
	State      drift.State `json:"state"`
	Reason     string      `json:"reason,omitempty"`

	Suspects []drift.Change `json:"suspects,omitempty"`
	// AddedByHand and AddedByOthers split the verdict's additions by the name of their manager.
	AddedByHand   []drift.Change `json:"addedByHand,omitempty"`
	AddedByOthers []drift.Change `json:"addedByOthers,omitempty"`

	Stamp annotate.Stamp `json:"stamp"`
}

// Parent is an object's controller, or the parent that its annotation names.
type Parent struct {
	Group string `json:"group,omitempty"`
	Kind  string `json:"kind"`
	Name  string `json:"name"`
}

// Resource names the object as kubectl takes it.
func (f *Finding) Resource() string {
	return strings.ToLower(schema.FromAPIVersionAndKind(f.APIVersion, f.Kind).GroupKind().String()) + "/" + f.Name
}

// Filter chooses stamps. The zero Filter chooses all.
type Filter struct {
	Owner string
	// Parent's kind may be in any case, or plural. An empty group matches any.
	Parent *Parent
}

// owners lists the owners of the stamps on obj that the filter chooses.
func (f Filter) owners(obj metav1.Object) (owners []string) {
	for _, key := range annotationKeys(obj) {
		owner, ok := strings.CutSuffix(key, canon.HashSuffix)
		if ok && (f.Owner == "" || f.Owner == owner) && (f.Parent == nil || f.Parent.is(parentOf(obj, owner))) {
			owners = append(owners, owner)
		}
	}
	return owners
}

// annotationKeys also reads a dump in which someone has left a number unquoted.
func annotationKeys(obj metav1.Object) []string {
	if u, ok := obj.(*unstructured.Unstructured); ok {
		return slices.Sorted(maps.Keys(object.Annotations(u.Object)))
	}
	return slices.Sorted(maps.Keys(obj.GetAnnotations()))
}

func (p *Parent) is(other *Parent) bool {
	if other == nil || p.Name != other.Name || p.Group != "" && !strings.EqualFold(p.Group, other.Group) {
		return false
	}
	plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: other.Kind})
	return strings.EqualFold(p.Kind, other.Kind) || strings.EqualFold(p.Kind, plural.Resource)
}

func parentOf(obj metav1.Object, owner string) *Parent {
	if ref := metav1.GetControllerOfNoCopy(obj); ref != nil {
		return &Parent{schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).Group, ref.Kind, ref.Name}
	}
	name, _ := object.Annotation(obj, annotate.ParentKey(owner))
	if parts := strings.SplitN(name, "/", 3); len(parts) == 3 {
		kind := schema.ParseGroupKind(parts[0])
		return &Parent{kind.Group, kind.Kind, parts[2]}
	}
	return nil
}

func examine(obj *unstructured.Unstructured, owner string) *Finding {
	verdict, err := drift.Verify(obj, owner)
	switch {
	case err != nil:
		verdict = drift.Verdict{State: drift.Unverifiable, Reason: err.Error()}
	case verdict.State == drift.Unstamped:
		verdict = drift.Verdict{State: drift.Unverifiable, Reason: "the hash annotation is not a string"}
	}
	f := &Finding{
		APIVersion: obj.GetAPIVersion(), Kind: obj.GetKind(), Namespace: obj.GetNamespace(), Name: obj.GetName(),
		Owner: owner, Parent: parentOf(obj, owner), State: verdict.State, Reason: verdict.Reason, Suspects: verdict.Suspects,
	}
	f.Stamp, _ = annotate.Get(obj, owner) // the verdict says what is wrong with it
	for _, change := range verdict.Added {
		if byHand(change.Manager) && !strings.Contains(change.Path, corev1.LastAppliedConfigAnnotation) {
			f.AddedByHand = append(f.AddedByHand, change)
		} else {
			f.AddedByOthers = append(f.AddedByOthers, change)
		}
	}
	return f
}

// handTools are the field managers of programs that a person runs.
var handTools = []string{"kubectl", "oc", "k9s", "curl", "dashboard", "headlamp", "node-fetch", "mozilla"}

func byHand(manager string) bool {
	name := strings.TrimSuffix(strings.ToLower(manager), ".exe")
	return strings.HasPrefix(name, "kubectl-") || slices.Contains(handTools, name)
}

// Sink receives what a scan finds, as it goes.
type Sink interface {
	Found(*Finding)
	// Missed is told of something that could not be checked. The scan goes on.
	Missed(what string, why error)
	// Reading is told what is being read, before each request.
	Reading(what string)
}
