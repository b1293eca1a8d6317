package situations_test

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

const (
	replacementsAt = "/metadata/annotations/" + owner + "~1hashdrift-replacements"
	replacingAt    = "/metadata/annotations/" + owner + "~1hashdrift-replacing"
	partitionAt    = "/spec/updateStrategy/rollingUpdate/partition"
	requestAt      = "/spec/resources/requests/storage"
	restartedAt    = podAnnotations + "/kubectl.kubernetes.io~1restartedAt"
)

// database is a StatefulSet with real pods and bound claims, in a scene with controllers. An autoscaler has
// set its count to two, after three. Someone has restarted it, and someone else has grown its first claim far ahead.
type database struct {
	*scene
	parent, desired *object
	opts            []drift.Option
	// pods and template are as they were before any growth.
	pods     map[string]types.UID
	template string
}

// parentWithGeneration returns a parent that no controller writes to, and whose spec [scene.changeSpec] changes.
func (s *scene) parentWithGeneration() *object {
	s.Helper()
	return s.create(s.object(`{apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {minAvailable: 0}}`), "user")
}

func (s *scene) changeSpec(parent *object) {
	s.Helper()
	s.edit(parent, "user", fields{"/spec/minAvailable": fmt.Sprint(s.live(parent).GetGeneration())})
}

func (s *scene) newDatabase(classCanGrow bool) *database {
	s.Helper()
	class := s.create(s.object(fmt.Sprintf(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: lab.test/none, allowVolumeExpansion: %t}`, classCanGrow)), "administrator")
	for range 3 {
		s.create(s.object(`{apiVersion: v1, kind: PersistentVolume,
			spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}, storageClassName: `+class.GetName()+`}}`), "administrator")
	}
	db := &database{scene: s, parent: s.parentWithGeneration(), opts: []drift.Option{drift.GrowClaims()}}
	db.desired = s.set(s.object(statefulManifest), fields{
		"/spec/replicas": "null", "/spec/podManagementPolicy": "Parallel", "/spec/updateStrategy/type": "OnDelete",
		"/spec/volumeClaimTemplates/0/spec/storageClassName": class.GetName(),
	})
	db.settles()
	s.edit(db.desired, "kubectl-rollout", fields{restartedAt: `"2026-01-01T00:00:00Z"`})
	db.scale(3)
	testcluster.Eventually(s, controllerPatience, func() error {
		for i := range 3 {
			if !s.exists(db.claim(i)) || s.stored(db.claim(i), "/status/phase") != `"Bound"` {
				return fmt.Errorf("claim %d is not bound", i)
			}
		}
		return nil
	})
	db.scale(2)
	if classCanGrow {
		s.edit(db.claim(0), "volume-autoscaler", fields{requestAt: "1Ti"})
	}
	db.pods, db.template = db.podUIDs(), s.stored(db.desired, "/spec/template")
	return db
}

func (db *database) scale(replicas int) {
	db.Helper()
	patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec": {"replicas": %d}}`, replicas))
	must(db, db.cluster.Admin.SubResource("scale").Patch(db.Context(), blank(db.desired), patch,
		client.WithSubResourceBody(blank(db.desired)), client.FieldOwner("autoscaler")))
	db.awaitPods(replicas)
}

func (db *database) awaitPods(want int) {
	db.Helper()
	testcluster.Eventually(db, controllerPatience, func() error {
		if pods := db.podUIDs(); len(pods) != want {
			return fmt.Errorf("the pods are %v, want %d", pods, want)
		}
		return nil
	})
}

func (db *database) claim(ordinal int) *object {
	return db.object(fmt.Sprintf(`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-a-%d}}`, ordinal))
}

func (db *database) livePods() []corev1.Pod {
	db.Helper()
	var pods corev1.PodList
	must(db, db.cluster.Admin.List(db.Context(), &pods, client.InNamespace(db.namespace)))
	return pods.Items
}

func (db *database) podUIDs() map[string]types.UID {
	uids := map[string]types.UID{}
	for _, pod := range db.livePods() {
		uids[pod.Name] = pod.UID
	}
	return uids
}

