package restart_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/layer/restart"
	"github.com/hashdrift/hashdrift/internal/model/object"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const (
	web         = `kind: Deployment, spec: {template: {spec: {containers: [{name: app, image: "web:1"}]}}}`
	optionalWeb = `kind: Deployment, spec: {template: {spec: {volumes: [{name: v, configMap: {name: web, optional: true}}]}}}`
	settings    = `kind: ConfigMap, data: {listen: a, peers: a}`
)

func listen(data map[string][]byte) []byte { return data["listen"] }

// named completes a config, whose name is that of every test object.
func named(t *testing.T, c restart.Config) []restart.Config {
	c.GVK, c.Name = Stored(t, settings).GroupVersionKind(), "web"
	return []restart.Config{c}
}

// startedOn returns a workload that was created with these configs.
func startedOn(t *testing.T, desired string, configs []restart.Config) *unstructured.Unstructured {
	target := Target(t, desired)
	update, err := restart.Assess(target, nil, configs)
	Must(t, err)
	annotated, err := update.Annotate(target)
	Must(t, err)
	return annotated.(*unstructured.Unstructured)
}

// entryAt returns a manager's entry for an annotation of the pod template.
func entryAt(manager string, at int) metav1.ManagedFieldsEntry {
	entry := metav1.ManagedFieldsEntry{Manager: manager, Operation: "Update", APIVersion: "apps/v1", FieldsType: "FieldsV1", FieldsV1: &metav1.FieldsV1{}}
	entry.Time = &metav1.Time{Time: second(at)}
	_ = entry.FieldsV1.UnmarshalJSON([]byte(`{"f:spec":{"f:template":{"f:metadata":{"f:annotations":{"f:` + manager + `":{}}}}}}`))
	return entry
}

