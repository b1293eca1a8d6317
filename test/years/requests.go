package years

// This file stands between the operator and the server. A request meets the obstacles first, so witness sees just what
// reaches the server.

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"strconv"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// pass is the Reconcile that is under way.
type pass struct {
	db       *database
	requests []string
	// isUndisturbed is set while its cache was current when it began, and it has met no obstacle.
	isUndisturbed bool
}

// obstacle is what goes wrong with one of the operator's coming requests.
type obstacle struct {
	// answer comes instead of the server's. If it is nil, the server gets the request, and its reply is lost.
	answer testcluster.Handler
	kills  bool
	// It waits for the next deletion that counts, or else for this many requests, whichever passes make them.
	waitsForDeletion bool
	countdown        int
}

const nextDeletion = "delete"

func obstacleTargets() []string {
	const latest = 14 // Few changes take more requests.
	targets := []string{nextDeletion}
	for n := range latest {
		targets = append(targets, strconv.Itoa(n+1))
	}
	return targets
}

func (o obstacle) at(target string) *obstacle {
	o.waitsForDeletion = target == nextDeletion
	o.countdown, _ = strconv.Atoi(target)
	return &o
}

func (o *obstacle) stops(r *http.Request) bool {
	if o.waitsForDeletion {
		return r.Method == http.MethodDelete
	}
	return o.countdown <= 0
}

func (g *game) connect() {
	config := testcluster.Intercept(testcluster.Intercept(g.accountConfig, g.witness), g.obstruct)
	var err error
	g.account, err = client.New(config, client.Options{Scheme: g.cluster.Scheme, Mapper: g.cluster.Admin.RESTMapper()})
	world.Must(err)
}

func (g *game) obstruct(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	if g.process.isKilled {
		return testcluster.LoseRequest(r, next)
	}
	g.current.requests = append(g.current.requests, r.Method+" "+r.URL.Path)
	for _, o := range g.obstacles {
		o.countdown--
	}
	i := slices.IndexFunc(g.obstacles, func(o *obstacle) bool { return o.stops(r) })
	if i < 0 {
		return next.RoundTrip(r)
	}
	o := g.obstacles[i]
	if o.answer != nil {
		g.meet(o, r)
		return o.answer(r, next)
	}
	response, err := next.RoundTrip(r)
	if err != nil || o.waitsForDeletion && response.StatusCode >= http.StatusMultipleChoices {
		return response, err // A deletion that the server refuses does not count.
	}
	g.meet(o, r)
	world.Must(response.Body.Close())
	return nil, context.DeadlineExceeded
}

func (g *game) meet(o *obstacle, r *http.Request) {
	g.obstacles = slices.DeleteFunc(g.obstacles, func(other *obstacle) bool { return other == o })
	g.process.isKilled, g.current.isUndisturbed = o.kills, false
	g.Count(failedRequests)
	g.tracef("    %s %s meets an obstacle", r.Method, r.URL.Path)
}

// witness lets Kubernetes' controllers react to each write before the operator hears of it. So the oracle knows
// just what the cluster was like before the write, and what the write has done to it.
func (g *game) witness(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	g.watchdog.Stop()
	defer g.watchOver()
	response, write, err := g.world.Send(r, next)
	if err != nil {
		return nil, err
	}
	g.tracef("    %s %s: %d", r.Method, r.URL.RequestURI(), response.StatusCode)
	// The server also answers 403 for a claim that is not bound yet, but then with another text.
	if response.StatusCode == http.StatusForbidden && bytes.Contains(world.Body(response), []byte("cannot ")) {
		g.blame("rights: the role does not allow a request", "%s %s", r.Method, r.URL.Path)
	}
	if write != nil {
		before := g.world.State.Snapshot()
		events := g.world.Settle()
		g.judgeWrite(*write, before)
		g.observe(events)
	}
	return response, nil
}
