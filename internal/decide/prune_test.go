package decide_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/decide"
	"github.com/hashdrift/hashdrift/internal/family"
	"github.com/hashdrift/hashdrift/internal/memory"
	. "github.com/hashdrift/hashdrift/internal/testobject"
)

func childOf(uid string) string {
	return red + `, metadata: {ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: web, controller: true, uid: ` + uid + `}]}`
}

func TestPrune(t *testing.T) {
	type with []func(*decide.PruneInput)
	var (
		cached     = func(in *decide.PruneInput) { in.Source, in.CacheMayLag = decide.Cache, true }
		listed     = func(in *decide.PruneInput) { in.Source = decide.Cache }
		adopting   = func(in *decide.PruneInput) { in.Adopt = []string{"manager"} }
		unstamped  = func(in *decide.PruneInput) { in.Unstamped = true }
		reporting  = func(in *decide.PruneInput) { in.ReportOnly = true }
		deleting   = func(in *decide.PruneInput) { in.Live.SetDeletionTimestamp(&metav1.Time{Time: noon}) }
		minuteOn   = func(in *decide.PruneInput) { in.Now = noon.Add(time.Minute) }
		newVersion = func(in *decide.PruneInput) { in.Live.SetResourceVersion("999") }
		oldVersion = func(in *decide.PruneInput) { in.Live.SetResourceVersion("1") }
		parentHeld = func(in *decide.PruneInput) { in.Parent.Object.SetLabels(map[string]string{Owner + "/paused": "move"}) }
	)
	was := func(state memory.State) func(*decide.PruneInput) {
		return func(in *decide.PruneInput) {
			in.Memory.State, in.Memory.Seen = state, memory.Copy{UID: in.Live.GetUID(), Version: in.Live.GetResourceVersion()}
		}
	}
	child := childOf("ours")
	ours, paused := History{Ensure(child)}, History{Ensure(child), pauseIt}
	copied := History{Ensure(child), CopyAs("kubectl-create", `metadata: {name: web-backup}`)}

	// Unless a case says otherwise, the copy is the server's and memory is empty.
	for _, c := range []struct {
		why     string
		history History
		with    with
		want    string
	}{
		{"we wrote it for this parent", ours, nil, "Delete"},
		{"an edit does not make it someone else's", History{Ensure(child), editColor}, nil, "Delete"},
		{"nor does a restore", History{Ensure(child), Restore()}, nil, "Delete"},
		{"the adopted code stamped it with annotate.Set", History{PutStamped("manager", child)}, with{adopting}, "Delete"},
		{"the adopted code made it, and PruneUnstamped is given", History{Put("manager", child)}, with{adopting, unstamped}, "Delete"},

		{"only the server's copy leads to a deletion", ours, with{cached}, "ReadServer"},
		{"the cache has yet to show a child that we created", nil, with{cached}, "ReadServer"},
		{"only managedFields can show whose it is", History{PutStamped("manager", child), WithoutManagedFields()}, with{cached}, "ReadServer"},

		{"it has another parent", History{Ensure(childOf("theirs"))}, nil, "Keep"},
		{"it has no parent", History{Ensure(red)}, nil, "Keep"},
		{"it is already terminating", ours, with{deleting}, "Keep"},
		{"it is a person's copy under another name", copied, nil, "Keep"},
		{"the operator may manage by hand what it stamps with annotate.Set", History{PutStamped("manager", child)}, nil, "Keep"},
		{"Adopt alone prunes nothing without a stamp", History{Put("manager", child)}, with{adopting}, "Keep"},
		{"another program made it, and the adopted code only edited it",
			History{Put("other", child), Edit("manager", `data: {color: green}`)}, with{adopting, unstamped}, "Keep"},
		{"a cached object with no stamp leaves nothing to remember", History{Put("manager", child)}, with{cached}, "Keep remembered"},

		{"it is paused", paused, nil, "Skip (paused: incident)"},
		{"its parent is paused", ours, with{parentHeld}, "Skip (the parent is paused: move)"},
		{"the call only reports, which takes no read", ours, with{cached, reporting}, "Skip (report only)"},
		{"a skip is reported once", paused, with{cached, was(memory.PruneSkipped)}, "Skip remembered (paused: incident)"},
		{"the reason for the skip has gone", ours, with{was(memory.PruneSkipped)}, "Delete"},

		{"the cache has yet to show our deletion", ours, with{cached, was(memory.Pruned)}, "Keep remembered"},
		{"it may even be some versions behind", ours, with{cached, was(memory.Pruned), oldVersion}, "Keep remembered"},
		{"after a minute, a restore of etcd has brought it back", ours, with{cached, was(memory.Pruned), minuteOn}, "ReadServer"},
		{"a list from the server does not lag", ours, with{listed, was(memory.Pruned)}, "ReadServer"},
		{"it was found not to be ours", copied, with{cached, was(memory.NotPrunable), minuteOn}, "Keep remembered"},
		{"a new version may be ours", ours, with{cached, was(memory.NotPrunable), newVersion}, "ReadServer"},
	} {
		t.Run(c.why, func(t *testing.T) {
			widget := Target(t, `kind: Widget, metadata: {uid: ours}`)
			parent, err := family.NewParent(widget.Object, widget.GVK, Owner)
			Must(t, err)
			in := &decide.PruneInput{
				Source: decide.Server, GVK: Target(t, red).GVK, Owner: Owner, Parent: parent, Memory: &memory.Entry{At: noon}, Now: noon,
			}
			if c.history != nil {
				in.Live = Play(t, c.history...)
			}
			for _, change := range c.with {
				change(in)
			}
			if got := summary(decide.Prune(in)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
