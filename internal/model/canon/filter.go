package canon

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Filter picks out the part of an object that a digest covers. Digests are stored in clusters, so what it picks must never change.
// It moves down the tree with the walk, so all its parts are as seen from one value.
type Filter struct {
	// Owned is what our apply entry owns, and Managers is what each entry does.
	Owned    *ownership.Set
	Managers []*ownership.Set
	Rules    fieldpath.Rules
	// Whole values count with all that is in them, whoever owns them.
	Whole fieldpath.Set
	// Open objects count as empty.
	Open fieldpath.Set
}

// Object returns the part of an object that counts. It may share values with content.
func (f Filter) Object(content map[string]any) map[string]any {
	f.Rules = f.Rules.AtRoot()
	part := f.fields(content)
	part["apiVersion"], part["kind"] = content["apiVersion"], content["kind"]
	return part
}

// HasValueAt tells whether an object has a value at the path.
func HasValueAt(content map[string]any, path fieldpath.Path) bool {
	f := Filter{Whole: fieldpath.All, Rules: fieldpath.Rules{Watch: fieldpath.Set{path}}}
	return f.value(content) != nil
}

// value returns the part of a value that counts, or nil.
func (f *Filter) value(value any) any {
	if value == nil || f.leavesOutEverything() {
		return nil
	}
	if f.ownsAsOneValue() {
		f.Whole = fieldpath.All
	}
	noOptionInside := len(f.Rules.Ignore) == 0 && f.Rules.Watch.Covers()
	if noOptionInside && f.Whole.Covers() {
		return value
	}
	// A container that the options have emptied comes and goes with the ownership of what was in it.
	keepEmpty := noOptionInside && f.Owned != nil
	switch v := value.(type) {
	case map[string]any:
		if fields := f.fields(v); len(fields) > 0 || keepEmpty {
			return fields
		}
	case []any:
		if items := f.items(v); len(items) > 0 || keepEmpty {
			return items
		}
	default:
		if f.Rules.Watch.Covers() && (f.Owned != nil || f.Whole.Covers()) {
			return value
		}
	}
	return nil
}

func (f *Filter) leavesOutEverything() bool {
	if f.Rules.Ignore.Covers() || len(f.Rules.Watch) == 0 {
		return true
	}
	return f.Owned == nil && len(f.Whole) == 0
}

// ownsAsOneValue tells a scalar or an atomic value of ours from an empty object
// of ours, such as emptyDir: {}. What others put into that is theirs.
func (f *Filter) ownsAsOneValue() bool {
	someoneOwnsAPart := slices.ContainsFunc(f.Managers, func(s *ownership.Set) bool { return !s.Leaf() })
	return f.Owned.Leaf() && !f.Open.Covers() && !someoneOwnsAPart
}

func (f *Filter) fields(values map[string]any) map[string]any {
	parts := make(map[string]any, len(values))
	for name, value := range values {
		inner := f.enter(
			func(step fieldpath.Step) bool { return step.MatchesField(name) },
			func(set *ownership.Set) *ownership.Set { return set.Field(name) })
		if part := inner.value(value); part != nil {
			parts[name] = part
		}
	}
	return parts
}

func (f *Filter) items(values []any) []any {
	parts := make([]any, 0, len(values))
	for i, item := range values {
		inner := f.enter(
			func(step fieldpath.Step) bool { return step.MatchesItem(i, item) },
			func(set *ownership.Set) *ownership.Set { return set.Item(item) })
		if part := inner.value(item); part != nil {
			parts = append(parts, part)
		} else if inner.Whole.Covers() && inner.Rules.Watch.Covers() && !inner.Rules.Ignore.Covers() {
			parts = append(parts, map[string]any{}) // an item counts even if all its fields are ignored
		}
	}
	return parts
}

func (f *Filter) enter(matches func(fieldpath.Step) bool, into func(*ownership.Set) *ownership.Set) Filter {
	inner := Filter{Owned: into(f.Owned), Rules: f.Rules.Enter(matches), Whole: f.Whole.Enter(matches)}
	if !f.Open.Covers() {
		inner.Open = f.Open.Enter(matches)
	}
	for _, set := range f.Managers {
		if set = into(set); set != nil {
			inner.Managers = append(inner.Managers, set)
		}
	}
	return inner
}
