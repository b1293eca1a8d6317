package stamp

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// DigestMatches tells whether the live digest shows the object to be as our last apply left it.
func (l *Live) DigestMatches() bool {
	if !l.AppliedWithStamp() || l.IsDamaged() {
		return false
	}
	if !l.digestChecked {
		l.digestChecked, l.digestMatched = true, l.digestMatchesFor(l.digestInput())
	}
	return l.digestMatched
}

// DigestRulesOutEdits is the whole check of a settled object.
func (l *Live) DigestRulesOutEdits() bool { return l.digestCoversAll() && l.DigestMatches() }

// digestCoversAll tells whether a live digest that matches rules out every edit. It leaves out a Secret's
// values, the extras, the fields that did not fit into the annotation, and those that an undo has added.
func (l *Live) digestCoversAll() bool {
	leavesOutValues := kinds.IsSecret(l.GVK) || l.Stamp.Extra != "" || l.Stamp.Truncated
	return !leavesOutValues && !l.mayHaveBeenUndone()
}

// digestInput is what the live digest is taken with.
type digestInput struct {
	gvk   schema.GroupVersionKind
	owner string
	check annotate.LiveCheck
	owned *ownership.Set
}

func (l *Live) digestInput() digestInput {
	in := digestInput{gvk: l.GVK, owner: l.Owner, check: l.Stamp.LiveCheck}
	if l.Applied != nil {
		in.owned = l.Applied.Set
	}
	return in
}

// digestMatchesFor treats an object that cannot be read as one whose digest fails. Decoding it then gives the error.
func (l *Live) digestMatchesFor(in digestInput) bool {
	if l.typeHidesWhatCountsByValue() {
		return false
	}
	present, err := l.noLongerAbsent()
	if err != nil {
		return false
	}
	// The usual object is streamed as it is. That can give a false no, but never a false yes.
	if in.canBeStreamed() && len(present) == 0 {
		if sum, err := in.streamed(l.Object); err == nil && l.expects(sum, in) {
			return true
		}
	}
	content, contentErr := l.storedContent()
	entries, entriesErr := ownership.Entries(l.Object)
	if contentErr != nil || entriesErr != nil {
		return false
	}
	if slices.ContainsFunc(present, func(path fieldpath.Path) bool { return !hasManagedParts(path, content, entries) }) {
		return false
	}
	sum, err := in.filtered(content, entries)
	return err == nil && l.expects(sum, in)
}

// expects tells whether sum is the live digest that the stamp has, or that which it has for the operator's Go type.
func (l *Live) expects(sum hash.Sum, in digestInput) bool {
	if sum == cmp.Or(l.Stamp.Live, l.Stamp.Hash) { // A stamp leaves it out where it equals the hash.
		return true
	}
	return !object.IsUnstructured(l.Object) && in.viewDigest(sum) == l.Stamp.View
}

func (in digestInput) canBeStreamed() bool { return !hasPaths(in.check) && !kinds.IsSecret(in.gvk) }

// hasPaths tells whether the live digest covers anything other than what our entry owns.
func hasPaths(c annotate.LiveCheck) bool {
	return len(c.Watch)+len(c.Ignore)+len(c.Exact)+len(c.Whole)+len(c.Open) > 0
}

// streamed takes the live digest in one pass, with no copy of the object.
func (in digestInput) streamed(obj object.Object) (hash.Sum, error) {
	return canon.Form{Owned: in.owned, Partial: true}.Sum(obj, in.gvk)
}

// streamsTo tells whether one pass shows that obj has that live digest. It can give a false no.
func (in digestInput) streamsTo(want hash.Sum, obj object.Object) bool {
	if !in.canBeStreamed() {
		return false
	}
	sum, err := in.streamed(obj)
	return err == nil && sum == want
}

// filtered takes the live digest as docs/reference/format.md defines it.
func (in digestInput) filtered(content map[string]any, entries []*ownership.Entry) (hash.Sum, error) {
	covered, err := in.covered(content, entries)
	if err != nil {
		return hash.Sum{}, err
	}
	if kinds.IsSecret(in.gvk) {
		covered = kinds.Redact(covered, in.owned)
	}
	return canon.Form{Partial: true}.Sum(object.Wrap(covered), in.gvk)
}

// covered returns the part of an object that the live digest covers.
func (in digestInput) covered(content map[string]any, entries []*ownership.Entry) (map[string]any, error) {
	paths, err := parsePaths(in.check)
	if err != nil {
		return nil, err
	}
	f := canon.Filter{
		Owned: in.owned, Rules: sparingPause(paths.rules, in.owner),
		Whole: slices.Concat(paths.whole, paths.rules.Exact), Open: paths.open,
	}
	for _, entry := range entries {
		f.Managers = append(f.Managers, entry.Set)
	}
	return f.Object(content), nil
}

// viewDigest returns the View of a live check. It combines a digest that was taken through a Go type with
// the number of fields that we own. An edit to one that the type cannot show still changes that.
func (in digestInput) viewDigest(sum hash.Sum) hash.Sum {
	return sha256.Sum256(fmt.Appendf(nil, "%s\n%d", sum, in.owned.Size()-in.owned.Field("metadata").Size()))
}

// checkPaths are the paths of a live check, parsed.
type checkPaths struct {
	rules               fieldpath.Rules
	whole, open, absent fieldpath.Set
}

func parsePaths(c annotate.LiveCheck) (paths checkPaths, err error) {
	parse := func(texts []string) fieldpath.Set {
		set, failure := fieldpath.ParseAll(texts)
		if failure != nil && err == nil {
			err = fmt.Errorf("the live-check annotation is corrupt: %w", failure)
		}
		return set
	}
	paths.rules = fieldpath.Rules{Watch: parse(c.Watch), Ignore: parse(c.Ignore), Exact: parse(c.Exact)}
	paths.whole, paths.open, paths.absent = parse(c.Whole), parse(c.Open), parse(c.Absent)
	return paths, err
}

// noLongerAbsent returns the fields that were to stay absent and have a value.
func (l *Live) noLongerAbsent() (fieldpath.Set, error) {
	absent, err := fieldpath.ParseAll(l.Stamp.Absent)
	if len(absent) == 0 {
		return nil, err
	}
	content, err := l.storedContent()
	return slices.DeleteFunc(absent, func(path fieldpath.Path) bool {
		value := path.Find(content)
		keys, _ := value.(map[string]any)
		return diff.Blank(value) && len(keys) == 0
	}), err
}

// hasManagedParts tells whether the value at path is a container whose parts have their
// own managers. Sending one of those empty does not ask for it to stay so.
func hasManagedParts(path fieldpath.Path, content map[string]any, entries []*ownership.Entry) bool {
	if path[len(path)-1].Kind != fieldpath.Field {
		return false
	}
	return slices.ContainsFunc(entries, func(entry *ownership.Entry) bool {
		set := entry.Set
		for i, step := range path {
			if step.Kind == fieldpath.Field {
				set = set.Field(step.Name)
			} else {
				set = set.Item(path[:i+1].Find(content))
			}
		}
		return set != nil && !set.Leaf()
	})
}
