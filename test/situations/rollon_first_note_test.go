package situations_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// The release that first uses RollOn also changes the config, and the workload's whole write has to wait. The roll must stay due through a restart.

const firstNoteAt = "/metadata/annotations/" + owner + "~1configs"

// firstRelease is a config and a workload of an older operator, which has written them with no stamp.
type firstRelease struct {
	*scene
	parent, config, web *object
}

func newFirstRelease(s *scene) firstRelease {
	s.Helper()
	return firstReleaseOf(s, s.deployment())
}

func firstReleaseOf(s *scene, web *object) firstRelease {
	s.Helper()
	r := firstRelease{s, s.parentWithGeneration(), s.configMap(`{level: info}`), web}
	s.create(s.childOf(r.parent, r.config.DeepCopy()), "manager")
	s.create(s.childOf(r.parent, r.web.DeepCopy()), "manager")
	s.set(r.config, fields{"/data/level": "debug"})
	return r
}

func (r firstRelease) children(opts ...drift.Option) []member {
	return []member{with(r.config), with(r.web, append(opts, drift.RollOn(r.config))...)}
}

func (r firstRelease) rollsOnceAfterARestart() {
	r.Helper()
	r.restart()
	r.wantRoll(true, r.web, func() { r.finishesAs("Unchanged Updated", r.live(r.parent), r.children(gateOpen)...) })
	r.eachLife(func() { r.finishesAs("Unchanged Unchanged", r.live(r.parent), r.children(gateShut)...) })
}

func TestRollOfAnAdoptedWorkloadStaysDue(t *testing.T) {
	r := newFirstRelease(newScene(t, drift.Adopt("manager")))
	r.wantRoll(false, r.web, func() {
		r.finishesAs("Updated Waiting", r.parent, r.children(gateShut)...)
		r.eachLife(func() {
			if writes := testcluster.Writes(r.requestsOf(func() { r.finishesAs("Unchanged Waiting", r.parent, r.children(gateShut)...) })); len(writes) > 0 {
				t.Errorf("waiting costs %q", writes)
			}
		})
	})
	r.rollsOnceAfterARestart()
	r.wantState(r.web, drift.Intact)

	// The note is ours by now, and so goes with the option.
	r.finishesAs("Unchanged Updated", r.parent, with(r.config), with(r.web))
	r.want(r.web, fields{firstNoteAt: "null"})
}

// The call goes on with our last write, which had no note. It must neither put the note back to none nor call it an edit.
func TestRollBehindAnotherChildStaysDue(t *testing.T) {
	s := newScene(t)
	r, database := firstRelease{s, s.parent(), s.configMap(`{level: info}`), s.deployment()}, s.deployment()
	s.finishesAs("Created Created", r.parent, with(r.config), with(r.web))
	s.restart()
	s.set(r.config, fields{"/data/level": "debug"})
	children := append([]member{with(database)}, r.children(drift.After(database))...)
	s.wantRoll(false, r.web, func() {
		s.finishesAs("Created Updated Waiting", r.parent, children...)
		before := s.live(r.web)
		s.eachLife(func() { s.finishesAs("Unchanged Unchanged Waiting", r.parent, children...) })
		s.untouchedSince(before)
		s.wantState(r.web, drift.Intact)
	})
	r.rollsOnceAfterARestart()
}

// Only a crash between the config and the note loses the roll. None may let it through the gate.
func TestFirstNoteWithACrashAtAnyRequest(t *testing.T) {
	s := newScene(t, drift.Adopt("manager"))
	for requests, crashed := 0, true; crashed; requests++ {
		r := newFirstRelease(s)
		r.wantRoll(false, r.web, func() {
			crashed = s.crashAfter(requests, func() { s.finishMembers(r.parent, r.children(gateShut)...) })
			isLost := s.stored(r.config, "/data/level") == `"debug"` && s.stored(r.web, firstNoteAt) == "null"
			if s.finishMembers(r.parent, r.children(gateShut)...); !isLost {
				s.want(r.web, fields{firstNoteAt: "ConfigMap/" + r.config.GetName() + "=unknown"})
			} else if !crashed {
				t.Error("the roll was not noted")
			}
		})
	}
}

