package test_test

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

const (
	template   = `selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}`
	claimSpec  = `spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`
	deployment = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {replicas: 0, ` + template + `}}`
	stateful   = `{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {replicas: 0, serviceName: a, ` + template + `, volumeClaimTemplates: [{metadata: {name: d}, ` + claimSpec + `}]}}`
	job        = `{apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}`
	service    = `{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}]}}`
	claim      = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, ` + claimSpec + `}`
	frozen     = `{apiVersion: v1, kind: Secret, metadata: {name: a}, immutable: true, stringData: {user: a, password: first}}`
	storage    = "/spec/volumeClaimTemplates/0/spec/resources/requests/storage"
)

func TestRecreate(t *testing.T) {
	deletesClaims := pointer.Changes{"/spec/persistentVolumeClaimRetentionPolicy/whenDeleted": "Delete"}
	selector := pointer.Changes{"/spec/selector/matchLabels/app": "b", "/spec/template/metadata/labels/app": "b"}
	tests := []struct {
		reason, manifest string
		with, change     pointer.Changes
		path             string
		orphan           bool
		immutable        string // the paths of the error without the option; empty if the change is invalid
		refusal          string // part of the error with it; empty if the object is recreated
	}{
		{reason: "a selector", manifest: deployment, change: selector, path: "spec.selector", immutable: "spec.selector.matchLabels.app"},
		{reason: "a Job's image", manifest: job, change: pointer.Changes{"$c/image": "b"}, path: "spec.template", immutable: "spec.template.spec.containers[name=a].image"},
		{reason: "claim templates, where the server names all of spec", manifest: stateful, change: pointer.Changes{storage: "2Gi"},
			path: "spec.volumeClaimTemplates", immutable: "spec.volumeClaimTemplates[0].spec.resources.requests.storage"},
		{reason: "a headless Service, where the server says nothing", manifest: service, with: pointer.Changes{"/spec/clusterIP": "None"},
			change: pointer.Changes{"/spec/clusterIP": nil}, path: "spec.clusterIP", immutable: "spec.clusterIP"},
		{reason: "a Service that holds its own node port", manifest: service, with: pointer.Changes{"/spec/type": "NodePort", "/spec/ports/0/nodePort": int64(30080), "/spec/clusterIP": "10.0.0.80"},
			change: pointer.Changes{"/spec/clusterIP": "10.0.0.81"}, path: "spec.clusterIP", immutable: "spec.clusterIP"},
		{reason: "orphaned claims are safe", manifest: stateful, with: deletesClaims, change: pointer.Changes{"/spec/serviceName": "b"}, path: "spec", orphan: true, immutable: "spec.serviceName"},

		{reason: "another path", manifest: deployment, change: selector, path: "spec.template", immutable: "spec.selector.matchLabels.app", refusal: "cannot change"},
		{reason: "only a mutable change under the path", manifest: stateful, change: pointer.Changes{"$c/image": "b", "/spec/serviceName": "b"},
			path: "spec.template", immutable: "spec.serviceName spec.template.spec.containers[name=a].image", refusal: "cannot change"},
		{reason: "an invalid replacement", manifest: job, change: pointer.Changes{"$c/name": "NOT VALID"}, path: "spec", refusal: "is invalid"},
		{reason: "a claim", manifest: claim, change: pointer.Changes{"/spec/accessModes/0": "ReadWriteMany"}, path: "spec", immutable: "spec.accessModes[0]", refusal: "would delete the data"},
		{reason: "a cascade to claims", manifest: stateful, with: deletesClaims, change: pointer.Changes{"/spec/serviceName": "b"}, path: "spec",
			immutable: "spec.serviceName", refusal: "would delete its PersistentVolumeClaims"},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t)
			desired := s.object(test.manifest, test.with)
			s.ensure(drift.Created, desired)
			before := s.live(desired)
			test.change.ApplyTo(desired.Object)

			_, err := s.tracker.Ensure(s.ctx, desired)
			if immutable, ok := errors.AsType[*drift.ImmutableError](err); ok && strings.Join(immutable.Paths, " ") != test.immutable || !ok && (test.immutable != "" || !apierrors.IsInvalid(err)) {
				t.Fatalf("got %.300v, want it about %q", err, test.immutable)
			}

			recreate := drift.Recreate(metav1.DeletePropagationBackground, test.path)
			if test.orphan {
				recreate = drift.Recreate(metav1.DeletePropagationOrphan, test.path)
			}
			var result drift.Result
			testcluster.Eventually(t, patience, func() error {
				if result, err = s.tracker.Ensure(s.ctx, desired, recreate); result.Action == drift.Terminating {
					return errors.New("still terminating")
				}
				return nil
			})
			after := s.live(desired)
			if test.refusal != "" {
				if err == nil || !strings.Contains(err.Error(), test.refusal) || after.GetUID() != before.GetUID() || !maps.Equal(stamp(after), stamp(before)) {
					t.Errorf("got %s, %.300v, want a refusal with %q and the same object", result, err, test.refusal)
				}
				return
			}
			if err != nil || result.Action != drift.Recreated || after.GetUID() == before.GetUID() {
				t.Fatalf("got %s, %.300v", result, err)
			}
			s.ensure(drift.Unchanged, desired, recreate)
		})
	}
}

