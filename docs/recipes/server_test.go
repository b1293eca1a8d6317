package recipes_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	webv1 "github.com/hashdrift/hashdrift/examples/walkthrough/api/v1"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/testsite"
)

var (
	cluster *testcluster.Cluster
	must    = testcluster.Must
)

func TestMain(m *testing.M) {
	testcluster.Main(m, &cluster, testcluster.Options{Controllers: true, CRDs: "../../examples/walkthrough/config/crd", AddToScheme: webv1.AddToScheme})
}

// The count is the autoscaler's while there is one, and ours again afterwards.
func TestAutoscaler(t *testing.T) {
	s := newScene(t)
	s.expect(drift.Created, drift.Created)(s.autoscale(t.Context(), s.site, true))
	live := deployment(s.site)
	s.edit(live, `{"spec":{"replicas":7}}`)
	s.expect(drift.Unchanged, drift.Unchanged)(s.autoscale(t.Context(), s.site, true))

	s.expect(drift.Updated, drift.Pruned)(s.autoscale(t.Context(), s.site, false))
	if s.read(live); *live.Spec.Replicas != 2 {
		t.Errorf("got %d replicas, want 2", *live.Spec.Replicas)
	}
}

// Both ways keep the password across a restart. Only FromLive brings a deleted one back.
func TestGeneratedPassword(t *testing.T) {
	for name, recipe := range map[string]struct {
		ensure    func(context.Context, *drift.Set, *corev1.Secret)
		comesBack bool
	}{"Ignore": {ignoredPassword, false}, "FromLive": {keptPassword, true}} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			password := func() string {
				s.restart()
				set, live := s.tracker.For(s.site), &corev1.Secret{ObjectMeta: named(s.site)}
				recipe.ensure(t.Context(), set, live.DeepCopy())
				_, err := set.Finish(t.Context())
				must(t, err)
				s.read(live)
				return string(live.Data["password"])
			}
			if first, second := password(), password(); first == "" || first != second {
				t.Error("the password was not kept")
			}
			s.edit(&corev1.Secret{ObjectMeta: named(s.site)}, `{"data":{"password":null}}`)
			if isBack := password() != ""; isBack != recipe.comesBack {
				t.Errorf("the password is back: %t", isBack)
			}
		})
	}
}

// expandableClaims makes a StorageClass that allows expansion, and returns a builder of its claims.
func (s *scene) expandableClaims() func(size string) *corev1.PersistentVolumeClaim {
	class := &storagev1.StorageClass{ObjectMeta: metav1.ObjectMeta{Name: s.site.Namespace}, Provisioner: "example.com/disk", AllowVolumeExpansion: new(true)}
	must(s.t, s.Create(s.t.Context(), class))
	return func(size string) *corev1.PersistentVolumeClaim {
		return &corev1.PersistentVolumeClaim{ObjectMeta: named(s.site), Spec: corev1.PersistentVolumeClaimSpec{
			StorageClassName: &class.Name, AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources: corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse(size)}},
		}}
	}
}

// The claim that the StatefulSet's controller has made grows, and its pod stays.
func TestGrowingDisks(t *testing.T) {
	s := newScene(t)
	claim := s.expandableClaims()
	settle := func(size string) {
		testcluster.Eventually(t, time.Minute, func() error {
			s.read(s.site)
			set := s.tracker.For(s.site)
			growingDisks(t.Context(), set, statefulSet(s.site, claim(size).Spec))
			outcome, err := set.Finish(t.Context())
			if must(t, err); !outcome.Settled {
				return fmt.Errorf("got %v", outcome.Results)
			}
			return nil
		})
	}
	settle("1Gi")
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: s.site.Namespace, Name: "blog-0"}}
	testcluster.Eventually(t, time.Minute, func() error { return s.Get(t.Context(), client.ObjectKeyFromObject(pod), pod) })
	disk := &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: s.site.Namespace, Name: "data-blog-0"}}
	s.bind(disk)

	settle("2Gi")
	if s.read(disk); disk.Spec.Resources.Requests.Storage().String() != "2Gi" {
		t.Errorf("the claim asks for %s, want 2Gi", disk.Spec.Resources.Requests.Storage())
	}
	before := pod.UID
	if s.read(pod); pod.UID != before {
		t.Error("the pod was replaced")
	}
}

