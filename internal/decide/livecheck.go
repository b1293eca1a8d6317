package decide

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/canon"
	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/shape"
)

// liveCheck recomputes the live digest: that of the fields that the owner's entry
// holds. Any edit changes a value or takes its ownership, so this is the whole
// check, for the operator and the auditor alike.
type liveCheck struct {
	gvk   schema.GroupVersionKind
	owner string
	stamp annotate.Stamp
	own   *ownership.Set
}

// intact tells whether live is as the owner's last write left it.
func (c liveCheck) intact(live object.Object) (bool, error) {
	if c.blind(live) {
		return false, nil
	}
	recorded := func(sum hash.Sum) bool {
		return sum == cmp.Or(c.stamp.Live, c.stamp.Hash) || !object.Loose(live) && c.view(sum) == c.stamp.View
	}
	filled, err := c.filled(live)
	if err != nil {
		return false, err
	}
	// The usual object is streamed as it is. That can give a false no, but never a false yes.
	if c.plain() && len(filled) == 0 {
		if sum, err := (canon.Form{Owned: c.own, Partial: true}).Sum(live, c.gvk); err == nil && recorded(sum) {
			return true, nil
		}
	}
	content, err := object.Content(live, c.gvk)
	if err != nil {
		return false, err
	}
	entries, err := ownership.Entries(live)
	if err != nil {
		return false, err
	}
	sum, err := c.digest(content, entries)
	return recorded(sum) && !slices.ContainsFunc(filled, func(path fieldpath.Path) bool { return !shared(path, content, entries) }), err
}

// view seals a digest that was taken through a Go type with the number of fields
// that we own. An edit to one that the type cannot show still changes that.
func (c liveCheck) view(sum hash.Sum) hash.Sum {
	return sha256.Sum256(fmt.Appendf(nil, "%s\n%d", sum, c.own.Size()-c.own.Field("metadata").Size()))
}

// blind tells whether another manager may have written something that counts by its value, and that live's Go type cannot show.
func (c liveCheck) blind(live object.Object) bool {
	wholeInPart := len(c.stamp.Whole) > 0 && c.stamp.View != hash.Sum{}
	if object.Loose(live) || len(c.stamp.Exact) == 0 && !wholeInPart {
		return false
	}
	entries, _ := ownership.Entries(live) // the digest reports the error
	goType := shape.OfType(reflect.TypeOf(live).Elem()).Shape
	return slices.ContainsFunc(entries, func(e *ownership.Entry) bool {
		return !e.Of(c.owner) && e.Subresource == "" && (e.Set.Exceeds(goType) || wholeInPart && e.Set.HoldsContent())
	})
}

func (c liveCheck) plain() bool {
	s := c.stamp
	return len(s.Watch)+len(s.Ignore)+len(s.Exact)+len(s.Whole)+len(s.Open) == 0 && !kinds.IsSecret(c.gvk)
}

func (c liveCheck) digest(content map[string]any, entries []*ownership.Entry) (hash.Sum, error) {
	l, err := c.lens()
	if err != nil {
		return hash.Sum{}, err
	}
	for _, entry := range entries {
		l.managers = append(l.managers, entry.Set)
	}
	covered := l.excerpt(content)
	if kinds.IsSecret(c.gvk) {
		covered = kinds.Veil(covered, c.own)
	}
	return canon.Form{Partial: true}.Sum(object.Wrap(covered), c.gvk)
}

func (c liveCheck) lens() (l lens, err error) {
	parse := func(texts []string) fieldpath.Set {
		set, failure := parseRecorded(texts)
		err = cmp.Or(err, failure)
		return set
	}
	l.own, l.open = c.own, parse(c.stamp.Open)
	l.rules = sparingPause(fieldpath.Rules{Watch: parse(c.stamp.Watch), Ignore: parse(c.stamp.Ignore), Exact: parse(c.stamp.Exact)}, c.owner)
	l.whole = append(parse(c.stamp.Whole), l.rules.Exact...)
	return l, err
}

func parseRecorded(texts []string) (fieldpath.Set, error) {
	set, err := fieldpath.ParseAll(texts)
	if err != nil {
		return nil, fmt.Errorf("the live-check annotation is corrupt: %w", err)
	}
	return set, nil
}

// filled returns the fields that were to stay absent and have a value.
func (c liveCheck) filled(live object.Object) (fieldpath.Set, error) {
	absent, err := parseRecorded(c.stamp.Absent)
	if len(absent) == 0 {
		return nil, err
	}
	content, err := object.Content(live, c.gvk)
	return slices.DeleteFunc(absent, func(path fieldpath.Path) bool {
		value := path.Find(content)
		keys, _ := value.(map[string]any)
		return compare.Blank(value) && len(keys) == 0
	}), err
}

// shared tells whether the value at path is a container whose parts have their
// own managers. Sending one of those empty does not ask for it to stay so.
func shared(path fieldpath.Path, content map[string]any, entries []*ownership.Entry) bool {
	return path[len(path)-1].Kind == fieldpath.Field && slices.ContainsFunc(entries, func(entry *ownership.Entry) bool {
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
