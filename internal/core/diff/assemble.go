package diff

// This file turns a tree back into JSON values.

// LiveWith returns the live value of f with other values at some fields beneath it. A nil removes the field.
func (f *Field) LiveWith(replacements map[*Field]any) any {
	if value, ok := replacements[f]; ok {
		return value
	}
	if !f.childrenDescribeLive() {
		return f.Live
	}
	value, _ := f.Assemble(InLiveOrder(f.Children), func(child *Field) any { return child.LiveWith(replacements) })
	return value
}

// childrenDescribeLive tells whether f has children, and they are the parts of its live value.
// They are not if desired has a list where live has a map or a scalar, for example.
func (f *Field) childrenDescribeLive() bool {
	if f.IsLeaf() {
		return false
	}
	switch f.Live.(type) {
	case map[string]any:
		return !f.Children[0].IsItem()
	case []any:
		return f.Children[0].IsItem()
	}
	return false
}

// Assemble builds a map or a list, whichever f is, from the values of some of its children.
// A child whose value is nil is left out.
func (f *Field) Assemble(children []*Field, valueOf func(*Field) any) (value any, empty bool) {
	if f.Children[0].IsItem() {
		items := make([]any, 0, len(children))
		for _, child := range children {
			if v := valueOf(child); v != nil {
				items = append(items, asJSON(v))
			}
		}
		return items, len(items) == 0
	}
	fields := map[string]any{}
	for _, child := range children {
		if v := valueOf(child); v != nil {
			fields[child.Step.Name] = asJSON(v)
		}
	}
	return fields, len(fields) == 0
}

func asJSON(value any) any {
	if value == any(Null{}) {
		return nil
	}
	return value
}