// bind provides a volume for a claim, and waits for the real binder.
func (s *scene) bind(claim *corev1.PersistentVolumeClaim) {
	s.read(claim)
	must(s.t, s.Create(s.t.Context(), testsite.VolumeFor(claim)))
	testcluster.Eventually(s.t, time.Minute, func() error {
		if s.read(claim); claim.Status.Phase != corev1.ClaimBound {
			return fmt.Errorf("the claim is %s", claim.Status.Phase)
		}
		return nil
	})
}

// A claim that someone has grown cannot be put back, so the recipe takes its size over.
func TestGrowingClaim(t *testing.T) {
	s := newScene(t)
	claim := s.expandableClaims()
	pass := func(size string) (drift.Outcome, error) {
		set := s.tracker.For(s.site)
		growingClaim(t.Context(), set, claim(size))
		return set.Finish(t.Context())
	}
	s.expect(drift.Created)(pass("1Gi"))
	s.bind(claim("1Gi"))
	s.edit(claim("1Gi"), `{"spec":{"resources":{"requests":{"storage":"5Gi"}}}}`)

	_, err := s.tracker.Ensure(t.Context(), claim("1Gi"), drift.ControlledBy(s.site))
	if _, ok := errors.AsType[*drift.ImmutableError](err); !ok {
		t.Errorf("without the recipe, got %v, want an ImmutableError", err)
	}
	s.expect(drift.Stamped)(pass("1Gi"))
	s.expect(drift.Unchanged)(pass("1Gi"))
	s.expect(drift.Updated)(pass("8Gi"))
}

// This is the trap: a Job that its TTL has deleted is created again.
func TestPlainJobRunsAgain(t *testing.T) {
	s := newScene(t)
	pass := func() (drift.Outcome, error) {
		set := s.tracker.For(s.site)
		set.Ensure(t.Context(), migration(s.site))
		return set.Finish(t.Context())
	}
	s.expect(drift.Created)(pass())
	s.setStatus(migration(s.site), running)
	s.setStatus(migration(s.site), complete)
	if outcome, err := pass(); err != nil || !outcome.Ready {
		t.Errorf("a complete Job is not ready: %v", err)
	}
	must(t, s.Delete(t.Context(), migration(s.site), client.PropagationPolicy(metav1.DeletePropagationBackground)))
	s.expect(drift.Created)(pass())
}

const (
	running  = `{"status":{"startTime":"2026-01-01T00:00:00Z","active":1}}`
	complete = `{"status":{"active":0,"succeeded":1,"completionTime":"2026-01-01T00:01:00Z","conditions":[
		{"type":"SuccessCriteriaMet","status":"True"},{"type":"Complete","status":"True"}]}}`
)

// The Deployment waits for each version's Job, and that waits for the one before it. Every pass is that of a new process.
func TestJobRunsOnce(t *testing.T) {
	s := newScene(t)
	pass := func(version string) (drift.Outcome, error) {
		s.restart()
		s.read(s.site)
		return s.migrateOnce(t.Context(), s.site, version)
	}
	first, second := migration(s.site), migration(s.site)
	first.Name, second.Name = "blog-migrate-1", "blog-migrate-2"
	s.expect(drift.Created, drift.Waiting)(pass("1"))
	s.setStatus(first, running)
	s.edit(s.site, `{"spec":{"image":"web:2"}}`) // which the Job's template could not take
	s.expect(drift.Unchanged, drift.Waiting)(pass("1"))
	s.expect(drift.Waiting, drift.Waiting, drift.Waiting)(pass("2"))
	s.wantToExist(false, second)

	s.setStatus(first, complete)
	s.expect(drift.Created, drift.Waiting, drift.Waiting)(pass("2"))
	s.setStatus(second, running)
	s.setStatus(second, complete)
	s.expect(drift.Unchanged, drift.Created, drift.Pruned)(pass("2"))
	s.expect(drift.Unchanged, drift.Unchanged)(pass("2"))
}

