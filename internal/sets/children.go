package sets

import (
	"maps"
	"slices"
	"sync"

	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
)

// Children is what a tracker remembers about objects as children of their parents. It is safe for concurrent use.
type Children struct {
	// known is the engine's memory, which says what our own writes have left.
	known *memory.Memory
	rows  *memory.Table[row]
	// withInventory is the tracker's option of that name.
	withInventory bool

	mu                sync.Mutex
	inFlight, inSetOf byParent
}

// row is about one name.
type row struct {
	membership
	// heldBack is set if the last call has failed, or has left the object without something new that its parent asks for.
	heldBack, waitsForItsTurn bool
	// inFlight is the object's tie, while the cache has yet to show its creation or its deletion.
	inFlight  string
	readiness lastReadiness
	// found is what pruning has made of the object since it was last ensured.
	found found
}

// membership is how an object was last ensured. It is zero unless the tracker keeps inventories.
type membership struct {
	// inSetOf identifies the parent, if that was in a set and the object was tied to it.
	inSetOf string
	// outsideASet means that the object is wanted although no set has it.
	outsideASet bool
}

// NewChildren returns a memory that knows of no child.
func NewChildren(known *memory.Memory, withInventory bool) *Children {
	c := &Children{known: known, rows: memory.NewTable[row](known), withInventory: withInventory}
	c.inFlight, c.inSetOf, c.rows.OnChange = byParent{}, byParent{}, c.index
	return c
}

// inFlightFor lists the children of a parent whose creation or deletion the cache may not have shown yet.
func (c *Children) inFlightFor(parent *family.Parent) []memory.Key {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.inFlight.keys(parent.Ties()...)
}

// lastInSetOf lists the children that were last ensured in a parent's set, less those that are gone or not ours.
func (c *Children) lastInSetOf(parent *family.Parent) []memory.Key {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.inSetOf.keys(parent.ID())
}

func (c *Children) index(key memory.Key, was row) {
	c.mu.Lock()
	defer c.mu.Unlock()
	is := c.rows.Load(key) // An event and a call may both have changed the row, and may come here in either order.
	c.inFlight.move(key, was.inFlight, is.inFlight)
	if is.found.Finding == Gone || is.found.Finding == NotOurs {
		is.inSetOf = ""
	}
	c.inSetOf.move(key, was.inSetOf, is.inSetOf)
}

// byParent finds some of a parent's children.
type byParent map[string]map[memory.Key]struct{}

func (x byParent) keys(parents ...string) (keys []memory.Key) {
	for _, parent := range parents {
		keys = slices.AppendSeq(slices.Grow(keys, len(x[parent])), maps.Keys(x[parent]))
	}
	return keys
}

func (x byParent) move(key memory.Key, from, to string) {
	delete(x[from], key)
	if len(x[from]) == 0 {
		delete(x, from)
	}
	if to == "" {
		return
	}
	if x[to] == nil {
		x[to] = map[memory.Key]struct{}{}
	}
	x[to][key] = struct{}{}
}
