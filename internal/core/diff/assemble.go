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
	fields, items := map[string]any{}, []any{}
	for _, child := range children {
		v := valueOf(child)
		if v == nil {
			continue
		}
		if v == any(Null{}) {
			v = nil
		}
		if child.IsItem() {
			items = append(items, v)
		} else {
			fields[child.Step.Name] = v
		}
	}
	if f.Children[0].IsItem() {
		return items, len(items) == 0
	}
	return fields, len(fields) == 0
}
