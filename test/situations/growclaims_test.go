package situations_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// GrowClaims gives a StatefulSet larger disks, and nothing else about it or its pods changes.

// The operator has just the rights that the manual names, and so none to StorageClasses, Secrets or pods.
func TestClaimsGrowAroundRunningPods(t *testing.T) {
	db := newSceneWithControllers(t).newDatabase(true)
	db.grant("policy", "poddisruptionbudgets", "get")
	db.grant("", "persistentvolumeclaims", "get", "list", "watch", "patch")
	db.grant("apps", "controllerrevisions", "get", "create", "delete")
	db.confine(db.desired, "get", "list", "watch", "create", "patch", "delete")
	db.manage()
	db.ask("2Gi")
	testcluster.Eventually(t, controllerPatience, func() error {
		if p := db.pass(); !p.Settled || !db.isComplete() || len(db.copies()) > 0 {
			return fmt.Errorf("%v, %w", p.Results, p.err)
		}
		return nil
	})
	db.wantGrown("2Gi")
	if !db.hasEntry(db.desired, "kubectl-rollout") || db.hasEntry(db.desired, "hashdrift-copy") {
		t.Errorf("the fields are not back with their managers: %s", db.stored(db.desired, "/metadata/managedFields"))
	}

	db.caughtUp(db.desired, db.claim(1))
	db.eachLife(func() {
		if requests := db.objectRequestsOf(func() { db.pass() }); len(requests) > 0 {
			t.Errorf("a settled pass made the requests %q", requests)
		}
	})
}

// The older code's Update holds every default, and those are no reason to need a Secret.
func TestClaimsGrowAfterATakeover(t *testing.T) {
	s := newScene(t)
	parent, desired := s.parentWithGeneration(), s.object(statefulManifest)
	s.create(desired.DeepCopy(), "manager")
	opts := []drift.Option{drift.ControlledBy(parent), drift.GrowClaims()}
	s.landsAs(drift.Updated, desired, opts...)
	p := s.ensure(s.set(desired, fields{claimSizeAt: "2Gi"}), opts...)
	if p.result.Action != drift.Terminating || strings.Contains(fmt.Sprint(p.calls), "secrets") {
		t.Errorf("got %s, %v, with the calls %q", p.result, p.err, p.calls)
	}
}

// crashAndWipe is crashAfter, while "kubectl replace" removes the parent's annotations before each request.
func (s *scene) crashAndWipe(parent *object, requests int, story func()) (crashed bool) {
	return s.crashAfter(requests, func() {
		crash := s.interference
		s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
			if r.Method != http.MethodPatch || !strings.HasSuffix(r.URL.Path, "/"+parent.GetName()) {
				s.edit(parent, "kubectl-replace", fields{"/metadata/annotations": "null"})
			}
			return crash(r, next)
		}
		story()
	})
}

// The password is generated anew in each pass. Once the replacement is over, a deleted Secret gets a new one.
func TestPasswordIsKeptWithACrashAtAnyRequest(t *testing.T) {
	s, generated := newSceneWithControllers(t), 0
	s.upgrade(drift.Inventory())
	parent, desired := s.parentWithGeneration(), s.secret(`{}`)
	pass := func() setPass {
		generated++
		s.set(desired, fields{"/stringData/password": fmt.Sprint("generated-", generated)})
		return s.finishMembers(s.live(parent), with(desired, drift.Ignore("data.password"), drift.Recreate(background, "type")))
	}
	pass()
	for requests, crashed := 0, true; crashed; requests++ {
		password := s.stored(desired, "/data/password")
		s.set(desired, fields{"/type": fmt.Sprint("lab.test/type-", requests)})
		s.changeSpec(parent)
		crashed = s.crashAndWipe(parent, requests, func() { pass() })
		if p := pass(); !p.Settled {
			t.Fatalf("after a crash at request %d: %v, %v", requests, p.Results, p.err)
		}
		s.want(desired, fields{"/data/password": password, "/type": fmt.Sprint("lab.test/type-", requests)})
		s.wantNoTrace(desired)

		must(t, s.cluster.Admin.Delete(s.Context(), blank(desired)))
		if pass(); s.stored(desired, "/data/password") == password {
			t.Fatalf("after a crash at request %d, a copy was used twice", requests)
		}
	}
}