// The claims of a deleted parent stay, and their data is of no use without the password.
func TestPasswordOutlivesItsParent(t *testing.T) {
	s := newScene(t)
	password := func() string {
		set, live := s.tracker.For(s.site), &corev1.Secret{ObjectMeta: named(s.site)}
		retainedPassword(t.Context(), set, live.DeepCopy())
		_, err := set.Finish(t.Context())
		must(t, err)
		if s.read(live); live.OwnerReferences != nil {
			t.Errorf("it would go with %v", live.OwnerReferences)
		}
		return string(live.Data["password"])
	}
	first := password()
	must(t, s.Delete(t.Context(), s.site))
	s.site = &webv1.Website{ObjectMeta: named(s.site), Spec: s.site.Spec}
	must(t, s.Create(t.Context(), s.site))
	if password() != first {
		t.Error("a new parent of the same name got a new password")
	}
}

// What an override added goes with the override.
func TestOverride(t *testing.T) {
	s := newScene(t)
	for _, step := range []struct {
		patch      string
		containers int
	}{
		{`{"metadata":{"name":"other"},"spec":{"template":{"spec":{"containers":[{"name":"proxy","image":"proxy:1"}]}}}}`, 2},
		{`{}`, 1},
		{``, 1},
	} {
		desired, err := withOverride(deployment(s.site), []byte(step.patch))
		must(t, err)
		_, err = s.tracker.Ensure(t.Context(), desired)
		must(t, err)
		live := deployment(s.site)
		if s.read(live); len(live.Spec.Template.Spec.Containers) != step.containers {
			t.Errorf("with %s, got %v", step.patch, live.Spec.Template.Spec.Containers)
		}
	}
}

// A field that the Deployment lacks would be dropped, and the user would never learn why the patch does nothing.
func TestOverrideRejectsAMisspeltField(t *testing.T) {
	site := &webv1.Website{}
	for patch, field := range map[string]string{
		`{"spec":{"replica":3}}`:  "spec.replica",
		`{"spec":{"Replicas":3}}`: "spec.Replicas",
		`{"spec":{"template":{"spec":{"containers":[{"name":"web","imagePolicy":"Always"}]}}}}`: "spec.template.spec.containers[0].imagePolicy",
	} {
		if _, err := withOverride(deployment(site), []byte(patch)); err == nil || !strings.Contains(err.Error(), `unknown field "`+field+`"`) {
			t.Errorf("with %s, got %v", patch, err)
		}
	}
}

// One user's mistake must not end the pass before it can be reported.
func TestOverrideRejectsAValueOfTheWrongType(t *testing.T) {
	for _, spec := range []string{
		`{"containers":[{"name":["web"]}]}`,
		`{"containers":[{"name":{"is":"web"}}]}`,
		`{"containers":[null]}`,
		`{"containers":"web"}`,
		`{"$setElementOrder/containers":[{"name":["web"]},{"name":["web"]}],"containers":[{"name":"web"}]}`,
	} {
		if got, err := withOverride(deployment(&webv1.Website{}), []byte(`{"spec":{"template":{"spec":`+spec+`}}}`)); err == nil {
			t.Errorf("with %s, got %v", spec, got.Spec.Template.Spec.Containers)
		}
	}
}

// The false that the apply configuration sets is ours. With a typed Service, the same edit is an addition.
func TestApplyConfiguration(t *testing.T) {
	typed := func(ctx context.Context, set *drift.Set, site *webv1.Website) {
		set.Ensure(ctx, &corev1.Service{ObjectMeta: named(site), Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}, PublishNotReadyAddresses: false}})
	}
	for name, way := range map[string]struct {
		ensure    func(context.Context, *drift.Set, *webv1.Website)
		afterEdit drift.Action
	}{"apply configuration": {appliedService, drift.Repaired}, "typed": {typed, drift.Unchanged}} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			pass := func() (drift.Outcome, error) {
				s.restart()
				set := s.tracker.For(s.site)
				way.ensure(t.Context(), set, s.site)
				return set.Finish(t.Context())
			}
			s.expect(drift.Created)(pass())
			s.expect(drift.Unchanged)(pass())
			live := &corev1.Service{ObjectMeta: named(s.site)}
			s.edit(live, `{"spec":{"publishNotReadyAddresses":true}}`)
			s.expect(way.afterEdit)(pass())
			if s.read(live); live.Spec.PublishNotReadyAddresses != (way.afterEdit == drift.Unchanged) {
				t.Errorf("publishNotReadyAddresses is %t", live.Spec.PublishNotReadyAddresses)
			}
		})
	}
}

