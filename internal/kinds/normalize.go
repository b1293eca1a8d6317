package kinds

import (
	"encoding/json"
	"slices"

	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/shape"
)

// Normalize applies each type's [Facts.Normalize] throughout a JSON tree, in place.
func Normalize(value any, s *shape.Shape) error {
	if s.Value() == nil {
		return nil
	}
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			if err := Normalize(item, s.Item()); err != nil {
				return err
			}
		}
	case tree:
		if normalize := Of(s).Normalize; normalize != nil {
			if err := normalize(v); err != nil {
				return err
			}
		}
		for name, field := range v {
			child, _ := s.Child(name)
			if list, ok := field.([]any); ok && child != nil && child.Keys != nil {
				field = withoutRepeats(list)
				v[name] = field
			}
			if err := Normalize(field, child); err != nil {
				return err
			}
		}
	}
	return nil
}

// withoutRepeats drops exact copies from a keyed list: they add nothing, and apply refuses them.
func withoutRepeats(list []any) []any {
	seen := make(map[string]bool, len(list))
	return slices.DeleteFunc(list, func(item any) bool {
		text, _ := json.Marshal(item) // it was decoded from JSON
		repeat := seen[string(text)]
		seen[string(text)] = true
		return repeat
	})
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
				s, _ = s.Child(step.Name)
			}
		}
	}
	return out
}
