package decide

import (
	"slices"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
)

// Need is why an object needs a write.
type Need uint8

const (
	// None means that the object is in sync.
	None Need = iota
	// Changed means that the stamp is for another desired object or other options, or that there is none.
	Changed
	// Rotated means that a Secret's values differ while they are still ours.
	// Either desired changed or a webhook rewrites them: no digest can say which.
	Rotated
	// Edited means that someone changed a field of ours.
	Edited
	// Tampered means that someone changed our stamp.
	Tampered
)

// Judgment is the outcome of comparing a target with a live object.
type Judgment struct {
	Need  Need
	Stamp annotate.Stamp
	// Applied tells whether the object has an apply entry of ours.
	Applied bool
	// Edited tells whether the live check failed, which it can besides any need.
	Edited bool
}

// Judge decides whether live needs a write.
func (t *Target) Judge(live object.Object) (j Judgment, err error) {
	if err := t.digest(); err != nil {
		return j, err
	}
	entry, err := ownership.Applied(live, t.Owner)
	if err != nil {
		return j, err
	}
	stamp, corrupt := annotate.Get(live, t.Owner)
	j = Judgment{Stamp: stamp, Applied: entry != nil}
	if !j.Applied {
		j.Need, err = t.judgeByValue(live, stamp)
		j.Edited = j.Need == Edited
		return j, err
	}
	intact, unreadable := liveCheck{t.GVK, t.Owner, stamp, entry.Set}.intact(live)
	j.Edited = !intact
	switch {
	case corrupt != nil || unreadable != nil || !entry.OwnsAnnotation(annotate.HashKey(t.Owner)):
		j.Need = Tampered
	case !t.stampedBy(stamp):
		j.Need = Changed
	case t.Secret() || stamp.Truncated || t.Adopt != nil:
		j.Need, err = t.judgeBeyondDigest(live, j)
	case j.Edited:
		j.Need = Edited
	}
	return j, err
}

// judgeBeyondDigest looks at what the annotations do not cover.
func (t *Target) judgeBeyondDigest(live object.Object, j Judgment) (Need, error) {
	entries, err := ownership.Entries(live)
	switch {
	case err != nil:
		return None, err
	case slices.ContainsFunc(entries, t.stillToAdopt):
		return Changed, nil
	case j.Edited:
		return Edited, nil
	case !t.Secret() && !j.Stamp.Truncated:
		return None, nil
	}
	root, err := t.join(live)
	if err != nil {
		return None, err
	}
	for _, n := range root.Differences() {
		switch {
		case t.rotated(n):
			return Rotated, nil
		case n.ExplicitZero() && !n.Unwatched() && !n.Ours() && n.Stranger() != nil:
			return Edited, nil
		}
	}
	return None, nil
}

func (t *Target) rotated(n *compare.Node) bool {
	return t.Secret() && n.Want != nil && n.Have != nil && n.Ours() && kinds.Veiled(n.Path())
}
