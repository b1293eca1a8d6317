package sets

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/lru"

	"github.com/hashdrift/hashdrift/internal/cluster/notes"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Inventory is a parent's list of its children, for one pass.
type Inventory struct {
	sources *read.Sources
	parent  *family.Parent
	key     string
	long    *lru.Cache

	// list is what text, the value of the annotation, says.
	text string
	list inventory.List
	// damage is set once a copy of the annotation could not be read. That is taken as an empty list.
	damage error
}

// InventoryOf returns a parent's inventory.
func (pruner *Pruner) InventoryOf(parent *family.Parent) *Inventory {
	return &Inventory{sources: pruner.sources, parent: parent, key: pruner.inventoryKey, long: pruner.longInventories}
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
	if inv.list, inv.damage = list, cmp.Or(err, inv.damage); len(list) > longInventory {
		inv.long.Add(inv.spelling(), list)
	}
	return list
}

// To parse a list of thousands takes as long as to ensure its children, so the pruner keeps the last few that are long.
const longInventory, longInventoriesKept = 100, 16

func (inv *Inventory) spelling() [2]string { return [2]string{inv.parent.Name(), inv.text} }

func (inv *Inventory) latest() inventory.List { return inv.load(inv.parent.Latest()) }

// Add lists a child that is about to be written, unless it is listed. The parent has been read from the server.
func (inv *Inventory) Add(ctx context.Context, key memory.Key, version string) error {
	if _, isListed := inv.latest()[key]; isListed {
		return nil
	}
	if err := inv.revise(ctx, inventory.List{key: version}, nil); err != nil {
		return fmt.Errorf("it is not written, as it could not be added to the parent's inventory: %w", err)
	}
	return nil
}

// revise changes the server's copy of the list, which may have children that the caller's copy lacks.
func (inv *Inventory) revise(ctx context.Context, added inventory.List, forgotten []memory.Key) error {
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