func TestClaimsGrowWithACrashAtAnyRequest(t *testing.T) {
	db := newSceneWithControllers(t).newDatabase(true)
	db.upgrade(drift.Inventory())
	for requests, crashed := 0, true; crashed; requests++ {
		size := fmt.Sprint(requests+2, "Gi")
		db.ask(size)
		crashed = db.crashAndWipe(db.parent, requests, func() { db.run() })
		db.settles()
		db.wantGrown(size)
	}
}

// A request that is under way when the pause is set may still land. No later pass writes.
func TestClaimsGrowWithAPauseAtAnyWrite(t *testing.T) {
	db := newSceneWithControllers(t).newDatabase(true)
	for writes, wasPaused := 0, true; wasPaused; writes++ {
		size := fmt.Sprint(writes+2, "Gi")
		db.ask(size)
		wasPaused = db.before(writes, isWrite, func() { db.pauseByLabel(db.parent) }, func() {
			for !db.hasNothingToDoOrIsPaused(db.pass()) {
				db.awaitControllers()
			}
		})
		db.restart()
		db.awaitControllers()
		if p := db.pass(); len(testcluster.Writes(p.requests)) > 0 {
			t.Fatalf("with a pause before write %d, a later pass made the requests %q", writes, p.requests)
		}
		db.wantSamePods()
		db.edit(db.parent, "user", fields{"/metadata/labels": "null"})
		db.settles()
		db.wantGrown(size)
	}
}

func (db *database) hasNothingToDoOrIsPaused(p setPass) bool {
	db.Helper()
	must(db, p.err)
	isDone := p.Settled && db.isComplete()
	return isDone || len(db.live(db.parent).GetLabels()) > 0
}

// A pass for the parent as it was must neither start a growth that the user has taken back, nor undo one that is under way.
func TestClaimsGrowOnlyForTheCurrentParent(t *testing.T) {
	db := newSceneWithControllers(t).newDatabase(true)
	waitsFor := func(stale *object, size string) {
		t.Helper()
		db.set(db.desired, fields{claimSizeAt: size})
		db.restart()
		if p := db.passFor(stale); p.resultOf(db.desired).Action != drift.Waiting || len(testcluster.Writes(p.requests)) > 0 {
			t.Fatalf("got %v, with the requests %q", p.Results, p.requests)
		}
	}
	db.ask("500Gi")
	typo := db.live(db.parent)
	db.ask("2Gi")
	waitsFor(typo, "500Gi")

	db.set(db.desired, fields{claimSizeAt: "2Gi"})
	beforeTheGrowth := db.live(db.parent)
	db.pass()
	db.awaitControllers()
	if db.exists(db.desired) {
		t.Log("the garbage collector was done before the same pass created the successor")
	} else {
		waitsFor(typo, "500Gi")
	}
	db.set(db.desired, fields{claimSizeAt: "2Gi"})
	db.restart()
	db.passFor(beforeTheGrowth)
	db.settles()
	db.wantGrown("2Gi")
}

// The operator may be gone for good by then, so the garbage collector alone has to find the copy.
func TestCopyGoesWithAParentThatIsDeletedMidway(t *testing.T) {
	db := newSceneWithControllers(t).newDatabase(true)
	db.ask("2Gi")
	db.failWrites(func(r *http.Request) bool { return r.Method == http.MethodDelete })
	if db.pass(); len(db.copies()) != 1 {
		t.Fatalf("the copies are %v", db.copies())
	}
	stored := db.copies()[0]
	must(t, db.cluster.Admin.Delete(db.Context(), db.parent))
	db.awaitGone(stored)
	db.wantStanding(db.claim(0), db.claim(1))
}

