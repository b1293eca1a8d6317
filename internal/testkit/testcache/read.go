package testcache

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

// informerFor returns the kind of an object or of a list's items, and its informer.
// For a kind that the cache lacks, the error is that for one which the cluster does not serve.
func (c *Cache) informerFor(obj runtime.Object) (schema.GroupVersionKind, *informer, error) {
	kind, err := apiutil.GVKForObject(obj, c.scheme)
	if err != nil {
		return kind, nil, err
	}
	if _, isList := obj.(client.ObjectList); isList {
		kind.Kind = strings.TrimSuffix(kind.Kind, "List")
	}
	c.asked[kind] = true
	if !c.Has(kind) {
		return kind, nil, &meta.NoKindMatchError{GroupKind: kind.GroupKind(), SearchedVersions: []string{kind.Version}}
	}
	return kind, c.informers[kind], nil
}

// Get implements [client.Reader]. The object may be typed or unstructured, whichever the cache was given.
func (c *Cache) Get(_ context.Context, key client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	kind, i, err := c.informerFor(obj)
	if err != nil {
		return err
	}
	if i.shown[key] == nil {
		return apierrors.NewNotFound(schema.GroupResource{Group: kind.Group, Resource: kind.Kind}, key.Name)
	}
	return c.copyInto(obj, i.shown[key], kind)
}

// List implements [client.Reader].
func (c *Cache) List(_ context.Context, list client.ObjectList, opts ...client.ListOption) error {
	kind, i, err := c.informerFor(list)
	if err != nil {
		return err
	}
	selected, err := i.query(opts)
	if err != nil {
		return err
	}
	items := make([]runtime.Object, len(selected))
	for n, shown := range selected {
		if items[n], err = c.newItem(list, kind); err != nil {
			return err
		}
		if err := c.copyInto(items[n].(client.Object), shown, kind); err != nil {
			return err
		}
	}
	return meta.SetList(list, items)
}

func (i *informer) query(opts []client.ListOption) ([]client.Object, error) {
	query := &client.ListOptions{LabelSelector: labels.Everything(), FieldSelector: fields.Everything()}
	query.ApplyOptions(opts)
	selected := slices.DeleteFunc(i.sorted(), func(obj client.Object) bool {
		isInScope := query.Namespace == "" || query.Namespace == obj.GetNamespace()
		return !isInScope || !query.LabelSelector.Matches(labels.Set(obj.GetLabels()))
	})
	for _, wanted := range query.FieldSelector.Requirements() {
		values := i.indexes[wanted.Field]
		if values == nil {
			return nil, fmt.Errorf("the cache has no index %s", wanted.Field)
		}
		lacksValue := func(obj client.Object) bool { return !slices.Contains(values(obj), wanted.Value) }
		selected = slices.DeleteFunc(selected, lacksValue)
	}
	return selected, nil
}

func (c *Cache) newItem(list client.ObjectList, kind schema.GroupVersionKind) (runtime.Object, error) {
	if _, isUnstructured := list.(runtime.Unstructured); isUnstructured {
		return &unstructured.Unstructured{}, nil
	}
	return c.scheme.New(kind)
}

func (c *Cache) copyInto(to, from client.Object, kind schema.GroupVersionKind) error {
	if reflect.TypeOf(to) == reflect.TypeOf(from) {
		reflect.ValueOf(to).Elem().Set(reflect.ValueOf(from.DeepCopyObject()).Elem())
	} else if err := convert(to, from); err != nil {
		return err
	}
	to.GetObjectKind().SetGroupVersionKind(kind)
	if c.StripsManagedFields {
		to.SetManagedFields(nil)
	}
	return nil
}

func convert(to, from client.Object) error {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(from)
	if err != nil {
		return err
	}
	if untyped, isUnstructured := to.(runtime.Unstructured); isUnstructured {
		untyped.SetUnstructuredContent(content)
		return nil
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(content, to)
}
