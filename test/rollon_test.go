package test_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/conformance"
)

const configsNote = "/metadata/annotations/" + owner + "~1configs"

func (s *scene) secret(name, password string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: s.meta(name), StringData: map[string]string{"password": password}}
}

// workloads returns one object of each kind that RollOn is for.
func (s *scene) workloads() []client.Object {
	web := s.deployment("web", "web:1")
	web.Spec.Template.Annotations = map[string]string{"team": "a"}
	once := *web.Spec.Template.DeepCopy()
	once.Spec.RestartPolicy = corev1.RestartPolicyNever
	return []client.Object{
		web, s.daemons("web", "web:1"),
		&appsv1.StatefulSet{ObjectMeta: s.meta("web"), Spec: appsv1.StatefulSetSpec{Replicas: new(int32(0)), Selector: web.Spec.Selector, Template: web.Spec.Template}},
		&batchv1.CronJob{ObjectMeta: s.meta("web"), Spec: batchv1.CronJobSpec{Schedule: "@daily", JobTemplate: batchv1.JobTemplateSpec{Spec: batchv1.JobSpec{Template: once}}}},
	}
}

// podTemplate spells a workload's stored pod template.
func (s *scene) podTemplate(workload client.Object) string {
	live, at := s.live(workload), "/spec/template"
	if live.GetKind() == "CronJob" {
		at = "/spec/jobTemplate/spec/template"
	}
	return fmt.Sprint(pointer.Get(live.Object, at))
}

// rolls ensures a workload, and checks that its pod template changes if the action is Updated or Repaired, and only then.
func (s *scene) rolls(want drift.Action, workload client.Object, opts ...drift.Option) {
	s.Helper()
	before := s.podTemplate(workload)
	result := s.ensure(want, workload, opts...)
	shouldRoll := want == drift.Updated || want == drift.Repaired
	if after := s.podTemplate(workload); (after != before) != shouldRoll || result.Rolls != shouldRoll {
		s.Fatalf("after %s, Rolls is %t, and the template went from\n%s to\n%s", result, result.Rolls, before, after)
	}
	s.ensure(drift.Unchanged, workload, opts...)
}

func TestRollOnEveryKindOfWorkload(t *testing.T) {
	for _, typed := range []bool{true, false} {
		for i, kind := range []string{"Deployment", "DaemonSet", "StatefulSet", "CronJob"} {
			t.Run(fmt.Sprintf("%s/typed=%t", kind, typed), func(t *testing.T) {
				s := newScene(t)
				form := func(obj client.Object) client.Object {
					return conformance.InForm(conformance.AsUnstructured(obj), typed)
				}
				workload, config, secret := form(s.workloads()[i]), form(s.configMap("config", "1")), form(s.secret("secret", "1"))
				untouched := []any{workload.DeepCopyObject(), config.DeepCopyObject(), secret.DeepCopyObject()}
				for _, child := range []client.Object{config, secret, workload} {
					s.ensure(drift.Created, child)
				}
				s.rolls(drift.Stamped, workload, drift.RollOn(config))
				rollOn := drift.RollOn(config, secret)
				s.rolls(drift.Stamped, workload, rollOn)

				s.ensure(drift.Updated, s.configMap("config", "2"))
				s.rolls(drift.Updated, workload, rollOn)
				s.ensure(drift.Updated, s.secret("secret", "2"))
				s.restart()
				s.rolls(drift.Updated, workload, rollOn)
				s.ensure(drift.Updated, config)
				s.rolls(drift.Updated, workload, rollOn)

				// Neither the order of the configs nor their Go type matters, and dropping one rolls nothing.
				s.restart()
				s.rolls(drift.Unchanged, workload, drift.RollOn(s.secret("secret", ""), conformance.AsUnstructured(config), config))
				s.rolls(drift.Stamped, workload, drift.RollOn(secret))
				if !reflect.DeepEqual([]any{workload, config, secret}, untouched) {
					t.Errorf("desired was changed: %v", workload)
				}
			})
		}
	}
}

