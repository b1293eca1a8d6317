package situations_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// RollOn restarts a workload's pods when the content of a config changes, and at no other time.

const configsAt = "/metadata/annotations/" + owner + "~1configs"

// storedTemplate spells a workload's stored pod template.
func (s *scene) storedTemplate(workload client.Object) string {
	live, at := s.live(workload), "/spec/template"
	if live.GetKind() == "CronJob" {
		at = "/spec/jobTemplate/spec/template"
	}
	return fmt.Sprint(pointer.Get(live.Object, at))
}

// rolls ensures a workload, and checks that its pod template changes if the action is Updated or Repaired, and only then.
func (s *scene) rolls(want drift.Action, workload client.Object, opts ...drift.Option) {
	s.Helper()
	before := s.storedTemplate(workload)
	result := s.landsAs(want, workload, opts...)
	shouldRoll := want == drift.Updated || want == drift.Repaired
	if after := s.storedTemplate(workload); (after != before) != shouldRoll || result.Rolls != shouldRoll {
		s.Fatalf("after %s, Rolls is %t, and the template went from\n%s to\n%s", result, result.Rolls, before, after)
	}
	s.landsAs(drift.Unchanged, workload, opts...)
}

// Pods read their config when they start, so a change of its content has to roll them. Nothing else may, not even a change to
// the list of configs.
func TestRollOnEveryKindOfWorkload(t *testing.T) {
	t.Parallel()
	for _, typed := range []bool{true, false} {
		for i, kind := range []string{"Deployment", "DaemonSet", "StatefulSet", "CronJob"} {
			t.Run(fmt.Sprintf("%s/typed=%t", kind, typed), func(t *testing.T) {
				s := newScene(t)
				form := func(obj client.Object) client.Object {
					return conformance.InForm(conformance.AsUnstructured(obj), typed)
				}
				workload, config, secret := form(s.typedWorkloads()[i]), form(s.typedConfigMap("config", "1")), form(s.typedSecret("secret", "1"))
				untouched := []any{workload.DeepCopyObject(), config.DeepCopyObject(), secret.DeepCopyObject()}
				for _, child := range []client.Object{config, secret, workload} {
					s.landsAs(drift.Created, child)
				}
				s.rolls(drift.Stamped, workload, drift.RollOn(config))
				rollOn := drift.RollOn(config, secret)
				s.rolls(drift.Stamped, workload, rollOn)

				s.landsAs(drift.Updated, s.typedConfigMap("config", "2"))
				s.rolls(drift.Updated, workload, rollOn)
				s.landsAs(drift.Updated, s.typedSecret("secret", "2"))
				s.restart()
				s.rolls(drift.Updated, workload, rollOn)
				s.landsAs(drift.Updated, config)
				s.rolls(drift.Updated, workload, rollOn)

				// Neither the order of the configs nor their Go type matters, and dropping one rolls nothing.
				s.restart()
				s.rolls(drift.Unchanged, workload, drift.RollOn(s.typedSecret("secret", ""), conformance.AsUnstructured(config), config))
				s.rolls(drift.Stamped, workload, drift.RollOn(secret))
				if !reflect.DeepEqual([]any{workload, config, secret}, untouched) {
					t.Errorf("desired was changed: %v", workload)
				}
			})
		}
	}
}

// An upgrade of the operator must not restart every pod that it runs.
func TestRollOnTakesOverFromOldCodeWithNoRoll(t *testing.T) {
	s := newScene(t)
	parent, config := s.typedParent("parent"), s.typedConfigMap("config", "1")
	for _, old := range append(s.typedWorkloads(), s.typedConfigMap("config", "1")) {
		must(t, controllerutil.SetControllerReference(parent, old, s.cluster.Scheme))
		must(t, s.client.Create(s.Context(), old))
	}
	s.upgrade(drift.Adopt("manager"), drift.ControlledBy(parent))
	s.landsAs(drift.Stamped, config)
	for _, workload := range s.typedWorkloads() {
		s.rolls(drift.Stamped, workload, drift.RollOn(config))
	}
	s.landsAs(drift.Updated, s.typedConfigMap("config", "2"))
	for _, workload := range s.typedWorkloads() {
		s.rolls(drift.Updated, workload, drift.RollOn(config))
	}
}

