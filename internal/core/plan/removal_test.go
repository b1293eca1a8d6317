package plan_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const (
	oneKey  = `kind: ConfigMap, data: {a: one}`
	twoKeys = `kind: ConfigMap, data: {a: one, b: two}`

	web     = `{name: web, image: "web:1"}`
	proxy   = `{name: proxy, image: "proxy:1"}`
	dropWeb = `{name: web, $patch: delete}`

	lastApplied = "kubectl.kubernetes.io/last-applied-configuration"
)

func pod(containers string) string { return `kind: Pod, ` + podPatch(containers) }

func podPatch(containers string) string { return `spec: {containers: [` + containers + `]}` }

func statefulSet(containers string) string { return `kind: StatefulSet, ` + templatePatch(containers) }

func templatePatch(containers string) string {
	return `spec: {template: {` + podPatch(containers) + `}}`
}

// commandWasDropped is a StatefulSet from which we have removed a command, and to which a manager has then added one.
func commandWasDropped(manager, command string) History {
	return History{
		Ensure(statefulSet(webWith(`command: [old]`))), Ensure(statefulSet(web)),
		Edit(manager, templatePatch(webWith(`command: `+command))),
	}
}

// webWith is the container web with more fields.
func webWith(fields string) string { return `{name: web, image: "web:1", ` + fields + `}` }

func planFor(t *testing.T, history History, desired string, options ...Option) plan.Plan {
	t.Helper()
	p, err := plan.Update(Target(t, desired, options...), Open(t, Play(t, history...)), plan.Everything)
	Must(t, err)
	return p
}

func fieldAt(t *testing.T, p plan.Plan, path string) (found *diff.Field) {
	t.Helper()
	p.Root.Walk(func(f *diff.Field) bool {
		if f.Path().String() == path {
			found = f
		}
		return true
	})
	if found == nil {
		t.Fatalf("neither object has %s", path)
	}
	return found
}

// removalCase gives all that a plan removes. Whatever goes does not list must stay.
type removalCase struct {
	why     string
	history History
	desired string
	options []Option
	goes    []string
}

func testRemovals(t *testing.T, reason plan.Reason, cases []removalCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.why, func(t *testing.T) {
			want := map[string]plan.Reason{}
			for _, path := range c.goes {
				want[path] = reason
			}
			if got := planFor(t, c.history, c.desired, c.options...).Removals(); !maps.Equal(got, want) {
				t.Errorf("the plan removes %q, want %q", got, want)
			}
		})
	}
}