func TestRollOnTakesOverFromOldCodeWithNoRoll(t *testing.T) {
	s := newScene(t)
	parent, config := s.parent("parent"), s.configMap("config", "1")
	for _, old := range append(s.workloads(), s.configMap("config", "1")) {
		must(t, controllerutil.SetControllerReference(parent, old, cluster.Scheme))
		must(t, s.client.Create(s.ctx, old))
	}
	s.restart(drift.Adopt("manager"), drift.ControlledBy(parent))
	s.ensure(drift.Stamped, config)
	for _, workload := range s.workloads() {
		s.rolls(drift.Stamped, workload, drift.RollOn(config))
	}
	s.ensure(drift.Updated, s.configMap("config", "2"))
	for _, workload := range s.workloads() {
		s.rolls(drift.Updated, workload, drift.RollOn(config))
	}
}

func TestRollOnGoesByTheStoredPassword(t *testing.T) {
	s := newScene(t)
	web := s.daemons("web", "web:1")
	generate := func(want drift.Action) drift.Option {
		secret := s.secret("db", rand.Text())
		s.ensure(want, secret, drift.Ignore("data.password"))
		return drift.RollOn(secret)
	}
	s.ensure(drift.Created, web, generate(drift.Created))
	s.rolls(drift.Unchanged, web, generate(drift.Unchanged))
	s.edit(s.secret("db", ""), "kubectl-edit", pointer.Changes{"/data/password": "cm90YXRlZA=="})
	s.rolls(drift.Updated, web, generate(drift.Unchanged))
}

func TestRollOnAUsersOwnConfigs(t *testing.T) {
	s := newScene(t)
	web, secret, config := s.daemons("web", "web:1"), s.secret("users", "1"), s.configMap("users", "1")
	must(t, cluster.Admin.Create(s.ctx, secret))
	must(t, cluster.Admin.Create(s.ctx, config))
	named := &corev1.Secret{}
	named.Name = "users" // which is in the workload's namespace
	rollOn := drift.RollOn(named, config)
	s.ensure(drift.Created, web, rollOn)
	for _, step := range []struct {
		config client.Object
		edit   pointer.Changes
		want   drift.Action
	}{
		{secret, pointer.Changes{"/metadata/labels/team": "a", "/metadata/annotations/note": "b"}, drift.Unchanged},
		{config, pointer.Changes{"/metadata/labels/team": "a", "/immutable": false}, drift.Unchanged},
		{secret, pointer.Changes{"/data/password": "Mg=="}, drift.Updated},
		{secret, pointer.Changes{"/data/empty": ""}, drift.Updated},
		{config, pointer.Changes{"/binaryData/logo": "Mg=="}, drift.Updated},
		{config, pointer.Changes{"/data": nil}, drift.Updated},
	} {
		s.edit(step.config, "kubectl-edit", step.edit)
		s.rolls(step.want, web, rollOn)
	}
	s.expect(secret, map[string]string{"/metadata/annotations": "map[note:b]"})
}

// A person who makes a config from a dump of ours copies our stamp too. Nobody puts an edit to that copy back.
func TestRollOnAUsersCopyOfOurConfig(t *testing.T) {
	s := newScene(t)
	web, copied := s.daemons("web", "web:1"), s.configMap("copy", "1")
	s.ensure(drift.Created, s.configMap("ours", "1"))
	copied.Annotations = s.live(s.configMap("ours", "")).GetAnnotations()
	must(t, cluster.Admin.Create(s.ctx, copied, client.FieldOwner("kubectl-create")))
	s.ensure(drift.Created, web, drift.RollOn(copied))
	s.edit(copied, "kubectl-edit", pointer.Changes{"/data/key": "2"})
	s.rolls(drift.Updated, web, drift.RollOn(copied))
}

