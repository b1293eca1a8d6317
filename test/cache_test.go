package test_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// freeze restarts the operator with a cache that shows only these objects, as they are now, for good.
func (s *scene) freeze(objects ...client.Object) {
	snapshot := fake.NewClientBuilder().WithScheme(cluster.Scheme).WithReturnManagedFields()
	for _, obj := range objects {
		snapshot.WithObjects(s.live(obj))
	}
	var err error
	s.client, err = client.New(s.traffic.Tap(cluster.Config), client.Options{Scheme: cluster.Scheme, Cache: &client.CacheOptions{Reader: snapshot.Build(), Unstructured: true}})
	must(s, err)
	s.restart()
}

func TestLaggingCache(t *testing.T) {
	s := newScene(t)
	s.ensure(drift.Created, s.configMap("c", "a"))
	s.freeze(s.configMap("c", ""))
	s.ensure(drift.Updated, s.configMap("c", "b"))
	if calls := s.calls(func() { s.ensure(drift.Unchanged, s.configMap("c", "b")) }); len(calls) > 0 {
		t.Errorf("while the cache lagged, it sent %q", calls)
	}
	var live corev1.ConfigMap
	if s.ensure(drift.Unchanged, s.configMap("c", "b"), drift.Into(&live)); live.Data["key"] != "b" {
		t.Errorf("Into got %v, which is older than our write", live.Data)
	}
	// The cache agrees with this one, but the server does not.
	s.ensure(drift.Updated, s.configMap("c", "a"))
	s.expect(&live, map[string]string{"/data/key": "a"})
}

func TestCacheThatHidesAPausedObject(t *testing.T) {
	s := newScene(t)
	parent := s.parent("parent")
	s.ensure(drift.Created, s.configMap("c", "a"), drift.ControlledBy(parent))
	s.edit(s.configMap("c", ""), "kubectl-annotate", pointer.Changes{"/metadata/annotations/" + owner + "~1paused": "why"})
	s.freeze()
	s.ensure(drift.Skipped, s.configMap("c", "b"), drift.ControlledBy(parent))
}

// This is why a create is made exclusive only where it has to be.
func TestWebhookSeesTheVersionOfAnExclusiveCreate(t *testing.T) {
	s := newScene(t)
	mutated := pointer.Changes{"/metadata/labels": map[string]any{"mutate": "mirror-on-create"}}
	plain, parented := s.object(job, mutated), s.object(job, mutated)
	parented.SetName("b")
	s.ensure(drift.Created, plain)
	s.ensure(drift.Created, parented, drift.ControlledBy(s.parent("parent")))
	s.expect(plain, map[string]string{"$c/image": "mirror/a"})
	s.expect(parented, map[string]string{"$c/image": "a"})
}

func TestManagerReadsUnstructuredFromItsCache(t *testing.T) {
	s := newScene(t)
	builtIn := conformance.AsUnstructured(s.configMap("c", "a"))
	custom := s.object(`{apiVersion: conformance.test/v1, kind: Widget, metadata: {name: w}, spec: {version: "1"}}`, nil)
	for _, desired := range []client.Object{builtIn, custom} {
		s.ensure(drift.Created, desired)
	}
	for name, scheme := range map[string]*runtime.Scheme{"with a Go type that lacks the field": cluster.Scheme, "with no Go type": testcluster.NewScheme()} {
		s.traffic.Take()
		s.manage(ctrl.Options{Scheme: scheme})
		s.cached(s.configMap("c", "")) // as Owns would, this starts the typed informer
		for range 3 {
			s.ensure(drift.Unchanged, builtIn)
			s.ensure(drift.Unchanged, custom)
		}
		requests := s.traffic.Take()
		count := func(prefix, suffix string) int {
			return len(slices.DeleteFunc(slices.Clone(requests), func(r string) bool { return !strings.HasPrefix(r, prefix) || !strings.HasSuffix(r, suffix) }))
		}
		// The first tracker had no Go type to record a digest for, so a blind one must ask, once.
		if count("WATCH", "/configmaps") != count("WATCH", "/widgets") || count("GET", "/configmaps/c") != 0 || count("GET", "/widgets/w") > 1 || len(testcluster.Writes(requests)) > 0 {
			t.Errorf("%s: it sent %q", name, requests)
		}
	}
}

func TestLabelFilteredCache(t *testing.T) {
	s := newScene(t)
	s.manage(ctrl.Options{Cache: cache.Options{DefaultLabelSelector: labels.SelectorFromSet(s.meta("db").Labels)}})
	secret := func(password string) client.Object {
		return &corev1.Secret{ObjectMeta: s.meta("db"), StringData: map[string]string{"password": password}}
	}
	s.ensure(drift.Created, secret("one"), drift.Ignore("data.password"))
	s.cached(secret(""))
	s.ensure(drift.Unchanged, secret("two"), drift.Ignore("data.password"))
	s.edit(secret(""), "kubectl-label", pointer.Changes{"/metadata/labels": nil})
	testcluster.Eventually(t, patience, func() error {
		if s.client.Get(s.ctx, client.ObjectKeyFromObject(secret("")), &corev1.Secret{}) == nil {
			return errors.New("still cached")
		}
		return nil
	})
	s.ensure(drift.Repaired, secret("three"), drift.Ignore("data.password"))
	s.expect(secret(""), map[string]string{"/data/password": "b25l", "/metadata/labels/app": "db"})
}