func TestFirstNoteWaitsForAStaleOrPausedParent(t *testing.T) {
	r := newFirstRelease(newScene(t, drift.Adopt("manager")))
	r.finishesAs("Updated", r.parent, with(r.config))
	before := r.live(r.web)
	r.changeSpec(r.parent)
	r.finishesAs("Unchanged Waiting", r.parent, r.children(gateShut)...)
	unpaused := r.live(r.parent)
	r.pauseByLabel(r.parent)
	r.finishMembers(unpaused, r.children(gateShut)...)
	r.finishesAs("Unchanged Skipped", r.live(r.parent), r.children(gateShut)...)
	r.untouchedSince(before)

	r.edit(r.parent, "user", fields{pauseLabelAt: "null"})
	r.finishesAs("Unchanged Waiting", r.live(r.parent), r.children(gateShut)...)
	r.rollsOnceAfterARestart()
}

// Another process has rolled the pods since the copy was read. To note a roll now would restart them again.
func TestFirstNoteIsNotWrittenOverALaterOne(t *testing.T) {
	r := newFirstRelease(newScene(t, drift.Adopt("manager")))
	r.finishesAs("Updated", r.parent, with(r.config))
	note := "ConfigMap/" + r.config.GetName() + "=0123456789abcdef"
	r.before(0, isWrite, func() { r.edit(r.web, "leader", fields{firstNoteAt: note}) }, func() {
		r.finishesAs("Unchanged Waiting", r.parent, r.children(gateShut)...)
	})
	r.want(r.web, fields{firstNoteAt: note})
}

// Any write runs the webhooks again. The note must not restart the pods through one, nor be tried in every pass.
func TestFirstNoteThatTheServerDoesNotTakeAlone(t *testing.T) {
	hasNote := func(obj, _ map[string]any) bool { return pointer.Get(obj, firstNoteAt) != nil }
	for name, guarded := range map[string]func(s *scene) *object{
		"a webhook rewrites the image once more": func(s *scene) *object { return s.mutate(s.deployment(), prefixImage) },
		"a webhook refuses it":                   func(s *scene) *object { return s.guard(s.deployment(), http.StatusForbidden, hasNote) },
		"a webhook removes it": func(s *scene) *object {
			return s.mutate(s.deployment(), func(obj, _ map[string]any) { unstructured.RemoveNestedField(obj, "metadata", "annotations") })
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, drift.Adopt("manager"))
			r := firstReleaseOf(s, guarded(s))
			before := r.live(r.web)
			r.finishesAs("Updated Waiting", r.parent, r.children(gateShut)...)
			p := r.finishMembers(r.parent, r.children(gateShut)...)
			if slices.ContainsFunc(p.requests, func(request string) bool { return !strings.HasPrefix(request, "GET ") }) || p.err != nil {
				t.Errorf("a waiting pass made the requests %q, and gave %v", p.requests, p.err)
			}
			if reason := p.Results[1].Reason; !strings.Contains(reason, "would lose this roll") {
				t.Errorf("the reason is %q", reason)
			}
			r.untouchedSince(before)
		})
	}
}

func TestFirstNoteGoesWithTheOption(t *testing.T) {
	r := newFirstRelease(newScene(t, drift.Adopt("manager")))
	r.finishesAs("Updated Waiting", r.parent, r.children(gateShut)...)
	r.restart()
	r.finishesAs("Unchanged Updated", r.parent, with(r.config), with(r.set(r.web, fields{"$c/image": "web:2"})))
	r.want(r.web, fields{firstNoteAt: "null"})
	r.restart()
	r.wantRoll(false, r.web, func() { r.finishesAs("Unchanged Stamped", r.parent, r.children()...) })
}

func TestFirstNoteOnTheFakeClient(t *testing.T) {
	s := newScene(t)
	config, web := s.configMap(`{level: info}`), s.deployment()
	s.client = fake.NewClientBuilder().WithObjects(s.typed(config), s.typed(web)).Build()
	s.restart()
	s.landsAs(drift.Updated, s.set(config, fields{"/data/level": "debug"}))
	s.landsAs(drift.Waiting, web, drift.RollOn(config), gateShut)
	s.restart()
	if result := s.landsAs(drift.Updated, web, drift.RollOn(config)); !result.Rolls {
		t.Errorf("got %s, want a roll", result)
	}
}