// removalCases has a table for each rule in removalRules.
var removalCases = map[plan.Reason][]removalCase{
	plan.NoLongerDesired: {{
		why:     "a key that we applied goes",
		history: History{Ensure(twoKeys)},
		desired: oneKey, goes: []string{"data.b"},
	}, {
		why:     "an edit took the key from our entry, and the record still has it",
		history: History{Ensure(twoKeys), Edit("kubectl-edit", `data: {b: edited}`)},
		desired: oneKey, goes: []string{"data.b"},
	}, {
		why:     "after a restore, the record tells our key from the other team's",
		history: History{Ensure(twoKeys), Edit("team", `data: {c: theirs}`), Restore()},
		desired: oneKey, goes: []string{"data.b"},
	}, {
		why:     "a restored Secret keeps the other team's key, though the record has no values",
		history: History{Ensure(`kind: Secret, stringData: {a: one, b: two}`), Edit("team", `data: {c: eA==}`), Restore()},
		desired: `kind: Secret, stringData: {a: one}`, goes: []string{"data.b"},
	}, {
		why:     "the record does without managedFields",
		history: History{Ensure(twoKeys), Edit("team", `data: {c: theirs}`), WithoutManagedFields()},
		desired: oneKey, goes: []string{"data.b"},
	}, {
		why:     "the record of annotate.Set counts like ours",
		history: History{PutStamped("manager", twoKeys), Edit("team", `data: {c: theirs}`)},
		desired: oneKey, goes: []string{"data.b"},
	}, {
		why:     "without a record, our entry says what we applied",
		history: History{Ensure(twoKeys), WithoutRecord(), Edit("team", `data: {c: theirs}`)},
		desired: oneKey, goes: []string{"data.b"},
	}, {
		why:     "without a record or an entry, nothing is guessed from who holds the stamp",
		history: History{Ensure(twoKeys), WithoutRecord(), Restore()},
		desired: oneKey,
	}, {
		why: "a damaged record is not trusted for a removal",
		history: History{Ensure(twoKeys), Restore(),
			Edit("kubectl-edit", `metadata: {annotations: {`+Owner+`/live-check: '{"v":1,"record":"AAAA.0"}'}}`)},
		desired: oneKey,
	}, {
		why:     "a key that another manager applies too stays",
		history: History{Ensure(twoKeys), Apply("helm", `kind: ConfigMap, data: {b: two}`)},
		desired: oneKey,
	}, {
		why:     "Ignore hands a key over",
		history: History{Ensure(twoKeys)},
		desired: oneKey, options: []Option{Ignore("data.b")},
	}, {
		why:     "a map goes with its last key",
		history: History{Ensure(oneKey)},
		desired: `kind: ConfigMap`, goes: []string{"data"},
	}, {
		why:     "a map stays for the key that another manager put into it",
		history: History{Ensure(oneKey), Edit("team", `data: {c: theirs}`)},
		desired: `kind: ConfigMap`, goes: []string{"data.a"},
	}, {
		why:     "a list item goes whole, with what another manager put into it",
		history: History{Ensure(pod(web + "," + proxy)), Edit("team", podPatch(`{name: proxy, workingDir: /tmp}`))},
		desired: pod(web), goes: []string{"spec.containers[name=proxy]"},
	}, {
		why:     "a default does not keep a struct of ours in place",
		history: History{Ensure(pod(webWith(`readinessProbe: {tcpSocket: {port: 80}}`)))},
		desired: pod(web), goes: []string{"spec.containers[name=web].readinessProbe"},
	}, {
		why:     "a webhook's sidecar was never ours",
		history: History{Webhook(podPatch(proxy)), Ensure(pod(web))},
		desired: pod(`{name: web, image: "web:2"}`),
	}},

	plan.BroughtBackByUndo: {{
		why:     "kubectl has put back the very command that we removed",
		history: commandWasDropped("kubectl", `[old]`),
		desired: statefulSet(web), goes: []string{"spec.template.spec.containers[name=web].command"},
	}, {
		why:     "a revision may also hold a command that was never ours",
		history: commandWasDropped("kubectl", `[theirs]`),
		desired: statefulSet(web),
	}, {
		why:     "someone who edits the same command in has chosen it",
		history: commandWasDropped("kubectl-edit", `[old]`),
		desired: statefulSet(web),
	}},

	plan.AddedUnderExact: {{
		why:     "another manager's key goes",
		history: History{Ensure(oneKey, Exact("data")), Edit("team", `data: {c: theirs}`)},
		desired: oneKey, options: []Option{Exact("data")}, goes: []string{"data.c"},
	}, {
		why:     "it goes even if that manager applies it",
		history: History{Ensure(oneKey, Exact("data")), Apply("helm", `kind: ConfigMap, data: {c: theirs}`)},
		desired: oneKey, options: []Option{Exact("data")}, goes: []string{"data.c"},
	}, {
		why:     "a sidecar goes, and the defaults of our container stay",
		history: History{Ensure(pod(web), Exact("spec")), Edit("team", podPatch(proxy))},
		desired: pod(web), options: []Option{Exact("spec")}, goes: []string{"spec.containers[name=proxy]"},
	}, {
		why:     "a label lies outside the path",
		history: History{Ensure(oneKey, Exact("data")), Edit("team", `metadata: {labels: {team: a}}`)},
		desired: oneKey, options: []Option{Exact("data")},
	}, {
		why:     "Ignore makes an exception inside the path",
		history: History{Ensure(oneKey), Edit("team", `data: {c: theirs}`)},
		desired: oneKey, options: []Option{Exact("data"), Ignore("data.c")},
	}, {
		why:     "a webhook's sidecar would only come back",
		history: History{Webhook(podPatch(proxy)), Ensure(pod(web), Exact("spec"))},
		desired: pod(web), options: []Option{Exact("spec")},
	}, {
		why:     "a restore gives the defaults a manager, and they are still no additions",
		history: History{Ensure(pod(web), Exact("spec")), Restore()},
		desired: pod(web), options: []Option{Exact("spec")},
	}, {
		why:     "the label that pauses an object is a person's",
		history: History{Ensure(oneKey), Edit("kubectl-label", `metadata: {labels: {`+Owner+`/paused: now}}`)},
		desired: oneKey, options: []Option{Exact("metadata.labels")},
	}},

	plan.LeftByAdoptedManager: {{
		why:     "the earlier code's key goes, and another team's stays",
		history: History{Put("manager", twoKeys), Edit("team", `data: {c: theirs}`)},
		desired: oneKey, options: []Option{Adopt("manager")}, goes: []string{"data.b"},
	}, {
		why:     "the earlier code may have applied",
		history: History{Apply("manager", twoKeys)},
		desired: oneKey, options: []Option{Adopt("manager")}, goes: []string{"data.b"},
	}, {
		why:     "the writer of a hashstructure digest is the earlier code, with no option",
		history: History{Put("manager", twoKeys+`, metadata: {annotations: {`+Owner+`/last-applied-hash: "12345"}}`)},
		desired: oneKey, goes: []string{"data.b"},
	}, {
		why:     "kubectl can only have copied a hashstructure digest",
		history: History{Put("kubectl-create", twoKeys+`, metadata: {annotations: {`+Owner+`/last-applied-hash: "12345"}}`)},
		desired: oneKey,
	}, {
		why:     "nobody is adopted unasked",
		history: History{Put("manager", twoKeys)},
		desired: oneKey,
	}, {
		why:     "labels and a replica count may be another operator's, of the same name",
		history: History{Put("manager", `kind: Deployment, metadata: {labels: {team: a}}, spec: {replicas: 4, paused: true}`)},
		desired: `kind: Deployment, spec: {paused: true}`, options: []Option{Adopt("manager")},
	}, {
		why:     "a key that a third manager applies stays",
		history: History{Put("manager", twoKeys), Apply("helm", `kind: ConfigMap, data: {b: two}`)},
		desired: oneKey, options: []Option{Adopt("manager")},
	}, {
		why:     "adoption happens once, so what that name writes afterwards stays",
		history: History{Put("manager", twoKeys), Ensure(oneKey, Adopt("manager")), Edit("manager", `data: {c: later}`)},
		desired: oneKey, options: []Option{Adopt("manager")},
	}, {
		why: "the note of an adoption outlasts a write without the option",
		history: History{Put("manager", twoKeys), Ensure(oneKey, Adopt("manager")), Ensure(oneKey),
			Edit("manager", `data: {c: later}`)},
		desired: oneKey, options: []Option{Adopt("manager")},
	}, {
		why: "removing the stamp, with its note, does not bring a second adoption",
		history: History{Put("manager", twoKeys), Ensure(oneKey, Adopt("manager")),
			Edit("manager", `data: {c: later}, metadata: {annotations: null}`)},
		desired: oneKey, options: []Option{Adopt("manager")},
	}, {
		why:     "a manager that joins Adopt later has its own turn",
		history: History{Ensure(oneKey, Adopt("manager")), Edit("manager", `data: {b: two}`), Edit("helm", `data: {c: three}`)},
		desired: oneKey, options: []Option{Adopt("manager", "helm")}, goes: []string{"data.c"},
	}},

	plan.RepeatsOurKey: {{
		why:     "a second variable of the same name overrides ours",
		history: History{Put("manager", pod(webWith(`env: [{name: A, value: ours}, {name: A, value: theirs}]`)))},
		desired: pod(webWith(`env: [{name: A, value: ours}]`)), goes: []string{"spec.containers[name=web].env[name=A]"},
	}, {
		why:     "repeats that desired has too are wanted",
		history: History{Put("manager", pod(webWith(`env: [{name: A, value: one}, {name: A, value: two}]`)))},
		desired: pod(webWith(`env: [{name: A, value: one}, {name: A, value: two}]`)),
	}, {
		why:     "repeats of a name that is not ours are not our business",
		history: History{Put("manager", pod(webWith(`env: [{name: A}, {name: B, value: one}, {name: B, value: two}]`)))},
		desired: pod(webWith(`env: [{name: A}]`)),
	}},

	plan.RenamedContainer: {{
		why:     "ours is gone, and a new one has its image",
		history: History{Ensure(pod(web)), Edit("kubectl-edit", podPatch(dropWeb+`, {name: app, image: "web:1"}`))},
		desired: pod(web), goes: []string{"spec.containers[name=app]"},
	}, {
		why:     "the image is the one that we wrote, although desired has moved on",
		history: History{Ensure(pod(web)), Edit("kubectl-edit", podPatch(dropWeb+`, {name: app, image: "web:1"}`))},
		desired: pod(`{name: web, image: "web:2"}`), goes: []string{"spec.containers[name=app]"},
	}, {
		why:     "ours is still there",
		history: History{Ensure(pod(web)), Edit("team", podPatch(`{name: app, image: "web:1"}`))},
		desired: pod(web),
	}, {
		why:     "ours was never there",
		history: History{Ensure(pod(web)), Edit("team", podPatch(proxy))},
		desired: pod(web + `, {name: gateway, image: "proxy:1"}`),
	}, {
		why: "a sidecar with the same securityContext has another image",
		history: History{Ensure(pod(webWith(`securityContext: {runAsUser: 1}`))),
			Edit("team", podPatch(dropWeb+`, {name: proxy, image: "proxy:1", securityContext: {runAsUser: 1}}`))},
		desired: pod(webWith(`securityContext: {runAsUser: 1}`)),
	}, {
		why:     "our image with another command does another job",
		history: History{Ensure(pod(web)), Edit("team", podPatch(dropWeb+`, {name: app, image: "web:1", command: [migrate]}`))},
		desired: pod(web),
	}, {
		why:     "of two new containers with our image, neither is known to be ours",
		history: History{Ensure(pod(web)), Edit("team", podPatch(dropWeb+`, {name: a, image: "web:1"}, {name: b, image: "web:1"}`))},
		desired: pod(web),
	}, {
		why:     "an apply cannot have renamed our container",
		history: History{Ensure(pod(web)), Apply("team", pod(`{name: app, image: "web:1"}`)), Edit("kubectl-edit", podPatch(dropWeb))},
		desired: pod(web),
	}, {
		why:     "a container from before our last write is not new",
		history: History{Put("team", pod(`{name: app, image: "web:1"}`)), Ensure(pod(web)), Edit("kubectl-edit", podPatch(dropWeb))},
		desired: pod(web),
	}},

	plan.LostItsKey: {{
		why: "someone blanked the name of our pull secret",
		history: History{Ensure(`kind: Pod, spec: {imagePullSecrets: [{name: registry}]}`),
			Edit("kubectl-edit", `spec: {imagePullSecrets: [{$patch: replace}, {name: ""}]}`)},
		desired: `kind: Pod, spec: {imagePullSecrets: [{name: registry}]}`, goes: []string{"spec.imagePullSecrets[name=]"},
	}, {
		why: "ours is still there, so the item with no name is another",
		history: History{Ensure(`kind: Pod, spec: {imagePullSecrets: [{name: registry}]}`),
			Edit("team", `spec: {imagePullSecrets: [{name: ""}]}`)},
		desired: `kind: Pod, spec: {imagePullSecrets: [{name: registry}]}`,
	}, {
		why: "an item with other content was not ours",
		history: History{Ensure(pod(webWith(`env: [{name: A, value: ours}]`))),
			Edit("team", podPatch(`{name: web, env: [{$patch: replace}, {name: "", value: theirs}]}`))},
		desired: pod(webWith(`env: [{name: A, value: ours}]`)),
	}},

	plan.StaleDefault: {{
		why:     "a new container with the tag latest would get Always",
		history: History{Ensure(pod(web))},
		desired: pod(`{name: web, image: "web:latest"}`), goes: []string{"spec.containers[name=web].imagePullPolicy"},
	}, {
		why:     "a restore holds the default without having chosen it",
		history: History{Ensure(pod(web)), Restore()},
		desired: pod(`{name: web, image: "web:latest"}`), goes: []string{"spec.containers[name=web].imagePullPolicy"},
	}, {
		why:     "the new tag has the same default",
		history: History{Ensure(pod(web))},
		desired: pod(`{name: web, image: "web:2"}`),
	}, {
		why:     "another manager chose the policy",
		history: History{Ensure(pod(web)), Apply("team", pod(`{name: web, imagePullPolicy: IfNotPresent}`))},
		desired: pod(`{name: web, image: "web:latest"}`),
	}, {
		why:     "a webhook's policy was not derived from the tag",
		history: History{Webhook(podPatch(`{name: web, imagePullPolicy: Never}`)), Ensure(pod(web))},
		desired: pod(`{name: web, image: "web:latest"}`),
	}, {
		why:     "an ignored image does not change",
		history: History{Ensure(pod(web))},
		desired: pod(`{name: web, image: "web:latest"}`), options: []Option{Ignore("spec.containers[*].image")},
	}},

	plan.FormerParent: {{
		why:     "the parent was restored, and an object may have only one controller",
		history: History{Put("velero", childOf(`name: shop, uid: old, controller: true`))},
		desired: childOf(`name: shop, uid: new, controller: true`), goes: []string{"metadata.ownerReferences[uid=old]"},
	}, {
		why:     "a controller of another name is another parent",
		history: History{Put("velero", childOf(`name: other, uid: old, controller: true`))},
		desired: childOf(`name: shop, uid: new, controller: true`),
	}, {
		why:     "a reference that is no controller is in nobody's way",
		history: History{Put("velero", childOf(`name: shop, uid: old`))},
		desired: childOf(`name: shop, uid: new`),
	}},

	plan.ParentOfRetained: {{
		why:     "the operator's earlier code wrote the reference, and the garbage collector would follow it",
		history: History{Put("manager", childOf(`name: shop, uid: ours, controller: true`))},
		desired: twoKeys, options: []Option{UntiedFrom("ours")}, goes: []string{"metadata.ownerReferences[uid=ours]"},
	}, {
		why:     "a reference to anything else is not ours to remove",
		history: History{Put("manager", childOf(`name: backup, uid: theirs`))},
		desired: twoKeys, options: []Option{UntiedFrom("ours")},
	}},

	plan.UnusedNote: {{
		why:     "the note would restart the pods if RollOn came back",
		history: History{Ensure(`kind: ConfigMap`), Edit("hashdrift-notes", `metadata: {annotations: {`+Owner+`/configs: unknown, other: stays}}`)},
		desired: `kind: ConfigMap`,
		goes:    []string{`metadata.annotations["` + Owner + `/configs"]`},
	}, {
		why:     "the operator's old code may have had an annotation of that name",
		history: History{Put("manager", `kind: ConfigMap, metadata: {annotations: {`+Owner+`/configs: own}}`)},
		desired: `kind: ConfigMap`,
	}},

	plan.StaleLastApplied: {{
		why:     "the annotation would go on spelling out the Secret's old values",
		history: History{Put("kubectl-client-side-apply", `kind: Secret, metadata: {annotations: {`+lastApplied+`: old, note: stays}}`)},
		desired: `kind: Secret`, options: []Option{Adopt("kubectl-client-side-apply")},
		goes: []string{`metadata.annotations["` + lastApplied + `"]`},
	}, {
		why:     "kubectl still manages a Secret for which it is not adopted",
		history: History{Put("kubectl-client-side-apply", `kind: Secret, metadata: {annotations: {`+lastApplied+`: old}}`)},
		desired: `kind: Secret`, options: []Option{Adopt("manager")},
	}, {
		why:     "a ConfigMap's annotation gives nothing away",
		history: History{Put("kubectl-client-side-apply", `kind: ConfigMap, metadata: {annotations: {`+lastApplied+`: old}}`)},
		desired: `kind: ConfigMap`, options: []Option{Adopt("kubectl-client-side-apply")},
	}},
}