// ask has the user ask for that size.
func (db *database) ask(size string) {
	db.Helper()
	db.set(db.desired, fields{claimSizeAt: size})
	db.changeSpec(db.parent)
}

func (db *database) pass() setPass {
	db.Helper()
	return db.passFor(db.live(db.parent))
}

func (db *database) passFor(parent *object) setPass {
	db.Helper()
	return db.finishKinds(parent, eachMember(with(db.desired, db.opts...)))
}

// run makes passes until one fails, is held back or leaves nothing to do. It does not poll, so a story has about the same requests each time.
func (db *database) run() (last setPass) {
	db.Helper()
	for range 10 {
		last = db.pass()
		action := last.resultOf(db.desired).Action
		switch {
		case last.err != nil, action == drift.Skipped, action == drift.Waiting, last.Settled && db.isComplete():
			return last
		}
		db.awaitControllers()
		if !db.exists(db.parent) {
			return last
		}
	}
	db.Fatalf("it does not come to an end: %v", last.Results)
	return last
}

// isComplete tells whether the templates have their size, and the pods their controller.
func (db *database) isComplete() bool {
	db.Helper()
	db.awaitControllers()
	return db.stored(db.desired, claimSizeAt) == db.spell(pointer.Get(db.desired.Object, claimSizeAt))
}

// awaitControllers waits until the old StatefulSet is gone, or the new one has adopted the pods.
func (db *database) awaitControllers() {
	db.Helper()
	testcluster.Eventually(db, controllerPatience, func() error {
		live := blank(db.desired)
		if err := db.cluster.Admin.Get(db.Context(), client.ObjectKeyFromObject(live), live); err != nil {
			return client.IgnoreNotFound(err)
		}
		isOrphan := func(pod corev1.Pod) bool { return metav1.GetControllerOf(&pod) == nil }
		isObserved := pointer.Get(live.Object, "/status/observedGeneration") == live.GetGeneration()
		if live.GetDeletionTimestamp() != nil || !isObserved || slices.ContainsFunc(db.livePods(), isOrphan) {
			return errors.New("the controllers are at work")
		}
		return nil
	})
}

func (db *database) settles() {
	db.Helper()
	if last := db.run(); !last.Settled {
		db.Fatalf("it does not settle: %v, %v", last.Results, last.err)
	}
}

func (db *database) wantSamePods() {
	db.Helper()
	if pods := db.podUIDs(); !maps.Equal(pods, db.pods) {
		db.Fatalf("the pods are %v, and were %v", pods, db.pods)
	}
}

// wantGrown checks that the growth is complete, and that nothing else shows it.
func (db *database) wantGrown(size string) {
	db.Helper()
	db.wantSamePods()
	db.want(db.desired, fields{claimSizeAt: size, "/spec/replicas": "2", "/spec/template": db.template})
	db.want(db.claim(0), fields{requestAt: "1Ti"})
	for i := 1; i < 3; i++ {
		db.want(db.claim(i), fields{requestAt: size, "/metadata/ownerReferences": "null"})
	}
	db.wantNoTrace(db.desired)
	uid := db.live(db.desired).GetUID()
	for _, pod := range db.livePods() {
		if owners := pod.OwnerReferences; len(owners) != 1 || owners[0].UID != uid {
			db.Errorf("%s has the owners %v, want only the StatefulSet", pod.Name, owners)
		}
	}
}

// before has something happen before the operator's request of that number, of those that count. It tells whether it came to that.
func (s *scene) before(number int, counts func(*http.Request) bool, happen func(), story func()) (hasHappened bool) {
	s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if counts(r) && !hasHappened {
			if number--; number < 0 {
				hasHappened = true
				happen()
			}
		}
		return next.RoundTrip(r)
	}
	story()
	s.interference = nil
	return hasHappened
}

func isWrite(r *http.Request) bool { return r.Method != http.MethodGet && !r.URL.Query().Has("dryRun") }
