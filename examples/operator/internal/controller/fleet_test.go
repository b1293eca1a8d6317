package controller

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// edits are the places where a child can be edited, with a value to put there. Nil deletes.
var edits = []struct {
	resource string
	child    func(*v1alpha1.App) client.Object
	at       string
	value    any
}{
	{"configmaps", child(settings), "/data/MODE", "edited"},
	{"configmaps", child(settings), "/data/MODE", nil},
	{"secrets", child(credentials), "/data/DATABASE_URL", "ZWRpdGVk"},
	{"persistentvolumeclaims", child(claim), "/metadata/labels/app.kubernetes.io~1name", nil},
	{"deployments", child(deployment), "$c/image", "edited"},
	{"deployments", child(deployment), "/spec/replicas", int64(0)},
	{"deployments", child(deployment), "$c/envFrom", nil},
	{"services", child(service), "/spec/ports/0/port", int64(81)},
	{"services", child(service), "/spec/selector/tier", "none"},
	{"ingresses", child(ingress), "/spec/rules/0/host", "edited.example.com"},
}

func child[T client.Object](build func(*v1alpha1.App) T) func(*v1alpha1.App) client.Object {
	return func(app *v1alpha1.App) client.Object { return build(app) }
}

// A restart makes no call about any child, and an edit or a change is written to that child alone.
func TestFleet(t *testing.T) {
	const parents = 200
	s, limit := newSite(t), patience*time.Duration(1+parents/50)
	for i := range parents {
		must(t, cluster.Admin.Create(t.Context(), s.app(fmt.Sprint("app-", i))))
	}
	s.Start()
	s.RunPods()
	s.awaitSynced(parents, limit)

	s.Stop()
	before, decisions := s.Reconciles(), s.Metric("hashdrift_decisions_total")
	s.Start()
	testcluster.Eventually(t, limit, func() error {
		if done := s.Reconciles() - before; done < parents {
			return fmt.Errorf("%d of %d reconciles", done, parents)
		}
		return nil
	})
	s.Idle(limit)
	if writes := testcluster.Writes(s.Traffic.Peek()); len(writes) > 0 {
		t.Errorf("the restart made %d writes, such as %s", len(writes), writes[0])
	}
	if calls, decided := s.ObjectCalls(), s.Metric("hashdrift_decisions_total")-decisions; len(calls) > 0 || decided < 6*parents {
		t.Errorf("the restart made %d decisions and the calls %.500q", decided, calls)
	}

	s.editAtRandom(parents, parents/2, limit)
	s.awaitSynced(parents, limit)
	s.changeOneConfig(limit)
}

// awaitSynced waits until every parent is synced, every Deployment has rolled out, and the operator is idle.
func (s *site) awaitSynced(parents int, limit time.Duration) {
	testcluster.Eventually(s, limit, func() error {
		s.Idle(limit)
		var apps v1alpha1.AppList
		must(s, cluster.Admin.List(s.Context(), &apps, client.InNamespace(s.Namespace)))
		done := slices.DeleteFunc(apps.Items, func(app v1alpha1.App) bool {
			// No claim gets a volume here, so the claim is the one child that stays unready.
			return !meta.IsStatusConditionTrue(app.Status.Conditions, "Synced") ||
				meta.FindStatusCondition(app.Status.Conditions, "Ready").Message != "Not ready: PersistentVolumeClaim "+s.Namespace+"/"+app.Name+" (it is not bound)"
		})
		if len(done) != parents {
			return fmt.Errorf("%d of %d parents are synced", len(done), parents)
		}
		return nil
	})
}

// changeOneConfig checks that a change to one parent's settings rolls its Deployment once, and no other.
func (s *site) changeOneConfig(limit time.Duration) {
	replicaSets := func() []string { return strings.Fields(s.Kubectl("get", "replicasets", "-o", "name")) }
	before := replicaSets()
	s.ObjectCalls()
	s.Kubectl("patch", "app/app-0", "--type=merge", "-p", `{"spec": {"settings": {"MODE": "safe"}}}`)
	s.Await("safe", "configmap/app-0", "{.data.MODE}")
	s.Idle(limit)
	s.Kubectl("rollout", "status", "deployment/app-0", "--timeout="+limit.String())
	s.Idle(limit)

	added := slices.DeleteFunc(replicaSets(), func(name string) bool { return slices.Contains(before, name) })
	if len(added) != 1 || !strings.HasPrefix(added[0], "replicaset.apps/app-0-") {
		s.Errorf("the new ReplicaSets are %q, want one of app-0", added)
	}
	want := []string{"PATCH /api/v1/namespaces/" + s.Namespace + "/configmaps/app-0", "PATCH /apis/apps/v1/namespaces/" + s.Namespace + "/deployments/app-0"}
	if writes := testcluster.Writes(s.childCalls("app-0")); !slices.Equal(writes, want) {
		s.Errorf("wrote %q, want %q", writes, want)
	}
}

// editAtRandom edits that many children, each of another parent, and checks that they alone are written, and put back.
func (s *site) editAtRandom(parents, count int, limit time.Duration) {
	random, edited := rand.New(rand.NewPCG(1, uint64(parents))), map[string]bool{}
	var checks []func() error
	var rolledOut []string // the parents whose readiness changes meanwhile
	for _, i := range random.Perm(parents)[:count] {
		edit := edits[random.IntN(len(edits))]
		live := conformance.AsUnstructured(edit.child(s.app(fmt.Sprint("app-", i))))
		read := func() string {
			must(s, cluster.Admin.Get(s.Context(), types.NamespacedName{Namespace: s.Namespace, Name: live.GetName()}, live))
			return fmt.Sprint(pointer.Get(live.Object, edit.at))
		}
		was := read()
		testcluster.Eventually(s, patience, func() error {
			read()
			pointer.Set(live.Object, edit.at, edit.value)
			return cluster.Admin.Update(s.Context(), live, client.FieldOwner("kubectl-edit"))
		})
		edited[edit.resource+"/"+live.GetName()] = true
		if edit.resource == "deployments" {
			rolledOut = append(rolledOut, live.GetName())
		}
		checks = append(checks, func() error {
			if is := read(); is != was {
				return fmt.Errorf("%s of %s is %s, want %s", edit.at, live.GetName(), is, was)
			}
			return nil
		})
	}
	for _, check := range checks {
		testcluster.Eventually(s, limit, check)
	}
	s.Idle(limit)
	written := map[string]bool{}
	for _, request := range testcluster.Writes(s.childCalls(rolledOut...)) {
		_, object, _ := strings.Cut(request, s.Namespace+"/")
		written[object] = true
	}
	if !maps.Equal(written, edited) {
		s.Errorf("wrote to %q,\nwant %q", slices.Sorted(maps.Keys(written)), slices.Sorted(maps.Keys(edited)))
	}
}