func childOf(reference string) string {
	return `kind: ConfigMap, metadata: {ownerReferences: [{apiVersion: example.com/v1, kind: Shop, ` + reference + `}]}`
}

func TestRulesOfRemoval(t *testing.T) {
	for _, reason := range plan.ReasonsWithARule() {
		t.Run(string(reason), func(t *testing.T) {
			cases := removalCases[reason]
			applies := slices.ContainsFunc(cases, func(c removalCase) bool { return c.goes != nil })
			mustNotApply := slices.ContainsFunc(cases, func(c removalCase) bool { return c.goes == nil })
			if !applies || !mustNotApply {
				t.Error("removalCases needs a case where this rule applies, and one where it must not")
			}
			testRemovals(t, reason, cases)
		})
	}
}

func TestAnOldRecordRemovesOnlyWhatCameBackWithIt(t *testing.T) {
	first, second := pod(webWith(`command: [old], workingDir: /old`)+","+proxy), pod(`{name: web, image: "web:2"}`)
	const command, workingDir, sidecar = "spec.containers[name=web].command", "spec.containers[name=web].workingDir", "spec.containers[name=proxy]"
	testRemovals(t, plan.NoLongerDesired, []removalCase{{
		why:     "all that an undo brought back goes, or the new image would run the old command",
		history: History{Ensure(first), Ensure(second), Undo()},
		desired: second, goes: []string{command, workingDir, sidecar},
	}, {
		why:     "a value that differs from the old record is someone's own",
		history: History{Ensure(first), Ensure(second), Undo(), Edit("team", podPatch(`{name: web, workingDir: /theirs}`))},
		desired: second, goes: []string{command, sidecar},
	}, {
		why:     "so is a list item with one such value",
		history: History{Ensure(first), Ensure(second), Undo(), Edit("team", podPatch(`{name: proxy, image: "theirs:1"}`))},
		desired: second, goes: []string{command, workingDir},
	}})
}

