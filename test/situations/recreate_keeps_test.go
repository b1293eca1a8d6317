package situations_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// A replacement is desired plus what others held, whatever happens to the operator meanwhile.

const orphan = metav1.DeletePropagationOrphan

// copies returns those that replacements have stored in the scene's namespace.
func (s *scene) copies() (all []*object) {
	s.Helper()
	for apiVersion, kind := range map[string]string{"v1": "SecretList", "apps/v1": "ControllerRevisionList"} {
		list := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": apiVersion, "kind": kind}}
		must(s, s.cluster.Admin.List(s.Context(), list, client.InNamespace(s.namespace)))
		for _, item := range list.Items {
			if strings.HasPrefix(item.GetName(), "hashdrift-") {
				all = append(all, &item)
			}
		}
	}
	return all
}

// wantNoTrace checks that a replacement has left neither a copy nor a mark.
func (s *scene) wantNoTrace(child *object) {
	s.Helper()
	if s.want(child, fields{replacingAt: "null"}); len(s.copies()) > 0 {
		s.Errorf("the copy %s is left", s.copies()[0].GetName())
	}
}

// replacing is an object that others have added to, with the change that replaces it.
type replacing struct {
	manifest       string
	path           string
	theirs, change fields
}

var replacings = map[string]replacing{
	"an autoscaler's count and a restart": {
		manifest: strings.Replace(statefulManifest, "replicas: 0, ", "", 1), path: "spec.podManagementPolicy",
		theirs: fields{"/spec/replicas": "5", restartedAt: `"2026-01-01T00:00:00Z"`},
		change: fields{"/spec/podManagementPolicy": "Parallel"},
	},
	"a variable": {
		manifest: statefulManifest, path: "spec.serviceName",
		theirs: fields{"$c/env": `[{name: TOKEN, value: hunter2}]`}, change: fields{"/spec/serviceName": "b"},
	},
	"a Secret's key and label": {
		manifest: `{apiVersion: v1, kind: Secret, metadata: {name: a}, type: a/old, data: {user: YQ==}}`, path: "type",
		theirs: fields{"/data/token": "aHVudGVyMg==", "/metadata/labels/backup": "daily"}, change: fields{"/type": "a/new"},
	},
	"a Job's label, and not its generated selector": {
		manifest: jobManifest, path: "spec.template", theirs: fields{"/metadata/labels/team": "a"}, change: fields{"$c/image": "b"},
	},
	"the mark of the default class": {
		manifest: `{apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: lab.test/old}`, path: "provisioner",
		theirs: fields{"/metadata/annotations/lab.test~1is-default-class": `"true"`}, change: fields{"/provisioner": "lab.test/new"},
	},
}

func TestRecreateKeepsWhatOthersHeld(t *testing.T) {
	t.Parallel()
	for name, test := range replacings {
		t.Run(name, func(t *testing.T) {
			s, recreate := newScene(t), drift.Recreate(background, test.path)
			desired := s.object(test.manifest)
			s.lands(desired, recreate)
			s.edit(desired, "others", test.theirs)
			s.landsAs(drift.Recreated, s.set(desired, test.change), recreate)
			s.want(desired, test.change)
			s.rests(desired, recreate)

			// It has not become ours to remove.
			s.landsAs(drift.Updated, s.set(desired, fields{"/metadata/annotations/release": "two"}), recreate)
			s.want(desired, test.theirs)
		})
	}
}

func TestRecreateKeepsItWithACrashAtAnyRequest(t *testing.T) {
	t.Parallel()
	for name, test := range replacings {
		if strings.Contains(test.manifest, "StorageClass") { // The copy of a cluster-scoped object is only in memory.
			continue
		}
		t.Run(name, func(t *testing.T) {
			s, recreate := newScene(t), drift.Recreate(background, test.path)
			for requests, crashed := 0, true; crashed; requests++ {
				s.namespace = s.newNamespace()
				parent, desired := s.parent(), s.object(test.manifest)
				pass := func() setPass { return s.finish(s.live(parent), eachWith(recreate, desired)) }
				pass()
				s.edit(desired, "others", test.theirs)
				s.set(desired, test.change)
				crashed = s.crashAfter(requests, func() { pass() })
				s.want(parent, fields{"/metadata/annotations": "null"})
				if p := pass(); !p.Settled {
					t.Fatalf("after a crash at request %d: %v, %v", requests, p.Results, p.err)
				}
				s.want(desired, test.change)
				s.want(desired, test.theirs)
				s.wantNoTrace(desired)
				if !s.hasEntry(desired, "others") {
					t.Errorf("after a crash at request %d, the fields are not back with their manager", requests)
				}
			}
		})
	}
}

