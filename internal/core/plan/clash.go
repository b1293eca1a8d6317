package plan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashdrift/hashdrift/internal/core/diff"
)

// A clash is a value that desired lacks and that cannot stand beside our change: the other arm of a
// union, a port with the name of ours, a limit under our request. This file says where to look for
// one. Only the server's dry runs show which it is, and nothing is removed that they do not call for.

// Locate follows the fields that a refusal names, such as spec.ports[1].name, as far as they lead.
func (p Plan) Locate(named []string) (fields []*diff.Field) {
	for _, name := range named {
		if f := p.locate(p.Root, name); f != p.Root {
			fields = append(fields, f)
		}
	}
	return fields
}

func (p Plan) locate(f *diff.Field, rest string) *diff.Field {
	for i, inner := range p.sentParts(f) {
		name := inner.Step.Name
		if inner.IsItem() {
			name = strconv.Itoa(i)
		}
		for _, spelling := range []string{"[" + name + "]", name} {
			after, ok := strings.CutPrefix(rest, spelling)
			if ok && isStepBoundary(after) {
				return p.locate(inner, strings.TrimPrefix(after, "."))
			}
		}
	}
	return f
}

// isStepBoundary tells whether the rest of a path is empty or starts a new step, so that "port" does not match "ports".
func isStepBoundary(rest string) bool { return rest == "" || rest[0] == '.' || rest[0] == '[' }

// sentParts returns the parts that the server sees, in the order in which it counts them.
func (p Plan) sentParts(f *diff.Field) []*diff.Field {
	if f.IsLeaf() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.mergedOrder(f)), func(inner *diff.Field) bool {
		replaced := inner.Desired == nil && (inner.InAtomic || inner.Live == nil)
		return (replaced || p.removes(inner)) && !p.sendsNull(inner)
	})
}

// ClashesNear returns, for each field that a refusal names, the values that desired
// lacks in the smallest container around it that has any. That is never a top-level field such as spec.
func (p Plan) ClashesNear(named []*diff.Field) []Adjustment {
	var found []*diff.Field
	for _, f := range named {
		for f = othersItemAround(f); f.Depth() >= 2 && f.Path()[0].Name != "metadata"; f = f.Parent {
			if near := p.possibleClashes(f); len(near) > 0 {
				found = append(found, slices.DeleteFunc(near, func(clash *diff.Field) bool { return slices.Contains(found, clash) })...)
				break
			}
		}
	}
	return removing(found)
}

// othersItemAround returns the list item that f lies in if desired lacks that, and otherwise f.
// A port that has the name of ours goes whole: without its name, it is not what its manager wanted.
func othersItemAround(f *diff.Field) *diff.Field {
	for at := f; at.Parent != nil && at.Desired == nil; at = at.Parent {
		if at.IsItem() && !at.InAtomic {
			return at
		}
	}
	return f
}

// ClashesAnywhere returns what other managers have added to the content. A rule about
// two fields may name only ours, as when a key of ours in data is also in binaryData.
func (p Plan) ClashesAnywhere() []Adjustment {
	var found []*diff.Field
	for _, top := range p.Root.Parts {
		if top.Step.Name != "metadata" {
			found = append(found, p.possibleClashes(top)...)
		}
	}
	return removing(slices.DeleteFunc(found, func(f *diff.Field) bool { return f.HasManagedFields() && f.LastManager() == nil }))
}

// ClashesBeside returns what a refusal that names no field may cost: the siblings of a field that we
// are putting back or dropping. A policy may refuse for any reason, so that is never a list or an item of
// one, a key of a map, or metadata.
func (p Plan) ClashesBeside() []Adjustment {
	var parents, found []*diff.Field
	for _, f := range outermost(p.Differences()) {
		if f.Desired != nil && !p.isRepair(f) {
			continue
		}
		// A struct that comes or goes whole is named by its leaves.
		for f.Parent.Parent != nil && (f.Parent.Live == nil || p.removes(f.Parent)) {
			f = f.Parent
		}
		inAStruct := !f.IsItem() && !f.Parent.IsMap()
		if inAStruct && !f.InMetadata() && !slices.Contains(parents, f.Parent) {
			parents = append(parents, f.Parent)
		}
	}
	for _, parent := range parents {
		for _, sibling := range parent.Parts {
			isTopLevelStruct := sibling.Depth() == 1 && !sibling.IsLeaf()
			if p.mayClash(sibling) && !isTopLevelStruct && !containsIndependentValues(sibling) {
				found = append(found, sibling)
			}
		}
	}
	return removing(found)
}

// containsIndependentValues tells whether removing f would remove list items, the keys of a map, or an ignored value.
func containsIndependentValues(f *diff.Field) bool {
	if _, isList := f.Live.([]any); isList || f.IsMap() || f.ContainsIgnored() {
		return true
	}
	return f.Any(func(part *diff.Field) bool { return !part.InAtomic && (part.IsItem() || part.Parent.IsMap()) })
}

// mayClash tells whether f is a value that desired lacks and that would survive the write.
func (p Plan) mayClash(f *diff.Field) bool {
	goesAnyway := p.removes(f) || f.InAtomic
	mustStay := f.Ignored() || f.IsKey()
	if goesAnyway || mustStay {
		return false
	}
	return f.Desired == nil && f.HasLiveValue()
}

// possibleClashes returns the largest values at or beneath f that desired lacks. A top-level field is never
// taken whole, and a struct with an ignored field in it only when nothing else is left of it.
func (p Plan) possibleClashes(f *diff.Field) (found []*diff.Field) {
	if p.removes(f) || f.Ignored() {
		return nil
	}
	lookInside := !f.IsItem() && (f.ContainsIgnored() || f.Depth() == 1)
	if p.mayClash(f) && (!lookInside || f.IsUnit()) {
		return []*diff.Field{f}
	}
	for _, inner := range f.Parts {
		found = append(found, p.possibleClashes(inner)...)
	}
	if found == nil && p.mayClash(f) && f.Depth() > 1 {
		return []*diff.Field{f}
	}
	return found
}

// Parts returns the smaller adjustments that one can be split into. Of a map, such as someone's
// limits, one key may be all that is in the way. In a custom resource, any object may be a map.
func (p Plan) Parts(a Adjustment) []Adjustment {
	f := a.Field
	mayBeMap := f.IsMap() || !f.HasGoType()
	if !a.Remove || !mayBeMap || goesAsAWhole(f) {
		return nil
	}
	parts := removing(slices.DeleteFunc(slices.Clone(f.Parts), func(key *diff.Field) bool { return !p.mayClash(key) }))
	if len(parts) == 1 {
		return p.Parts(parts[0])
	}
	return parts
}