func TestRollOnPassesOverAnEditThatIsPutBack(t *testing.T) {
	for name, edit := range map[string]pointer.Changes{
		"a changed value":    {"/data/key": "Mg==", "/data/password": "Mg=="},
		"no data":            {"/data": nil},
		"an addition":        {"/data/added": "Mg=="},
		"a whole new object": {"/data/key": "Mg==", "/data/password": "Mg==", "/metadata/annotations": nil},
	} {
		for _, workloadFirst := range []bool{true, false} {
			t.Run(fmt.Sprintf("%s/workloadFirst=%t", name, workloadFirst), func(t *testing.T) {
				s := newScene(t)
				web, configs := s.daemons("web", "web:1"), []client.Object{s.configMap("config", "1"), s.secret("secret", "1")}
				for _, config := range configs {
					s.ensure(drift.Created, config, drift.Exact("data"))
				}
				s.ensure(drift.Created, web, drift.RollOn(configs...))
				for _, config := range configs {
					s.edit(config, "kubectl-edit", edit)
					if workloadFirst {
						s.rolls(drift.Unchanged, web, drift.RollOn(configs...))
					}
					s.ensure(drift.Repaired, config, drift.Exact("data"))
					s.rolls(drift.Unchanged, web, drift.RollOn(configs...))
				}
			})
		}
	}
}

func TestRollOnAnEditThatStays(t *testing.T) {
	s := newScene(t)
	web, config := s.daemons("web", "web:1"), s.configMap("config", "1")
	s.ensure(drift.Created, config)
	s.ensure(drift.Created, web, drift.RollOn(config))
	s.edit(config, "kubectl-edit", pointer.Changes{"/data/added": "2"})
	s.rolls(drift.Updated, web, drift.RollOn(config))

	s.edit(config, "kubectl-edit", pointer.Changes{pauseLabel: "hotfix", "/data/key": "2"})
	s.ensure(drift.Skipped, config)
	s.rolls(drift.Updated, web, drift.RollOn(config))
	s.edit(config, "kubectl-edit", pointer.Changes{pauseLabel: nil})
	s.ensure(drift.Repaired, config)
	s.rolls(drift.Updated, web, drift.RollOn(config))
}

func TestRollOnWithALaggingCache(t *testing.T) {
	s := newScene(t)
	web, config, users := s.daemons("web", "web:1"), s.configMap("config", "1"), s.secret("users", "1")
	must(t, cluster.Admin.Create(s.ctx, users))
	rollOn := drift.RollOn(config, users)
	s.ensure(drift.Created, config)
	s.ensure(drift.Created, web, rollOn)

	// The cache shows neither our write to the config nor the roll.
	s.freeze(web, config, users)
	s.ensure(drift.Updated, s.configMap("config", "2"))
	s.rolls(drift.Updated, web, rollOn)
	s.rolls(drift.Unchanged, web, rollOn)

	// It has yet to show the configs at all.
	s.freeze(web)
	s.rolls(drift.Unchanged, web, rollOn)

	// It shows an older Secret than the one that an earlier leader has rolled on.
	earlierLeader, err := drift.New(cluster.Admin, owner)
	must(t, err)
	stale := s.live(users)
	s.edit(users, "kubectl-edit", pointer.Changes{"/data/password": "Mg=="})
	if result, err := earlierLeader.Ensure(s.ctx, web, rollOn); err != nil || !result.Rolls {
		t.Fatalf("got %s, %v", result, err)
	}
	s.freezeTyped(web, config, stale)
	s.rolls(drift.Unchanged, web, rollOn)
}

// freezeTyped is freeze for a cache like that of a manager's client, which unstructured reads bypass.
// An unstructured object is cached as it is given.
func (s *scene) freezeTyped(objects ...client.Object) {
	snapshot := fake.NewClientBuilder().WithScheme(cluster.Scheme).WithReturnManagedFields()
	for _, obj := range objects {
		if _, asGiven := obj.(*unstructured.Unstructured); !asGiven {
			obj = s.live(obj)
		}
		snapshot.WithObjects(obj)
	}
	var err error
	s.client, err = client.New(cluster.Config, client.Options{Scheme: cluster.Scheme, Cache: &client.CacheOptions{Reader: snapshot.Build()}})
	must(s, err)
	s.restart()
}

// Without managedFields, the cache's copy of a Secret does not show that its value was edited.
func TestRollOnPassesOverAnEditThatTheCacheHides(t *testing.T) {
	s := newScene(t)
	s.manage(ctrl.Options{Cache: cache.Options{DefaultTransform: cache.TransformStripManagedFields()}})
	web, secret := s.daemons("web", "web:1"), s.secret("db", "1")
	s.ensure(drift.Created, secret)
	s.ensure(drift.Created, web, drift.RollOn(secret))
	s.edit(secret, "kubectl-edit", pointer.Changes{"/data/password": "Mg=="})
	s.cached(secret)
	s.rolls(drift.Unchanged, web, drift.RollOn(secret))
}

