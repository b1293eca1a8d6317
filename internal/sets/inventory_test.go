package sets_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/sets"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// operator has the memory of the sets, for one process.
type operator struct {
	*Cluster
	t        *testing.T
	children *sets.Children
	pruner   *sets.Pruner
}

func start(t *testing.T, c *Cluster) operator {
	c.Restart()
	children := sets.NewChildren(c.Memory, true)
	return operator{c, t, children, sets.NewPruner(c.Sources, children, sets.Options{})}
}

func secret(name string) string {
	return `kind: Secret, metadata: {name: ` + name + `, ` + OfTheParent + `}`
}

// pass ensures Secrets in a set, and prunes with no kinds. Requests are then those of the whole pass.
func (o operator) pass(secrets ...string) error {
	ctx, set := o.t.Context(), sets.NewSet(o.Parent())
	set.Inventory = o.pruner.InventoryOf(set.Parent)
	var requests []string
	var errs []error
	for _, text := range secrets {
		r := o.Request(text, &sets.Layer{Set: set})
		call := sets.Call{Set: set, Parent: set.Parent, Source: o.Source("Secret"), Desired: r.Target.Object}
		call.Key, _ = call.Source.KeyOf(call.Desired)
		call.Begin(o.children)
		out := engine.Ensure(ctx, r)
		member, _ := call.End(ctx, &out, nil)
		set.Add(member, call.Desired)
		requests, errs = append(requests, o.Requests...), append(errs, out.Err)
	}
	o.Requests = requests
	_, err := o.pruner.Prune(ctx, sets.Request{Set: set})
	return errors.Join(append(errs, err)...)
}

func (o operator) listed() string {
	list, err := inventory.Read(o.Get(TheParent), o.Key(TheParent).GroupKind, Owner)
	Must(o.t, err)
	var names []string
	for _, key := range list.Sorted() {
		names = append(names, key.Name)
	}
	return fmt.Sprint(names)
}

// list is an edit to the inventory, by someone who may edit the parent.
func (o operator) list(names ...string) {
	list := inventory.List{}
	for _, name := range names {
		list[o.Key("Secret "+name)] = "v1"
	}
	text, err := list.Encode(o.Get(TheParent), o.Key(TheParent).GroupKind)
	Must(o.t, err)
	o.Edit(TheParent, fmt.Sprintf(`metadata: {annotations: {%s: %q}}`, inventory.Key(Owner), text))
}

func TestAChildIsListedBeforeItIsCreatedAndUntilItIsGone(t *testing.T) {
	o := start(t, NewCluster(t))
	Must(t, o.pass(secret("a")))
	Equal(t, "the writes", o.Writes(), "update Deployment blog, create Secret a")
	Must(t, o.pass(secret("a")))
	Equal(t, "the requests of a settled pass", len(o.Requests), 0)
	Must(t, start(t, o.Cluster).pass())
	Equal(t, "the writes once it is dropped", o.Writes(), "delete Secret a, update Deployment blog")
	Equal(t, "the list", o.listed(), "[]")
}

func TestIfTheListIsRefusedOnlyAChildWithNoOwnerReferenceWaits(t *testing.T) {
	o := start(t, NewCluster(t))
	o.Fail("update "+TheParent, Denied)
	far := `kind: Secret, metadata: {namespace: other, labels: {` + Owner + `/parent: "` + o.Parent().Label() + `"}}`
	err := o.pass(secret("a"), far)
	ErrorHas(t, err, "it is not created")
	Equal(t, "the writes, with one try at the parent", o.Writes(), "update Deployment blog, create Secret a")
}

func TestTheInventoryIsAHint(t *testing.T) {
	for _, tc := range []struct {
		why           string
		edit          func(operator)
		writes, names string
	}{
		{"An entry does not make an object ours.",
			func(o operator) { o.Add(`kind: Secret, metadata: {name: theirs}`); o.list("a", "b", "theirs") },
			"delete Secret b, update Deployment blog", "[a]"},
		{"Memory knows a child that the list has lost, and one that exists is listed again.",
			func(o operator) { o.list() }, "delete Secret b, update Deployment blog", "[a]"},
		{"A child that a restore has left with no owner stays, and stays listed.",
			func(o operator) { o.Edit("Secret b", `metadata: {ownerReferences: null}`) }, "", "[a b]"},
		{"Nothing is written for a paused parent.",
			func(o operator) { o.list("b"); o.Edit(TheParent, Pause) }, "", "[b]"},
	} {
		t.Run(tc.why, func(t *testing.T) {
			o := start(t, NewCluster(t))
			Must(t, o.pass(secret("a"), secret("b")))
			tc.edit(o)
			Must(t, o.pass(secret("a")))
			Equal(t, "the writes", o.Writes(), tc.writes)
			Equal(t, "the list", o.listed(), tc.names)
		})
	}
}

func TestALongForgedListCostsABoundedNumberOfReads(t *testing.T) {
	o, names, reads := start(t, NewCluster(t)), []string{}, 0
	for i := range 150 {
		names = append(names, fmt.Sprint("forged-", i))
	}
	readsOfAPass := func(answer error) int {
		reads, o.Before = 0, func(request string) error {
			if !strings.HasPrefix(request, "get Secret") {
				return nil
			}
			reads++
			return answer
		}
		Must(t, o.pass())
		return reads
	}
	o.list(names...)
	Equal(t, "the reads of the first pass", readsOfAPass(nil), 100)
	Equal(t, "those of the next, which goes on from there", readsOfAPass(nil), 50)
	o.list(names...)
	Equal(t, "those of a pass whose first read is refused", readsOfAPass(NoRights), 1)
}

func TestAFightOverTheListIsSlowed(t *testing.T) {
	o := start(t, NewCluster(t))
	for i, want := range []string{"[a]", "[a]", "[]"} {
		o.list()
		Must(t, o.pass(secret("a")))
		Equal(t, fmt.Sprint("the list in round ", i+1), o.listed(), want)
	}
}
