package families

import (
	"net/http"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcache"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// pass is one Reconcile.
type pass struct {
	// parent is the copy that it was given.
	parent   *parent
	obstacle obstacle
	// requests counts all that it sent, and writes those that are neither reads nor dry runs.
	requests, writes int
	outcome          drift.Outcome
}

// connect gives the operator its client. A request meets the obstacle first, so witness sees just what reaches the server.
func (g *game) connect(cluster *testcluster.Cluster) {
	config := testcluster.Intercept(testcluster.Intercept(cluster.Config, g.witness), g.obstruct)
	direct, err := client.New(config, client.Options{Scheme: cluster.Scheme, Mapper: cluster.Admin.RESTMapper()})
	must(err)
	g.startCache()
	g.client = testcache.Client{Client: direct, Cache: g.cache}
}

// restart starts a new process, which remembers nothing and whose informers list afresh.
func (g *game) restart() {
	g.thaw()
	var err error
	g.tracker, err = drift.New(g.client, owner, g.options...)
	must(err)
}

// reconcile is the whole Reconcile of an operator that follows the README.
func (g *game) reconcile(p *parent, o obstacle) {
	g.pass = &pass{parent: p, obstacle: o}
	g.excuseStandingEdit()

	c, set := childrenOf(p), g.tracker.For(p.DeepCopy())
	for _, child := range c.all() {
		if child == client.Object(c.web) {
			set.Ensure(g.ctx, child, drift.RollOn(c.settings, c.password), drift.After(c.claim), drift.RollWhen(g.windowIsOpen), drift.MaxRolling(1, time.Hour))
		} else {
			set.Ensure(g.ctx, child)
		}
	}
	// An error is no fault in itself. It shows as an outcome that is not settled.
	g.pass.outcome, _ = set.Finish(g.ctx, g.kinds...)
	if g.pass.writes > 0 { // One of them may have been to the inventory.
		must(client.IgnoreNotFound(g.admin.Get(g.ctx, client.ObjectKeyFromObject(g.parent), g.parent)))
	}
	g.judgePass()
}

func (g *game) windowIsOpen(drift.Roll) bool {
	if g.windowIsClosed {
		g.Count(heldRolls)
	}
	return !g.windowIsClosed
}

func isWrite(r *http.Request) bool { return r.Method != http.MethodGet && !r.URL.Query().Has("dryRun") }

// targetOf returns the resource and the name in a request's path. A plain create has no name there.
func targetOf(r *http.Request) (resource, name string) {
	_, rest, _ := strings.Cut(r.URL.Path, "/namespaces/")
	_, rest, _ = strings.Cut(rest, "/")
	resource, name, _ = strings.Cut(rest, "/")
	return resource, name
}

// obstacle returns what goes wrong with the nth request of a pass, or nil.
type obstacle func(n int, r *http.Request) testcluster.Handler

// failOnce lets one request go wrong. The process lives on.
func failOnce(at int, fault testcluster.Handler) obstacle {
	return func(n int, _ *http.Request) testcluster.Handler {
		if n == at {
			return fault
		}
		return nil
	}
}

// crash lets one request go wrong, and no later one reach the server.
func crash(at int, fault testcluster.Handler) obstacle {
	return func(n int, r *http.Request) testcluster.Handler {
		if n > at {
			return testcluster.LoseRequest
		}
		return failOnce(at, fault)(n, r)
	}
}

// refuseWrites lets no write of one resource reach the server.
func refuseWrites(refused string) obstacle {
	return func(_ int, r *http.Request) testcluster.Handler {
		if resource, _ := targetOf(r); isWrite(r) && resource == refused {
			return testcluster.LoseRequest
		}
		return nil
	}
}

func (g *game) obstruct(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	g.pass.requests++
	if isWrite(r) {
		g.pass.writes++
	}
	if g.pass.obstacle != nil {
		if fault := g.pass.obstacle(g.pass.requests, r); fault != nil {
			g.Count(failedRequests)
			return fault(r, next)
		}
	}
	return next.RoundTrip(r)
}

// witness shows the oracle each write that the server takes, while the game still knows the state before it.
func (g *game) witness(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	response, err := next.RoundTrip(r)
	resource, name := targetOf(r)
	isTaken := err == nil && response.StatusCode < http.StatusMultipleChoices
	writesAChild := isWrite(r) && emptyLists[resource] != nil
	if !isTaken || !writesAChild {
		return response, err
	}
	if before := g.stored[resource][name]; r.Method == http.MethodDelete {
		g.judgeDeletion(before)
	} else if before != nil {
		g.judgeChange(before)
	}
	g.refresh(resource)
	g.startPods(g.judgeRestart)
	return response, nil
}
