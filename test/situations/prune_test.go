package situations_test

import (
	"net/http"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Prune takes our own children, and the old code's only when it is asked to.

// prune runs Prune over one kind, and checks that it reports this action for exactly these children.
func (s *scene) prune(parent *object, keep []client.Object, kind client.Object, action drift.Action, children ...*object) {
	s.Helper()
	results, err := s.tracker.Prune(s.reconcile(), parent, keep, kind)
	must(s, err)
	var got, want []string
	for _, result := range results {
		got = append(got, string(result.Action)+" "+result.Key.Name)
	}
	for _, child := range children {
		want = append(want, string(action)+" "+child.GetName())
	}
	if !sameSet(got, want) {
		s.Errorf("Prune reports %q, want %q", got, want)
	}
}

func (s *scene) wantGone(objects ...*object) {
	s.Helper()
	for _, obj := range objects {
		if s.exists(obj) {
			s.Errorf("%s is still there", obj.GetName())
		}
	}
}

func (s *scene) wantKept(objects ...*object) {
	s.Helper()
	for _, obj := range objects {
		if !s.exists(obj) {
			s.Errorf("%s was deleted", obj.GetName())
		}
	}
}

// unstampedChild has a manager create a ConfigMap that parent controls.
func (s *scene) unstampedChild(name string, parent *object, manager string) *object {
	s.Helper()
	child := s.childOf(parent, s.configMap(`{a: "1"}`))
	child.SetName(name)
	return s.create(child, manager)
}

// Of all the unstamped objects, only those go that the old code made for this parent and that are not wanted any more.
func TestPruneUnstampedTakesTheOldCodesChildren(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*scene){"no cache": func(*scene) {}, "a cache": func(s *scene) { s.manage() }} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, adopt, drift.PruneUnstamped())
			parent := s.parent()
			surplus := s.unstampedChild("surplus", parent, oldCode)
			wanted := s.unstampedChild("wanted", parent, oldCode)
			ofAnotherParent := s.unstampedChild("of-another-parent", s.parent(), oldCode)
			ofAnotherManager := s.unstampedChild("of-another-manager", parent, "backup-operator")
			s.edit(ofAnotherManager, oldCode, fields{"/metadata/labels/seen": "x"})
			ofNoParent := s.create(s.configMap(`{a: "1"}`), oldCode)
			start(s)

			// The first call may have to list, and a later one may use an index.
			s.prune(parent, []client.Object{wanted, surplus}, &corev1.ConfigMap{}, drift.Pruned)
			s.prune(parent, []client.Object{wanted}, &corev1.ConfigMap{}, drift.Pruned, surplus)
			s.wantGone(surplus)
			s.wantKept(wanted, ofAnotherParent, ofAnotherManager, ofNoParent)
		})
	}
}

// "manager" is also the operator's own plain client, which may still make children that Ensure knows nothing of.
func TestAdoptAlonePrunesNothingUnstamped(t *testing.T) {
	s := newScene(t, adopt)
	parent := s.parent()
	child := s.unstampedChild("plain", parent, oldCode)
	s.prune(parent, nil, &corev1.ConfigMap{}, drift.Pruned)
	s.wantKept(child)
}

// The rehearsal of a migration lists what would be deleted.
func TestPruneUnstampedCanBeRehearsed(t *testing.T) {
	s := newScene(t, adopt, drift.PruneUnstamped(), drift.ReportOnly())
	parent := s.parent()
	child := s.unstampedChild("surplus", parent, oldCode)
	s.prune(parent, nil, &corev1.ConfigMap{}, drift.Skipped, child)
	s.untouchedSince(child)
}

// A replicator copies our stamp and our owner reference too. If it was built with kubebuilder, it is even called "manager".
func TestPruneSparesAnotherControllersCopy(t *testing.T) {
	t.Parallel()
	for name, opts := range map[string][]drift.Option{
		"no option":      nil,
		"Adopt":          {adopt},
		"PruneUnstamped": {adopt, drift.PruneUnstamped()},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, opts...)
			parent, ours := s.parent(), s.configMap(`{a: "1"}`)
			s.lands(ours, drift.ControlledBy(parent))
			var copies []*object
			for _, copier := range []string{"replicator", oldCode} {
				replica := s.childOf(parent, s.configMap(`{a: "1"}`))
				replica.SetName("copy-by-" + copier)
				replica.SetAnnotations(s.live(ours).GetAnnotations())
				copies = append(copies, s.create(replica, copier))
			}
			s.prune(parent, nil, &corev1.ConfigMap{}, drift.Pruned, ours)
			s.wantKept(copies...)
		})
	}
}

// A child that the fallback created has no apply entry of ours, and is ours all the same.
func TestPruneTakesWhatTheFallbackWrote(t *testing.T) {
	s := newScene(t)
	parent, child := s.parent(), s.set(s.deployment(), fields{"$c/ports": onePortTwice})
	s.lands(child, drift.ControlledBy(parent))
	s.restart()
	s.prune(parent, nil, blank(child), drift.Pruned, child)
	s.wantGone(child)
}

// An operator removes the informer of a kind that it has stopped using. The next one lacks any index that we had added.
func TestPruneAfterRemoveInformer(t *testing.T) {
	s := newScene(t)
	s.manage()
	parent := s.parent()
	for range 3 {
		child := s.configMap(`{a: "1"}`)
		s.lands(child, drift.ControlledBy(parent))
		s.cached(child)
		s.prune(parent, []client.Object{child}, &corev1.ConfigMap{}, drift.Pruned)
		must(t, s.manager.GetCache().RemoveInformer(t.Context(), &corev1.ConfigMap{}))
		s.prune(parent, nil, &corev1.ConfigMap{}, drift.Pruned, child)
		s.wantGone(child)
	}
}

// A restore of etcd brings a child back with the uid and the version that we remember deleting.
func TestPruneAfterAnEtcdRestore(t *testing.T) {
	s := newScene(t)
	parent, child, empty := s.parent(), s.configMap(`{a: "1"}`), s.newNamespace()
	s.lands(child, drift.ControlledBy(parent))

	// No client can choose a uid. So the deletion never reaches the server, and reads go to an empty namespace until the restore.
	deleted := false
	s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Method == http.MethodDelete {
			deleted = true
			return testcluster.Respond(r, http.StatusOK, `{"kind":"Status","apiVersion":"v1","status":"Success"}`), nil
		}
		if deleted {
			r = r.Clone(r.Context())
			r.URL.Path = strings.Replace(r.URL.Path, "/namespaces/"+s.namespace, "/namespaces/"+empty, 1)
		}
		return next.RoundTrip(r)
	}
	s.prune(parent, nil, &corev1.ConfigMap{}, drift.Pruned, child)
	s.prune(parent, nil, &corev1.ConfigMap{}, drift.Pruned)
	s.wantKept(child)

	s.interference = nil
	s.prune(parent, nil, &corev1.ConfigMap{}, drift.Pruned, child)
	s.wantGone(child)
}
