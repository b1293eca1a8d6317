package audit

import (
	"errors"
	"maps"
	"slices"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/core/memory"
)

// The states that only a scan can give, since [drift.Verify] needs the object and sees nothing else.
const (
	// Missing is the state of an object that should be there with its stamp, and is not.
	Missing drift.State = "Missing"
	// Orphaned is the state of an object that would be intact, if its parent were not gone.
	Orphaned drift.State = "Orphaned"
)

// A deleted object leaves nothing behind, so a scan has to be told what to expect. A baseline
// says what an earlier scan found, and a parent's inventory says what its operator wants now.

// Reach says how far a scan could tell that a child or a parent is gone. docs/reference/plugin.md documents its JSON.
type Reach struct {
	// Inventories counts the parents whose inventory lists an object in the scan's scope.
	Inventories int `json:"inventories"`
	// Unlisted counts the objects that were found and are in no inventory and no baseline, so that their deletion would not show.
	Unlisted int `json:"unlisted"`
	// Elsewhere counts the children that an inventory lists, and that only their namespace keeps out of the scope.
	Elsewhere int `json:"elsewhere,omitempty"`
	// NotDumped names, sorted, what an inventory lists and a dump has none of, such as "Secret in namespace shop".
	NotDumped []string `json:"notDumped,omitempty"`
	// ForbiddenParents are the kinds of parents that the scan was not allowed to read.
	ForbiddenParents []string `json:"forbiddenParents,omitempty"`
}

// Census compares what one scan finds with what it expects.
type Census struct {
	Reach
	// ParentIsAbsent tells that the server has no such parent as the filter names.
	ParentIsAbsent bool

	known knownOwners
	// pauses has the reason of each paused object that the scan has seen, since it may be a parent.
	pauses      map[reference]string
	baseline    map[reference]baselineItem
	inventories map[reference]parentsInventory
	// inventoryOwners has, for each parent, the owners that keep an inventory on it.
	inventoryOwners map[memory.Key][]string
	// listedBy has the parent of each child that an inventory has listed.
	listedBy map[reference]reference
	found    map[reference]bool
}

// NewCensus starts a census. The baseline may be nil.
func NewCensus(baseline *Baseline) *Census {
	c := &Census{
		known: knownOwners{}, pauses: map[reference]string{},
		inventories: map[reference]parentsInventory{}, inventoryOwners: map[memory.Key][]string{},
		listedBy: map[reference]reference{}, found: map[reference]bool{},
	}
	if baseline != nil {
		c.baseline = baseline.items
	}
	for item := range c.baseline {
		c.known[item.owner] = true
	}
	return c
}

// count counts an object that the scan has found, and completes its finding.
func (c *Census) count(f *Finding) {
	if f.State == drift.Inherited {
		return // it does not stand for an object of that name which the owner wrote
	}
	c.markParentsPause(f)
	ref := f.reference()
	earlier, inBaseline := c.baseline[ref]
	c.found[ref], f.Inventoried = true, c.isInventoried(ref)
	isWanted := f.Inventoried && !c.inventories[c.listedBy[ref]].parentIsBeingDeleted
	if !inBaseline && !isWanted {
		c.Unlisted++
	}
	hadOurStamp := inBaseline && earlier.State != drift.Foreign
	switch {
	case !isWanted && !hadOurStamp:
	case f.State == drift.Foreign:
		c.markMissing(f, isThereWithoutStamp)
	case f.State == drift.Intact && f.Reason == IsBeingDeleted:
		c.markMissing(f, IsBeingDeleted)
	}
}

func (c *Census) markParentsPause(f *Finding) {
	for _, parent := range f.possibleParents() {
		if reason, paused := c.pauses[parent]; paused {
			f.Parent.Pause = Pause{Paused: true, PauseReason: reason}
		}
	}
}

// covers tells whether a scan would have found an expected object.
func (f Filter) covers(expected *Finding) bool {
	return f.choosesNamespace(expected.Namespace) && f.coversInAnyNamespace(expected)
}

func (f Filter) coversInAnyNamespace(expected *Finding) bool {
	return f.choosesName(expected.groupKind(), expected.Name) && f.choosesOwner(expected.Owner) && f.choosesParent(expected.Parent)
}

// coversParent tells whether a parent is one that the scan is about, in its namespace or cluster-scoped.
func (f Filter) coversParent(parent reference) bool {
	isNear := parent.Namespace == "" || f.choosesNamespace(parent.Namespace)
	return isNear && f.choosesOwner(parent.owner) && f.choosesParent(parent.asParentOf(""))
}

// notFound returns a finding, with no reason yet, for each object in the scope that is expected and has not been found.
func (c *Census) notFound(in Filter) []*Finding {
	expected := map[reference]*Finding{}
	for ref, item := range c.baseline {
		if f := item.asMissing(); in.covers(f) && !c.wasPruned(f) {
			expected[ref] = f
		}
	}
	if in.Selector == "" { // An inventory has no labels, and so cannot say what a selector should find.
		c.addInventoried(expected, in)
	}
	maps.DeleteFunc(expected, func(ref reference, _ *Finding) bool { return c.found[ref] })
	return slices.SortedFunc(maps.Values(expected), func(a, b *Finding) int { return a.reference().compare(b.reference()) })
}

// What has become of a missing object.
const (
	doesNotExist        = "it does not exist"
	isNotInTheFiles     = "it is not in the files"
	isThereWithoutStamp = "the object of that name now lacks the owner's stamp"
	IsBeingDeleted      = "it is being deleted"
)

// reportFate reports an expected object as missing, unless only an inventory that could not be read says whether it is still wanted.
func (c *Census) reportFate(f *Finding, fate string, parentIsUnread bool, sink Sink) {
	isDamaged := func(parent reference) bool { return c.inventories[parent].damage != nil }
	inventoryIsUnread := parentIsUnread || slices.ContainsFunc(f.possibleParents(), isDamaged)
	if inventoryIsUnread && c.isNoLongerInventoried(f) {
		sink.Missed(f.Resource(), errors.New("cannot tell whether it was pruned, because its parent's inventory could not be read"))
		return
	}
	f.Stamp.PauseReason, f.Stamp.Paused = c.pauses[f.reference()] // That of an object which has taken its name.
	c.markParentsPause(f)
	c.markMissing(f, fate)
	sink.Found(f)
}

func (c *Census) markMissing(f *Finding, fate string) {
	f.State, f.Reason, f.CreatedByOthers = Missing, "the baseline lists it, but "+fate, fate == isThereWithoutStamp
	if c.isInventoried(f.reference()) {
		f.Reason = "its parent's inventory lists it, but " + fate
	}
}
