package histories

import (
	"fmt"
	"slices"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcache"
	"github.com/hashdrift/hashdrift/internal/testkit/testhistory"
)

// game is one history being played.
type game struct {
	*worker
	model

	kind *kind
	// name is the object's. The option and the cache mode are the history's.
	name, option, cacheMode string

	// typed is set while the operator uses the kind's Go type.
	typed bool
	// tracker is the operator's, and oldReplica that of its previous release, which may still run.
	tracker, oldReplica *drift.Tracker
	// wish is what the operator wants now, and landed are the wishes that it has settled, oldest first.
	wish   wish
	landed []wish

	// live is the object on the server, and cache is the operator's copy. Each is nil if there is none.
	live, cache tree
	// informers show that copy to the library.
	informers *testcache.Cache
	// mayLag is set while all writes since the cache's copy are the operator's own.
	mayLag bool
	// gitops is the configuration that the other applier last applied.
	gitops  tree
	backups []backup

	// step is the index of the step that is being taken.
	step int
	testhistory.Outcome
}

// gamesPlayed gives each object a name of its own.
var gamesPlayed atomic.Int64

// play plays a history on a new object. A panic, of the library or of this package, becomes a finding.
func (w *worker) play(h history) (result testhistory.Outcome) {
	defer func() {
		if p := recover(); p != nil {
			w.onWrite = nil
			result.Add(testhistory.Finding{Cause: "panic", Detail: fmt.Sprint(p), Step: len(h.Steps)})
		}
	}()
	g := &game{
		worker: w, model: newModel(), wish: newWish(),
		kind: kindNamed(h.Kind), name: fmt.Sprint("history-", gamesPlayed.Add(1)), option: h.Option, cacheMode: h.Cache,
	}
	g.informers = testcache.New(w.operator.Scheme(), g.groupVersionKind())
	g.informers.StripsManagedFields = h.Cache == strippedCache
	g.startOperator(h.Typed)
	defer g.deleteObject()
	for i, s := range append(slices.Clip(h.Steps), step{Op: opEnsure}) {
		g.step = i
		g.take(s)
	}
	return g.Outcome
}

func (g *game) take(s step) {
	// A cache lags only for as long as one operator is alone with the object.
	if !slices.Contains([]op{opWant, opWantOrder, opRollback, opEnsure}, s.Op) {
		g.mayLag = false
		defer func() { g.mayLag = false }()
	}
	switch s.Op {
	case opWant:
		g.wish.choices[g.kind.slotNamed(s.Slot).name] = s.Choice
	case opWantOrder:
		g.wish.reversed[s.Slot] = !g.wish.reversed[s.Slot]
	case opRollback:
		g.wish = g.previousWish()
	case opEnsure:
		g.settle(&g.tracker, g.wish)
	case opStale:
		g.attempt(nil)
	case opCrash:
		g.crash(s)
	case opRace:
		g.race(s)
	case opOldReplica:
		if len(g.landed) > 1 {
			g.settle(&g.oldReplica, g.previousWish())
		}
	case opRestart:
		g.tracker = g.newTracker()
	case opRetype:
		g.startOperator(!g.typed)
	case opEdit, opEditOrder, opReplace:
		g.edit(s)
	case opRestore:
		g.restore(s)
	case opDelete:
		if g.live != nil {
			g.deleteObject()
			g.forgetObject()
		}
	default:
		panic(fmt.Sprintf("there is no step %q", s.Op))
	}
}

// fail adds a finding, unless the history already has one with this cause.
func (g *game) fail(cause, format string, args ...any) {
	g.Add(testhistory.Finding{Cause: cause, Detail: fmt.Sprintf(format, args...), Step: g.step})
}

// read brings g.live up to date.
func (g *game) read() {
	obj := wrap(g.stub())
	err := g.admin.Get(g.ctx, client.ObjectKeyFromObject(obj), obj)
	must(client.IgnoreNotFound(err))
	g.live = nil
	if err == nil {
		g.live = obj.Object
	}
}

func (g *game) deleteObject() {
	if g.live == nil {
		return
	}
	if len(wrap(g.live).GetFinalizers()) > 0 {
		must(g.admin.Patch(g.ctx, wrap(g.stub()), client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`))))
	}
	must(g.admin.Delete(g.ctx, wrap(g.stub())))
	g.live = nil
}

// forgetObject drops what the oracle and the other applier knew of an object that is gone for good.
func (g *game) forgetObject() { g.model, g.gitops = newModel(), nil }
