package audit

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// This file has what a scan reads from an object's record by itself.

// recordOf returns nil if there is no record, or if it is another object's.
func recordOf(obj *unstructured.Unstructured, owner string) *record.Record {
	s, _ := annotate.Get(obj, owner) // a damaged stamp has no record
	r, err := record.Decode(s.Record, s.Hash)
	if err != nil || !r.IsFor(keyOf(obj).NamespacedName) {
		return nil
	}
	return r
}

// restoreKind corrects a kind that a dump has in another letter case. Such a kind would be
// checked as an unknown one, which hides edits and shows a Secret's values.
func restoreKind(obj *unstructured.Unstructured) {
	gvk := obj.GroupVersionKind()
	if scheme.Scheme.Recognizes(gvk) {
		return
	}
	known := slices.Collect(maps.Keys(scheme.Scheme.KnownTypes(gvk.GroupVersion())))
	for _, owner := range ownersIn(annotationsOf(obj), annotate.HashKey) {
		if r := recordOf(obj, owner); r != nil {
			known = append(known, r.GVK().Kind)
		}
	}
	if i := slices.IndexFunc(known, func(kind string) bool { return strings.EqualFold(kind, gvk.Kind) }); i >= 0 {
		obj.SetKind(known[i])
	}
}

// recordedParent returns the parent that the owner gave obj, whatever has become of the owner reference or the annotation since.
// It is nil if there is none, or if the record is another object's.
//
// The records of earlier releases have only digests of the parent's kind and name. Those are found if they are of the filter's parent.
func (f Filter) recordedParent(obj *unstructured.Unstructured, owner string) *Parent {
	r := recordOf(obj, owner)
	if r == nil || r.GVK().Kind != obj.GetKind() {
		return nil
	}
	sent, _ := r.Resolve(map[string]any{"name": f.ParentName})
	for _, reference := range object.Items(sent, "metadata", "ownerReferences") {
		name, isKnown := reference["name"].(string)
		if reference["controller"] != true || !isKnown {
			continue
		}
		apiVersion, hasAPIVersion := reference["apiVersion"].(string)
		if kind, hasKind := reference["kind"].(string); hasKind && hasAPIVersion {
			return parentByReference(apiVersion, kind, name)
		}
		if name == f.ParentName {
			return &Parent{Group: f.ParentType.group, Kind: f.ParentType.kind, Name: name}
		}
	}
	return parentByAnnotation(annotation(object.Wrap(sent), annotate.ParentKey(owner)))
}
