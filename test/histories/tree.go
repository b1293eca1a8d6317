package histories

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

// tree is a JSON object. A path into one looks like a.b[name=x].c, or a.tags[=x] for an item of a set.
type tree = map[string]any

// segment matches one field of a path, and the key and id of a list item if they follow it.
var segment = regexp.MustCompile(`([^.\[\]]+)(?:\[([^=\]]*)=([^\]]*)\])?`)

// put sets the value at a path, or removes it if the value is nil.
// It makes the objects on the way, but the list items on the way only if grow is set.
func put(t tree, path string, value any, grow bool) {
	match := segment.FindStringSubmatch(path)
	field, key, id := match[1], match[2], match[3]
	rest := strings.TrimPrefix(path[len(match[0]):], ".")
	switch {
	case id != "" && rest != "":
		putInItem(t, field, key, id, rest, value, grow)
	case id != "" && value == nil:
		removeItem(t, field, key, id)
	case id != "":
		setItem(t, field, key, id, value)
	case rest != "":
		putInField(t, field, rest, value, grow)
	case value == nil:
		delete(t, field)
	default:
		t[field] = runtime.DeepCopyJSONValue(value)
	}
}

func putInField(t tree, field, rest string, value any, grow bool) {
	if child, ok := t[field].(tree); ok {
		put(child, rest, value, grow)
		return
	}
	child := tree{}
	put(child, rest, value, grow)
	if len(child) > 0 {
		t[field] = child
	}
}

func putInItem(t tree, field, key, id, rest string, value any, grow bool) {
	list, i := findItem(t[field], key, id)
	switch {
	case i >= 0:
		put(list[i].(tree), rest, value, grow)
	case grow && value != nil:
		item := tree{key: parse(id)}
		put(item, rest, value, grow)
		t[field] = append(list, item)
	}
}

func setItem(t tree, field, key, id string, item any) {
	item = runtime.DeepCopyJSONValue(item)
	if key != "" {
		item.(tree)[key] = parse(id)
	}
	if list, i := findItem(t[field], key, id); i >= 0 {
		list[i] = item
	} else {
		t[field] = append(list, item)
	}
}

// removeItem removes the list too, if that was its last item.
func removeItem(t tree, field, key, id string) {
	list, i := findItem(t[field], key, id)
	switch {
	case i < 0:
	case len(list) == 1:
		delete(t, field)
	default:
		t[field] = slices.Delete(list, i, i+1)
	}
}

// findItem returns value as a list, and the index of the item with that id, or -1.
func findItem(value any, key, id string) ([]any, int) {
	list, _ := value.([]any)
	return list, slices.IndexFunc(list, func(item any) bool { return idOf(item, key) == id })
}

// idOf returns what identifies an item in its list: the value of its key or, in a set, the item itself.
func idOf(item any, key string) string {
	if key == "" {
		return fmt.Sprint(item)
	}
	return fmt.Sprint(item.(tree)[key])
}

// find returns the value at a path, or nil. If a list repeats an id, the last such item counts.
func find(t tree, path string) any {
	var value any = t
	for _, match := range segment.FindAllStringSubmatch(path, -1) {
		field, key, id := match[1], match[2], match[3]
		fields, _ := value.(tree)
		value = fields[field]
		if id == "" {
			continue
		}
		list, _ := value.([]any)
		value = nil
		for _, item := range list {
			if idOf(item, key) == id {
				value = item
			}
		}
	}
	return value
}

// reverse reverses the list at a path, if there is one.
func reverse(t tree, path string) {
	list, _ := find(t, path).([]any)
	slices.Reverse(list)
}

// under tells whether path is prefix, or lies beneath it. Nothing is under the empty prefix.
func under(path, prefix string) bool {
	rest, ok := strings.CutPrefix(path, prefix)
	if !ok || prefix == "" {
		return false
	}
	return rest == "" || rest[0] == '.' || rest[0] == '['
}

// ancestors returns the containers around path, outermost first, and then path.
func ancestors(path string) []string {
	var out []string
	for _, at := range segment.FindAllStringIndex(path, -1) {
		out = append(out, path[:at[1]])
	}
	return out
}

// parse reads a value from YAML.
func parse(text string) (value any) {
	raw, err := yaml.YAMLToJSON([]byte(text))
	must(err)
	must(json.Unmarshal(raw, &value))
	return value
}

// spell writes a value as JSON.
func spell(value any) string {
	raw, err := json.Marshal(value)
	must(err)
	return string(raw)
}

func clone(t tree) tree { return runtime.DeepCopyJSON(t) }

func wrap(t tree) *unstructured.Unstructured { return &unstructured.Unstructured{Object: t} }

func sortedKeys[M ~map[string]V, V any](m M) []string { return slices.Sorted(maps.Keys(m)) }

// must ends the history on an error that is none of the library's. The panic becomes a finding.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
