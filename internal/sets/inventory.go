package sets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/lru"

	"github.com/hashdrift/hashdrift/internal/cluster/notes"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Inventory is a parent's list of its children, for one pass.
type Inventory struct {
	sources  *read.Sources
	parent   *family.Parent
	key      string
	long     *lru.Cache
	rewrites comebacks

	// list is what text, the value of the annotation, says.
	text string
	list inventory.List
	// damage is set once a copy of the annotation could not be read. That is taken as an empty list.
	damage error
	// failure is how the server has failed to write the list. This pass does not try again.
	failure error
}

// InventoryOf returns a parent's inventory.
func (pruner *Pruner) InventoryOf(parent *family.Parent) *Inventory {
	return &Inventory{
		sources: pruner.sources, parent: parent, key: pruner.inventoryKey, long: pruner.longInventories, rewrites: pruner.rewrites,
	}
}

// load returns the list in one copy of the parent, which must not be changed. It keeps an error for the end of the pass.
func (inv *Inventory) load(parent metav1.Object) inventory.List {
	text, _ := object.Annotation(parent, inv.key)
	if text == inv.text {
		return inv.list
	}
	inv.text = text
	if known, ok := inv.long.Get(inv.spelling()); ok {
		inv.list = known.(inventory.List)
		return inv.list
	}
	list, err := inventory.Read(parent, inv.parent.GVK.GroupKind(), inv.sources.Owner)
	inv.list, inv.damage = list, cmp.Or(err, inv.damage)
	if len(list) > longInventory {
		inv.long.Add(inv.spelling(), list)
	}
	return list
}

// To parse a list of thousands takes as long as to ensure its children, so the pruner keeps the last few that are long.
const longInventory, longInventoriesKept = 100, 16

func (inv *Inventory) spelling() [2]string { return [2]string{inv.parent.Name(), inv.text} }

func (inv *Inventory) latest() inventory.List { return inv.load(inv.parent.Latest()) }

// Lists tells whether the latest copy of the parent lists an object.
func (inv *Inventory) Lists(key memory.Key) bool { return inv.latest()[key] != "" }

// Add lists an object that is about to be created. Unless it must be listed, a failure is left for the end of the pass.
func (inv *Inventory) Add(ctx context.Context, key memory.Key, version string, mustBeListed bool) error {
	if inv.Lists(key) {
		return nil
	}
	err := inv.revise(ctx, inventory.List{key: version}, nil)
	if err == nil || (!mustBeListed && !errors.Is(err, notes.ErrParentForbids)) {
		return nil
	}
	return fmt.Errorf("it is not created, as it could not be added to the parent's inventory: %w", err)
}

// slowedError is a change to the list that has to wait, because someone keeps undoing it.
type slowedError struct{ wait time.Duration }

func (slowedError) Error() string { return "someone keeps undoing the changes to its inventory" }

// revise changes the server's copy of the list, which may have children that the caller's copy lacks.
func (inv *Inventory) revise(ctx context.Context, added inventory.List, forgotten []memory.Key) error {
	// A fight is the same change again and again, for the same version of the parent. Its first key stands for it.
	about, now := memory.Key{}, time.Now()
	if changed := slices.AppendSeq(slices.Clone(forgotten), maps.Keys(added)); len(changed) > 0 {
		about = slices.MinFunc(changed, memory.Key.Compare)
	}
	if len(added) == 0 {
		about.Group += " forgotten"
	}
	if wait := inv.rewrites.Admit(about, inv.parent.Version(), now); wait > 0 {
		return slowedError{wait}
	}
	if inv.failure != nil {
		return inv.failure
	}
	err := inv.write(ctx, added, forgotten)
	if _, isTheServers := errors.AsType[*server.AnothersError](err); isTheServers {
		inv.failure = err
	} else if err == nil {
		inv.rewrites.Count(about, inv.parent.Version(), now)
	}
	return err
}

func (inv *Inventory) write(ctx context.Context, added inventory.List, forgotten []memory.Key) error {
	var revised inventory.List
	var text string
	err := notes.OnParent(ctx, inv.sources, inv.parent, inv.key, func(stored metav1.Object) (_ string, err error) {
		revised = inventory.List{}
		maps.Copy(revised, inv.load(stored))
		maps.Copy(revised, added)
		for _, key := range forgotten {
			delete(revised, key)
		}
		text, err = revised.Encode(stored, inv.parent.GVK.GroupKind())
		return text, err
	})
	if err == nil { // This saves reading thousands of names again for each new child.
		inv.text, inv.list = text, revised
	}
	return err
}
