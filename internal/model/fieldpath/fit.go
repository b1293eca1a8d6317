package fieldpath

import (
	"fmt"

	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Fits returns an error that shows where the path leaves what a Go type can store.
// If open is set, the shape lists only some of its fields.
func (p Path) Fits(s *shape.Shape, open bool) error {
	for i, step := range p {
		if s = s.Value(); s == nil || s.Is(shape.Union) {
			return nil
		}
		next, problem := step.into(s)
		if problem != "" && (!open || i > 0) {
			where := "the object"
			if i > 0 {
				where = p[:i].String()
			}
			return fmt.Errorf("path %s: %s %s", p, where, problem)
		}
		s = next
	}
	return nil
}

func (s Step) into(parent *shape.Shape) (part *shape.Shape, problem string) {
	switch {
	case parent.Is(shape.List) && s.Kind == Field:
		return nil, "is a list: choose items with [0], [*] or [key=value]"
	case parent.Is(shape.List):
		for _, key := range s.Keys {
			if item := parent.Elem.Value(); item != nil && key.Name != "" {
				if _, problem := (Step{Name: key.Name}).into(item); problem != "" {
					return nil, fmt.Sprintf("has items with no field %q", key.Name)
				}
			}
		}
		return parent.Elem, ""
	case !parent.Is(shape.Map) && !parent.Is(shape.Struct):
		return nil, "is a single value, with nothing inside"
	case s.Kind == Item, s.Kind == Index && parent.Is(shape.Struct):
		return nil, "is not a list"
	case parent.Is(shape.Map), s.Kind == Every:
		return parent.Elem, ""
	}
	if field := parent.Field(s.Name); field != nil {
		return field.Shape, ""
	}
	return nil, fmt.Sprintf("has no field %q", s.Name)
}