// scene is a Website in a namespace of its own, with an operator that acts when it is told to.
type scene struct {
	reconciler
	t    *testing.T
	site *webv1.Website
}

func newScene(t *testing.T) *scene {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "recipe-"}}
	must(t, cluster.Admin.Create(t.Context(), namespace))
	site := &webv1.Website{ObjectMeta: metav1.ObjectMeta{Namespace: namespace.Name, Name: "blog"}, Spec: webv1.WebsiteSpec{Image: "web:1"}}
	must(t, cluster.Admin.Create(t.Context(), site))
	s := &scene{t: t, site: site}
	s.restart()
	return s
}

func (s *scene) restart() {
	tracker, err := drift.New(cluster.Admin, owner, drift.Inventory())
	must(s.t, err)
	s.reconciler = reconciler{cluster.Admin, tracker}
}

func (s *scene) read(obj client.Object) {
	s.t.Helper()
	must(s.t, s.Get(s.t.Context(), client.ObjectKeyFromObject(obj), obj))
}

func (s *scene) edit(obj client.Object, patch string) {
	s.t.Helper()
	must(s.t, s.Patch(s.t.Context(), obj, client.RawPatch(types.MergePatchType, []byte(patch)), client.FieldOwner("someone")))
}

func (s *scene) setStatus(obj client.Object, patch string) {
	s.t.Helper()
	must(s.t, s.Status().Patch(s.t.Context(), obj, client.RawPatch(types.MergePatchType, []byte(patch))))
}

// expect returns the check of a set's outcome for these actions.
func (s *scene) expect(want ...drift.Action) func(drift.Outcome, error) {
	return func(outcome drift.Outcome, err error) {
		s.t.Helper()
		must(s.t, err)
		if !slices.EqualFunc(outcome.Results, want, func(r drift.Result, a drift.Action) bool { return r.Action == a }) {
			s.t.Fatalf("got %v, want %v", outcome.Results, want)
		}
	}
}

func named(site *webv1.Website) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: site.Namespace, Name: site.Name}
}

func pods(site *webv1.Website) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"website": site.Name}},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: site.Spec.Image}}},
	}
}

func deployment(site *webv1.Website) *appsv1.Deployment {
	template := pods(site)
	return &appsv1.Deployment{ObjectMeta: named(site), Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(2)), Selector: &metav1.LabelSelector{MatchLabels: template.Labels}, Template: template,
	}}
}

func statefulSet(site *webv1.Website, disk corev1.PersistentVolumeClaimSpec) *appsv1.StatefulSet {
	template := pods(site)
	return &appsv1.StatefulSet{ObjectMeta: named(site), Spec: appsv1.StatefulSetSpec{
		Selector: &metav1.LabelSelector{MatchLabels: template.Labels}, Template: template,
		VolumeClaimTemplates: []corev1.PersistentVolumeClaim{{ObjectMeta: metav1.ObjectMeta{Name: "data"}, Spec: disk}},
	}}
}

func autoscaler(site *webv1.Website) *autoscalingv2.HorizontalPodAutoscaler {
	return &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: named(site), Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
		MaxReplicas: 10, ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: site.Name},
	}}
}

func migration(site *webv1.Website) *batchv1.Job {
	template := pods(site)
	template.Labels, template.Spec.RestartPolicy = nil, corev1.RestartPolicyNever
	return &batchv1.Job{ObjectMeta: named(site), Spec: batchv1.JobSpec{Template: template}}
}

func settings(site *webv1.Website) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: named(site)}
}

func dashboard(site *webv1.Website) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "monitoring", Name: site.Namespace + "." + site.Name}}
}
