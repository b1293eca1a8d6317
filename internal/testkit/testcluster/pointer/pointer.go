// Package pointer reads and edits JSON trees by JSON pointer, for setting the scenes of tests.
// $pod and $c stand for a workload's pod spec and its first container.
package pointer

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
)

// Changes maps a JSON pointer to its new value; null removes.
type Changes map[string]any

// ApplyTo makes the changes in obj.
func (c Changes) ApplyTo(obj map[string]any) {
	for _, pointer := range slices.Sorted(maps.Keys(c)) {
		Set(obj, pointer, runtime.DeepCopyJSONValue(c[pointer]))
	}
}

var (
	shorthands = strings.NewReplacer("$pod", "/spec/template/spec", "$c", "/spec/template/spec/containers/0")
	unescape   = strings.NewReplacer("~1", "/", "~0", "~")
)

// Expand replaces the shorthands in a pointer.
func Expand(pointer string) string { return shorthands.Replace(pointer) }

func tokens(pointer string) []string {
	parts := strings.Split(shorthands.Replace(pointer), "/")[1:]
	for i := range parts {
		parts[i] = unescape.Replace(parts[i])
	}
	return parts
}

// Get returns the value at a pointer, or nil.
func Get(node any, pointer string) any {
	for _, token := range tokens(pointer) {
		switch n := node.(type) {
		case map[string]any:
			node = n[token]
		case []any:
			i, _ := strconv.Atoi(token)
			if i >= len(n) {
				return nil
			}
			node = n[i]
		default:
			return nil
		}
	}
	return node
}

// Set puts a value at a pointer, or removes what is there if the value is nil.
func Set(obj map[string]any, pointer string, value any) { setIn(obj, tokens(pointer), value) }

func setIn(node any, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	removing := len(path) == 1 && value == nil
	if list, ok := node.([]any); ok {
		if path[0] == "-" {
			return append(list, value)
		}
		i, _ := strconv.Atoi(path[0])
		if removing {
			return slices.Delete(list, i, i+1)
		}
		list[i] = setIn(list[i], path[1:], value)
		return list
	}
	fields, _ := node.(map[string]any)
	if fields == nil {
		fields = map[string]any{}
	}
	if removing {
		delete(fields, path[0])
	} else {
		fields[path[0]] = setIn(fields[path[0]], path[1:], value)
	}
	return fields
}