// Desired has a new random password on every pass, and the pods read only the one that is stored.
func TestRollOnGoesByTheStoredPassword(t *testing.T) {
	s := newScene(t)
	web := s.typedDaemonSet("web", "web:1")
	generate := func(want drift.Action) drift.Option {
		secret := s.typedSecret("db", rand.Text())
		s.landsAs(want, secret, drift.Ignore("data.password"))
		return drift.RollOn(secret)
	}
	s.landsAs(drift.Created, web, generate(drift.Created))
	s.rolls(drift.Unchanged, web, generate(drift.Unchanged))
	s.edit(blank(s.typedSecret("db", "")), "kubectl-edit", fields{"/data/password": "cm90YXRlZA=="})
	s.rolls(drift.Updated, web, generate(drift.Unchanged))
}

// New pods could not start without the config, and the old ones still run. When it comes back the same, they need no restart.
func TestRollOnAMissingConfigHoldsBackAChangeAndRollsNothing(t *testing.T) {
	s := newScene(t)
	web, config := s.typedDaemonSet("web", "web:1"), s.typedConfigMap("config", "1")
	s.landsAs(drift.Created, config)
	s.landsAs(drift.Created, web, drift.RollOn(config))
	before := s.live(web)
	must(t, s.cluster.Admin.Delete(s.Context(), blank(config)))
	for want, desired := range map[drift.Action]client.Object{drift.Unchanged: web, drift.Waiting: s.typedDaemonSet("web", "web:2")} {
		result := s.landsAs(want, desired, drift.RollOn(config))
		if !strings.Contains(result.Reason, "ConfigMap/config does not exist") || result.RequeueAfter == 0 {
			t.Errorf("got %s, want it to name the config and to ask for another pass", result)
		}
	}
	s.landsAs(drift.Created, config)
	s.rolls(drift.Unchanged, web, drift.RollOn(config))
	s.untouchedSince(before)
}

// In a set, a config may be missing only because it waits for another child. That is no error, and must roll nothing.
func TestRollOnAConfigThatWaitsToo(t *testing.T) {
	s := newScene(t)
	parent, db, web := s.typedParent("parent"), s.typedDaemonSet("db", "db:1"), s.typedDaemonSet("web", "web:1")
	children := func(value string) []member {
		config := s.typedConfigMap("config", value)
		return []member{with(db), with(config, drift.After(db)), with(web, drift.After(config), drift.RollOn(config))}
	}
	s.finishesAs("Created Waiting Waiting", parent, children("1")...)
	s.readyPods("db", 2)
	s.finishesAs("Unchanged Created Created", parent, children("1")...)
	s.finishesAs("Unchanged Updated Updated", parent, children("2")...)
	rolled := s.storedTemplate(web)

	// While the config is missing, a repair of the workload keeps what an earlier roll has put there.
	s.readyPods("db", 0)
	must(t, s.cluster.Admin.Delete(s.Context(), s.typedConfigMap("config", "")))
	s.edit(blank(web), "kubectl-edit", fields{"/metadata/labels/app": "edited"})
	s.finishesAs("Unchanged Waiting Repaired", parent, children("2")...)
	if now := s.storedTemplate(web); now != rolled {
		t.Errorf("the template went from\n%s to\n%s", rolled, now)
	}
}

