package situations_test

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
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	crcluster "sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// A cache saves the reads of a settled object. One that lags, filters or strips must cause no wrong write, and hide no edit.

// freeze restarts the operator with a cache that shows only these objects, as they are now, for good.
func (s *scene) freeze(objects ...client.Object) {
	snapshot := fake.NewClientBuilder().WithScheme(s.cluster.Scheme).WithReturnManagedFields()
	for _, obj := range objects {
		snapshot.WithObjects(s.live(obj))
	}
	var err error
	s.client, err = client.New(s.config, client.Options{Scheme: s.cluster.Scheme, Cache: &client.CacheOptions{Reader: snapshot.Build(), Unstructured: true}})
	must(s, err)
	s.restart()
}

// freezeTyped is freeze for a cache like that of a manager's client, which unstructured reads bypass.
// An unstructured object is cached as it is given.
func (s *scene) freezeTyped(objects ...client.Object) {
	snapshot := fake.NewClientBuilder().WithScheme(s.cluster.Scheme).WithReturnManagedFields()
	for _, obj := range objects {
		if _, asGiven := obj.(*object); !asGiven {
			obj = s.live(obj)
		}
		snapshot.WithObjects(obj)
	}
	var err error
	s.client, err = client.New(s.config, client.Options{Scheme: s.cluster.Scheme, Cache: &client.CacheOptions{Reader: snapshot.Build()}})
	must(s, err)
	s.restart()
}

// A cache may still show the object from before our write. Trusting it would repeat that write, or miss a change back to the
// old value.
func TestLaggingCache(t *testing.T) {
	s := newScene(t)
	s.landsAs(drift.Created, s.typedConfigMap("c", "a"))
	s.freeze(s.typedConfigMap("c", ""))
	s.landsAs(drift.Updated, s.typedConfigMap("c", "b"))
	if calls := s.objectRequestsOf(func() { s.landsAs(drift.Unchanged, s.typedConfigMap("c", "b")) }); len(calls) > 0 {
		t.Errorf("while the cache lagged, it sent %q", calls)
	}
	var live corev1.ConfigMap
	if s.landsAs(drift.Unchanged, s.typedConfigMap("c", "b"), drift.Into(&live)); live.Data["key"] != "b" {
		t.Errorf("Into got %v, which is older than our write", live.Data)
	}
	// The cache agrees with this one, but the server does not.
	s.landsAs(drift.Updated, s.typedConfigMap("c", "a"))
	s.want(&live, fields{"/data/key": "a"})
}