func TestAssess(t *testing.T) {
	type config = restart.Config
	same := Play(t, Ensure(settings))
	edited := Play(t, Ensure(settings), Edit("editor", `data: {listen: b}`))
	newPeers := Play(t, Ensure(`kind: ConfigMap, data: {listen: a, peers: b}`))
	// The repair is at second 20, and puts back an edit that was made after second 5.
	repaired := withRepair(t, same, second(5), second(20))
	whole, part := &config{Stored: same}, &config{Stored: same, Part: listen}

	for _, c := range []struct {
		why      string
		optional bool
		// noted is what the pods started on, or nil if the workload has no note.
		noted *config
		now   config
		// restartAt is the second of someone's restart, if there was one. Our last write is at second 2.
		restartAt int
		restarts  bool
		obstacle  string
	}{
		{why: "nothing has changed", noted: whole, now: *whole},
		{why: "the data has changed", noted: whole, now: config{Stored: newPeers, IsKeptByUs: true}, restarts: true},
		{why: "pods must not start on an edit that we will put back", noted: whole, now: config{Stored: edited, IsKeptByUs: true}, obstacle: "put back"},
		{why: "an edit that nobody puts back is a change", noted: whole, now: config{Stored: edited}, restarts: true},
		{why: "pods could not start without the config", noted: whole, obstacle: "does not exist"},
		{why: "an optional config that has gone is a change", optional: true, noted: whole, restarts: true},
		{why: "an empty config is the same as a missing one", optional: true, noted: &config{}, now: config{Stored: Stored(t, `kind: ConfigMap`)}},

		{why: "adding the option restarts nothing", now: *whole},
		{why: "unless we have just changed the config", now: config{Stored: same, Written: restart.DataReplaced}, restarts: true},
		{why: "pods that waited for a new config start on it", now: config{Stored: same, Written: restart.DataCreated}},

		{why: "a change outside the part is none", noted: part, now: config{Stored: newPeers, Part: listen, Written: restart.DataReplaced}},
		{why: "a move to a part is no change", noted: whole, now: *part},
		{why: "nor is a move back", noted: part, now: *whole},
		{why: "a move does not lose a restart that was due", noted: whole, now: config{Stored: edited, Part: listen}, restarts: true},

		{why: "no pod has started on an edit that was put back at once", noted: whole, now: config{Stored: repaired, Written: restart.DataReplaced}},
		{why: "some may have during a pause", noted: whole, now: config{Stored: same, Written: restart.DataRepairedAfterPause}, restarts: true},
		{why: "an edit to the part counts alike", noted: part, now: config{Stored: same, Part: listen, Written: restart.DataRepairedAfterPause, Edited: edited}, restarts: true},
		{why: "so does an edit that is not known", noted: part, now: config{Stored: same, Part: listen, Written: restart.DataRepairedAfterPause}, restarts: true},
		{why: "one outside the part does not", noted: part, now: config{Stored: same, Part: listen, Written: restart.DataRepairedAfterPause, Edited: newPeers}},
		{why: "someone's restart alone calls for no other", noted: whole, now: *whole, restartAt: 10},
		{why: "a write after it does", noted: whole, now: config{Stored: same, Written: restart.DataReplaced}, restartAt: 10, restarts: true},
		{why: "our own later write has accounted for a restart", noted: whole, now: config{Stored: same, Written: restart.DataReplaced}, restartAt: 1},
		{why: "most writes to a config with a part need no restart", noted: part, now: config{Stored: same, Part: listen, Written: restart.DataReplaced}, restartAt: 10},
		{why: "the stamp shows that the restart may have met the edit", noted: whole, now: config{Stored: repaired}, restartAt: 10, restarts: true},
		{why: "a restart before the edit did not", noted: whole, now: config{Stored: repaired}, restartAt: 4},
		{why: "nor did one after the repair", noted: whole, now: config{Stored: repaired}, restartAt: 21},
		{why: "a rehearsal goes by the change that it has shown", noted: whole, now: config{Stored: same, Rehearsal: restart.DataWouldChange}, restarts: true},
	} {
		t.Run(c.why, func(t *testing.T) {
			desired := web
			if c.optional {
				desired = optionalWeb
			}
			live := Stored(t, desired)
			if c.noted != nil {
				live = startedOn(t, desired, named(t, *c.noted))
			}
			if c.restartAt != 0 {
				live.SetManagedFields([]metav1.ManagedFieldsEntry{entryAt(Owner, 2), entryAt("kubectl-rollout", c.restartAt)})
			}
			target := Target(t, desired)
			update, err := restart.Assess(target, live, named(t, c.now))
			Must(t, err)
			if (update.Obstacle == "") != (c.obstacle == "") || !strings.Contains(update.Obstacle, c.obstacle) {
				t.Errorf("the obstacle is %q, want %q", update.Obstacle, c.obstacle)
			}
			next, err := update.Annotate(target)
			Must(t, err)
			hasCause, hasNewMark := len(update.Causes) > 0, markOf(next) != markOf(live)
			if hasCause != c.restarts || hasNewMark != c.restarts {
				t.Errorf("the causes are %q, and the mark is new: %t, want a restart: %t", update.Causes, hasNewMark, c.restarts)
			}
		})
	}
}

func markOf(workload object.Object) string {
	return object.Text(workload.(*unstructured.Unstructured).Object, "spec", "template", "metadata", "annotations", Owner+"/rolled-on")
}

// withRepair returns a copy of a config whose stamp tells of a repair of its data.
func withRepair(t *testing.T, config *unstructured.Unstructured, since, at time.Time) *unstructured.Unstructured {
	annotations, key := config.GetAnnotations(), annotate.LiveCheckKey(Owner)
	var check map[string]any
	Must(t, json.Unmarshal([]byte(annotations[key]), &check))
	check["repair"] = annotate.Repair{Time: at, Since: since, Paths: []string{"data.listen"}}
	text, err := json.Marshal(check)
	Must(t, err)
	annotations[key] = string(text)
	repaired := config.DeepCopy()
	repaired.SetAnnotations(annotations)
	return repaired
}
