package situations_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// Recreate replaces an object only for an immutable change, and the replacement keeps what was not ours to choose.

// A deletion cannot be taken back. It takes a change that the server really refuses, under a path that the caller has named,
// with a valid replacement and no data to lose.
func TestRecreate(t *testing.T) {
	t.Parallel()
	deletesClaims := fields{"/spec/persistentVolumeClaimRetentionPolicy/whenDeleted": "Delete"}
	selector := fields{"/spec/selector/matchLabels/app": "b", "/spec/template/metadata/labels/app": "b"}
	tests := []struct {
		reason, manifest string
		with, change     fields
		path             string
		immutable        string // the paths of the error without the option; empty if the change is invalid
		refusal          string // part of the error with it; empty if the object is recreated
	}{
		{reason: "a selector", manifest: deploymentManifest, change: selector, path: "spec.selector", immutable: "spec.selector.matchLabels.app"},
		{reason: "a Job's image", manifest: jobManifest, change: fields{"$c/image": "b"}, path: "spec.template", immutable: "spec.template.spec.containers[name=run].image"},
		{reason: "claim templates, where the server names all of spec", manifest: statefulManifest, change: fields{claimSizeAt: "2Gi"},
			path: "spec.volumeClaimTemplates", immutable: "spec.volumeClaimTemplates[0].spec.resources.requests.storage"},
		{reason: "a headless Service, where the server says nothing", manifest: serviceManifest, with: fields{"/spec/clusterIP": "None"},
			change: fields{"/spec/clusterIP": "null"}, path: "spec.clusterIP", immutable: "spec.clusterIP"},
		{reason: "a Service that holds its own node port", manifest: serviceManifest, with: fields{"/spec/type": "NodePort", "/spec/ports/0/nodePort": "30080", "/spec/clusterIP": "10.0.0.80"},
			change: fields{"/spec/clusterIP": "10.0.0.81"}, path: "spec.clusterIP", immutable: "spec.clusterIP"},

		{reason: "another path", manifest: deploymentManifest, change: selector, path: "spec.template", immutable: "spec.selector.matchLabels.app", refusal: "cannot change"},
		{reason: "only a mutable change under the path", manifest: statefulManifest, change: fields{"$c/image": "b", "/spec/serviceName": "b"},
			path: "spec.template", immutable: "spec.serviceName spec.template.spec.containers[name=app].image", refusal: "cannot change"},
		{reason: "an invalid replacement", manifest: jobManifest, change: fields{"$c/name": "NOT VALID"}, path: "spec", refusal: "is invalid"},
		{reason: "a claim", manifest: claimManifest, change: fields{"/spec/accessModes/0": "ReadWriteMany"}, path: "spec", immutable: "spec.accessModes[0]", refusal: "would delete the data"},
		{reason: "a cascade to claims", manifest: statefulManifest, with: deletesClaims, change: fields{"/spec/serviceName": "b"}, path: "spec",
			immutable: "spec.serviceName", refusal: "would delete its PersistentVolumeClaims"},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t)
			desired := s.set(s.object(test.manifest), test.with)
			s.landsAs(drift.Created, desired)
			before := s.live(desired)
			s.set(desired, test.change)

			err := s.ensure(desired).err
			if immutable, ok := errors.AsType[*drift.ImmutableError](err); ok && strings.Join(immutable.Paths, " ") != test.immutable || !ok && (test.immutable != "" || !apierrors.IsInvalid(err)) {
				t.Fatalf("got %.300v, want it about %q", err, test.immutable)
			}

			recreate := drift.Recreate(background, test.path)
			p := s.ensure(desired, recreate)
			result, err := p.result, p.err
			after := s.live(desired)
			if test.refusal != "" {
				if err == nil || !strings.Contains(err.Error(), test.refusal) || after.GetUID() != before.GetUID() || !maps.Equal(ourAnnotations(after), ourAnnotations(before)) {
					t.Errorf("got %s, %.300v, want a refusal with %q and the same object", result, err, test.refusal)
				}
				return
			}
			if err != nil || result.Action != drift.Recreated || after.GetUID() == before.GetUID() {
				t.Fatalf("got %s, %.300v", result, err)
			}
			s.landsAs(drift.Unchanged, desired, recreate)
		})
	}
}

// A deletion that orphans leaves the claims alone, even under a policy that would delete them with the StatefulSet.
// The garbage collector has to remove its finalizer before the replacement can be created.
func TestRecreateThatOrphansIsSafeForClaims(t *testing.T) {
	s := newSceneWithControllers(t)
	desired := s.set(s.object(statefulManifest), fields{"/spec/persistentVolumeClaimRetentionPolicy/whenDeleted": "Delete"})
	s.landsAs(drift.Created, desired)
	before := s.live(desired)
	err := s.ensure(s.set(desired, fields{"/spec/serviceName": "b"})).err
	if immutable, ok := errors.AsType[*drift.ImmutableError](err); !ok || !slices.Equal(immutable.Paths, []string{"spec.serviceName"}) {
		t.Fatalf("got %.300v, want an ImmutableError about spec.serviceName", err)
	}

	recreate := drift.Recreate(metav1.DeletePropagationOrphan, "spec")
	var result drift.Result
	testcluster.Eventually(t, controllerPatience, func() error {
		if result = s.lands(desired, recreate); result.Action == drift.Terminating {
			return errors.New("still terminating")
		}
		return nil
	})
	if result.Action != drift.Recreated || s.live(desired).GetUID() == before.GetUID() {
		t.Fatalf("got %s, want a new object", result)
	}
	s.landsAs(drift.Unchanged, desired, recreate)
}

