package situations_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Events and logs say what has happened, say it once, and quote no value.

// awaitEvents waits for an event with each text, and returns all of the namespace's.
func (s *scene) awaitEvents(texts ...string) (all string) {
	s.Helper()
	testcluster.Eventually(s, patience, func() error {
		var list eventsv1.EventList
		must(s, s.cluster.Admin.List(s.Context(), &list, client.InNamespace(s.namespace)))
		all = ""
		for _, e := range list.Items {
			if e.Related != nil {
				all += fmt.Sprintf("%s %s on %s about %s: %s\n", e.Type, e.Reason, e.Regarding.Name, e.Related.Name, strings.ReplaceAll(e.Note, s.namespace+"/", ""))
			}
		}
		for _, text := range texts {
			if !strings.Contains(all, text) {
				return fmt.Errorf("no %q in\n%s", text, all)
			}
		}
		return nil
	})
	return all
}

func (s *scene) wantEvent(obj *object, action drift.Action, path string) {
	s.Helper()
	testcluster.Eventually(s, patience, func() error {
		var events eventsv1.EventList
		must(s, s.cluster.Admin.List(s.Context(), &events, client.InNamespace(s.namespace)))
		for _, event := range events.Items {
			if event.Regarding.Name == obj.GetName() && event.Reason == string(action) && strings.Contains(event.Note, path) {
				return nil
			}
		}
		return fmt.Errorf("%s has no event %s that names %s", obj.GetName(), action, path)
	})
}

// An administrator learns of a repair, a fight and a dropped field only from events, logs and metrics. The test is serial,
// because the counters belong to the process.
func TestEventsLogsAndMetrics(t *testing.T) {
	s := newSerialScene(t)
	s.manage(allNamespaces)
	parent, before := drift.ControlledBy(s.typedParent("parent")), counters(t)
	child := s.typedConfigMap("c", "ours")
	s.landsAs(drift.Created, child, parent)
	for _, want := range []drift.Action{drift.Repaired, drift.Repaired, drift.BackedOff} {
		s.edit(blank(child), "rival%d", fields{"/data/key": "theirs"})
		s.cached(child)
		s.landsAs(want, child, parent)
	}
	if calls := s.objectRequestsOf(func() { s.landsAs(drift.BackedOff, child, parent) }); len(calls) > 0 {
		t.Errorf("while backed off, it sent %q", calls)
	}
	for i := range 3 {
		s.landsAs(drift.Updated, s.typedConfigMap("c", fmt.Sprint("timestamp ", i)), parent)
	}
	lossy := s.typedDeployment("web", "web:1")
	lossy.Labels["mutate"], lossy.Spec.Template.Spec.Containers[0].Args = "drop-args", []string{"--safe"}
	s.landsAs(drift.Created, lossy, parent)

	s.awaitEvents(
		"Normal Created on parent about c: Created ConfigMap c\n",
		"Warning Repaired on parent about c: Repaired ConfigMap c: data.key (set by rival%d)\n",
		"Warning BackedOff on parent about c: BackedOff ConfigMap c in a fight with rival%d, next try in 5s",
		"Warning DesiredUnstable on parent about c: ConfigMap c: desired keeps changing while its parent does not, as map order or a timestamp causes: data.key\n",
		"Warning FieldDropped on parent about web: Deployment web: the server did not store spec.template.spec.containers[name=app].args",
	)
	if logs := s.logs(); strings.Count(logs, "Repaired child") != 2 || strings.Count(logs, "BackedOff child") != 1 || !strings.Contains(logs, "DesiredUnstable") {
		t.Errorf("the log is\n%s", logs)
	}
	after := counters(t)
	for name, want := range map[string]float64{
		"hashdrift_decisions_total Repaired ConfigMap":  2,
		"hashdrift_decisions_total BackedOff ConfigMap": 2,
		"hashdrift_api_calls_total ConfigMap apply":     6,
		"hashdrift_fights_total ConfigMap":              1,
	} {
		if got := after[name] - before[name]; got != want {
			t.Errorf("%s rose by %v, want %v", name, got, want)
		}
	}
}

