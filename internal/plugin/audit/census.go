package audit

import (
	"errors"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Missing is the state of an object that should be there with its stamp, and is not.
// Only a scan can give it, since [drift.Verify] needs the object.
const Missing drift.State = "Missing"

// A deleted object leaves nothing behind, so a scan has to be told what to expect. A baseline
// says what an earlier scan found, and a parent's inventory says what its operator wants now.

// Census compares what one scan finds with what it expects.
type Census struct {
	// Inventories counts the parents whose inventory lists an object in the scan's scope.
	// Unlisted counts the objects that were found and are in no inventory and no baseline, so that their deletion would not show.
	Inventories, Unlisted int
	// NotDumped names, sorted, what an inventory lists and a dump has none of, such as "Secret in namespace shop".
	NotDumped []string

	baseline    map[reference]baselineItem
	inventories map[reference]parentsInventory
	// inventoryOwners has, for each parent, the owners that have kept an inventory on any copy of it.
	inventoryOwners map[inventory.Child][]string
	// listedBy has the parent of each child that an inventory has listed.
	listedBy map[reference]reference
	found    map[reference]bool
}

// parentsInventory is the inventory on the newest copy of a parent.
type parentsInventory struct {
	children        inventory.List
	damage          error
	resourceVersion string
	// parentIsBeingDeleted is set while a finalizer keeps the parent. Its children are then meant to go, although it still lists them.
	parentIsBeingDeleted bool
}

// NewCensus starts a census. The baseline may be nil.
func NewCensus(baseline *Baseline) *Census {
	c := &Census{
		inventories: map[reference]parentsInventory{}, inventoryOwners: map[inventory.Child][]string{},
		listedBy: map[reference]reference{}, found: map[reference]bool{},
	}
	if baseline != nil {
		c.baseline = baseline.items
	}
	return c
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

// teach adds the owners that the baseline and the inventories name.
func (c *Census) teach(known knownOwners) {
	for item := range c.baseline {
		known[item.owner] = true
	}
	for parent := range c.inventories {
		known[parent.owner] = true
	}
}

// count notes an object that the scan has found, and completes its finding.
func (c *Census) count(f *Finding) {
	if f.State == drift.Inherited {
		return // it does not stand for an object of that name which the owner wrote
	}
	ref := f.reference()
	earlier, inBaseline := c.baseline[ref]
	c.found[ref], f.Inventoried = true, c.isInventoried(ref)
	isWanted := f.Inventoried && !c.inventories[c.listedBy[ref]].parentIsBeingDeleted
	if !inBaseline && !isWanted {
		c.Unlisted++
	}
	hadOurStamp := inBaseline && earlier.State != drift.Foreign
	if shouldHaveOurStamp := isWanted || hadOurStamp; shouldHaveOurStamp && f.State == drift.Foreign {
		f.State, f.Reason = Missing, c.whyMissing(ref, isThereWithoutStamp)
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

// scope says which of the expected objects a scan would have found.
type scope struct {
	Filter
	coversNamespace func(namespace string) bool
	// byLabel is set if the scan has a label selector. An inventory has no labels, and so cannot say what such a scan should find.
	byLabel bool
}

func (s scope) covers(f *Finding) bool {
	return s.coversNamespace(f.Namespace) && s.choosesName(f.groupKind(), f.Name) && s.choosesOwner(f.Owner) && s.choosesParent(f.Parent)
}

// notFound returns a finding, with no reason yet, for each object in the scope that is expected and has not been found.
func (c *Census) notFound(in scope) []*Finding {
	expected := map[reference]*Finding{}
	for ref, item := range c.baseline {
		if f := item.asMissing(); in.covers(f) && !c.wasPruned(f) {
			expected[ref] = f
		}
	}
	if !in.byLabel {
		c.addInventoried(expected, in)
	}
	maps.DeleteFunc(expected, func(ref reference, _ *Finding) bool { return c.found[ref] })
	return slices.SortedFunc(maps.Values(expected), func(a, b *Finding) int { return a.reference().compare(b.reference()) })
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

// What has become of a missing object.
const (
	doesNotExist        = "it does not exist"
	isNotInTheFiles     = "it is not in the files"
	isThereWithoutStamp = "the object of that name now lacks the owner's stamp"
)

// reportFate reports an expected object as missing, unless only an inventory that could not be read says whether it is still wanted.
func (c *Census) reportFate(f *Finding, fate string, parentIsUnread bool, sink Sink) {
	isDamaged := func(parent reference) bool { return c.inventories[parent].damage != nil }
	inventoryIsUnread := parentIsUnread || slices.ContainsFunc(f.possibleParents(), isDamaged)
	if inventoryIsUnread && c.isNoLongerInventoried(f) {
		sink.Missed(f.Resource(), errors.New("cannot tell whether it was pruned, because its parent's inventory could not be read"))
		return
	}
	f.Reason = c.whyMissing(f.reference(), fate)
	sink.Found(f)
}

func (c *Census) whyMissing(ref reference, fate string) string {
	if c.isInventoried(ref) {
		return "its parent's inventory lists it, but " + fate
	}
	return "the baseline lists it, but " + fate
}
