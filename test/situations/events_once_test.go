package situations_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	crcluster "sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/hashdrift/hashdrift/drift"
)

// A state that lasts for many passes is news once. An event for each pass would bury the others, and costs the server a write.

// eventCounter stands in for a manager's recorder, which sends in the background and folds equal events into one.
type eventCounter struct {
	// raised is keyed by the reason and the child's name, as in "Waiting web", and by the type alone.
	raised map[string]int
}

// AnnotatedEventf is required of a recorder by newer releases of controller-runtime.
func (c *eventCounter) AnnotatedEventf(regarding, related runtime.Object, _ map[string]string, severity, reason, action, note string, args ...any) {
	c.Eventf(regarding, related, severity, reason, action, note, args...)
}

// recording is a cluster with another recorder. That has a type parameter, because its interface differs between releases of controller-runtime.
type recording[Recorder any] struct {
	crcluster.Cluster
	recorder Recorder
}

func (r recording[Recorder]) GetEventRecorder(string) Recorder { return r.recorder }

// recordingTo takes the cluster's own method only for its result type.
func recordingTo[Recorder any](counter *eventCounter, c crcluster.Cluster, _ func(string) Recorder) crcluster.Cluster {
	return any(recording[Recorder]{c, any(counter).(Recorder)}).(crcluster.Cluster)
}

func (c *eventCounter) Eventf(_, related runtime.Object, severity, reason, _, note string, args ...any) {
	c.raised[severity]++
	if severity == corev1.EventTypeWarning {
		c.raised[reason+" "+related.(*corev1.ObjectReference).Name]++
		return
	}
	for _, item := range summaryItem.FindAllStringSubmatch(fmt.Sprintf(note, args...), -1) {
		c.raised[item[1]+" "+item[2]]++
	}
}

// summaryItem matches the action and the name of a child in a pass's event.
var summaryItem = regexp.MustCompile(`(?:^|; )(\w+) \w+ [\w-]+/([\w-]+)`)

// countEvents is manage for an operator whose events, which must all have a parent, are counted and not sent.
func (s *scene) countEvents() (raised map[string]int) {
	s.Helper()
	s.manage()
	counter := &eventCounter{raised: map[string]int{}}
	s.manager = recordingTo(counter, s.manager, s.manager.GetEventRecorder)
	s.restart()
	return counter.raised
}

// An operator whose cache lags on the parent is asked to come back within moments, so it makes many such passes.
func TestWaitForAStaleParentRaisesOneEvent(t *testing.T) {
	s := newScene(t)
	raised := s.countEvents()
	stale := s.create(s.deployment(), "user")
	changed, missing, surplus := s.secret(`{a: "1"}`), s.secret(`{a: "1"}`), s.secret(`{a: "1"}`)
	s.finishes(stale, each(changed, surplus))
	s.caughtUp(changed, surplus)
	s.edit(stale, "user", fields{"/spec/replicas": "2"})
	s.set(changed, fields{"/stringData/a": `"2"`})

	for range 4 {
		s.wantAction(s.finishes(stale, each(changed, missing), surplus), drift.Waiting, changed, missing, surplus)
	}
	for _, child := range []*object{changed, missing, surplus} {
		if n := raised["Waiting "+child.GetName()]; n != 1 {
			t.Errorf("the wait of %s raised %d events, want 1", child.GetName(), n)
		}
	}
}

// A child stays failed until someone acts. That is one event however the passes end, and another only if it has recovered in between.
func TestFailedChildRaisesOneEvent(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		opts    []drift.Option
		disturb func(s *scene, parent, web *object)
	}{
		"the child is settled": {},
		"FromLive fails":       {opts: []drift.Option{drift.FromLive(func(_, _ client.Object) error { return errors.New("not yet") })}},
		"a change waits for the parent": {disturb: func(s *scene, parent, web *object) {
			s.edit(parent, "user", fields{"/spec/replicas": "2"})
			s.set(web, fields{"$c/image": "web:2"})
		}},
		"the parent orphans its children": {disturb: func(s *scene, parent, _ *object) {
			s.deleteOrphaning(parent)
			*parent = *s.live(parent)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			raised := s.countEvents()
			parent, web := s.create(s.deployment(), "user"), s.deployment()
			s.finishes(parent, each(web))
			if test.disturb != nil {
				test.disturb(s, parent, web)
			}
			child := eachMember(with(web, test.opts...))

			for failures := 1; failures <= 2; failures++ {
				s.observe(web, `replicas: 1, updatedReplicas: 1, conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]`)
				s.caughtUp(web)
				for range 3 {
					s.finish(parent, child)
				}
				if n := raised["Failed "+web.GetName()]; n != failures {
					t.Fatalf("%d failures raised %d events", failures, n)
				}
				s.rolledOut(web)
				s.caughtUp(web)
				s.finish(parent, child)
			}
		})
	}
}

// Memory forgets what it has not used, and must not take a child that waits for its creation for that.
func TestWaitIsToldOnceWhileOtherParentsGrow(t *testing.T) {
	s := newScene(t)
	parent, late := s.parent(), with(s.configMap(`{}`), notYet)
	s.finishMembers(parent, late)
	var crowd []member
	for range 300 {
		crowd = append(crowd, with(s.configMap(`{}`), notYet))
	}
	time.Sleep(1100 * time.Millisecond)
	s.finishMembers(s.parent(), crowd...)
	before := s.logs()
	s.finishMembers(parent, late)
	if told := strings.TrimPrefix(s.logs(), before); strings.Contains(told, "Waiting child") {
		t.Errorf("it is told again: %s", told)
	}
}