func TestPredicatePassesWhatRollsPods(t *testing.T) {
	s := newScene(t)
	secret := s.secret("db", "1")
	s.ensure(drift.Created, secret, drift.Ignore("data.password"))
	s.ensure(drift.Created, s.daemons("web", "web:1"), drift.RollOn(secret))
	for at, want := range map[string]bool{"/data/password": true, "/data/added": true, "/metadata/annotations/note": false} {
		before := s.live(secret)
		s.edit(secret, "kubectl-edit", pointer.Changes{at: "Mg=="})
		for _, typed := range []bool{true, false} {
			e := event.UpdateEvent{ObjectOld: conformance.InForm(before, typed), ObjectNew: conformance.InForm(s.live(secret), typed)}
			if pass := s.tracker.Predicate().Update(e); pass != want {
				t.Errorf("a change to %s passes: %t", at, pass)
			}
		}
	}
}

func TestRollOnAMissingConfigIsAnErrorThatRollsNothing(t *testing.T) {
	s := newScene(t)
	web, config := s.daemons("web", "web:1"), s.configMap("config", "1")
	fails := func(workload client.Object) {
		t.Helper()
		if _, err := s.tracker.Ensure(s.ctx, workload, drift.RollOn(config)); !apierrors.IsNotFound(err) || !strings.Contains(err.Error(), `configmaps "config"`) {
			t.Errorf("got %v", err)
		}
	}
	if fails(web); s.live(web) != nil {
		t.Error("the workload was created")
	}
	s.ensure(drift.Created, config)
	s.ensure(drift.Created, web, drift.RollOn(config))
	must(t, cluster.Admin.Delete(s.ctx, config))
	fails(s.daemons("web", "web:2"))
	s.ensure(drift.Created, config)
	s.rolls(drift.Unchanged, web, drift.RollOn(config))
}

func TestRollOnAConfigThatWaitsToo(t *testing.T) {
	s := newScene(t)
	parent, db, web := s.parent("parent"), s.daemons("db", "db:1"), s.daemons("web", "web:1")
	members := func(value string) []member {
		config := s.configMap("config", value)
		return []member{with(db), with(config, drift.After(db)), with(web, drift.After(config), drift.RollOn(config))}
	}
	s.passWith("Created Waiting Waiting", parent, members("1")...)
	s.rollOut("db", 2)
	s.passWith("Unchanged Created Created", parent, members("1")...)
	s.passWith("Unchanged Updated Updated", parent, members("2")...)
	rolled := s.podTemplate(web)

	// While the config is missing, a repair of the workload keeps what an earlier roll has put there.
	s.rollOut("db", 0)
	must(t, cluster.Admin.Delete(s.ctx, s.configMap("config", "")))
	s.edit(web, "kubectl-edit", pointer.Changes{"/metadata/labels/app": "edited"})
	s.passWith("Unchanged Waiting Repaired", parent, members("2")...)
	if now := s.podTemplate(web); now != rolled {
		t.Errorf("the template went from\n%s to\n%s", rolled, now)
	}
}