// If any of these passed in silence, the pods would never roll, or the digest would let others test a guess at a Secret.
func TestRollOnRefusesWhatItCannotDo(t *testing.T) {
	s := newScene(t)
	web, config, elsewhere, parent := s.typedDaemonSet("web", "web:1"), s.typedConfigMap("config", "1"), s.typedConfigMap("config", "1"), s.typedSecret("parent", "1")
	elsewhere.Namespace = "default"
	s.landsAs(drift.Created, config)
	must(t, s.cluster.Admin.Create(s.Context(), parent))
	for want, m := range map[string]member{
		"it is for a Deployment, StatefulSet, DaemonSet or CronJob, not a Job": with(s.object(jobManifest), drift.RollOn(config)),
		"not a Widget": with(&testcluster.Widget{ObjectMeta: s.meta("w")}, drift.RollOn(config), drift.IfServed()),
		"it takes ConfigMaps and Secrets, not a DaemonSet": with(web, drift.RollOn(web)),
		"in another namespace":                             with(web, drift.RollOn(elsewhere)),
		"has no name":                                      with(web, drift.RollOn(&corev1.Secret{})),
		"the object is nil":                                with(web, drift.RollOn(nil)),
		"Ignore covers spec.template.metadata.annotations": with(web, drift.RollOn(config), drift.Ignore("spec.template.metadata")),
		"Ignore covers metadata.annotations":               with(web, drift.RollOn(config), drift.Ignore("metadata.annotations")),
		"an owner reference shows the uid of Secret":       with(web, drift.RollOn(parent), drift.ControlledBy(parent)),
	} {
		_, err := s.tracker.Ensure(s.reconcile(), m.Object, m.opts...)
		if err == nil || !strings.Contains(err.Error(), "option RollOn: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if s.exists(web) {
		t.Error("the workload was created")
	}
}

// Anyone who reads the workload sees the digest. It is salted with the Secret's uid, so that uid must be in no event and no
// log.
func TestRollOnLetsNobodyTestAGuessAtASecret(t *testing.T) {
	const password = "hunter2"
	s := newScene(t)
	s.manage(allNamespaces)
	parent, web, secret := s.typedParent("parent"), s.typedDaemonSet("web", "web:1"), s.typedSecret("db", password)
	s.finishesAs("Created Created", parent, with(s.typedSecret("db", "first")), with(web, drift.RollOn(secret)))
	s.finishesAs("Updated Updated", parent, with(secret), with(web, drift.RollOn(secret)))
	retyped := s.typedSecret("db", password)
	retyped.Type = "example.com/other"
	s.finishesAs("Failed Unchanged", parent, with(retyped), with(web, drift.RollOn(secret)))
	s.landsAs(drift.Created, s.typedSecret("alone", password)) // whose event is about the Secret itself
	s.awaitEvents("Created Secret db", "Updated Secret db", "Failed Secret db", "Updated DaemonSet web")

	var events eventsv1.EventList
	var public []byte
	testcluster.Eventually(t, patience, func() (err error) {
		must(t, s.cluster.Admin.List(s.Context(), &events, client.InNamespace(s.namespace)))
		if public, err = json.Marshal([]any{events, s.live(web), s.logs()}); !strings.Contains(string(public), `"regarding":{"kind":"Secret"`) {
			return fmt.Errorf("no event is about a Secret: %w", err)
		}
		return err
	})
	for _, private := range []string{password, string(s.live(secret).GetUID()), string(s.live(s.typedSecret("alone", "")).GetUID())} {
		if strings.Contains(string(public), private) {
			t.Errorf("%s is in %s", private, public)
		}
	}

	// A right guess, with the same name in the same namespace, lacks only the uid. It gives another digest.
	noted := pointer.Get(s.live(web).Object, configsAt)
	must(t, s.cluster.Admin.Delete(s.Context(), secret))
	must(t, s.cluster.Admin.Create(s.Context(), s.typedSecret("db", password)))
	s.cached(secret)
	s.rolls(drift.Updated, web, drift.RollOn(secret), drift.ControlledBy(parent))
	if guessed := pointer.Get(s.live(web).Object, configsAt); noted == nil || guessed == noted {
		t.Errorf("the digests are %v and %v", noted, guessed)
	}
}

// In this order, the workload would take an edit to the config for someone else's, and roll before and after its repair.
func TestConfigThatIsEnsuredAfterItsWorkloadIsAnError(t *testing.T) {
	s := newScene(t)
	parent, config, web := s.parent(), s.configMap(`{a: "1"}`), s.deployment()
	p := s.finishMembers(parent, with(web, drift.RollOn(config)), with(config))
	s.wantMention(p.err, config.GetName())
	s.wantKept(config)
}

func TestWriteThatIsOlderThanTheWorkloadRestartsNothing(t *testing.T) {
	s := newScene(t)
	config, web := s.configMap(`{a: "1"}`), s.deployment()
	s.lands(config)
	s.landsAs(drift.Updated, s.set(config, fields{"/data/a": `"2"`}))
	s.lands(web)
	s.wantRoll(false, web, func() { s.lands(web, drift.RollOn(config)) })
}

func TestRollOnNeedsAPodTemplate(t *testing.T) {
	s := newScene(t)
	config := s.create(s.configMap(`{a: "1"}`), "user")
	s.wantMention(s.ensure(s.set(s.deployment(), fields{"/spec/template": "null"}), drift.RollOn(config)).err, "pod template")
}
