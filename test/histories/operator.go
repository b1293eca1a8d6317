package histories

import (
	"errors"
	"net/http"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcache"
)

// startOperator starts both replicas anew. A kind with no Go type stays unstructured.
func (g *game) startOperator(typed bool) {
	g.typed = typed && g.kind.goType() != nil
	g.tracker, g.oldReplica = g.newTracker(), g.newTracker()
}

func (g *game) newTracker() *drift.Tracker {
	c := testcache.Client{Client: g.operator, Cache: g.informers, Unstructured: !g.typed}
	tracker, err := drift.New(c, owner)
	must(err)
	return tracker
}

func (g *game) options() []drift.Option {
	switch g.option {
	case "ignore":
		return []drift.Option{drift.Ignore(g.kind.ignore)}
	case "watch":
		return []drift.Option{drift.Watch(g.kind.watch)}
	case "exact":
		return []drift.Option{drift.Exact(g.kind.exact)}
	}
	return nil
}

func (g *game) groupVersionKind() schema.GroupVersionKind { return wrap(g.stub()).GroupVersionKind() }

// fillCache gives the informers the copy that the history has chosen for the operator.
func (g *game) fillCache() {
	if g.cache == nil {
		g.informers.Replace(g.groupVersionKind())
		return
	}
	g.informers.Replace(g.groupVersionKind(), wrap(g.cache))
}

// ensure is one call of Ensure, with the cache as it is.
func (g *game) ensure(tracker *drift.Tracker, desired tree) (drift.Result, error) {
	g.calls = calls{}
	g.fillCache()
	given := g.object(desired)
	result, err := tracker.Ensure(g.ctx, given, g.options()...)
	if g.wrote() {
		g.read()
	}
	g.Count("Ensure calls")
	g.checkCall(desired, given, result, err)
	return result, err
}

// settle is an Ensure that is left in peace, after which every invariant must hold.
// The replica is g.tracker or g.oldReplica, and may be restarted.
func (g *game) settle(replica **drift.Tracker, w wish) {
	desired, before := g.manifest(w), g.live
	isCurrentRelease := replica == &g.tracker
	if !g.mayLag {
		g.cache, g.mayLag = g.live, g.cacheMode == laggingCache
	}
	report := g.askCheck(desired)
	result, err := g.ensure(*replica, desired)
	if result.Action == drift.BackedOff { // A restart stands in for the wait.
		g.Count("back-offs")
		*replica, g.cache = g.newTracker(), g.live
		result, err = g.ensure(*replica, desired)
	}
	if err == nil && g.judgedAlready(desired) {
		return
	}

	fresh, invalid := g.createAfresh(desired)
	if err != nil || invalid != nil {
		if err != nil {
			g.checkRefusal(desired, before, invalid, err)
		} else {
			// The server takes desired as a change, but would not create it, so there is nothing to compare with.
			g.noteAttempt(g.intent(desired).leaves, false)
		}
		if isCurrentRelease && len(g.landed) > 0 {
			g.wish = g.lastLanded() // The user takes the change back.
		}
		return
	}

	g.Count("settled states judged")
	if before != nil {
		g.checkAnswers(before, report, result)
		g.checkIgnored(before)
	}
	g.checkContent(g.intent(desired), fresh)
	g.checkQuiet(*replica, desired)
	if isCurrentRelease {
		g.land(w)
	}
	g.settled = true
	g.backups = append(g.backups, backup{live: g.live, model: g.clone()})
}

// judgedAlready tells whether neither the object nor desired has changed since the oracle last judged them.
func (g *game) judgedAlready(desired tree) bool {
	return g.settled && !g.wrote() && reflect.DeepEqual(g.sent, g.intent(desired))
}

// askCheck returns what Check says of the live object, if there is one.
func (g *game) askCheck(desired tree) drift.Report {
	if g.live == nil {
		return drift.Report{}
	}
	report, err := drift.Check(g.object(desired), g.object(g.live), owner, g.options()...)
	g.checkLeak(report, report.Changes, err)
	return report
}

// attempt is an Ensure that need not finish its work, as its cache is stale or the hook disturbs it.
func (g *game) attempt(hook writeHook) {
	desired := g.manifest(g.wish)
	g.onWrite, g.attempting = hook, g.kind.flatten(asStored(desired)).leaves
	result, err := g.ensure(g.tracker, desired)
	if g.wrote() {
		finished := hook == nil && err == nil && result.Action != drift.BackedOff
		g.noteAttempt(g.attempting, finished)
	}
	g.onWrite, g.attempting = nil, nil
}

// crash kills the operator just before or just after one of its writes, and restarts it.
func (g *game) crash(s step) {
	g.cache = g.live
	g.attempt(func(n int, send func() (*http.Response, error)) (*http.Response, error) {
		if n < s.At {
			return send()
		}
		if n == s.At && s.Via == "after" {
			if response, err := send(); err == nil {
				_ = response.Body.Close()
			}
		}
		return nil, errors.New("killed")
	})
	g.tracker = g.newTracker()
}

// race lets another manager edit the object just before one of the operator's writes.
func (g *game) race(s step) {
	g.cache = g.live
	g.attempt(func(n int, send func() (*http.Response, error)) (*http.Response, error) {
		if n == s.At {
			g.read()
			g.edit(s)
		}
		return send()
	})
}