// A manager that applies must still be able to change and to remove what it had added.
func TestRecreateHandsFieldsBack(t *testing.T) {
	s, recreate := newScene(t), drift.Recreate(background, "spec.serviceName")
	desired := s.object(statefulManifest)
	s.lands(desired, recreate)
	s.apply(desired, "mesh", fields{"$pod/containers": `[{name: proxy, image: "proxy:1"}]`, "/metadata/labels/mesh": "a"})
	s.landsAs(drift.Recreated, s.set(desired, fields{"/spec/serviceName": "b"}), recreate)
	s.wantItems(desired, "$pod/containers", "app", "proxy")

	withoutForce := client.ApplyConfigurationFromUnstructured(s.set(blank(desired), fields{"/metadata/labels/mesh": "b"}))
	must(t, s.cluster.Admin.Apply(s.Context(), withoutForce, client.FieldOwner("mesh")))
	s.wantItems(desired, "$pod/containers", "app")
}

// The count has to stay although another addition cannot.
func TestRecreateDropsOnlyWhatClashes(t *testing.T) {
	s, recreate := newScene(t), drift.Recreate(background, "spec.serviceName")
	desired := s.set(s.object(statefulManifest), fields{"/spec/replicas": "null"})
	s.lands(desired, recreate)
	s.edit(desired, "others", fields{"/spec/replicas": "5", "/spec/updateStrategy/rollingUpdate/partition": "2"})
	s.landsAs(drift.Recreated, s.set(desired, fields{"/spec/serviceName": "b", "/spec/updateStrategy/type": "OnDelete"}), recreate)
	s.want(desired, fields{"/spec/replicas": "5", "/spec/updateStrategy": "{type: OnDelete}"})
}

func TestRecreateKeepsAPasswordAcrossARestart(t *testing.T) {
	t.Parallel()
	keepPassword := func(live, desired client.Object) error {
		desired.(*object).Object["data"] = live.(*object).Object["data"]
		return nil
	}
	for name, keep := range map[string]drift.Option{"Ignore": drift.Ignore("data.password"), "FromLive": drift.FromLive(keepPassword)} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			opts := []drift.Option{keep, drift.Recreate(background, "type"), drift.ControlledBy(s.parent())}
			desired := s.object(`{apiVersion: v1, kind: Secret, metadata: {name: a}, type: a/old, data: {password: MQ==}}`)
			s.lands(desired, opts...)
			s.edit(desired, "other", fields{"/metadata/finalizers": "[lab.test/hold]"})
			s.landsAs(drift.Terminating, s.set(desired, fields{"/type": "a/new", "/data/password": "Mg=="}), opts...)
			s.edit(desired, "other", fields{"/metadata/finalizers": "null"})
			s.restart()
			s.landsAs(drift.Recreated, desired, opts...)
			s.want(desired, fields{"/data/password": "MQ=="})
		})
	}
}

// With no parent, memory has the only copy.
func TestRecreateGoesOnAtAShutdown(t *testing.T) {
	s := newScene(t, drift.Ignore("data.password"))
	s.lands(s.object(frozenManifest))
	var shutDown context.CancelFunc
	s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Method == http.MethodDelete {
			shutDown()
		}
		return next.RoundTrip(r)
	}
	ctx, shutDown := context.WithCancel(s.reconcile())
	defer shutDown()
	desired := s.set(s.object(frozenManifest), fields{"/stringData/user": "b", "/stringData/password": "second"})
	_, err := s.tracker.Ensure(ctx, desired, drift.Recreate(background, "data"))
	must(t, err)
	s.want(desired, fields{"/data": `{password: Zmlyc3Q=, user: Yg==}`})
}

func TestNothingIsDeletedThatCannotBeCopied(t *testing.T) {
	s := newScene(t)
	parent, desired := s.parent(), s.object(statefulManifest)
	opts := []drift.Option{drift.ControlledBy(parent), drift.Recreate(background, "spec.serviceName")}
	s.lands(desired, opts...)
	s.grantParents()
	s.confine(desired, "get", "create", "patch", "delete")
	s.landsAs(drift.Recreated, s.set(desired, fields{"/spec/serviceName": "b"}), opts...) // There is nothing to keep.

	s.edit(desired, "others", fields{"$c/env": "[{name: A, value: a}]"})
	s.set(desired, fields{"/spec/serviceName": "c"})
	uid := s.live(desired).GetUID()
	for _, verb := range []string{"create", "get"} { // A copy that could not be read again would count as none.
		s.wantMention(s.ensure(desired, opts...).err, "get, create and delete on ControllerRevisions")
		s.want(desired, fields{"/metadata/uid": string(uid)})
		s.grant("apps", "controllerrevisions", verb, "delete")
	}
	s.landsAs(drift.Recreated, desired, opts...)
}