func TestWhatGrowClaimsRefuses(t *testing.T) {
	db := newSceneWithControllers(t).newDatabase(true)
	second := `{metadata: {name: log}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`
	for want, change := range map[string]fields{
		"cannot shrink from 1Gi to 500Mi": {claimSizeAt: "500Mi"},
		`new claim template "log"`:        {claimSizeAt: "2Gi", "/spec/volumeClaimTemplates/-": second},
		"storageClassName":                {claimSizeAt: "2Gi", "/spec/volumeClaimTemplates/0/spec/storageClassName": "fast"},
		"spec.serviceName":                {claimSizeAt: "2Gi", "/spec/serviceName": "b"},
	} {
		uid := db.live(db.desired).GetUID()
		err := db.ensure(db.set(db.desired.DeepCopy(), change), drift.ControlledBy(db.live(db.parent)), drift.GrowClaims()).err
		if db.wantMention(err, want); !isImmutable(err) || db.live(db.desired).GetUID() != uid {
			t.Errorf("%s: got %.200v, want an ImmutableError and the same StatefulSet", want, err)
		}
		db.wantGrown("1Gi")
	}
	db.wantMention(db.ensure(db.desired, drift.GrowClaims(), drift.Ignore("spec.volumeClaimTemplates")).err, "also ignored")
	db.wantMention(db.ensure(db.desired, drift.GrowClaims(), drift.Recreate(background, "spec.selector")).err, "Orphan")
	db.wantMention(db.ensure(db.deployment(), drift.GrowClaims()).err, "not a Deployment")
}

func TestAClaimThatCannotGrowDeletesNothing(t *testing.T) {
	db := newSceneWithControllers(t).newDatabase(false)
	db.manage()
	db.ask("2Gi")
	p := db.pass()
	db.wantMention(p.err, "PersistentVolumeClaim "+db.namespace+"/data-a-0: it cannot grow from 1Gi to 2Gi")
	if !apierrors.IsForbidden(p.err) {
		t.Errorf("the server's answer is lost in %v", p.err)
	}
	db.awaitEvents("Failed StatefulSet a: PersistentVolumeClaim data-a-0: the server answered 403 Forbidden")
	if db.wantStanding(db.desired); strings.Contains(fmt.Sprint(p.requests), "DELETE") {
		t.Errorf("the requests were %q", p.requests)
	}
	db.wantNoTrace(db.desired)
}

// A disk that fills up cannot wait for Sunday, and the pods must.
func TestClaimsGrowWhileARollIsHeld(t *testing.T) {
	db := newSceneWithControllers(t).newDatabase(true)
	isSunday := false
	db.opts = append(db.opts, drift.RollWhen(func(drift.Roll) bool { return isSunday }))
	db.ask("2Gi")
	db.settles()
	db.wantGrown("2Gi")

	// A growth cannot be undone, so none is made for a change that is going to be refused.
	const modeAt = "/spec/volumeClaimTemplates/0/spec/accessModes/0"
	db.set(db.desired, fields{"$c/image": "db:2", modeAt: "ReadWriteMany"})
	db.ask("3Gi")
	db.run()
	db.want(db.claim(1), fields{requestAt: "2Gi"})

	unbound := db.create(db.set(db.scene.claim(), fields{"/metadata/name": "data-a-3"}), "statefulset-controller")
	db.set(db.desired, fields{modeAt: "ReadWriteOnce"})
	db.wantAction(db.run(), drift.Waiting, db.desired)
	db.want(db.claim(1), fields{requestAt: "3Gi"})
	db.set(db.desired, fields{"/spec/minReadySeconds": "5"})
	db.eachLife(func() { db.wantAction(db.run(), drift.Waiting, db.desired) })
	db.want(db.desired, fields{"/spec/template": db.template, "/spec/minReadySeconds": "5"})

	isSunday = true
	db.pass() // The roll comes first.
	db.awaitControllers()
	db.wantMention(db.pass().err, "data-a-3: it cannot grow")
	must(t, db.cluster.Admin.Delete(db.Context(), unbound))
	db.settles()
	db.want(db.desired, fields{claimSizeAt: "3Gi", "$c/image": "db:2", "/spec/replicas": "2"})
}

