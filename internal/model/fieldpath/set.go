package fieldpath

import (
	"reflect"
	"slices"
)

// Set is some paths as seen from one node of a walk: what is left of each that leads through it.
// The node that a path ends at is covered, and so is everything beneath it.
type Set []Path

// All covers everything.
var All = Set{nil}

// ParseAll parses each text.
func ParseAll(texts []string) (Set, error) {
	var set Set
	for _, text := range texts {
		path, err := Parse(text)
		if err != nil {
			return nil, err
		}
		set = append(set, path)
	}
	return set, nil
}

// Covers tells whether a path ends at this node or above it.
func (s Set) Covers() bool {
	return slices.ContainsFunc(s, func(p Path) bool { return len(p) == 0 })
}

// CoversPath tells whether the set covers all that a path chooses, as far as the two spell their list items alike.
func (s Set) CoversPath(path Path) bool { return s.At(path).Covers() }

// At returns the set as seen from the end of a path.
func (s Set) At(path Path) Set {
	for _, next := range path {
		s = s.Enter(func(step Step) bool { return step.includes(next) })
	}
	return s
}

// includes tells whether the step chooses all that another does.
func (s Step) includes(other Step) bool {
	if other.Kind == Field {
		return s.MatchesField(other.Name)
	}
	return s.Kind == Every || reflect.DeepEqual(s, other)
}

// Enter moves to the part that the given test recognizes.
func (s Set) Enter(matches func(Step) bool) Set {
	var next Set
	for _, path := range s {
		if len(path) == 0 {
			return All
		}
		if matches(path[0]) {
			next = append(next, path[1:])
		}
	}
	return next
}

// Strings returns the paths in dotted form, sorted, each once.
func (s Set) Strings() []string {
	var texts []string
	for _, path := range s {
		texts = append(texts, path.String())
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// Rules are the paths given to Watch, Ignore and Exact, as seen from one node of a walk.
type Rules struct{ Watch, Ignore, Exact Set }

// Empty tells whether no path leads through this node.
func (r Rules) Empty() bool { return len(r.Watch)+len(r.Ignore)+len(r.Exact) == 0 }

// HasIndex tells whether any path counts to a list item.
func (r Rules) HasIndex() bool {
	return slices.ContainsFunc(slices.Concat(r.Watch, r.Ignore, r.Exact), func(p Path) bool {
		return slices.ContainsFunc(p, func(s Step) bool { return s.Kind == Index })
	})
}

// AtRoot prepares the rules for a walk: with no path to watch, everything is watched.
func (r Rules) AtRoot() Rules {
	if len(r.Watch) == 0 {
		r.Watch = All
	}
	r.Watch = slices.Concat(r.Watch, r.Exact)
	return r
}

// Enter moves to the part that the given test recognizes.
func (r Rules) Enter(matches func(Step) bool) Rules {
	return Rules{r.Watch.Enter(matches), r.Ignore.Enter(matches), r.Exact.Enter(matches)}
}
