package stamp

import (
	"fmt"
	"slices"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// effect is what follows from a doubt.
type effect uint8

const (
	// needsWrite is for a doubt that Ensure ends by writing the object again.
	needsWrite effect = 1 << iota
	// blocksVerify is for a doubt that may hide an edit, so that Verify cannot call the object intact.
	blocksVerify
)

// doubts are asked, in this order, about an object that shows no edit although its live digest does not match. A new doubt goes here.
var doubts = []struct {
	effect  effect
	applies func(Assessment) bool
	reason  string
}{
	{needsWrite, Assessment.hasAmbiguousItem, "only the server can say which live item is ours"},
	{needsWrite | blocksVerify, Assessment.typeMayHideAnEdit, typeMayLackAField},
	{blocksVerify, Assessment.secretValuesUnseen,
		"the Secret has lost its owner's entry in managedFields, and nothing else shows an edit to its values"},
	{needsWrite, Assessment.secretValuesCanBeTakenBack,
		"the Secret's values have to be in our entry of managedFields for the next edit to show"},
	{needsWrite, Assessment.restsOnAShortDigest, "only a short digest in the record says that a value is what a webhook made of ours"},
	{needsWrite, Assessment.hasAnotherObjectsRecord, "the record is that of another object, as after a restore into another namespace"},
	{needsWrite, Assessment.lostManagedFields,
		"the object has lost its managedFields, and the server tracks no manager until someone applies"},
}

// ReasonToWrite says why an object that shows no edit has to be written all the same. It is empty if it need not be.
func (a Assessment) ReasonToWrite() string { return a.firstDoubt(needsWrite) }

func (a Assessment) firstDoubt(with effect) string {
	if a.digestMatches {
		return ""
	}
	for _, doubt := range doubts {
		if doubt.effect&with != 0 && doubt.applies(a) {
			return doubt.reason
		}
	}
	return ""
}

func (a Assessment) hasAmbiguousItem() bool { return len(a.ambiguousItems()) > 0 }

// ambiguousItems returns the items of ours that could each be one of several live ones. That is so after
// a restore, if an item leaves a key to the default of a CRD and someone has added one that differs only in that key.
func (a Assessment) ambiguousItems() []*diff.Field {
	if !a.Live.lostOurEntry() {
		return nil
	}
	candidates := a.Root.CandidateCounts()
	return a.Root.Where(func(f *diff.Field) bool { return candidates[f] > 1 && !f.Unwatched() })
}

// secretValuesUnseen tells whether a Secret that Ensure wrote has lost the entry by which edits to its values show.
func (a Assessment) secretValuesUnseen() bool {
	isWatchedValue := func(f *diff.Field) bool { return IsWrittenSecretValue(f) && !f.Unwatched() }
	return a.Live.lostOurEntry() && a.Root.Any(isWatchedValue)
}

// secretValuesCanBeTakenBack is false for a Secret that has no managedFields at all, since the server may keep none for it.
func (a Assessment) secretValuesCanBeTakenBack() bool {
	return a.Root.HasManagedFields() && a.secretValuesUnseen()
}

// restsOnAShortDigest tells whether a text is not as desired, has left our entry, and passes for
// a webhook's version of ours only by the record's digest. Writing it again costs less than trusting that.
func (a Assessment) restsOnAShortDigest() bool {
	return a.Root.Any(func(f *diff.Field) bool {
		text, isText := f.Live.(string)
		if !isText || diff.Blank(f.Desired) || f.Unwatched() {
			return false
		}
		isAsDesired := f.Same(f.Desired, text) || f.IsRounded()
		return !isAsDesired && !f.StillOurs()
	})
}

func (a Assessment) hasAnotherObjectsRecord() bool { return a.Live.Confirmed() && a.Live.IsCopy() }

func (a Assessment) lostManagedFields() bool {
	o := a.Live
	return o.Confirmed() && !o.Record.Untracked() && ownership.Stripped(o.Object)
}

// certainEdits returns the edits that Verify can name. If it leaves any out, it says why.
func (a Assessment) certainEdits() (certain []diff.Change, doubt string) {
	ambiguous := a.ambiguousItems()
	if len(ambiguous) > 0 {
		doubt = fmt.Sprintf("an item of %s leaves a key to its default, and managedFields no longer says which live item it is",
			ambiguous[0].Parent.Path())
	}
	for _, f := range a.Edits {
		if slices.ContainsFunc(ambiguous, f.Within) {
			continue
		}
		if why := a.Live.doubtAbout(f); why != "" {
			doubt = why
			continue
		}
		certain = append(certain, f.ChangeFrom(f.Stored))
	}
	return certain, doubt
}

// doubtAbout says why a field that differs from the record may be no edit after all, if it may.
func (o *Decoded) doubtAbout(f *diff.Field) string {
	switch {
	case o.typeLacks(f):
		return typeMayLackAField
	case isCollapsed(f) && !o.AppliedWithStamp():
		return fmt.Sprintf("the record has only one digest for all of %s, and an addition there cannot be told from an edit", f.Path())
	case o.mayBeInAKeyedList(f):
		return "the object has no managedFields, so what was added to a list cannot be told from an edit"
	case !o.Confirmed() && o.cameWithTheStamp(f):
		return fmt.Sprintf("annotate.Set stamped it, and the server or a webhook may have changed %s in that very write", f.Path())
	}
	return ""
}

// cameWithTheStamp tells whether the program that wrote the stamp also wrote the live value of f.
func (o *Decoded) cameWithTheStamp(f *diff.Field) bool {
	stamper := o.StampEntry()
	if stamper == nil || stamper.OnlyCopies() {
		return false
	}
	return f.Live != nil && f.LastManager() == stamper
}

// mayBeInAKeyedList tells whether f is an addition to a list, or lies in one that has grown, and whether
// that list is only taken to be atomic because neither a Go type nor managedFields gives its keys.
func (o *Decoded) mayBeInAKeyedList(f *diff.Field) bool {
	if f.HasManagedFields() || f.Outermost().HasGoType() {
		return false
	}
	if f.InAtomic && f.Desired == nil {
		return true
	}
	for ; f.Atomic || f.InAtomic; f = f.Parent {
		sent, _ := f.Desired.([]any)
		if live, _ := f.Live.([]any); len(live) > len(sent) {
			return true
		}
	}
	return false
}