func TestAFailedResizeShowsInTheConditions(t *testing.T) {
	db := newSceneWithControllers(t).newDatabase(true)
	db.opts = append(db.opts, drift.ReadyWhen(func(client.Object) bool { return true }))
	for status, want := range map[string]string{
		`conditions: [{type: Resizing, status: "True"}]`: "True",
		`conditions: [{type: NodeResizeError, status: "True", message: no space}]`: "False Failed: Not ready: StatefulSet a " +
			"(the resize of its claim data-a-1 has failed with NodeResizeError: no space)",
	} {
		db.editStatus(db.claim(1), "resizer", `{phase: Bound, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, `+status+`}`)
		db.wantConditions(db.pass().Outcome, "True", want)
	}
}

// The recipe that GrowClaims replaces has left larger templates over small claims.
func TestClaimsCatchUpWithTheirTemplates(t *testing.T) {
	db := newSceneWithControllers(t).newDatabase(true)
	db.opts = []drift.Option{drift.Recreate(metav1.DeletePropagationOrphan, "spec.volumeClaimTemplates")}
	db.ask("2Gi")
	db.settles()
	db.want(db.claim(1), fields{requestAt: "1Gi"})

	db.opts = []drift.Option{drift.GrowClaims(), drift.ReportOnly()}
	db.pass()
	db.want(db.claim(1), fields{requestAt: "1Gi"})
	db.opts = []drift.Option{drift.GrowClaims()}
	db.wantAction(db.pass(), drift.Updated, db.desired)
	db.wantGrown("2Gi")
}

// The driver cannot provide the size, so the user takes it back: first in the claims, and then in the parent.
func TestGrowthThatHasFailedCanBeTakenBack(t *testing.T) {
	db := newSceneWithControllers(t).newDatabase(true)
	db.opts = append(db.opts, drift.ReadyWhen(func(client.Object) bool { return true }))
	must(t, db.cluster.Admin.Delete(db.Context(), db.claim(2)))
	db.ask("500Gi")
	db.settles()
	db.editStatus(db.claim(1), "resizer", `{phase: Bound, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, conditions: [{type: ControllerResizeError, status: "True"}]}`)
	db.ask("2Gi")
	p := db.pass()
	db.wantMention(p.err, "cannot shrink")
	db.wantConditions(p.Outcome, "False Failed", "False Failed")

	for i := range 2 {
		if err := db.cluster.Admin.Update(db.Context(), db.set(db.live(db.claim(i)), fields{requestAt: "2Gi"})); apierrors.IsInvalid(err) {
			db.wantMention(err, "can not be less than previous value") // as before Kubernetes 1.32
			return
		}
	}
	db.settles()
	db.wantSamePods()
	db.want(db.desired, fields{claimSizeAt: "2Gi", "/spec/replicas": "2", "/spec/template": db.template})
}

// A webhook has added a variable, and has been uninstalled since. No manager holds such a value.
func TestGrowthKeepsWhatAWebhookOnceAdded(t *testing.T) {
	s := newScene(t)
	parent, desired := s.parentWithGeneration(), s.object(statefulManifest)
	s.finishes(parent, eachWith(drift.GrowClaims(), desired))
	s.edit(desired, "webhook", fields{"$c/env": "[{name: PROXY, value: a}]", "$pod/securityContext/runAsNonRoot": "true"})
	live := s.live(desired)
	live.SetManagedFields(slices.DeleteFunc(live.GetManagedFields(), func(e metav1.ManagedFieldsEntry) bool { return e.Manager == "webhook" }))
	must(t, s.cluster.Admin.Update(s.Context(), live))
	template := s.stored(desired, "/spec/template")

	s.finishes(parent, eachWith(drift.GrowClaims(), s.set(desired, fields{claimSizeAt: "2Gi"})))
	s.edit(desired, "garbage-collector", fields{"/metadata/finalizers": "null"})
	s.restart()
	s.wantAction(s.finishes(parent, eachWith(drift.GrowClaims(), desired)), drift.Recreated, desired)
	s.want(desired, fields{"/spec/template": template})
	s.rests(desired, drift.ControlledBy(parent), drift.GrowClaims())
}
