package diff

// This file turns a tree back into JSON values.

// LiveWith returns the live value of f with other values at some fields beneath it. A nil removes the field.
func (f *Field) LiveWith(replacements map[*Field]any) any {
	if value, ok := replacements[f]; ok {
		return value
	}
	if !f.partsDescribeLive() {
		return f.Live
	}
	value, _ := f.Assemble(InLiveOrder(f.Parts), func(part *Field) any { return part.LiveWith(replacements) })
	return value
}

// partsDescribeLive tells whether f has parts, and they are the parts of its live value.
// They are not if desired has a list where live has a map or a scalar, for example.
func (f *Field) partsDescribeLive() bool {
	if f.IsLeaf() {
		return false
	}
	switch f.Live.(type) {
	case map[string]any:
		return !f.Parts[0].IsItem()
	case []any:
		return f.Parts[0].IsItem()
	}
	return false
}

// Assemble builds a map or a list, whichever f is, from the values of some of its parts.
// A part whose value is nil is left out.
func (f *Field) Assemble(parts []*Field, valueOf func(*Field) any) (value any, empty bool) {
	if f.Parts[0].IsItem() {
		items := make([]any, 0, len(parts))
		for _, part := range parts {
			if v := valueOf(part); v != nil {
				items = append(items, asJSON(v))
			}
		}
		return items, len(items) == 0
	}
	fields := map[string]any{}
	for _, part := range parts {
		if v := valueOf(part); v != nil {
			fields[part.Step.Name] = asJSON(v)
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