// A generated password is in use elsewhere, so the replacement has to get the stored one.
func TestRecreateKeepsAnIgnoredValue(t *testing.T) {
	s := newScene(t, drift.Ignore("data.password"))
	s.landsAs(drift.Created, s.object(frozenManifest))
	desired := s.set(s.object(frozenManifest), fields{"/stringData/user": "b", "/stringData/password": "second"})
	s.landsAs(drift.Recreated, desired, drift.Recreate(background, "stringData"))
	s.want(desired, fields{"/data": `{password: Zmlyc3Q=, user: Yg==}`})
}

// An orphaning delete always waits for a finalizer, so a later pass makes the replacement.
func TestRecreateKeepsLiveValuesAcrossTheWait(t *testing.T) {
	t.Parallel()
	keepReplicas := func(live, desired client.Object) error {
		pointer.Set(desired.(*object).Object, "/spec/replicas", pointer.Get(live.(*object).Object, "/spec/replicas"))
		return nil
	}
	for name, keep := range map[string]drift.Option{"Ignore": drift.Ignore("spec.replicas"), "FromLive": drift.FromLive(keepReplicas)} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			opts := []drift.Option{keep, drift.Recreate(metav1.DeletePropagationOrphan, "spec.volumeClaimTemplates")}
			s.landsAs(drift.Created, s.object(statefulManifest), opts...)
			desired := s.set(s.object(statefulManifest), fields{claimSizeAt: "2Gi"})
			s.edit(desired, "autoscaler", fields{"/spec/replicas": "3", "/metadata/finalizers": "[example.com/hold]"})
			s.landsAs(drift.Terminating, desired, opts...)
			s.edit(desired, "autoscaler", fields{"/metadata/finalizers": "null"})
			s.wantGone(desired)
			s.landsAs(drift.Recreated, desired, opts...)
			s.want(desired, fields{"/spec/replicas": "3", claimSizeAt: "2Gi"})
			s.landsAs(drift.Unchanged, desired, opts...)

			// A deletion that is not ours is followed by a plain create.
			must(t, s.cluster.Admin.Delete(s.Context(), desired.DeepCopy()))
			s.wantGone(desired)
			s.landsAs(drift.Created, desired, opts...)
			s.want(desired, fields{"/spec/replicas": "0"})
		})
	}
}

// The deleted object's ignored values wait in memory for the replacement, and much can happen before a later pass creates it.
func TestWhatRecreateCarriesAcrossTheWait(t *testing.T) {
	t.Parallel()
	const carried = "MQ=="
	veto := drift.FromLive(func(_, _ client.Object) error { return errors.New("the vault does not answer") })
	tests := []struct {
		reason    string
		meanwhile func(s *scene, desired *object, opts []drift.Option) (more drift.Option)
		want      string
	}{
		{"a report changes nothing", func(s *scene, desired *object, opts []drift.Option) drift.Option {
			s.landsAs(drift.Skipped, desired, append(opts, drift.ReportOnly())...)
			return drift.Ignore()
		}, carried},
		{"an error of FromLive loses nothing", func(s *scene, desired *object, opts []drift.Option) drift.Option {
			s.wantMention(s.ensure(desired, append(opts, veto)...).err, "vault")
			return drift.Ignore()
		}, carried},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t)
			opts := []drift.Option{drift.Ignore("data"), drift.Recreate(background, "type"), drift.ControlledBy(s.typedParent("first"))}
			desired := s.object(`{apiVersion: v1, kind: Secret, metadata: {name: a}, type: a/old, stringData: {password: "1"}}`)
			s.landsAs(drift.Created, desired, opts...)
			s.edit(desired, "other", fields{"/metadata/finalizers": "[example.com/hold]"})
			s.set(desired, fields{"/type": "a/new", "/stringData/password": `"2"`})
			s.landsAs(drift.Terminating, desired, opts...)
			s.edit(desired, "other", fields{"/metadata/finalizers": "null"})

			s.landsAs(drift.Recreated, desired, append(opts, test.meanwhile(s, desired, opts))...)
			s.want(desired, fields{"/data/password": test.want})
		})
	}
}

