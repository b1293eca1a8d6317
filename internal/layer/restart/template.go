package restart

import (
	"fmt"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// typedTemplate returns the pod template inside a workload's Go struct, or nil if it is unstructured.
func typedTemplate(workload object.Object, gvk schema.GroupVersionKind) *corev1.PodTemplateSpec {
	v := reflect.ValueOf(workload).Elem()
	s := shape.OfKind(gvk).Shape
	if v.Type() != s.Type {
		return nil
	}
	for _, name := range kinds.OfKind(gvk).PodTemplate {
		field := s.Field(name)
		v, s = v.FieldByIndex(field.Index), field.Shape
	}
	return v.Addr().Interface().(*corev1.PodTemplateSpec)
}

func annotationPath(gvk schema.GroupVersionKind, key string) []string {
	return slices.Concat(kinds.OfKind(gvk).PodTemplate, []string{"metadata", "annotations", key})
}

func templateAnnotation(workload object.Object, gvk schema.GroupVersionKind, key string) string {
	if template := typedTemplate(workload, gvk); template != nil {
		return template.Annotations[key]
	}
	content, _ := object.Content(workload, gvk, "") // judging the workload reports the error
	value, _ := fieldpath.Of(annotationPath(gvk, key)...).Find(content).(string)
	return value
}

// setTemplateAnnotation changes a copy from [object.Editable], and nothing that it shares with the original.
func setTemplateAnnotation(workload object.Object, t *target.Target, key, value string) error {
	if template := typedTemplate(workload, t.GVK); template != nil {
		template.Annotations = object.WithKey(template.Annotations, key, value)
		return nil
	}
	u, ok := workload.(*unstructured.Unstructured)
	if !ok {
		return fmt.Errorf("a %T has no pod template that can be set", workload)
	}
	body, err := object.Body(u, t.GVK, t.Owner)
	if err != nil {
		return err
	}
	u.Object["spec"] = body["spec"]
	return unstructured.SetNestedField(u.Object, value, annotationPath(t.GVK, key)...)
}

func hasTemplate(t *target.Target) bool {
	if template := typedTemplate(t.Object, t.GVK); template != nil {
		return len(template.Spec.Containers) > 0 || !reflect.ValueOf(*template).IsZero()
	}
	whole, isUnstructured := t.Object.(*unstructured.Unstructured)
	return !isUnstructured || !diff.Blank(fieldpath.Of(kinds.OfKind(t.GVK).PodTemplate...).Find(whole.Object))
}
