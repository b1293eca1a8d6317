package decide

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/ownership"
)

// lens picks out the part of a JSON tree that a digest covers. It moves down the tree with the walk.
type lens struct {
	own      *ownership.Set
	managers []*ownership.Set
	rules    fieldpath.Rules
	whole    fieldpath.Set // covered whoever owns it
	open     fieldpath.Set // covered as an empty object
}

// excerpt returns the covered part of an object. It may share values with content.
func (l *lens) excerpt(content map[string]any) map[string]any {
	l.rules = l.rules.AtRoot()
	out := l.fields(content)
	out["apiVersion"], out["kind"] = content["apiVersion"], content["kind"]
	return out
}

// see returns the covered part of value, or nil.
func (l *lens) see(value any) any {
	if value == nil || l.rules.Ignore.Covers() || len(l.rules.Watch) == 0 || l.own == nil && len(l.whole) == 0 {
		return nil
	}
	// What others put into an empty object of ours is theirs.
	if l.own.Leaf() && !l.open.Covers() && !slices.ContainsFunc(l.managers, func(s *ownership.Set) bool { return !s.Leaf() }) {
		l.whole = fieldpath.All
	}
	unruled := len(l.rules.Ignore) == 0 && l.rules.Watch.Covers()
	if unruled && l.whole.Covers() {
		return value
	}
	// A container that the rules have emptied comes and goes with the ownership of what was in it.
	keepEmpty := unruled && l.own != nil
	switch v := value.(type) {
	case map[string]any:
		if fields := l.fields(v); len(fields) > 0 || keepEmpty {
			return fields
		}
	case []any:
		if items := l.items(v); len(items) > 0 || keepEmpty {
			return items
		}
	default:
		if l.rules.Watch.Covers() && (l.own != nil || l.whole.Covers()) {
			return value
		}
	}
	return nil
}

func (l *lens) fields(values map[string]any) map[string]any {
	out := make(map[string]any, len(values))
	for name, value := range values {
		child := l.enter(
			func(step fieldpath.Step) bool { return step.MatchesField(name) },
			func(set *ownership.Set) *ownership.Set { return set.Field(name) })
		if part := child.see(value); part != nil {
			out[name] = part
		}
	}
	return out
}

func (l *lens) items(values []any) []any {
	out := make([]any, 0, len(values))
	for i, item := range values {
		child := l.enter(
			func(step fieldpath.Step) bool { return step.MatchesItem(i, item) },
			func(set *ownership.Set) *ownership.Set { return set.Item(item) })
		if part := child.see(item); part != nil {
			out = append(out, part)
		} else if child.whole.Covers() && child.rules.Watch.Covers() && !child.rules.Ignore.Covers() {
			out = append(out, map[string]any{}) // an item counts even if all its fields are ignored
		}
	}
	return out
}

func (l *lens) enter(matches func(fieldpath.Step) bool, into func(*ownership.Set) *ownership.Set) lens {
	child := lens{own: into(l.own), rules: l.rules.Enter(matches), whole: l.whole.Enter(matches)}
	if !l.open.Covers() {
		child.open = l.open.Enter(matches)
	}
	for _, set := range l.managers {
		if set = into(set); set != nil {
			child.managers = append(child.managers, set)
		}
	}
	return child
}
