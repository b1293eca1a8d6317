package situations_test

import (
	"fmt"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// A webhook that changes our writes gets its way once, and the object then rests.

func prefixImage(obj, _ map[string]any) {
	pointer.Set(obj, "$c/image", fmt.Sprint("mirror/", pointer.Get(obj, "$c/image")))
}

// The write that records the live digest must not feed the webhook its own output.
func TestWebhookPrefixesOnEveryWrite(t *testing.T) {
	s := newScene(t)
	desired := s.mutate(s.deployment(), prefixImage)
	s.lands(desired)
	s.want(desired, fields{"$c/image": "mirror/web:1"})
	s.rests(desired)
}

// Claim templates are immutable, so every later write has to keep the webhook's label.
func TestClaimTemplateLabelledAtCreation(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.workload("StatefulSet"), fields{"/spec/volumeClaimTemplates": claimTemplate})
	s.mutate(desired, func(obj, old map[string]any) {
		if old == nil {
			pointer.Set(obj, "/spec/volumeClaimTemplates/0/metadata/labels/backup-of", pointer.Get(obj, "/metadata/name"))
		}
	})
	s.lands(desired)
	s.lands(s.set(desired, fields{"$c/image": "web:2"}))
	s.want(desired, fields{"$c/image": "web:2"})
}

// A webhook that is installed later, or meets a new image or a repair, also prefixes once and no more.
func TestWebhookPrefixesUpdatesAndRepairs(t *testing.T) {
	s := newScene(t)
	desired := s.workload("DaemonSet")
	s.lands(desired)
	s.lands(s.set(s.mutate(desired, prefixImage), fields{"$c/image": "web:2"}))
	s.want(desired, fields{"$c/image": "mirror/web:2"})
	s.rests(desired)

	s.edit(desired, "kubectl-set", fields{"$c/image": "hotfix"})
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{"$c/image": "mirror/web:2"})
	s.rests(desired)
}

// A second apply would undo this webhook, and a Job's template cannot be changed back.
func TestWebhookPrefixesOnCreationOnly(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.job(), fields{"/metadata/labels/mutate": "mirror-on-create"})
	s.lands(desired)
	s.rests(desired)
	s.lands(s.set(desired, fields{"/metadata/labels/tier": "gold"}))
	s.want(desired, fields{"$c/image": "mirror/run:1", "/metadata/labels/tier": "gold"})
	s.rests(desired)
}

const (
	ourToleration      = `{key: ours, operator: Exists}`
	injectedToleration = `{key: injected, operator: Exists}`
)

func appendToleration(obj, _ map[string]any) {
	tolerations, _ := pointer.Get(obj, "$pod/tolerations").([]any)
	pointer.Set(obj, "$pod/tolerations", append(tolerations, map[string]any{"key": "injected", "operator": "Exists"}))
}

// Each further toleration would be a new pod template, and so roll the pods.
func TestWebhookAppendsToOurTolerations(t *testing.T) {
	s := newScene(t)
	desired := s.mutate(s.set(s.deployment(), fields{"$pod/tolerations": `[` + ourToleration + `]`}), appendToleration)
	for _, change := range []fields{nil, {"/metadata/labels/tier": "gold"}, {"$c/image": "web:2"}} {
		s.lands(s.set(desired, change))
		s.want(desired, fields{"$pod/tolerations": `[` + ourToleration + `, ` + injectedToleration + `]`})
		s.rests(desired)
	}
}

// Desired has no tolerations, so no apply resets the list. A default calls for a second write, which must not lengthen it.
func TestWebhookAppendsToNoTolerations(t *testing.T) {
	s := newScene(t)
	desired := s.mutate(s.set(s.deployment(), fields{"$c/env": `[` + nodeName + `]`}), appendToleration)
	s.lands(desired)
	s.want(desired, fields{"$pod/tolerations": `[` + injectedToleration + `]`})
	s.rests(desired)
}

// The write that records the digest of the annotations gets a new time, so no digest that covers the time can ever fit.
func TestExactAnnotationsUnderATimeStampingWebhook(t *testing.T) {
	s := newScene(t, drift.Exact("metadata.annotations"))
	desired := s.set(s.configMap(`{a: "1"}`), fields{"/metadata/labels/mutate": "timestamp", "/metadata/annotations/ours": "x"})
	s.lands(desired)
	s.rests(desired)

	s.edit(desired, "kubectl-annotate", fields{"/metadata/annotations/theirs": "x"})
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{"/metadata/annotations/ours": "x", "/metadata/annotations/theirs": "null"})
	s.rests(desired)
}

// The object never gets a stamp, so only its values tell that it needs no write. Changes and repairs still land.
func TestWebhookStripsOurAnnotations(t *testing.T) {
	s := newScene(t)
	desired := s.mutate(s.configMap(`{a: "1", b: "1"}`), func(obj, _ map[string]any) {
		pointer.Set(obj, "/metadata/annotations", nil)
	})
	isLeftAlone := func() {
		t.Helper()
		s.want(desired, fields{"/data": s.spell(desired.Object["data"]), hashAt: "null"})
		for range 3 {
			if p := s.ensure(desired); p.err != nil || p.result.Action != drift.Unchanged || len(p.calls) > 0 {
				t.Fatalf("it does not rest: %s, calls %q, error %v", p.result, p.calls, p.err)
			}
		}
	}
	s.landsAs(drift.Created, desired)
	isLeftAlone()

	s.restart()
	if p := s.ensure(desired); p.err != nil || len(p.calls) > 1 {
		t.Errorf("after a restart: calls %q, error %v, want one call at most", p.calls, p.err)
	}
	isLeftAlone()

	s.landsAs(drift.Updated, s.set(desired, fields{"/data": `{a: "2"}`}))
	isLeftAlone()

	s.edit(desired, "kubectl-edit", fields{"/data/a": "edited"})
	s.lands(desired)
	isLeftAlone()
}