// More people may read results, errors, logs, events and metrics than may read a Secret, so no path may put its value there.
func TestSecretValueGetsNowhere(t *testing.T) {
	const planted = "plantedvalue123" // its length is a multiple of three, so its base64 is a prefix of any longer value's
	s := newScene(t)
	s.manage(allNamespaces)
	parent := s.typedParent("parent")
	var output []string
	record := func(values ...any) {
		text, _ := json.Marshal(values)
		output = append(output, fmt.Sprintf("%v %+v %#v %s", values, values, values, text))
	}
	desired := &corev1.Secret{ObjectMeta: s.meta("db"), StringData: map[string]string{"password": planted}}
	desired.Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: planted}
	outcomes := ""
	pass := func(change func(*corev1.Secret), opts ...drift.Option) {
		t.Helper()
		secret := desired.DeepCopy()
		if change(secret); s.exists(secret) {
			s.cached(secret)
			record(drift.Verify(s.live(secret), owner))
			record(drift.Check(secret, s.live(secret), owner))
			record(annotate.Get(s.live(secret), owner))
			record(ourAnnotations(s.live(secret)))
		}
		result, err := s.tracker.Ensure(s.reconcile(), secret, append(opts, drift.ControlledBy(parent))...)
		if record(result, err); err != nil {
			result.Action = "error"
		}
		outcomes += string(result.Action) + " "
	}
	same := func(*corev1.Secret) {}
	rotate := func(secret *corev1.Secret) { secret.StringData["password"] += "2" }
	encoded := base64.StdEncoding.EncodeToString([]byte(planted))

	pass(same)
	first := ourAnnotations(s.live(desired))
	pass(rotate, drift.ReportOnly())
	pass(rotate)
	if second := ourAnnotations(s.live(desired)); fmt.Sprint(first) != fmt.Sprint(second) {
		t.Errorf("the stamp went from %v to %v with the value, so it confirms a guess", first, second)
	}
	pass(same, drift.Exact("data"))
	for range 3 {
		s.edit(blank(desired), "rival", fields{"/data/password": encoded + "AAAA", "/data/added": encoded, "/metadata/annotations/copy": planted})
		pass(same, drift.Exact("data"))
	}
	pass(func(secret *corev1.Secret) { secret.Labels["mutate"] = "deny and quote the object" })
	pass(func(secret *corev1.Secret) { secret.StringData["not a key"] = planted })
	pass(func(secret *corev1.Secret) {
		secret.Type, secret.StringData[".dockerconfigjson"] = corev1.SecretTypeDockerConfigJson, planted
	})
	pass(func(secret *corev1.Secret) { secret.Immutable = new(true) })
	pass(func(secret *corev1.Secret) { secret.Immutable = new(true); rotate(secret) })
	pass(func(secret *corev1.Secret) { secret.Immutable = new(true); rotate(secret) }, drift.Recreate("Background", "data"))
	for _, malformed := range []fields{{"/data/x": planted + "!"}, {"/stringData": planted}, {"/stringData/x": "[" + planted + "]"}, {"/immutable": planted}, {"/dta": planted}} {
		result, err := s.tracker.Ensure(s.reconcile(), s.set(s.object(`{apiVersion: v1, kind: Secret, metadata: {name: malformed}}`), malformed))
		if record(result, err); err == nil {
			t.Errorf("%v was accepted", malformed)
		}
	}
	_, err := s.tracker.Ensure(s.reconcile(), desired, drift.ControlledBy(s.typedParent("other")))
	record(err)
	record(s.tracker.Prune(s.reconcile(), parent, nil, &corev1.Secret{}))

	if want := "Created Skipped Updated Updated Repaired Repaired BackedOff error error error Updated error Recreated "; outcomes != want {
		t.Errorf("the paths driven were %q, want %q", outcomes, want)
	}
	for _, text := range append(output, s.logs(), s.awaitEvents("Pruned"), fmt.Sprint(counters(t))) {
		if strings.Contains(text, planted) || strings.Contains(text, encoded) {
			t.Errorf("the value is in %.600s", text)
		}
	}
}