func TestMustKeep(t *testing.T) {
	const ours, desired = `kind: Deployment, spec: {replicas: 2, minReadySeconds: 5}`, `kind: Deployment, spec: {paused: true}`
	for _, c := range []struct {
		why   string
		then  Step
		field string
		want  bool
	}{
		{"another manager applies the same value", Apply("helm", ours), "spec.minReadySeconds", true},
		{"another manager has forced its own value", Apply("helm", `kind: Deployment, spec: {minReadySeconds: 9}`), "spec.minReadySeconds", true},
		{"an edit is no claim to keep a field", Edit("kubectl-edit", `spec: {minReadySeconds: 9}`), "spec.minReadySeconds", false},
		{"the manager that applies it is being adopted", Apply("earlier", ours), "spec.minReadySeconds", false},
		{"an autoscaler's count would be reset to 1", Edit("autoscaler", `spec: {replicas: 40}`), "spec.replicas", true},
		{"the count is ours alone", Edit("kubectl-edit", `spec: {minReadySeconds: 9}`), "spec.replicas", false},
		{"our own patch is no other manager", Edit(Owner, `spec: {replicas: 3}`), "spec.replicas", false},
	} {
		p := planFor(t, History{Ensure(ours), c.then}, desired, Adopt("earlier"))
		if got := p.MustKeep(fieldAt(t, p, c.field)); got != c.want {
			t.Errorf("%s: mustKeep(%s) is %t", c.why, c.field, got)
		}
		if _, goes := p.Removals()[c.field]; goes == c.want {
			t.Errorf("%s: the plan removes %q", c.why, p.Removals())
		}
	}
}

func TestAdoptionDue(t *testing.T) {
	for _, c := range []struct {
		why     string
		history History
		want    bool
	}{
		{"the option is new", History{Put("manager", twoKeys), Ensure(oneKey)}, true},
		{"the stamp notes that it is done", History{Ensure(oneKey, Adopt("manager")), Edit("manager", `data: {c: later}`)}, false},
		{"an older stamp has no note, and something is left to take", History{Put("manager", twoKeys), Ensure(oneKey), WithoutRecord()}, true},
		{"an upgrade writes nothing where only labels are left",
			History{Ensure(oneKey), WithoutRecord(), Edit("manager", `metadata: {labels: {team: a}}`)}, false},
		{"an object that we never applied is adopted at its next change", History{PutStamped("manager", oneKey)}, false},
	} {
		if got := plan.AdoptionDue(Target(t, oneKey, Adopt("manager")), &Open(t, Play(t, c.history...)).Live); got != c.want {
			t.Errorf("%s: got %t", c.why, got)
		}
	}
}
