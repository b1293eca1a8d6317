package sets

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const red = `kind: ConfigMap, data: {color: red}`

var (
	noon      = time.Date(2021, 1, 1, 12, 0, 0, 0, time.UTC)
	editColor = Edit("kubectl-edit", `data: {color: green}`)
)

func childOf(uid string) string {
	return red + `, metadata: {ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: web, controller: true, uid: ` + uid + `}]}`
}

var findingNames = map[Finding]string{
	AskServer: "AskServer", Gone: "Gone", NotOurs: "NotOurs", Surplus: "Surplus", Leaving: "Leaving",
}

func TestWhatAnUnwantedObjectIs(t *testing.T) {
	type with []func(*Unwanted)
	var (
		cached     = func(u *Unwanted) { u.ReadFrom, u.CacheMayLag = decide.Cache, true }
		listed     = func(u *Unwanted) { u.ReadFrom = decide.Cache }
		adopting   = func(u *Unwanted) { u.Adopt = []string{"manager"} }
		unstamped  = func(u *Unwanted) { u.PruneUnstamped = true }
		deleting   = func(u *Unwanted) { u.Live.SetDeletionTimestamp(&metav1.Time{Time: noon}) }
		renamed    = func(u *Unwanted) { u.Live.SetName("web-backup") }
		stripped   = func(u *Unwanted) { u.Live.SetAnnotations(nil) }
		minuteOn   = func(u *Unwanted) { u.Now = noon.Add(time.Minute) }
		newVersion = func(u *Unwanted) { u.Live.SetResourceVersion("999") }
		oldVersion = func(u *Unwanted) { u.Live.SetResourceVersion("1") }
		deleted    = func(u *Unwanted) { u.Known.DeletedUID = u.Live.GetUID() }
	)
	was := func(finding Finding) func(*Unwanted) {
		return func(u *Unwanted) { u.found = found{finding, u.Live.GetUID(), u.Live.GetResourceVersion(), ""} }
	}
	written := func(u *Unwanted) {
		u.Known.Seen = memory.Copy{UID: u.Live.GetUID(), Version: u.Live.GetResourceVersion()}
	}
	child := childOf("ours")
	ours, withoutFields := History{Ensure(child)}, History{Ensure(child), WithoutManagedFields()}
	copied := History{Ensure(child), CopyAs("kubectl-create", `metadata: {name: web-backup}`)}

	// Unless a case says otherwise, the copy is the server's and memory is empty.
	for _, c := range []struct {
		why     string
		history History
		with    with
		want    string
	}{
		{"we wrote it for this parent", ours, nil, "Surplus"},
		{"an edit does not make it someone else's", History{Ensure(child), editColor}, nil, "Surplus"},
		{"nor does a restore", History{Ensure(child), Restore()}, nil, "Surplus"},
		{"a webhook strips our stamp, but our entry holds the owner reference", ours, with{stripped}, "Surplus"},
		{"the adopted code stamped it with annotate.Set", History{PutStamped("manager", child)}, with{adopting}, "Surplus"},
		{"the adopted code made it, and PruneUnstamped is given", History{Put("manager", child)}, with{adopting, unstamped}, "Surplus"},
		{"a cache's copy with managedFields shows whose it is", ours, with{cached}, "Surplus"},
		{"it is already terminating", ours, with{deleting}, "Leaving"},
		{"the server does not have it", nil, nil, "Gone"},

		{"the cache has yet to show a child that we created", nil, with{cached}, "AskServer"},
		{"only managedFields can show whose it is", withoutFields, with{cached}, "AskServer"},
		{"the cache is behind our own write, which may have changed the stamp", ours, with{cached, written, oldVersion}, "AskServer"},

		{"it has another parent", History{Ensure(childOf("theirs"))}, nil, "NotOurs"},
		{"it has no parent", History{Ensure(red)}, nil, "NotOurs"},
		{"it is a person's copy under another name", copied, nil, "NotOurs"},
		{"the copy has our managedFields too, but its record names another object", ours, with{renamed}, "NotOurs"},
		{"the operator may manage by hand what it stamps with annotate.Set", History{PutStamped("manager", child)}, nil, "NotOurs"},
		{"Adopt alone prunes nothing without a stamp", History{Put("manager", child)}, with{adopting}, "NotOurs"},
		{"another program made it, and the adopted code only edited it",
			History{Put("other", child), Edit("manager", `data: {color: green}`)}, with{adopting, unstamped}, "NotOurs"},

		{"the cache has yet to show our deletion", ours, with{cached, was(Gone)}, "Gone"},
		{"it may even be some versions behind", ours, with{cached, was(Gone), oldVersion}, "Gone"},
		{"a finalizer holds what we have deleted", ours, with{cached, was(Surplus), deleted}, "Leaving"},
		{"after a minute, a restore of etcd has brought it back", ours, with{cached, was(Gone), minuteOn}, "AskServer"},
		{"a list from the server does not lag", ours, with{listed, was(Gone)}, "AskServer"},
		{"it was found to be ours, which saves the read", withoutFields, with{cached, was(Surplus)}, "Surplus"},
		{"it was found not to be ours", withoutFields, with{cached, was(NotOurs), minuteOn}, "NotOurs"},
		{"a new version with a stamp may be ours", withoutFields, with{cached, was(NotOurs), newVersion}, "AskServer"},
		{"one with no stamp is not, however often it changes", withoutFields, with{cached, stripped, was(NotOurs), newVersion}, "NotOurs"},
	} {
		t.Run(c.why, func(t *testing.T) {
			widget := Target(t, `kind: Widget, metadata: {uid: ours}`)
			parent, err := family.NewParent(widget.Object, widget.GVK, Owner)
			Must(t, err)
			u := &Unwanted{
				ReadFrom: decide.Server, GVK: Target(t, red).GVK, Owner: Owner, Parent: parent, Known: &memory.Known{At: noon}, Now: noon,
			}
			if c.history != nil {
				u.Live = Play(t, c.history...)
			}
			for _, change := range c.with {
				change(u)
			}
			if got := findingNames[u.Examine()]; got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
