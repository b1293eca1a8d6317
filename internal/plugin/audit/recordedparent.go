package audit

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// recordedParent returns the parent that the owner gave obj, whatever has become of the owner reference or the annotation since.
// It is nil if there is none, or if the record is another object's.
//
// The records of earlier releases have only digests of the parent's kind and name. Those are found if they are of the filter's parent.
func (f Filter) recordedParent(obj *unstructured.Unstructured, owner string) *Parent {
	s, _ := annotate.Get(obj, owner) // a damaged stamp has no record
	r, err := record.Decode(s.Record, s.Hash)
	if err != nil || r.GVK().Kind != obj.GetKind() || !r.IsFor(referenceTo(obj, owner).NamespacedName) {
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
