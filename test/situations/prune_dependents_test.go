package situations_test

import (
	"errors"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// A surplus child stays for what depends on it, although the pass that prunes has no result about that.

// Prune gets no results from its caller. If it did not know that the successor is not as desired, it would delete the only child that works.
func TestPruneWaitsForAChangeThatEnsureHeldBack(t *testing.T) {
	t.Parallel()
	for name, hold := range map[string]struct {
		pauses bool
		opts   []drift.Option
	}{
		"a pause":                {pauses: true},
		"ReportOnly":             {opts: []drift.Option{drift.ReportOnly()}},
		"an error from FromLive": {opts: []drift.Option{drift.FromLive(func(_, _ client.Object) error { return errors.New("not yet") })}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			parent, old, next := s.parent(), s.service(`{ports: [{port: 80}]}`), s.service(`{ports: [{port: 81}]}`)
			tie, keep := drift.ControlledBy(parent), []client.Object{next}
			s.lands(old, tie)
			s.lands(next, tie)

			if hold.pauses {
				s.pauseByLabel(next)
			}
			s.ensure(s.set(next, fields{"/spec/ports/0/port": "80"}), append(hold.opts, tie)...)
			s.want(next, fields{"/spec/ports/0/port": "81"})
			s.prune(parent, keep, blank(old), drift.Waiting, old)
			s.wantStanding(old)

			s.edit(next, "kubectl-drift", fields{"/metadata/labels": "null"})
			s.landsAs(drift.Updated, next, tie)
			s.prune(parent, keep, blank(old), drift.Pruned, old)
		})
	}
}

// Disposable speaks for the Namespace alone. Its deletion must not take data or a retained object along, and
// since it may stay for good, looking inside it must not cost a list in each pass.
func TestDisposableNamespaceStaysForAKindThatIsNotPruned(t *testing.T) {
	t.Parallel()
	secret := func(s *scene) *object { return s.secret(`{a: "1"}`) }
	for name, test := range map[string]struct {
		build    func(*scene) *object
		opts     []drift.Option
		restarts bool
	}{
		"a claim":                  {build: (*scene).claim},
		"a claim, after a restart": {build: (*scene).claim, restarts: true},
		"a Secret under Retain":    {build: secret, opts: []drift.Option{drift.Retain()}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.manage(allNamespaces)
			parent, space, content := s.parent(), s.childNamespace(), test.build(s)
			content.SetNamespace(space.GetName())
			s.finishes(parent, eachMember(with(space, drift.Disposable()), with(content, test.opts...)), space)
			s.caughtUp(space, content)
			if test.restarts {
				s.restart()
			}

			first := s.finishes(parent, each(), space)
			s.wantAction(first, drift.Retained, space)
			s.wantReason(first.resultOf(space), content)

			next := s.finishes(parent, each(), space)
			s.wantAction(next, drift.Retained, space)
			if !next.Settled || len(next.requests) > 0 {
				t.Errorf("the next pass sent %q, and settled is %t", next.requests, next.Settled)
			}
			s.wantStanding(space, content)
		})
	}
}

// wantReason checks that a result names the object for which its child stays.
func (s *scene) wantReason(result drift.Result, dependent *object) {
	s.Helper()
	if !strings.Contains(result.Reason, dependent.GetName()) {
		s.Errorf("%s does not name the %s %s", result, dependent.GetKind(), dependent.GetName())
	}
}

// The workload has no tie, so it is in no list of the parent's children. Its pods could not restart without their ConfigMap.
func TestWorkloadUnderRetainKeepsItsConfig(t *testing.T) {
	s := newScene(t)
	parent, mounted, unused := s.parent(), s.configMap(`{a: "1"}`), s.configMap(`{a: "2"}`)
	web := s.mounting(s.deployment(), mounted)
	s.finishes(parent, eachMember(with(mounted), with(unused), with(web, drift.Retain())))
	s.rolledOut(web)

	s.wantAction(s.finishes(parent, each(), mounted), drift.Pruned, unused)
	s.eachLife(func() {
		p := s.finishes(parent, each(), mounted, web)
		s.wantAction(p, drift.Retained, mounted)
		s.wantReason(p.resultOf(mounted), web)
	})
	s.wantStanding(mounted, web)
}

// The replicas find each other by the headless Service, both while they serve and while they shut down.
func TestSurplusStatefulSetKeepsItsService(t *testing.T) {
	s := newScene(t)
	parent, successor := s.parent(), s.deployment()
	headless, other := s.service(`{clusterIP: None}`), s.service(`{ports: [{port: 5432}]}`)
	database := s.set(s.workload("StatefulSet"), fields{"/spec/serviceName": headless.GetName()})
	s.finishes(parent, each(headless, other, database))
	s.observe(database, `replicas: 1, updatedReplicas: 1, readyReplicas: 1`)
	s.edit(database, "backup", fields{"/metadata/finalizers": "[lab.test/last-backup]"})
	pass := func() setPass { return s.finishes(parent, each(successor), headless, database) }

	p := pass()
	s.wantAction(p, drift.Waiting, database, headless)
	s.wantReason(p.resultOf(headless), database)
	s.wantAction(p, drift.Pruned, other)

	s.rolledOut(successor)
	for _, action := range []drift.Action{drift.Pruned, drift.Terminating} {
		p = pass()
		s.wantAction(p, action, database)
		s.wantAction(p, drift.Waiting, headless)
	}
	s.wantStanding(headless)

	s.edit(database, "backup", fields{"/metadata/finalizers": "null"})
	s.wantAction(pass(), drift.Pruned, headless)
	s.wantGone(database, headless)
}
