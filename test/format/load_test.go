package format_test

import (
	"bytes"
	"io"
	"net/http"
	"reflect"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/diff"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// load puts saved objects on a real server, and returns a config through which they have their saved uids.
// An owner has to come before the objects that name it.
//
// The server gives each object a new uid, and the old ones are inside hashes, records and compressed copies.
// Only the library under test could make those again. So the uids are mapped on the wire, and the objects stay as saved.
func load(t *testing.T, cluster *testcluster.Cluster, objects []*unstructured.Unstructured) *rest.Config {
	t.Helper()
	uids := &uidMap{}
	config := testcluster.Intercept(cluster.Config, uids.translate)
	c := newClient(t, config)
	for _, saved := range objects {
		obj := withoutServersFields(saved)
		testcluster.Must(t, c.Create(t.Context(), obj))
		uids.saved, uids.onServer = append(uids.saved, string(saved.GetUID())), append(uids.onServer, string(obj.GetUID()))
		if status, ok := saved.Object["status"]; ok {
			obj.Object["status"] = status
			testcluster.Must(t, c.Status().Update(t.Context(), obj))
		}
		created := obj.DeepCopy()
		obj.SetManagedFields(saved.GetManagedFields()) // The creation has given every field to its own manager.
		testcluster.Must(t, c.Patch(t.Context(), obj, client.MergeFrom(created)))

		want, got := withoutServersFields(saved), withoutServersFields(current(t, c, saved))
		if !reflect.DeepEqual(want, got) {
			t.Fatalf("the server does not hold %s as it was saved:\n%s", saved.GetName(), diff.Diff(want, got))
		}
	}
	return config
}

// withoutServersFields returns a copy that lacks the counters and the time which no client can choose.
func withoutServersFields(obj *unstructured.Unstructured) *unstructured.Unstructured {
	obj = obj.DeepCopy()
	obj.SetResourceVersion("")
	obj.SetGeneration(0)
	obj.SetCreationTimestamp(metav1.Time{})
	unstructured.RemoveNestedField(obj.Object, "status", "observedGeneration")
	return obj
}

// uidMap has the two uids of each loaded object, at the same index.
type uidMap struct{ saved, onServer []string }

// translate shows the server its own uids, and the client the saved ones.
func (m *uidMap) translate(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	var err error
	if r.Body != nil && r.Body != http.NoBody {
		r = r.Clone(r.Context())
		r.GetBody = nil // It would give the body as it was.
		if r.Body, err = replaceIn(r.Body, m.saved, m.onServer); err != nil {
			return nil, err
		}
	}
	response, err := next.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	if response.Body, err = replaceIn(response.Body, m.onServer, m.saved); err != nil {
		return nil, err
	}
	return response, nil
}

// replaceIn works for protobuf as well as for JSON, because all uids have the same length.
func replaceIn(body io.ReadCloser, from, to []string) (io.ReadCloser, error) {
	defer func() { _ = body.Close() }()
	text, err := io.ReadAll(body)
	for i := range from {
		text = bytes.ReplaceAll(text, []byte(from[i]), []byte(to[i]))
	}
	return io.NopCloser(bytes.NewReader(text)), err
}
