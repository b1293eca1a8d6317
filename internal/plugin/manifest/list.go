package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/model/document"
)

var (
	errNotList  = errors.New("it has objects as its items, but it is not a List")
	errCutShort = errors.New("the text ends before the object's kind, so the file may be cut short")
	errOnePage  = errors.New("the List has a continue token, so it is only one page of the objects")
)

// collect adds to objects the object that value is, or the items of the List or the array that it is.
func collect(objects []*unstructured.Unstructured, value any) ([]*unstructured.Unstructured, error) {
	if value == nil {
		return objects, nil
	}
	if items, isArray := value.([]any); isArray {
		return collectItems(objects, nil, items, 0)
	}
	content, _ := value.(map[string]any)
	switch {
	case endsBeforeKind(content):
		return objects, errCutShort
	case !hasType(content):
		return objects, document.ErrNotObject
	case !document.IsList(content):
		return append(objects, &unstructured.Unstructured{Object: content}), nil
	}
	items, ok := content["items"].([]any)
	if !ok && content["items"] != nil {
		return objects, errors.New("the List's items are not a list")
	}
	objects, err := collectItems(objects, content, items, 0)
	return objects, cmp.Or(err, checkLastPage(content))
}

// endsBeforeKind tells whether content is the start of an object as kubectl writes it, with the fields in alphabetical order.
// A Helm chart's Chart.yaml has an apiVersion and no kind too, but it goes on to a name.
func endsBeforeKind(content map[string]any) bool {
	if apiVersion, _ := content["apiVersion"].(string); apiVersion == "" || hasType(content) {
		return false
	}
	return slices.Max(slices.Collect(maps.Keys(content))) <= "kind"
}

// checkLastPage returns an error if the server had more objects than it put in a List.
func checkLastPage(list map[string]any) error {
	if token, _, _ := unstructured.NestedString(list, "metadata", "continue"); token != "" {
		return errOnePage
	}
	return nil
}

// collectItems numbers the items from done + 1.
func collectItems(objects []*unstructured.Unstructured, list map[string]any, items []any, done int) ([]*unstructured.Unstructured, error) {
	var err error
	for i := 0; i < len(items) && err == nil; i++ {
		objects, err = collectItem(objects, list, items[i], done+i+1)
	}
	return objects, err
}

func collectItem(objects []*unstructured.Unstructured, list map[string]any, item any, number int) ([]*unstructured.Unstructured, error) {
	// The server leaves the type out of the items of a typed list, such as a ConfigMapList.
	if fields, ok := item.(map[string]any); ok && fields["kind"] == nil {
		kind, _ := list["kind"].(string)
		fields["apiVersion"], fields["kind"] = list["apiVersion"], strings.TrimSuffix(kind, "List")
	}
	objects, err := collect(objects, item)
	if err != nil {
		return objects, fmt.Errorf("item %d: %w", number, err)
	}
	return objects, nil
}

func hasType(value any) bool {
	content, _ := value.(map[string]any)
	obj := unstructured.Unstructured{Object: content}
	return obj.GetAPIVersion() != "" && obj.GetKind() != ""
}
