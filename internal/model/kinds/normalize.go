package kinds

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Normalize applies each type's [Facts.Normalize] throughout a JSON tree, in place.
func Normalize(value any, s *shape.Shape) (err error) {
	eachStruct(value, s, func(fields tree, s *shape.Shape) {
		if normalize := Of(s).Normalize; normalize != nil && err == nil {
			err = normalize(fields)
		}
	})
	return err
}

// eachStruct visits, from the top, the JSON objects in value whose Go type is known.
func eachStruct(value any, s *shape.Shape, visit func(tree, *shape.Shape)) {
	if s.Value() == nil {
		return
	}
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			eachStruct(item, s.Item(), visit)
		}
	case tree:
		visit(v, s)
		for name, field := range v {
			if object.IsContainer(field) {
				part, _ := s.Part(name)
				eachStruct(field, part, visit)
			}
		}
	}
}

// WithAliases adds, for each path through a field that has an alias, the path through the alias.
// For a path to a field from which another is derived, it adds that, unless the object sets it.
func WithAliases(paths fieldpath.Set, root *shape.Shape, sets func(fieldpath.Path) bool) fieldpath.Set {
	out := slices.Clip(paths)
	for _, path := range paths {
		s := root
		for i, step := range path {
			if alias, ok := Of(s).Aliases[step.Name]; ok {
				twin := slices.Clone(path)
				twin[i].Name = alias
				out = append(out, twin)
			}
			if derived, ok := Of(s).Derives[step.Name]; ok && i == len(path)-1 {
				if twin := append(slices.Clone(path[:i]), fieldpath.Step{Name: derived}); !sets(twin) {
					out = append(out, twin)
				}
			}
			if item := s.Item(); item != nil {
				s = item
			} else {
				s, _ = s.Part(step.Name)
			}
		}
	}
	return out
}

// HasRepeats tells whether two items of a keyed list share their key, which an apply refuses.
func HasRepeats(value any, s *shape.Shape) (found bool) {
	eachKeyedList(value, s, func(fields tree, name string, list *shape.Shape) {
		seen := map[string]bool{}
		for _, item := range fields[name].([]any) {
			key := keyOf(item, list)
			found, seen[key] = found || seen[key], true
		}
	})
	return found
}

func keyOf(item any, list *shape.Shape) string {
	var texts []string
	for _, name := range list.ListKeys() {
		text := fieldpath.KeyText(item, name)
		if text == "" {
			text = Of(list.Item()).KeyDefaults[name]
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "\x00")
}

// MergeRepeats merges, in place, the items that share a key, wherever that changes nothing for the object's users.
// Other repeats, such as one port under two names, are left as they are.
func MergeRepeats(value any, s *shape.Shape) {
	eachStruct(value, s, func(fields tree, s *shape.Shape) {
		if merge := Of(s).MergeRepeats; merge != nil {
			merge(fields)
		}
	})
	eachKeyedList(value, s, func(fields tree, name string, _ *shape.Shape) {
		fields[name] = withoutCopies(fields[name].([]any))
	})
}

// eachKeyedList passes over the lists that are too short for a repeat.
func eachKeyedList(value any, s *shape.Shape, visit func(fields tree, name string, list *shape.Shape)) {
	eachStruct(value, s, func(fields tree, s *shape.Shape) {
		for name, field := range fields {
			if items, _ := field.([]any); len(items) < 2 {
				continue
			}
			if list, _ := s.Part(name); list.ListKeys() != nil {
				visit(fields, name, list)
			}
		}
	})
}

func withoutCopies(list []any) []any {
	seen := make(map[string]bool, len(list))
	return slices.DeleteFunc(list, func(item any) bool {
		text, _ := json.Marshal(item) // it was decoded from JSON
		// A variable such as FLAGS=$(FLAGS) -v has another value each time that it is given.
		isCopy := seen[string(text)] && !strings.Contains(fieldpath.KeyText(item, "value"), "$(")
		seen[string(text)] = true
		return isCopy
	})
}

func mergeHostAliases(pod tree) {
	aliases, ok := pod["hostAliases"].([]any)
	if !ok {
		return
	}
	byAddress := map[string]tree{}
	pod["hostAliases"] = slices.DeleteFunc(aliases, func(item any) bool {
		alias, _ := item.(tree)
		address := fieldpath.KeyText(alias, "ip")
		first := byAddress[address]
		if first == nil {
			byAddress[address] = alias
			return false
		}
		earlier, _ := first["hostnames"].([]any)
		later, _ := alias["hostnames"].([]any)
		first["hostnames"] = slices.Concat(earlier, later)
		return true
	})
}

// keepLastVariables does what the kubelet does with a name that is given twice.
// It keeps an earlier value that a later one refers to, as in PATH=$(PATH):/opt.
func keepLastVariables(container tree) {
	env, _ := container["env"].([]any)
	last := make(map[string]int, len(env))
	for i, variable := range env {
		last[fieldpath.KeyText(variable, "name")] = i
	}
	if len(last) == len(env) {
		return
	}
	var kept []any
	for i, variable := range env {
		name := fieldpath.KeyText(variable, "name")
		refersToIt := func(later any) bool { return strings.Contains(fieldpath.KeyText(later, "value"), "$("+name+")") }
		if last[name] == i || slices.ContainsFunc(env[i+1:last[name]+1], refersToIt) {
			kept = append(kept, variable)
		}
	}
	container["env"] = kept
}