// A manager's client sends each unstructured read to the server. A settled object must cost no read, and no second informer
// beside the typed one.
func TestManagerReadsUnstructuredFromItsCache(t *testing.T) {
	s := newScene(t)
	builtIn := conformance.AsUnstructured(s.typedConfigMap("c", "a"))
	custom := s.object(`{apiVersion: conformance.test/v1, kind: Widget, metadata: {name: w}, spec: {version: "1"}}`)
	for _, desired := range []client.Object{builtIn, custom} {
		s.landsAs(drift.Created, desired)
	}
	for name, scheme := range map[string]*runtime.Scheme{"with a Go type that lacks the field": s.cluster.Scheme, "with no Go type": testcluster.NewScheme()} {
		s.traffic.Take()
		s.manage(allNamespaces, func(o *crcluster.Options) { o.Scheme = scheme })
		s.cached(s.typedConfigMap("c", "")) // as Owns would, this starts the typed informer
		for range 3 {
			s.landsAs(drift.Unchanged, builtIn)
			s.landsAs(drift.Unchanged, custom)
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

// An object that loses its label leaves the cache. If it were taken for a new one, its generated password would be overwritten.
func TestLabelFilteredCache(t *testing.T) {
	s := newScene(t)
	s.manage(allNamespaces, func(o *crcluster.Options) {
		o.Cache.DefaultLabelSelector = labels.SelectorFromSet(s.meta("db").Labels)
	})
	secret := func(password string) client.Object {
		return &corev1.Secret{ObjectMeta: s.meta("db"), StringData: map[string]string{"password": password}}
	}
	s.landsAs(drift.Created, secret("one"), drift.Ignore("data.password"))
	s.cached(secret(""))
	s.landsAs(drift.Unchanged, secret("two"), drift.Ignore("data.password"))
	s.edit(blank(secret("")), "kubectl-label", fields{"/metadata/labels": "null"})
	testcluster.Eventually(t, patience, func() error {
		if s.client.Get(s.Context(), client.ObjectKeyFromObject(secret("")), &corev1.Secret{}) == nil {
			return errors.New("still cached")
		}
		return nil
	})
	s.landsAs(drift.Repaired, secret("three"), drift.Ignore("data.password"))
	s.want(secret(""), fields{"/data/password": "b25l", "/metadata/labels/app": "db"})
}

// A copy without managedFields cannot be judged alone. One read of the server settles it until the content changes, and a
// status is no content.
func TestStrippingCacheAsksOnceForEachContent(t *testing.T) {
	s := newScene(t)
	desired := s.typedDeployment("web", "web:1")
	s.landsAs(drift.Created, desired)
	s.rolledOut(blank(desired))
	s.manage(allNamespaces, stripManagedFields)
	reads := func(want int) {
		t.Helper()
		s.cached(desired)
		calls := s.objectRequestsOf(func() {
			for range 3 {
				s.landsAs(drift.Unchanged, desired)
			}
		})
		if fmt.Sprint(testcluster.Writes(calls)) != "[]" || len(calls) != want {
			t.Errorf("it sent %q, want %d reads", calls, want)
		}
	}
	reads(1)
	must(t, s.cluster.Admin.Status().Patch(s.Context(), s.live(desired), client.RawPatch("application/merge-patch+json", []byte(`{"status":{"collisionCount":1}}`))))
	reads(0)
	s.edit(blank(desired), "other", fields{"/metadata/labels/team": "a"})
	reads(1)
	s.edit(blank(desired), "kubectl-edit", fields{"$c/image": "other"})
	s.cached(desired)
	s.landsAs(drift.Repaired, desired)
}

// A Go type that lags behind its CRD drops the edited field, so the cached copy looks the same before and after the edit.
func TestEditThatTheCachesGoTypeCannotShow(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		with  fields
		exact []string
		want  string
	}{
		"a field of ours":              {with: fields{"/spec/version": `"1"`}, want: `"1"`},
		"an addition to an exact path": {exact: []string{"spec"}, want: "null"},
	} {
		for _, transform := range []toolscache.TransformFunc{nil, cache.TransformStripManagedFields()} {
			t.Run(fmt.Sprint(name, ", stripped: ", transform != nil), func(t *testing.T) {
				s, exact := newScene(t), drift.Exact(test.exact...)
				s.manage(allNamespaces, func(o *crcluster.Options) { o.Cache.DefaultTransform = transform })
				desired := s.set(s.object(`{apiVersion: conformance.test/v1, kind: Widget, metadata: {name: w}, spec: {size: 1}}`), test.with)
				s.landsAs(drift.Created, desired, exact)
				s.edit(desired, "kubectl-edit", fields{"/spec/version": "edited"})
				if verdict, _ := drift.Verify(s.live(desired), owner); verdict.State != drift.Edited {
					t.Errorf("got %s", verdict)
				}
				s.cached(&testcluster.Widget{ObjectMeta: s.meta("w")})
				s.landsAs(drift.Repaired, desired, exact)
				s.want(desired, fields{"/spec/version": test.want})
			})
		}
	}
}

// Nearly every Reconcile finds nothing to do, so none of a set's features may cost a request then, not even after a restart.
func TestSettledSetMakesNoCall(t *testing.T) {
	s := newScene(t)
	parent, config, db := s.typedParent("parent"), s.typedConfigMap("config", "1"), s.typedDaemonSet("db", "db:1")
	secret, users := s.typedSecret("secret", "1"), s.typedSecret("users", "1")
	must(t, s.cluster.Admin.Create(s.Context(), users))
	children := []member{
		with(config), with(secret), with(db, drift.RollOn(config, secret, users)),
		with(s.typedConfigMap("next", "1"), drift.After(db), drift.ReadyWhen(func(client.Object) bool { return true })),
		with(&testcluster.Widget{ObjectMeta: s.meta("widget")}, drift.IfServed()),
	}
	s.finishesAs("Created Created Created Waiting Created", parent, children...)
	s.readyPods("db", 2)
	s.finishesAs("Unchanged Unchanged Unchanged Created Unchanged", parent, children...)

	s.manage(allNamespaces)
	for _, m := range children {
		s.cached(m.Object)
	}
	s.traffic.Take()
	for range 3 {
		if outcome := s.finishesAs("Unchanged Unchanged Unchanged Unchanged Unchanged", parent, children...); !outcome.Ready {
			t.Errorf("got %v", outcome.Conditions())
		}
	}
	// The Widget has no status. If it is still under 30 seconds old, discovery has to say that its kind never gets one.
	requests := slices.DeleteFunc(s.traffic.Take(), func(r string) bool { return strings.HasPrefix(r, "WATCH ") })
	if len(requests) > 0 && !slices.Equal(requests, []string{"GET /apis/conformance.test/v1"}) {
		t.Errorf("after a restart it sent %q", requests)
	}
}