// A copy that stayed would bring back an old count, long after, to an object that someone has deleted on purpose.
func TestCopyGoesIfTheReplacementIsCalledOff(t *testing.T) {
	s, test := newScene(t), replacings["an autoscaler's count and a restart"]
	parent, desired := s.parent(), s.object(test.manifest)
	opts := []drift.Option{drift.ControlledBy(parent), drift.Recreate(background, test.path)}
	s.lands(desired, opts...)
	s.edit(desired, "others", test.theirs)
	s.failWrites(func(r *http.Request) bool { return r.Method == http.MethodDelete })
	if p := s.ensure(s.set(desired.DeepCopy(), test.change), opts...); p.err == nil || len(s.copies()) != 1 {
		t.Fatalf("got %v, and the copies %v", p.err, s.copies())
	}
	s.interference = nil
	s.landsAs(drift.Unchanged, desired, opts...)
	s.wantNoTrace(desired)
}

// The cache shows the old object as it is wanted again, but the server has deleted it, and the copy is all that is left.
func TestCopyStaysWhileTheCacheShowsTheOldObject(t *testing.T) {
	s, test := newScene(t), replacings["an autoscaler's count and a restart"]
	watches := s.manageWithWatches()
	parent, desired := s.parent(), s.object(test.manifest)
	opts := []drift.Option{drift.ControlledBy(parent), drift.Recreate(orphan, test.path)}
	s.lands(desired, opts...)
	s.edit(desired, "others", test.theirs)
	s.caughtUp(desired)
	release := watches.hold("statefulsets")
	s.landsAs(drift.Terminating, s.set(desired.DeepCopy(), test.change), opts...)
	s.edit(desired, "garbage-collector", fields{"/metadata/finalizers": "null"})
	s.restart()
	s.landsAs(drift.Unchanged, desired, opts...)
	release()
	s.caughtUp(desired)
	s.landsAs(drift.Recreated, desired, opts...)
	s.want(desired, test.theirs)
}

// To guess at what the note said could scale the orphaned pods away.
func TestDamagedNoteStopsTheCreation(t *testing.T) {
	s := newScene(t)
	parent, desired := s.create(s.set(s.configMap(`{}`), fields{replacementsAt: "cut"}), "user"), s.object(statefulManifest)
	s.wantMention(s.ensure(desired, drift.ControlledBy(parent), drift.GrowClaims()).err, "is damaged")
	s.wantGone(desired)
}

// The mark of RollOn must be the same whether or not the new StatefulSet knows of the old one.
func TestRestartInAReplacementRollsNothing(t *testing.T) {
	t.Parallel()
	for name, hasParent := range map[string]bool{"with a parent": true, "with none": false} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			tls, desired := s.create(s.secret(`{key: one}`), "user"), s.object(statefulManifest)
			opts := []drift.Option{drift.RollOn(tls), drift.Recreate(orphan, "spec.volumeClaimTemplates")}
			if hasParent {
				opts = append(opts, drift.ControlledBy(s.parent()))
			}
			s.lands(desired, opts...)
			s.edit(tls, "user", fields{"/stringData/key": "two"})
			s.lands(desired, opts...)
			template := s.stored(desired, "/spec/template")
			s.landsAs(drift.Terminating, s.set(desired, fields{claimSizeAt: "2Gi"}), opts...)
			s.edit(desired, "garbage-collector", fields{"/metadata/finalizers": "null"})
			s.restart()
			s.lands(desired, opts...)
			s.want(desired, fields{"/spec/template": template})
		})
	}
}

