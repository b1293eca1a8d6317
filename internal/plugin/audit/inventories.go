package audit

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// This file has what a census knows from the inventories on the parents.

// parentsInventory is the inventory on the newest copy of a parent.
type parentsInventory struct {
	children        inventory.List
	damage          error
	resourceVersion string
	// parentIsBeingDeleted is set while a finalizer keeps the parent. Its children are then meant to go, although it still lists them.
	parentIsBeingDeleted bool
}

// learn reads obj's inventories, and forgets those that only an older copy of it had.
func (c *Census) learn(obj *unstructured.Unstructured) {
	name, owners := referenceTo(obj, "").Child, ownersIn(annotationsOf(obj), inventory.Key)
	for _, owner := range c.inventoryOwners[name] {
		if !slices.Contains(owners, owner) {
			owners = append(owners, owner)
		}
	}
	for _, owner := range owners {
		c.inventoryOwners[name] = owners
		parent := referenceTo(obj, owner)
		if earlier, ok := c.inventories[parent]; ok && object.IsOlder(obj.GetResourceVersion(), earlier.resourceVersion) {
			continue
		}
		children, damage := inventory.Read(obj, parent.GroupKind, owner)
		if children == nil && damage == nil { // It has none, or only a copy of another parent's.
			delete(c.inventories, parent)
			continue
		}
		c.inventories[parent] = parentsInventory{children, damage, obj.GetResourceVersion(), obj.GetDeletionTimestamp() != nil}
		for child := range children {
			c.listedBy[reference{child, owner}] = parent
		}
	}
}

func (c *Census) isInventoried(child reference) bool {
	_, listed := c.inventories[c.listedBy[child]].children[child.Child]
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
	return slices.DeleteFunc(ownersIn(annotationsOf(obj), inventory.Key), func(owner string) bool {
		children, damage := inventory.Read(obj, obj.GroupVersionKind().GroupKind(), owner)
		return children == nil && damage == nil
	})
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

func (c *Census) addInventoried(expected map[reference]*Finding, in scope) {
	used := map[reference]bool{}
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
			}
		}
	}
	c.Inventories = len(used)
}

// reportDamage names the inventories that could have listed an object in the scope, and cannot be read.
func (c *Census) reportDamage(in scope, sink Sink) {
	for _, parent := range slices.SortedFunc(maps.Keys(c.inventories), reference.compare) {
		mayHaveChildrenHere := parent.Namespace == "" || in.coversNamespace(parent.Namespace)
		isChosen := in.choosesOwner(parent.owner) && in.choosesParent(parent.asParentOf(""))
		if damage := c.inventories[parent].damage; damage != nil && mayHaveChildrenHere && isChosen {
			sink.Missed("the inventory of "+object.Name(parent.Kind, parent.NamespacedName), damage)
		}
	}
}