func stamp(obj metav1.Object) map[string]string {
	annotations := obj.GetAnnotations()
	maps.DeleteFunc(annotations, func(key, _ string) bool { return !strings.HasPrefix(key, owner) })
	return annotations
}

func TestRecreateKeepsAnIgnoredValue(t *testing.T) {
	s := newScene(t)
	s.restart(drift.Ignore("data.password"))
	s.ensure(drift.Created, s.object(frozen, nil))
	desired := s.object(frozen, pointer.Changes{"/stringData/user": "b", "/stringData/password": "second"})
	s.ensure(drift.Recreated, desired, drift.Recreate(metav1.DeletePropagationBackground, "stringData"))
	s.expect(desired, map[string]string{"/data": "map[password:Zmlyc3Q= user:Yg==]"})
}

// An orphaning delete always waits for a finalizer, so a later pass makes the replacement.
func TestRecreateKeepsLiveValuesAcrossTheWait(t *testing.T) {
	keepReplicas := func(live, desired client.Object) error {
		pointer.Set(desired.(*unstructured.Unstructured).Object, "/spec/replicas", pointer.Get(live.(*unstructured.Unstructured).Object, "/spec/replicas"))
		return nil
	}
	for name, keep := range map[string]drift.Option{"Ignore": drift.Ignore("spec.replicas"), "FromLive": drift.FromLive(keepReplicas)} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			opts := []drift.Option{keep, drift.Recreate(metav1.DeletePropagationOrphan, "spec.volumeClaimTemplates")}
			s.ensure(drift.Created, s.object(stateful, nil), opts...)
			desired := s.object(stateful, pointer.Changes{storage: "2Gi"})
			s.edit(desired, "autoscaler", pointer.Changes{"/spec/replicas": int64(3), "/metadata/finalizers": []any{"example.com/hold"}})
			s.ensure(drift.Terminating, desired, opts...)
			s.edit(desired, "autoscaler", pointer.Changes{"/metadata/finalizers": nil})
			s.gone(desired)
			s.ensure(drift.Recreated, desired, opts...)
			s.expect(desired, map[string]string{"/spec/replicas": "3", storage: "2Gi"})
			s.ensure(drift.Unchanged, desired, opts...)

			// A deletion that is not ours is followed by a plain create.
			must(t, cluster.Admin.Delete(s.ctx, desired.DeepCopy()))
			s.gone(desired)
			s.ensure(drift.Created, desired, opts...)
			s.expect(desired, map[string]string{"/spec/replicas": "0"})
		})
	}
}