func TestOrphansNeedASuccessorThatCanTakeOver(t *testing.T) {
	t.Parallel()
	narrower := fields{"/spec/selector/matchLabels/tier": "data", "/spec/template/metadata/labels/tier": "data"}
	labelled := fields{"/spec/replicas": "1", "/spec/template/metadata/labels/tier": "data"}
	newTemplate := fields{"/spec/volumeClaimTemplates/0/metadata/name": "log"}
	tests := []struct {
		reason       string
		with, change fields
		status       string
		refusal      string // empty if it is replaced
	}{
		{"the pods lack a label", fields{"/spec/replicas": "1"}, narrower, "{replicas: 1, updatedReplicas: 1, observedGeneration: 1}", "would not adopt its pods"},
		{"an earlier release has given them the label", labelled, narrower, "{replicas: 1, updatedReplicas: 1, observedGeneration: 1}", ""},
		{"that release is still rolling out", labelled, narrower, "{replicas: 1, updatedReplicas: 0, observedGeneration: 1}", "until the rollout is complete"},
		{"a running pod cannot get another volume", fields{"/spec/replicas": "1"}, newTemplate, "{replicas: 1}", "new claim template"},
		{"there are no pods", nil, newTemplate, "{replicas: 0}", ""},
		{"the pods keep their subdomain", fields{"/spec/replicas": "1"}, fields{"/spec/serviceName": "b"}, "{replicas: 1}", "under the Service"},
		{"no pod has a subdomain", nil, fields{"/spec/serviceName": "b"}, "{replicas: 0}", ""},
		{"a new StatefulSet forgets the revision below a partition", fields{"/spec/replicas": "2", partitionAt: "1"},
			fields{claimSizeAt: "2Gi"}, "{replicas: 2}", "below its partition"},
		{"no claim can shrink", nil, fields{claimSizeAt: "1Mi"}, "{replicas: 0}", "cannot shrink"},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			s, recreate := newScene(t), drift.Recreate(orphan, "spec")
			desired := s.set(s.object(statefulManifest), test.with)
			s.lands(desired, recreate)
			s.editStatus(desired, "controller", test.status)
			if s.set(desired, test.change); test.refusal == "" {
				s.landsAs(drift.Terminating, desired, recreate)
			} else {
				s.wantMention(s.refused(desired, recreate).err, test.refusal)
			}
		})
	}
}

func TestRecreateOfAnIgnoredPathIsAnError(t *testing.T) {
	s := newScene(t, drift.Ignore("spec.volumeClaimTemplates"))
	desired := s.object(statefulManifest)
	for _, path := range []string{"spec.volumeClaimTemplates", "/spec/volumeClaimTemplates/0/spec"} {
		s.wantMention(s.ensure(desired, drift.Recreate(orphan, path)).err, "also ignored")
	}
	s.landsAs(drift.Created, desired, drift.Recreate(orphan, "spec")) // Other fields under it can still change.
}

func TestRecreateThroughADryRunClient(t *testing.T) {
	s := newScene(t)
	parent, desired := s.parent(), s.job()
	opts := []drift.Option{drift.ControlledBy(parent), drift.Recreate(background, "spec.template")}
	s.lands(desired, opts...)
	s.edit(desired, "others", fields{"/metadata/labels/team": "a"})
	before, parentBefore := s.live(desired), parent.DeepCopy()
	s.client = client.NewDryRunClient(s.client)
	s.restart()
	for range 2 {
		s.landsAs(drift.Recreated, s.set(desired, fields{"$c/image": "run:2"}), opts...)
	}
	s.untouchedSince(before)
	if s.untouchedSince(parentBefore); len(parent.GetAnnotations()) > 0 {
		t.Errorf("the caller's parent has the annotations %v", parent.GetAnnotations())
	}
}

// A resize must not delete the pods because a later option, for the selector, accepts that.
func TestOneCallHasOnePropagation(t *testing.T) {
	s := newScene(t)
	desired, forClaims := s.object(statefulManifest), drift.Recreate(orphan, "spec.volumeClaimTemplates")
	s.wantMention(s.ensure(desired, forClaims, drift.Recreate(background, "spec.selector")).err, "both the propagations")
	s.landsAs(drift.Created, desired, forClaims, drift.Recreate(orphan, "spec.selector"), drift.Recreate(background))
}

// Exact would take the mark for an addition, and the copy would then stay for good.
func TestExactLeavesTheMarkToTheReplacement(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.secret(`{password: first}`), fields{"/type": "a/old"})
	opts := []drift.Option{
		drift.ControlledBy(s.parent()), drift.Recreate(background, "type"), drift.Ignore("data"), drift.Exact("metadata.annotations"),
	}
	s.lands(desired, opts...)
	s.landsAs(drift.Recreated, s.set(desired, fields{"/type": "a/new", "/stringData/password": "second"}), opts...)
	s.wantNoTrace(desired)
	s.rests(desired, opts...)
}