// Our entry holds an empty struct as a leaf, which does not make it atomic. What a webhook put there stays, or the pods roll.
func TestWebhooksValuesInOurEmptyStructOutliveAPatch(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"$pod/securityContext": `{}`, "/metadata/labels/tier": "a"})
	s.mutate(desired, func(obj, old map[string]any) {
		if old == nil {
			pointer.Set(obj, "$pod/securityContext/runAsUser", int64(1000))
		}
	})
	s.lands(desired)
	s.edit(desired, "kubectl-label", fields{"/metadata/labels/tier": "b"})
	if result := s.lands(s.set(desired, fields{"/metadata/labels/tier": "null"})); result.Rolls {
		t.Errorf("dropping a label rolled the pods: %s", result)
	}
	s.want(desired, fields{"$pod/securityContext": `{runAsUser: 1000}`})
}

// Some webhooks refuse every update. A plain Create works under them, and so must ours, with or without its second write.
func TestCreateUnderAWebhookThatRefusesUpdates(t *testing.T) {
	s := newScene(t)
	desired := s.guard(s.set(s.job(), fields{"$c/env": `[` + nodeName + `]`}), 403, func(_, old map[string]any) bool { return old != nil })
	if p := s.ensure(desired); p.err != nil {
		t.Errorf("the object was created, but Ensure failed: %v", p.err)
	}
	s.staysStill(desired)
}

// Under any webhook, option and history the object comes to rest, and neither that nor a new label rolls the pods.
func TestEachWebhookWithEachOptionAndHistory(t *testing.T) {
	t.Parallel()
	options := map[string][]drift.Option{
		"no option": nil, "Exact": {drift.Exact("spec.template")}, "Watch": {drift.Watch("spec.template")}, "Ignore": {drift.Ignore(app + ".image")},
	}
	for _, webhook := range []string{"mirror", "sidecar", "toleration", "drop-args"} {
		for option, opts := range options {
			for _, history := range []string{"restored", "adopted", "no managedFields", "fallback"} {
				t.Run(fmt.Sprint(webhook, ", ", option, ", ", history), func(t *testing.T) {
					s := newScene(t, opts...)
					desired := s.set(s.deployment(), fields{
						"/metadata/labels/mutate": webhook, "$c/args": "[a]", "$c/env": "[" + nodeName + "]", "$pod/tolerations": "[" + ourToleration + "]",
					})
					switch history {
					case "adopted":
						s.create(desired, oldCode)
						s.upgrade(append([]drift.Option{adopt}, opts...)...)
					case "fallback":
						s.lands(s.set(desired, fields{"$c/ports": "[{name: a, containerPort: 80}, {name: b, containerPort: 80}]"}))
					case "restored":
						s.lands(desired)
						s.restore(desired, "backup-tool", nil)
					default:
						s.lands(desired)
						s.edit(desired, "kubectl", fields{"/metadata/managedFields": "[{}]"})
					}
					template := s.stored(desired, "/spec/template")
					s.restart()
					if result := s.lands(desired); len(result.Changes) > 0 {
						t.Errorf("nothing has changed, but the result is %s", result)
					}
					s.staysStill(desired)
					s.wantState(desired, drift.Intact)
					s.lands(s.set(desired, fields{"/metadata/labels/tier": "a"}))
					s.staysStill(desired)
					s.wantState(desired, drift.Intact)
					s.want(desired, fields{"/spec/template": template})
				})
			}
		}
	}
}

// Exact removes the struct around someone's addition, but not if that came with our own write.
func TestExactKeepsAWebhooksValueBesideAnAddition(t *testing.T) {
	s := newScene(t, drift.Exact("spec.template.spec"))
	desired := s.mutate(s.deployment(), func(obj, old map[string]any) {
		if old == nil {
			pointer.Set(obj, "$c/securityContext", map[string]any{"runAsNonRoot": true})
		}
	})
	s.lands(desired)
	s.apply(desired, "helm", fields{"$pod/containers": `[{name: app, securityContext: {runAsUser: 7}}]`})
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{"$c/securityContext": `{runAsNonRoot: true}`})
	s.rests(desired)
}

// A create that must not overwrite carries a resourceVersion, which a webhook may take for an update. This is why a create is
// made exclusive only where it has to be.
func TestWebhookSeesTheVersionOfAnExclusiveCreate(t *testing.T) {
	s := newScene(t)
	mutated := fields{"/metadata/labels": `{mutate: mirror-on-create}`}
	plain, parented := s.set(s.object(jobManifest), mutated), s.set(s.object(jobManifest), mutated)
	parented.SetName("b")
	s.landsAs(drift.Created, plain)
	s.landsAs(drift.Created, parented, drift.ControlledBy(s.typedParent("parent")))
	s.want(plain, fields{"$c/image": "mirror/run:1"})
	s.want(parented, fields{"$c/image": "run:1"})
}