func TestWhatRecreateCarriesAcrossTheWait(t *testing.T) {
	const carried, fresh = "MQ==", "Mg=="
	veto := drift.FromLive(func(_, _ client.Object) error { return errors.New("no") })
	tests := []struct {
		reason    string
		meanwhile func(s *scene, desired *unstructured.Unstructured, opts []drift.Option) (more drift.Option)
		want      string
	}{
		{"a report changes nothing", func(s *scene, desired *unstructured.Unstructured, opts []drift.Option) drift.Option {
			s.ensure(drift.Skipped, desired, append(opts, drift.ReportOnly())...)
			return drift.Ignore()
		}, carried},
		{"another parent inherits nothing", func(s *scene, _ *unstructured.Unstructured, _ []drift.Option) drift.Option {
			return drift.ControlledBy(s.parent("other"))
		}, fresh},
		{"what is gone cannot veto", func(*scene, *unstructured.Unstructured, []drift.Option) drift.Option { return veto }, fresh},
		{"a value that no longer fits is given up", func(_ *scene, desired *unstructured.Unstructured, _ []drift.Option) drift.Option {
			pointer.Changes{"/type": "kubernetes.io/dockercfg", "/stringData/.dockercfg": "{}"}.ApplyTo(desired.Object)
			return drift.Ignore()
		}, fresh},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t)
			opts := []drift.Option{drift.Ignore("data"), drift.Recreate(metav1.DeletePropagationBackground, "type"), drift.ControlledBy(s.parent("first"))}
			desired := s.object(`{apiVersion: v1, kind: Secret, metadata: {name: a}, type: a/old, stringData: {password: "1"}}`, nil)
			s.ensure(drift.Created, desired, opts...)
			s.edit(desired, "other", pointer.Changes{"/metadata/finalizers": []any{"example.com/hold"}})
			pointer.Changes{"/type": "a/new", "/stringData/password": "2"}.ApplyTo(desired.Object)
			s.ensure(drift.Terminating, desired, opts...)
			s.edit(desired, "other", pointer.Changes{"/metadata/finalizers": nil})

			s.ensure(drift.Recreated, desired, append(opts, test.meanwhile(s, desired, opts))...)
			s.expect(desired, map[string]string{"/data/password": test.want})
		})
	}
}

func TestRecreateWaitsForFinalizers(t *testing.T) {
	s := newScene(t)
	recreate := drift.Recreate(metav1.DeletePropagationBackground, "spec.template")
	s.ensure(drift.Created, s.object(job, nil))
	desired := s.object(job, pointer.Changes{"$c/image": "b"})
	s.edit(desired, "other", pointer.Changes{"/metadata/finalizers": []any{"example.com/hold"}})
	for range 2 {
		if result := s.ensure(drift.Terminating, desired, recreate); result.RequeueAfter <= 0 {
			t.Errorf("got %s", result)
		}
	}
	s.edit(desired, "other", pointer.Changes{"/metadata/finalizers": nil})
	s.ensure(drift.Recreated, desired, recreate)
	s.expect(desired, map[string]string{"$c/image": "b", "/metadata/finalizers": fmt.Sprint(nil)})
}

func TestRecreateSparesWhatCanBeDoneInPlace(t *testing.T) {
	s := newScene(t)
	recreate := drift.Recreate(metav1.DeletePropagationBackground, "spec")

	rewritten := s.object(job, pointer.Changes{"/metadata/labels/mutate": "mirror-on-create"})
	s.ensure(drift.Created, rewritten)
	pointer.Set(rewritten.Object, "/metadata/labels/team", "a")
	s.ensure(drift.Updated, rewritten, recreate)
	pointer.Set(rewritten.Object, "$c/image", "b")
	s.ensure(drift.Recreated, rewritten, recreate)

	blocked := s.object(service, pointer.Changes{"/spec/type": "ClusterIP"})
	s.ensure(drift.Created, blocked)
	s.edit(blocked, "kubectl-edit", pointer.Changes{"/spec/type": "LoadBalancer", "/spec/loadBalancerSourceRanges": []any{"10.0.0.0/8"}})
	s.ensure(drift.Repaired, blocked, recreate)
}