// The pod template changes while the parent does not, as it does with an unstable desired. Here a user's edits explain it, so
// there is no warning.
func TestRollsOnAUsersConfigAreNoUnstableDesired(t *testing.T) {
	s := newScene(t)
	web, config := s.typedDaemonSet("web", "web:1"), s.typedConfigMap("users", "0")
	must(t, s.cluster.Admin.Create(s.Context(), config))
	opts := []drift.Option{drift.ControlledBy(s.typedParent("parent")), drift.RollOn(config)}
	s.landsAs(drift.Created, web, opts...)
	for _, value := range []string{"one", "two", "three"} {
		s.edit(blank(config), "kubectl-edit", fields{"/data/key": value})
		s.rolls(drift.Updated, web, opts...)
	}
	if logs := s.logs(); strings.Count(logs, "Updated child") != 3 || strings.Contains(logs, "DesiredUnstable") {
		t.Errorf("the log is\n%s", logs)
	}
}

// Each pass finds the same children again, and only the first has news.
func TestChildThatStaysIsAnnouncedOnce(t *testing.T) {
	s := newScene(t)
	s.manage(allNamespaces)
	parent, config, web := s.typedParent("parent"), s.typedConfigMap("config", ""), s.typedDaemonSet("web", "web:1")
	web.Spec.Template.Spec.Containers[0].EnvFrom = []corev1.EnvFromSource{{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: "config"}}}}
	space := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.namespace + "-data"}}
	s.finishesAs("Created Created Created", parent, with(config), with(web), with(space))
	for range 3 {
		_, err := s.tracker.Prune(s.reconcile(), parent, nil, &corev1.ConfigMap{}, &corev1.Namespace{})
		must(t, err)
	}
	s.awaitEvents("Normal Reconciled on parent about config: Waiting ConfigMap config (it is used by DaemonSet web)", "; Retained Namespace "+space.Name)
	if logs := s.logs(); strings.Count(logs, "Waiting child") != 1 || strings.Count(logs, "Retained child") != 1 {
		t.Errorf("got the logs\n%s", logs)
	}
}

// A failure is news once. The controller's message may quote a value, so it reaches the conditions and no event.
func TestFailedChildIsAnnouncedOnce(t *testing.T) {
	t.Parallel()
	for name, opts := range map[string][]drift.Option{"built-in rules": nil, "ReadyWhen": {drift.ReadyWhen(func(client.Object) bool { return false })}} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.manage(allNamespaces)
			parent, migration := s.typedParent("parent"), s.set(s.object(jobManifest), fields{"/metadata/name": "migration"})
			children := []member{with(migration, opts...), with(s.typedConfigMap("next", "1"), drift.After(migration))}
			s.wantConditions(s.finishesAs("Created Waiting", parent, children...), "False Waiting", "False NotReady")

			const why = `"status": "True", "reason": "BackoffLimitExceeded", "message": "hunter2"`
			status := `{"status": {"startTime": "2026-01-01T00:00:00Z", "failed": 1, "conditions": [{"type": "FailureTarget", ` + why + `}, {"type": "Failed", ` + why + `}]}}`
			must(t, s.cluster.Admin.Status().Patch(s.Context(), s.live(migration), client.RawPatch(types.MergePatchType, []byte(status))))
			s.cached(&batchv1.Job{ObjectMeta: s.meta("migration")})
			for range 3 {
				s.wantConditions(s.finishesAs("Unchanged Waiting", parent, children...), "False Waiting: Waiting ConfigMap next (Job migration has failed)",
					"False Failed: Not ready: Job migration (it has failed with BackoffLimitExceeded, so delete it to run it again: hunter2), "+
						"ConfigMap next")
			}
			events := s.awaitEvents("Warning Failed on parent about migration: Job migration: it has failed with BackoffLimitExceeded")
			if logs := s.logs(); strings.Count(logs, "Failed child") != 1 || strings.Contains(logs+events, "hunter2") {
				t.Errorf("got the logs\n%s\nand the events\n%s", logs, events)
			}
		})
	}
}