func TestStrippingCacheAsksOnceForEachContent(t *testing.T) {
	s := newScene(t)
	desired := s.deployment("web", "web:1")
	s.ensure(drift.Created, desired)
	s.replicaSets(1)
	s.manage(ctrl.Options{Cache: cache.Options{DefaultTransform: cache.TransformStripManagedFields()}})
	reads := func(want int) {
		t.Helper()
		s.cached(desired)
		calls := s.calls(func() {
			for range 3 {
				s.ensure(drift.Unchanged, desired)
			}
		})
		if fmt.Sprint(testcluster.Writes(calls)) != "[]" || len(calls) != want {
			t.Errorf("it sent %q, want %d reads", calls, want)
		}
	}
	reads(1)
	must(t, cluster.Admin.Status().Patch(s.ctx, s.live(desired), client.RawPatch("application/merge-patch+json", []byte(`{"status":{"collisionCount":1}}`))))
	reads(0)
	s.edit(desired, "other", pointer.Changes{"/metadata/labels/team": "a"})
	reads(1)
	s.edit(desired, "kubectl-edit", pointer.Changes{"$c/image": "other"})
	s.cached(desired)
	s.ensure(drift.Repaired, desired)
}

func TestKindThatTheManagerDoesNotCacheGetsNoInformer(t *testing.T) {
	s := newScene(t)
	parent := s.parent("parent")
	s.manage(ctrl.Options{Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}}})
	s.ensure(drift.Created, &corev1.Secret{ObjectMeta: s.meta("a")}, drift.ControlledBy(parent))
	for _, want := range []int{1, 0} {
		if results, err := s.tracker.Prune(s.ctx, parent, nil, &corev1.Secret{}); err != nil || len(results) != want {
			t.Errorf("got %v, %v", results, err)
		}
	}
	if requests := s.traffic.Take(); slices.Contains(requests, "WATCH /api/v1/secrets") {
		t.Errorf("it sent %q", requests)
	}
}

func TestEditThatTheCachesGoTypeCannotShow(t *testing.T) {
	for name, test := range map[string]struct {
		with  pointer.Changes
		exact []string
		want  string
	}{
		"a field of ours":              {with: pointer.Changes{"/spec/version": "1"}, want: "1"},
		"an addition to an exact path": {exact: []string{"spec"}, want: "<nil>"},
	} {
		for _, transform := range []toolscache.TransformFunc{nil, cache.TransformStripManagedFields()} {
			t.Run(fmt.Sprint(name, ", stripped: ", transform != nil), func(t *testing.T) {
				s, exact := newScene(t), drift.Exact(test.exact...)
				s.manage(ctrl.Options{Cache: cache.Options{DefaultTransform: transform}})
				desired := s.object(`{apiVersion: conformance.test/v1, kind: Widget, metadata: {name: w}, spec: {size: 1}}`, test.with)
				s.ensure(drift.Created, desired, exact)
				s.edit(desired, "kubectl-edit", pointer.Changes{"/spec/version": "edited"})
				if verdict, _ := drift.Verify(s.live(desired), owner); verdict.State != drift.Edited {
					t.Errorf("got %s", verdict)
				}
				s.cached(&testcluster.Widget{ObjectMeta: s.meta("w")})
				s.ensure(drift.Repaired, desired, exact)
				s.expect(desired, map[string]string{"/spec/version": test.want})
			})
		}
	}
}

// This is no YAML case, because those also run through a stripping cache, which cannot show it.
func TestWipedOwnershipIsRestored(t *testing.T) {
	s := newScene(t)
	desired := s.object(service, nil)
	s.restart(drift.Exact("spec"))
	s.ensure(drift.Created, desired)
	s.ensure(drift.Unchanged, desired)
	before := s.live(desired)
	s.edit(desired, "restorer", pointer.Changes{"/metadata/managedFields": []any{map[string]any{}}})
	if !s.tracker.Predicate().Update(event.UpdateEvent{ObjectOld: before, ObjectNew: s.live(desired)}) {
		t.Error("the predicate drops it")
	}
	s.ensure(drift.Stamped, desired)
	s.expect(desired, map[string]string{"/spec": fmt.Sprint(before.Object["spec"])})
	if verdict, _ := drift.Verify(s.live(desired), owner); verdict.State != drift.Intact {
		t.Errorf("got %s", verdict)
	}
}
