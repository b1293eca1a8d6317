package format_test

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// inventoryFixture is a file of testdata that holds a parent with an inventory.
type inventoryFixture struct {
	name string

	Reason string           `json:"reason"`
	Family situation.Family `json:"family"`
	// Surplus names some of the children, each with what the commit did about it once it was no longer wanted.
	Surplus map[string]drift.Action `json:"surplus"`
	// Stored has the parent and then its children, as they were while all were wanted.
	Stored []*unstructured.Unstructured `json:"stored"`
}

func loadInventories(t *testing.T) []inventoryFixture {
	named := func(name string) inventoryFixture { return inventoryFixture{name: name} }
	return readFolder(t, path.Join(withNotes, "inventories"), named)
}

// An upgrade must patch no parent, and must still find the children that only the inventory knows of.
func TestSavedInventoriesAreKeptAndFollowed(t *testing.T) {
	cluster := startCluster(t, testcluster.Options{})
	for _, f := range loadInventories(t) {
		t.Run(f.name, func(t *testing.T) {
			config := load(t, cluster, f.Stored)
			f.expect(t, newClient(t, config), workingTree(t, config))
		})
	}
}

// reconciler makes one pass with some release of the library.
type reconciler func(situation.Family) situation.Pass

func workingTree(t *testing.T, config *rest.Config) reconciler {
	return func(family situation.Family) situation.Pass {
		pass, err := family.Reconcile(t.Context(), config)
		testcluster.Must(t, err)
		return pass
	}
}

// expect makes one pass that wants all the children, and one that no longer wants the surplus ones.
func (f inventoryFixture) expect(t *testing.T, c client.Client, reconcile reconciler) {
	t.Log(f.Reason)
	expectNothingToDo(t, f.Family, reconcile(f.Family))

	fewer := f.Family
	fewer.Children = slices.DeleteFunc(slices.Clone(fewer.Children), func(child situation.Situation) bool {
		return f.Surplus[situation.NameOf(child.Desired)] != ""
	})
	want := maps.Clone(f.Surplus)
	for _, child := range fewer.Children {
		want[situation.NameOf(child.Desired)] = drift.Unchanged
	}
	if got := reconcile(fewer).Actions; !maps.Equal(got, want) {
		t.Errorf("with fewer children, the actions are\n got %v\nwant %v", got, want)
	}

	listed := listedChildren(t, current(t, c, f.Family.Parent))
	for _, child := range f.Family.Children {
		name, live := situation.NameOf(child.Desired), current(t, c, child.Desired)
		if isDeleted := live == nil || live.GetDeletionTimestamp() != nil; isDeleted != (want[name] == drift.Pruned) {
			t.Errorf("%s is to be %s, but it is %t that it was deleted", name, want[name], isDeleted)
		}
		if isListed := slices.Contains(listed, name); isListed != (live != nil) {
			t.Errorf("it is %t that %s is listed, and %t that it exists", isListed, name, live != nil)
		}
	}
}

// expectNothingToDo fails the test unless the pass has found each child intact, and has written to nothing.
func expectNothingToDo(t *testing.T, family situation.Family, pass situation.Pass) {
	t.Helper()
	if !pass.Settled || len(pass.Writes) > 0 {
		t.Errorf("the family is not left as it is: %+v", pass)
	}
	for _, child := range family.Children {
		name := situation.NameOf(child.Desired)
		if pass.Verdicts[name] != drift.Intact || pass.Actions[name] != drift.Unchanged {
			t.Errorf("%s is %q and %q, want Intact and Unchanged", name, pass.Verdicts[name], pass.Actions[name])
		}
	}
}

func listedChildren(t *testing.T, parent *unstructured.Unstructured) (names []string) {
	for _, group := range itemsOfNote(t, parent, inventoryKey, "children") {
		for _, name := range group["names"].([]any) {
			names = append(names, fmt.Sprint(group["kind"], "/", name))
		}
	}
	return names
}
