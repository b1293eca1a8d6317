package audit

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// This file has what a census knows from the parents.

// parentsInventory is one owner's inventory on a parent.
type parentsInventory struct {
	children inventory.List
	damage   error
	// parentIsBeingDeleted is set while a finalizer keeps the parent. Its children are then meant to go, although it still lists them.
	parentIsBeingDeleted bool
}

// learn reads obj's pauses and inventories. The inventories replace those of any copy of it that came before.
func (c *Census) learn(obj *unstructured.Unstructured) {
	key := keyOf(obj)
	byLabel := ownersIn(metadataMap(obj, "labels"), object.PauseKey)
	for _, owner := range append(byLabel, ownersIn(annotationsOf(obj), object.PauseKey)...) {
		if reason, paused := object.PauseOf(obj, owner); paused {
			c.pauses[reference{key, owner}] = reason
		}
	}
	for _, owner := range c.inventoryOwners[key] {
		delete(c.inventories, reference{key, owner})
	}
	delete(c.inventoryOwners, key)
	for _, owner := range ownersIn(annotationsOf(obj), inventory.Key) {
		children, damage := inventory.Read(obj, key.GroupKind, owner)
		if children == nil && damage == nil { // It is a copy of another parent's.
			continue
		}
		parent := reference{key, owner}
		c.known[owner] = true
		c.inventoryOwners[key] = append(c.inventoryOwners[key], owner)
		c.inventories[parent] = parentsInventory{children, damage, obj.GetDeletionTimestamp() != nil}
		for child := range children {
			c.listedBy[reference{child, owner}] = parent
		}
	}
}

func (c *Census) isInventoried(child reference) bool {
	_, listed := c.inventories[c.listedBy[child]].children[child.Key]
	return listed
}

// nameParent gives an object that no longer names a parent the one whose inventory lists it. It tells whether it did.
func (c *Census) nameParent(f *Finding) bool {
	ref := f.reference()
	if f.Parent != nil || f.State == drift.Inherited || !c.isInventoried(ref) {
		return false
	}
	f.Parent = c.listedBy[ref].asParentOf(f.Namespace)
	return true
}

// InventoryOwners returns the owners that keep an inventory on obj, even a damaged one.
func InventoryOwners(obj *unstructured.Unstructured) []string {
	census := NewCensus(nil)
	census.learn(obj)
	return census.inventoryOwners[keyOf(obj)]
}

// PausedByPlugin returns the owners for which kubectl drift pause left a reason on obj.
func PausedByPlugin(obj *unstructured.Unstructured) []string {
	return ownersIn(annotationsOf(obj), object.PauseReasonKey)
}

// wasPruned tells whether an object of the baseline was in its parent's inventory then, and has since been taken out of it.
// It is not enough that the inventory lacks the object: an operator may also have children that it does not list.
func (c *Census) wasPruned(f *Finding) bool {
	hasInventory := func(parent reference) bool { return c.inventories[parent].children != nil }
	return c.isNoLongerInventoried(f) && slices.ContainsFunc(f.possibleParents(), hasInventory)
}

// isNoLongerInventoried tells whether the baseline saw an object in an inventory, and this scan has not.
func (c *Census) isNoLongerInventoried(f *Finding) bool {
	return f.Inventoried && !c.isInventoried(f.reference())
}

func (c *Census) addInventoried(expected map[reference]*Finding, in Filter) {
	used := map[reference]bool{}
	c.Elsewhere = 0
	for parent, listed := range c.inventories {
		if listed.parentIsBeingDeleted {
			continue
		}
		for child, version := range listed.children {
			f := &Finding{
				APIVersion: child.WithVersion(version).GroupVersion().String(), Kind: child.Kind, Namespace: child.Namespace, Name: child.Name,
				Owner: parent.owner, Parent: parent.asParentOf(child.Namespace), State: Missing, Inventoried: true,
			}
			if in.covers(f) {
				expected[f.reference()], used[parent] = f, true
			} else if in.coversParent(parent) && in.coversInAnyNamespace(f) {
				c.Elsewhere++
			}
		}
	}
	c.Inventories = len(used)
}

// reportDamage names the inventories that could have listed an object in the scope, and cannot be read.
func (c *Census) reportDamage(in Filter, sink Sink) {
	for _, parent := range slices.SortedFunc(maps.Keys(c.inventories), reference.compare) {
		if damage := c.inventories[parent].damage; damage != nil && in.coversParent(parent) {
			sink.Missed("the inventory of "+object.Name(parent.Kind, parent.NamespacedName), damage)
		}
	}
}
