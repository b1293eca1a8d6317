package situations_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// A webhook that acts on creation only has rewritten a value of ours. No later write may take that back and roll the pods.

func mirrorAtCreation(obj, old map[string]any) {
	if old == nil {
		prefixImage(obj, nil)
	}
}

func imageByNameAtCreation(obj, old map[string]any) {
	if old == nil {
		pointer.Set(obj, "$c/image", fmt.Sprint("mirror/", pointer.Get(obj, "/metadata/name"), ":1"))
	}
}

func (s *scene) keepsTemplate(desired *object, change fields) {
	s.Helper()
	template := s.stored(desired, "/spec/template")
	s.lands(s.set(desired, change))
	s.want(desired, fields{"/spec/template": template})
	s.rests(desired)
}

var newLabel = fields{"/metadata/labels/tier": "a"}

func TestCreationValueOverManyWrites(t *testing.T) {
	s := newScene(t)
	desired := s.mutate(s.deployment(), mirrorAtCreation)
	s.lands(desired)
	for _, tier := range []string{"a", "b", "c"} {
		s.keepsTemplate(desired, fields{"/metadata/labels/tier": tier})
	}
}

func TestCreationValueUnderAFullQuota(t *testing.T) {
	s := newScene(t)
	desired := s.mutate(s.deployment(), mirrorAtCreation)
	s.lands(desired)
	s.limit("count/deployments.apps", 1, 1, desired)
	s.keepsTemplate(desired, newLabel)
}

func TestCreationValueWithoutCreateRights(t *testing.T) {
	s := newScene(t)
	desired := s.mutate(s.deployment(), mirrorAtCreation)
	s.lands(desired)
	s.confine(desired, "get", "patch")
	s.keepsTemplate(desired, newLabel)
}

func TestCreationValueOfALongNamedCronJob(t *testing.T) {
	s := newScene(t)
	const image = "/spec/jobTemplate/spec/template/spec/containers/0/image"
	desired := s.object(`{apiVersion: batch/v1, kind: CronJob, spec: {schedule: "0 * * * *", jobTemplate: {spec: {` + jobTemplate + `}}}}`)
	desired.SetName(strings.Repeat("a", 48))
	s.mutate(desired, func(obj, old map[string]any) {
		if old == nil {
			pointer.Set(obj, image, "mirror/run:1")
		}
	})
	s.lands(desired)
	s.lands(s.set(desired, newLabel))
	s.want(desired, fields{image: "mirror/run:1"})
}

func TestCreationValueMadeFromTheName(t *testing.T) {
	s := newScene(t)
	desired := s.mutate(s.deployment(), imageByNameAtCreation)
	s.lands(desired)
	s.keepsTemplate(desired, newLabel)
}

func TestTakeoverOfAJobWithAValueMadeFromTheName(t *testing.T) {
	s := newScene(t, adopt)
	desired := s.mutate(s.job(), imageByNameAtCreation)
	s.create(desired, oldCode)
	s.landsAs(drift.Stamped, desired, drift.Recreate(background, "spec.template"))
}

func TestCreationValueAfterARefusalIsLifted(t *testing.T) {
	s := newScene(t)
	var frozen atomic.Bool
	desired := s.guard(s.deployment(), 403, func(obj, old map[string]any) bool {
		mirrorAtCreation(obj, old)
		return frozen.Load()
	})
	s.lands(desired)
	s.want(desired, fields{"$c/image": "mirror/web:1"})
	frozen.Store(true)
	s.refused(s.set(desired, newLabel))
	frozen.Store(false)
	s.keepsTemplate(desired, nil)
}

func TestCreationValueWhenTheStrategyChanges(t *testing.T) {
	s := newScene(t)
	desired := s.mutate(s.deployment(), mirrorAtCreation)
	s.lands(desired)
	s.keepsTemplate(desired, fields{"/spec/strategy": "{type: Recreate}"})
}

func TestCreationValueInTheFallback(t *testing.T) {
	s := newScene(t)
	desired := s.mutate(s.set(s.deployment(), fields{"$c/ports": "[{name: a, containerPort: 80}, {name: b, containerPort: 80}]"}), mirrorAtCreation)
	s.lands(desired)
	s.keepsTemplate(desired, newLabel)
}

func TestCreationValueInATakeover(t *testing.T) {
	s := newScene(t, adopt)
	desired := s.mutate(s.deployment(), mirrorAtCreation)
	s.create(desired, oldCode)
	s.keepsTemplate(desired, nil)
}

func TestKeptValueIsNotFedToAnotherWebhook(t *testing.T) {
	s := newScene(t)
	desired := s.mutate(s.set(s.deployment(), fields{"$pod/tolerations": "[" + ourToleration + "]"}), func(obj, old map[string]any) {
		if old == nil {
			pointer.Set(obj, "$pod/tolerations/0/effect", "NoSchedule")
		}
		appendToleration(obj, nil)
	})
	s.lands(desired)
	s.lands(s.set(desired, newLabel))
	if got := s.stored(desired, "$pod/tolerations"); strings.Count(got, "injected") != 1 {
		t.Errorf("the tolerations are %s", got)
	}
}

// The old code's Job is as a webhook made it at creation, and desired has not changed. The upgrade must not restart it.
func TestTakeoverRecreatesNothingThatAWebhookRewrote(t *testing.T) {
	s := newScene(t, adopt)
	desired := s.set(s.job(), fields{"/metadata/labels/mutate": "mirror-on-create"})
	s.create(desired, oldCode)
	s.landsAs(drift.Stamped, desired, drift.Recreate(background, "spec.template"))
}

// A new object would now get desired's own value, so the next write gives it.
func TestCreationValueGoesWithItsWebhook(t *testing.T) {
	s := newScene(t)
	var removed atomic.Bool
	desired := s.mutate(s.deployment(), func(obj, old map[string]any) {
		if !removed.Load() {
			mirrorAtCreation(obj, old)
		}
	})
	s.lands(desired)
	removed.Store(true)
	s.lands(s.set(desired, newLabel))
	s.want(desired, fields{"$c/image": "web:1"})
	s.rests(desired)
}

// Most of the server's words about a Secret are withheld. These are not.
func TestMissingNamespaceOfASecretIsNamed(t *testing.T) {
	s := newScene(t)
	s.wantMention(s.ensure(s.set(s.secret(`{a: b}`), fields{"/metadata/namespace": "absent"})).err, "namespace")
}