func TestRollOnRefusesWhatItCannotDo(t *testing.T) {
	s := newScene(t)
	web, config, elsewhere, parent := s.daemons("web", "web:1"), s.configMap("config", "1"), s.configMap("config", "1"), s.secret("parent", "1")
	elsewhere.Namespace = "default"
	s.ensure(drift.Created, config)
	must(t, cluster.Admin.Create(s.ctx, parent))
	for want, m := range map[string]member{
		"it is for a Deployment, StatefulSet, DaemonSet or CronJob, not a Job": with(s.object(job, nil), drift.RollOn(config)),
		"not a Widget": with(&testcluster.Widget{ObjectMeta: s.meta("w")}, drift.RollOn(config), drift.IfServed()),
		"it takes ConfigMaps and Secrets, not a DaemonSet": with(web, drift.RollOn(web)),
		"in another namespace":                             with(web, drift.RollOn(elsewhere)),
		"has no name":                                      with(web, drift.RollOn(&corev1.Secret{})),
		"the object is nil":                                with(web, drift.RollOn(nil)),
		"Ignore covers spec.template.metadata.annotations": with(web, drift.RollOn(config), drift.Ignore("spec.template.metadata")),
		"Ignore covers metadata.annotations":               with(web, drift.RollOn(config), drift.Ignore("metadata.annotations")),
		"an owner reference shows the uid of Secret":       with(web, drift.RollOn(parent), drift.ControlledBy(parent)),
	} {
		_, err := s.tracker.Ensure(s.ctx, m.Object, m.opts...)
		if err == nil || !strings.Contains(err.Error(), "option RollOn: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if s.live(web) != nil {
		t.Error("the workload was created")
	}
}

func TestRollOnPutsBackAnUndo(t *testing.T) {
	for i, kind := range map[int]string{0: "deployment", 2: "statefulset"} {
		t.Run(kind, func(t *testing.T) {
			s := newScene(t)
			web, rollOn := s.workloads()[i], drift.RollOn(s.configMap("config", ""))
			observed := func() { // so that the controller has made a revision of the template
				testcluster.Eventually(t, patience, func() error {
					if live := s.live(web); pointer.Get(live.Object, "/status/observedGeneration") != live.GetGeneration() {
						return fmt.Errorf("generation %d has not been observed", live.GetGeneration())
					}
					return nil
				})
			}
			s.ensure(drift.Created, s.configMap("config", "1"))
			s.ensure(drift.Created, web, rollOn)
			for _, value := range []string{"2", "3"} {
				observed()
				s.ensure(drift.Updated, s.configMap("config", value))
				s.rolls(drift.Updated, web, rollOn)
				observed()
				current := s.podTemplate(web)
				_, err := cluster.Kubectl(nil, "rollout", "undo", kind+"/web", "-n", s.namespace)
				must(t, err)
				observed()
				s.restart()
				s.rolls(drift.Repaired, web, rollOn)
				if now := s.podTemplate(web); now != current {
					t.Errorf("the template went from\n%s to\n%s", current, now)
				}
			}
		})
	}
}

func TestRollOnLetsNobodyTestAGuessAtASecret(t *testing.T) {
	const password = "hunter2"
	s := newScene(t)
	s.manage(ctrl.Options{})
	parent, web, secret := s.parent("parent"), s.daemons("web", "web:1"), s.secret("db", password)
	s.passWith("Created Created", parent, with(s.secret("db", "first")), with(web, drift.RollOn(secret)))
	s.passWith("Updated Updated", parent, with(secret), with(web, drift.RollOn(secret)))
	retyped := s.secret("db", password)
	retyped.Type = "example.com/other"
	s.passWith("Failed Unchanged", parent, with(retyped), with(web, drift.RollOn(secret)))
	s.ensure(drift.Created, s.secret("alone", password)) // whose event is about the Secret itself
	s.events("Created Secret db", "Updated Secret db", "Failed Secret db", "Updated DaemonSet web")

	var events eventsv1.EventList
	var public []byte
	testcluster.Eventually(t, patience, func() (err error) {
		must(t, cluster.Admin.List(s.ctx, &events, client.InNamespace(s.namespace)))
		if public, err = json.Marshal([]any{events, s.live(web), s.logs}); !strings.Contains(string(public), `"regarding":{"kind":"Secret"`) {
			return fmt.Errorf("no event is about a Secret: %w", err)
		}
		return err
	})
	for _, private := range []string{password, string(s.live(secret).GetUID()), string(s.live(s.secret("alone", "")).GetUID())} {
		if strings.Contains(string(public), private) {
			t.Errorf("%s is in %s", private, public)
		}
	}

	// A right guess, with the same name in the same namespace, lacks only the uid. It gives another digest.
	noted := pointer.Get(s.live(web).Object, configsNote)
	must(t, cluster.Admin.Delete(s.ctx, secret))
	must(t, cluster.Admin.Create(s.ctx, s.secret("db", password)))
	s.cached(secret)
	s.rolls(drift.Updated, web, drift.RollOn(secret), drift.ControlledBy(parent))
	if guessed := pointer.Get(s.live(web).Object, configsNote); noted == nil || guessed == noted {
		t.Errorf("the digests are %v and %v", noted, guessed)
	}
}
