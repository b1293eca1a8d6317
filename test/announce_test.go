package test_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// events waits for an event with each text, and returns all of the namespace's.
func (s *scene) events(texts ...string) (all string) {
	s.Helper()
	testcluster.Eventually(s, patience, func() error {
		var list eventsv1.EventList
		must(s, cluster.Admin.List(s.ctx, &list, client.InNamespace(s.namespace)))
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

// counters returns hashdrift's metrics, by name and label values.
func counters(t *testing.T) map[string]float64 {
	families, err := metrics.Registry.Gather()
	must(t, err)
	values := map[string]float64{}
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			name := family.GetName()
			for _, label := range metric.GetLabel() {
				name += " " + label.GetValue()
			}
			values[strings.ReplaceAll(name, " "+owner, "")] = metric.GetCounter().GetValue()
		}
	}
	return values
}

func TestEventsLogsAndMetrics(t *testing.T) {
	s := newScene(t)
	s.manage(ctrl.Options{})
	parent, before := drift.ControlledBy(s.parent("parent")), counters(t)
	child := s.configMap("c", "ours")
	s.ensure(drift.Created, child, parent)
	for _, want := range []drift.Action{drift.Repaired, drift.Repaired, drift.BackedOff} {
		s.edit(child, "rival%d", pointer.Changes{"/data/key": "theirs"})
		s.cached(child)
		s.ensure(want, child, parent)
	}
	if calls := s.calls(func() { s.ensure(drift.BackedOff, child, parent) }); len(calls) > 0 {
		t.Errorf("while backed off, it sent %q", calls)
	}
	for i := range 3 {
		s.ensure(drift.Updated, s.configMap("c", fmt.Sprint("timestamp ", i)), parent)
	}
	lossy := s.deployment("web", "web:1")
	lossy.Labels["mutate"], lossy.Spec.Template.Spec.Containers[0].Args = "drop-args", []string{"--safe"}
	s.ensure(drift.Created, lossy, parent)

	s.events(
		"Normal Created on parent about c: Created ConfigMap c\n",
		"Warning Repaired on parent about c: Repaired ConfigMap c: data.key (set by rival%d)\n",
		"Warning BackedOff on parent about c: BackedOff ConfigMap c in a fight with rival%d, next try in 5s",
		"Warning DesiredUnstable on parent about c: ConfigMap c: desired keeps changing while its parent does not, as map order or a timestamp causes: data.key\n",
		"Warning FieldDropped on parent about web: Deployment web: the server did not store spec.template.spec.containers[name=app].args",
	)
	if logs := strings.Join(s.logs, "\n"); strings.Count(logs, "Repaired child") != 2 || strings.Count(logs, "BackedOff child") != 1 || !strings.Contains(logs, "DesiredUnstable") {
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

func TestSecretValueGetsNowhere(t *testing.T) {
	const planted = "plantedvalue123" // its length is a multiple of three, so its base64 is a prefix of any longer value's
	s := newScene(t)
	s.manage(ctrl.Options{})
	parent := s.parent("parent")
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
		if change(secret); s.live(secret) != nil {
			s.cached(secret)
			record(drift.Verify(s.live(secret), owner))
			record(drift.Check(secret, s.live(secret), owner))
			record(annotate.Get(s.live(secret), owner))
			record(stamp(s.live(secret)))
		}
		result, err := s.tracker.Ensure(s.ctx, secret, append(opts, drift.ControlledBy(parent))...)
		if record(result, err); err != nil {
			result.Action = "error"
		}
		outcomes += string(result.Action) + " "
	}
	same := func(*corev1.Secret) {}
	rotate := func(secret *corev1.Secret) { secret.StringData["password"] += "2" }
	encoded := base64.StdEncoding.EncodeToString([]byte(planted))

	pass(same)
	first := stamp(s.live(desired))
	pass(rotate, drift.ReportOnly())
	pass(rotate)
	if second := stamp(s.live(desired)); fmt.Sprint(first) != fmt.Sprint(second) {
		t.Errorf("the stamp went from %v to %v with the value, so it confirms a guess", first, second)
	}
	pass(same, drift.Exact("data"))
	for range 3 {
		s.edit(desired, "rival", pointer.Changes{"/data/password": encoded + "AAAA", "/data/added": encoded, "/metadata/annotations/copy": planted})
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
	for _, malformed := range []pointer.Changes{{"/data/x": planted + "!"}, {"/stringData": planted}, {"/stringData/x": []any{planted}}, {"/immutable": planted}, {"/dta": planted}} {
		result, err := s.tracker.Ensure(s.ctx, s.object(`{apiVersion: v1, kind: Secret, metadata: {name: malformed}}`, malformed))
		if record(result, err); err == nil {
			t.Errorf("%v was accepted", malformed)
		}
	}
	_, err := s.tracker.Ensure(s.ctx, desired, drift.ControlledBy(s.parent("other")))
	record(err)
	record(s.tracker.Prune(s.ctx, parent, nil, &corev1.Secret{}))

	if want := "Created Skipped Updated Updated Repaired Repaired BackedOff error error error Updated error Recreated "; outcomes != want {
		t.Errorf("the paths driven were %q, want %q", outcomes, want)
	}
	for _, text := range append(append(output, s.logs...), s.events("Pruned"), fmt.Sprint(counters(t))) {
		if strings.Contains(text, planted) || strings.Contains(text, encoded) {
			t.Errorf("the value is in %.600s", text)
		}
	}
}

func TestRollsOnAUsersConfigAreNoUnstableDesired(t *testing.T) {
	s := newScene(t)
	web, config := s.daemons("web", "web:1"), s.configMap("users", "0")
	must(t, cluster.Admin.Create(s.ctx, config))
	opts := []drift.Option{drift.ControlledBy(s.parent("parent")), drift.RollOn(config)}
	s.ensure(drift.Created, web, opts...)
	for _, value := range []string{"1", "2", "3"} {
		s.edit(config, "kubectl-edit", pointer.Changes{"/data/key": value})
		s.rolls(drift.Updated, web, opts...)
	}
	if logs := strings.Join(s.logs, "\n"); strings.Count(logs, "Updated child") != 3 || strings.Contains(logs, "DesiredUnstable") {
		t.Errorf("the log is\n%s", logs)
	}
}