// Nobody could put the password back, so the old Secret returns with it.
func TestSecretWhoseValuesNoLongerFitComesBack(t *testing.T) {
	s := newScene(t)
	opts := []drift.Option{drift.Ignore("data"), drift.Recreate(background, "type"), drift.ControlledBy(s.typedParent("first"))}
	desired := s.object(`{apiVersion: v1, kind: Secret, metadata: {name: a}, type: a/old, stringData: {password: "1"}}`)
	s.lands(desired, opts...)
	s.edit(desired, "other", fields{"/metadata/finalizers": "[example.com/hold]"})
	s.landsAs(drift.Terminating, s.set(desired, fields{"/type": "a/new"}), opts...)
	s.edit(desired, "other", fields{"/metadata/finalizers": "null"})

	s.set(desired, fields{"/type": "kubernetes.io/dockercfg", "/stringData/.dockercfg": `"{}"`, "/stringData/password": `"2"`})
	s.wantMention(s.ensure(desired, opts...).err, "the old object was created again")
	s.want(desired, fields{"/type": "a/old", "/data/password": "MQ=="})
}

func TestAnotherParentInheritsNothing(t *testing.T) {
	s := newScene(t, drift.Ignore("data"))
	first, recreate := drift.ControlledBy(s.parent()), drift.Recreate(background, "type")
	desired := s.set(s.secret(`{password: "1"}`), fields{"/type": "a/old"})
	s.lands(desired, first, recreate)
	s.edit(desired, "other", fields{"/metadata/finalizers": "[example.com/hold]"})
	s.landsAs(drift.Terminating, s.set(desired, fields{"/type": "a/new", "/stringData/password": `"2"`}), first, recreate)
	s.edit(desired, "other", fields{"/metadata/finalizers": "null"})
	s.landsAs(drift.Created, desired, drift.ControlledBy(s.parent()), recreate)
	s.want(desired, fields{"/data/password": "Mg=="})
}

// A finalizer is another controller's to remove. No event may follow, so the result asks for another pass.
func TestRecreateWaitsForFinalizers(t *testing.T) {
	s := newScene(t)
	recreate := drift.Recreate(background, "spec.template")
	s.landsAs(drift.Created, s.object(jobManifest))
	desired := s.set(s.object(jobManifest), fields{"$c/image": "b"})
	s.edit(desired, "other", fields{"/metadata/finalizers": "[example.com/hold]"})
	for range 2 {
		if result := s.landsAs(drift.Terminating, desired, recreate); result.RequeueAfter <= 0 {
			t.Errorf("got %s", result)
		}
	}
	s.edit(desired, "other", fields{"/metadata/finalizers": "null"})
	s.landsAs(drift.Recreated, desired, recreate)
	s.want(desired, fields{"$c/image": "b", "/metadata/finalizers": "null"})
}

// A webhook's value or another manager's field can make the server refuse a write that changes nothing immutable. That is no
// reason to delete.
func TestRecreateSparesWhatCanBeDoneInPlace(t *testing.T) {
	s := newScene(t)
	recreate := drift.Recreate(background, "spec")

	rewritten := s.set(s.object(jobManifest), fields{"/metadata/labels/mutate": "mirror-on-create"})
	s.landsAs(drift.Created, rewritten)
	pointer.Set(rewritten.Object, "/metadata/labels/team", "a")
	s.landsAs(drift.Updated, rewritten, recreate)
	pointer.Set(rewritten.Object, "$c/image", "b")
	s.landsAs(drift.Recreated, rewritten, recreate)

	blocked := s.set(s.object(serviceManifest), fields{"/spec/type": "ClusterIP"})
	s.landsAs(drift.Created, blocked)
	s.edit(blocked, "kubectl-edit", fields{"/spec/type": "LoadBalancer", "/spec/loadBalancerSourceRanges": "[10.0.0.0/8]"})
	s.landsAs(drift.Repaired, blocked, recreate)
}

// The new StatefulSet adopts the orphans, and rolls them if its template differs from the one that they were made from.
func TestRecreateWithOrphansKeepsThePodTemplate(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.workload("StatefulSet"), fields{"/spec/volumeClaimTemplates": claimTemplate})
	recreate := drift.Recreate(metav1.DeletePropagationOrphan, "spec.volumeClaimTemplates")
	s.lands(desired, recreate)
	restartedAt := fields{podAnnotations + "/kubectl.kubernetes.io~1restartedAt": `"2026-01-01T00:00:00Z"`}
	s.edit(desired, "kubectl-rollout", restartedAt)
	s.apply(desired, "mesh", fields{"$pod/containers": `[{name: proxy, image: "proxy:1"}]`})
	template := s.stored(desired, "/spec/template")

	s.landsAs(drift.Terminating, s.set(desired, fields{claimSizeAt: "2Gi"}), recreate)
	s.edit(desired, "garbage-collector", fields{"/metadata/finalizers": "null"})
	if s.landsAs(drift.Recreated, desired, recreate).Rolls {
		t.Error("the result says that the pods roll")
	}
	s.want(desired, fields{claimSizeAt: "2Gi", "/spec/template": template})
	s.rests(desired, recreate)

	// What was carried over has not become ours to remove.
	s.lands(s.set(desired, fields{"/spec/minReadySeconds": "5"}), recreate)
	s.want(desired, fields{"/spec/template": template})
}
