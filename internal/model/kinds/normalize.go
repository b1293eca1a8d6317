package kinds

import (
	"slices"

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
