package situations_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	crcluster "sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/family"
)

// A kind in the client's DisableFor gets no informer.

func disableFor(kinds ...client.Object) crcluster.Option {
	return func(o *crcluster.Options) {
		allNamespaces(o)
		o.Client.Cache = &client.CacheOptions{DisableFor: kinds}
	}
}

// wantNoWatch checks that the operator has never started a watch.
func (s *scene) wantNoWatch() {
	s.Helper()
	for _, request := range s.traffic.Peek() {
		if strings.HasPrefix(request, "WATCH ") {
			s.Fatalf("an informer was started: %s", request)
		}
	}
}

// An informer lists the whole cluster, so with rights in one namespace it would never sync.
func TestUncachedKindStartsNoInformer(t *testing.T) {
	s := newScene(t)
	s.define(`{size: {type: integer}}`)
	desired := s.thing(`{size: 1}`)
	s.confine(desired, "get", "list", "watch", "create", "patch")
	s.manage(disableFor(blank(desired)))
	s.lands(desired)
	s.rests(desired)
	s.wantNoWatch()
}

// Operators turn the cache off for Secrets, to keep the cluster's out of memory. Prune must not fetch them all instead.
func TestUncachedKindIsListedByMetadataInOneNamespace(t *testing.T) {
	t.Parallel()
	for name, form := range map[string]func(*scene, *object) client.Object{
		"typed":        (*scene).typed,
		"unstructured": func(_ *scene, obj *object) client.Object { return obj },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.manage(disableFor(&corev1.Secret{}))
			parent, wanted, surplus := s.parent(), s.secret(`{a: "1"}`), s.secret(`{a: "1"}`)
			s.lands(form(s, wanted), drift.ControlledBy(parent))
			s.lands(form(s, surplus), drift.ControlledBy(parent))
			s.rests(form(s, wanted), drift.ControlledBy(parent))

			lists := 0
			s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
				if strings.HasSuffix(r.URL.Path, "/secrets") {
					lists++
					if accept := r.Header.Get("Accept"); !strings.Contains(accept, "as=PartialObjectMetadataList") {
						t.Errorf("it lists whole Secrets, as %s", accept)
					}
					if !strings.Contains(r.URL.Path, "/namespaces/"+s.namespace+"/") {
						t.Errorf("it lists outside the parent's namespace: %s", r.URL)
					}
				}
				return next.RoundTrip(r)
			}
			s.prune(parent, []client.Object{wanted}, form(s, blank(surplus)), drift.Pruned, surplus)
			s.wantGone(surplus)
			s.wantKept(wanted)
			s.wantNoWatch()
			if lists != 1 {
				t.Errorf("it listed %d times, want once", lists)
			}
		})
	}
}

// With rights in one namespace, neither an informer nor a list of the whole cluster would work.
func TestUncachedCustomResourceIsPruned(t *testing.T) {
	s := newScene(t)
	s.define(`{size: {type: integer}}`)
	parent, child := s.parent(), s.thing(`{size: 1}`)
	s.confine(child, "get", "list", "create", "patch", "delete")
	s.grantParents()
	s.grant("", "persistentvolumeclaims", "list")
	s.manage(disableFor(blank(child)))
	s.lands(child, drift.ControlledBy(parent))
	s.restart()
	s.prune(parent, nil, blank(child), drift.Pruned, child)
	s.wantGone(child)
	s.wantNoWatch()
}

// A child in another namespace is tied by label, and only a list beyond the parent's namespace finds it.
func TestUncachedChildInAnotherNamespaceIsPruned(t *testing.T) {
	s := newScene(t)
	s.manage(disableFor(&corev1.Secret{}))
	parent, wanted, surplus := s.parent(), s.secret(`{a: "1"}`), s.secret(`{a: "1"}`)
	for _, child := range []*object{wanted, surplus} {
		child.SetNamespace(s.newNamespace())
		s.lands(child, drift.ControlledBy(parent))
	}
	s.restart()
	s.lands(wanted, drift.ControlledBy(parent))
	s.prune(parent, []client.Object{wanted}, &corev1.Secret{}, drift.Pruned, surplus)
	s.wantGone(surplus)
	s.wantKept(wanted)
	s.wantNoWatch()
}

// A cluster-scoped child is always tied by label, so a finalizer can prune it with no Ensure before.
func TestUncachedClusterScopedChildIsPruned(t *testing.T) {
	s := newScene(t)
	s.manage(disableFor(&rbacv1.ClusterRole{}))
	parent, child := s.parent(), s.object(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole}`)
	s.lands(child, drift.ControlledBy(parent))
	s.restart()
	s.prune(parent, nil, &rbacv1.ClusterRole{}, drift.Pruned, child)
	s.wantGone(child)
	s.wantNoWatch()
}

// A new release drops a child in another namespace. It starts with no memory, and nothing else will delete that child.
func TestUncachedChildElsewhereIsFoundAMinuteAfterARestart(t *testing.T) {
	s := newScene(t)
	s.manage(disableFor(&corev1.Secret{}))
	parent, elsewhere := s.parent(), s.secret(`{a: "1"}`)
	elsewhere.SetNamespace(s.newNamespace())
	s.lands(s.typed(elsewhere), drift.ControlledBy(parent))

	restarted := read.Sources{Client: s.client, Cluster: s.manager, Owner: owner}
	secrets, err := restarted.Of(&corev1.Secret{})
	must(s, err)
	secrets.SawTie(false)
	tied, err := family.NewParent(parent, corev1.SchemeGroupVersion.WithKind("ConfigMap"), owner)
	must(s, err)
	for _, look := range []struct {
		after time.Duration
		want  int
	}{{0, 0}, {2 * time.Minute, 1}} {
		children, err := secrets.Children(s.Context(), tied, time.Now().Add(look.after))
		must(s, err)
		if len(children) != look.want {
			t.Errorf("%s after the start, %d children are found, want %d", look.after, len(children), look.want)
		}
	}
}

// An operator that keeps Secrets out of its cache must not get them all into memory by pruning.
func TestKindThatTheManagerDoesNotCacheGetsNoInformer(t *testing.T) {
	s := newScene(t)
	parent := s.typedParent("parent")
	s.manage(disableFor(&corev1.Secret{}))
	s.landsAs(drift.Created, &corev1.Secret{ObjectMeta: s.meta("a")}, drift.ControlledBy(parent))
	for _, want := range []int{1, 0} {
		if results, err := s.tracker.Prune(s.reconcile(), parent, nil, &corev1.Secret{}); err != nil || len(results) != want {
			t.Errorf("got %v, %v", results, err)
		}
	}
	if requests := s.traffic.Take(); slices.Contains(requests, "WATCH /api/v1/secrets") {
		t.Errorf("it sent %q", requests)
	}
}