// The server's refusal and a caller's error may both quote a value, and more people may read events than may read the object.
func TestFailedWriteGetsAnEventWithNoValue(t *testing.T) {
	const value = "hunter2"
	s := newScene(t)
	s.manage(allNamespaces)
	parent, vetoed := s.typedParent("parent"), s.typedConfigMap("vetoed", "1")
	s.finishesAs("Created Created", parent, with(s.typedDaemonSet("db", "db:1")), with(vetoed))
	s.cached(s.typedDaemonSet("db", ""))
	s.cached(vetoed)
	s.edit(blank(vetoed), "kubectl-edit", fields{"/data/key": value})

	created, changed := s.typedDaemonSet("new", "db:1"), s.typedDaemonSet("db", "db:1")
	created.Spec.Template.Spec.DNSPolicy, changed.Spec.Template.Spec.DNSPolicy = value, value
	secret := &corev1.Secret{ObjectMeta: s.meta("tls"), Type: corev1.SecretTypeDockerConfigJson, StringData: map[string]string{corev1.DockerConfigJsonKey: value}}
	looks := 0
	veto := drift.FromLive(func(live, _ client.Object) error {
		if looks++; looks > 1 { // The second look is at the server's copy, on the way to a write.
			return fmt.Errorf("cannot parse %q", live.(*corev1.ConfigMap).Data["key"])
		}
		return nil
	})
	s.finishesAs("Failed Failed Failed Failed", parent, with(created), with(changed), with(secret), with(s.typedConfigMap("vetoed", "2"), veto))

	all := s.awaitEvents(
		"Warning Failed on parent about new: Failed DaemonSet new: the server answered 422 Invalid: FieldValueNotSupported spec.template.spec.dnsPolicy",
		"Warning Failed on parent about db: Failed DaemonSet db: the server answered 422 Invalid: FieldValueNotSupported spec.template.spec.dnsPolicy",
		"Warning Failed on parent about tls: Failed Secret tls: the server answered 422",
		"Warning Failed on parent about vetoed",
	)
	if strings.Contains(all, value) {
		t.Errorf("an event has the value:\n%s", all)
	}
}

func TestPassHasOneNormalEvent(t *testing.T) {
	s := newScene(t)
	raised := s.countEvents()
	parent, first, second, edited := s.parent(), s.configMap(`{a: b}`), s.configMap(`{a: b}`), s.configMap(`{a: b}`)
	s.finishesAs("Created Created Created", parent, with(first), with(second), with(edited))
	s.edit(edited, "kubectl-edit", fields{"/data/a": "c"})
	s.caughtUp(first, second, edited)
	s.finishesAs("Updated Repaired Pruned", parent, with(s.set(first, fields{"/data/a": "c"})), with(edited))
	s.finishesAs("Unchanged Unchanged", parent, with(first), with(edited))
	want := map[string]int{"Normal": 2, "Warning": 1, "Updated " + first.GetName(): 1, "Pruned " + second.GetName(): 1, "Repaired " + edited.GetName(): 1}
	for _, child := range []*object{first, second, edited} {
		want["Created "+child.GetName()] = 1
	}
	if !maps.Equal(raised, want) {
		t.Errorf("got %v, want %v", raised, want)
	}
}

// The server takes a message of 1,024 bytes.
func TestRehearsalOfManyChildrenIsCounted(t *testing.T) {
	s := newScene(t, drift.ReportOnly())
	s.manage()
	var children []member
	for i := range 60 {
		children = append(children, with(s.typedConfigMap(fmt.Sprint("config-", i), "1")))
	}
	s.finishMembers(s.typedParent("parent"), children...)
	s.awaitEvents("Normal Skipped on parent about config-0: 60 Skipped: Skipped ConfigMap config-0; Skipped ConfigMap config-1;")
}
