package histories

import (
	"context"
	"net/http"
	"strconv"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

const (
	namespace = "stress"
	owner     = "stress.example.com"
)

// worker plays one history at a time. It counts the operator's calls, and can come between its writes and the server.
type worker struct {
	ctx context.Context
	id  int
	// admin is the client of the oracle and of the other managers, and operator is that of the library.
	admin, operator client.Client
	// calls are those of the current or the last Ensure.
	calls calls
	// onWrite, if it is set, is called instead of sending a write.
	onWrite writeHook
}

type calls struct {
	all int
	// writes leaves out dry runs, and accepted also the writes that the server refused.
	writes, accepted int
}

// writeHook stands in for sending the nth write of an Ensure.
type writeHook func(n int, send func() (*http.Response, error)) (*http.Response, error)

func newWorker(ctx context.Context, cluster *testcluster.Cluster, id int) (*worker, error) {
	w := &worker{ctx: ctx, id: id, admin: cluster.Admin}
	var err error
	w.operator, err = client.New(testcluster.Intercept(cluster.Config, w.roundTrip), client.Options{Mapper: cluster.Admin.RESTMapper()})
	return w, err
}

func (w *worker) roundTrip(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	w.calls.all++
	if r.Method == http.MethodGet || r.URL.Query().Has("dryRun") {
		return next.RoundTrip(r)
	}
	w.calls.writes++
	send := func() (*http.Response, error) {
		response, err := next.RoundTrip(r)
		if err == nil && response.StatusCode < http.StatusMultipleChoices {
			w.calls.accepted++
		}
		return response, err
	}
	if w.onWrite != nil {
		return w.onWrite(w.calls.writes, send)
	}
	return send()
}

// wrote tells whether the server took a write of the last Ensure.
func (w *worker) wrote() bool { return w.calls.accepted > 0 }

// ownPort is the node port of this worker's Service.
func (w *worker) ownPort() string { return strconv.Itoa(30001 + 2*w.id) }

// sparePort is the node port of the fresh Service that the oracle compares it with.
func (w *worker) sparePort() string { return strconv.Itoa(30002 + 2*w.id) }
