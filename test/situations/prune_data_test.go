package situations_test

import (
	"context"
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/drift"
)

// What holds data stays, unless the operator has said that it may go.

// eachWith ensures the children with one option.
func eachWith(option drift.Option, children ...*object) members {
	return func(ctx context.Context, set *drift.Set) {
		for _, child := range children {
			set.Ensure(ctx, child, option)
		}
	}
}

func (s *scene) wantAction(p setPass, want drift.Action, children ...*object) {
	s.Helper()
	for _, child := range children {
		if got := p.resultOf(child); got.Action != want {
			s.Errorf("got %s for %s %s, want %s", got, child.GetKind(), child.GetName(), want)
		}
	}
}

// The pass that prunes no longer has the option, and may be another process's, so the stamp has to say it.
func TestDisposableIsNotedInTheStamp(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*scene){
		"no cache":          func(*scene) {},
		"a cache":           func(s *scene) { s.manage() },
		"a kind left out":   func(s *scene) { s.manage(disableFor(&corev1.PersistentVolumeClaim{})) },
		"a stripping cache": func(s *scene) { s.manage(stripManagedFields) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			start(s)
			parent, scratch, promoted, config := s.parent(), s.claim(), s.claim(), s.secret(`{a: "1"}`)
			s.finishes(parent, each(scratch, promoted, config))
			p := s.finishes(parent, eachWith(drift.Disposable(), scratch, promoted, config))
			s.wantAction(p, drift.Stamped, scratch, promoted)
			s.wantAction(p, drift.Unchanged, config)
			s.caughtUp(scratch)
			s.rests(scratch, drift.ControlledBy(parent), drift.Disposable())
			s.wantAction(s.finishes(parent, each(promoted)), drift.Stamped, promoted)

			s.restart()
			p = s.finishes(parent, each(), scratch)
			s.wantAction(p, drift.Pruned, scratch)
			s.wantAction(p, drift.Retained, promoted)
			if s.wantStanding(promoted); s.stands(scratch) || p.Settled {
				t.Errorf("the disposable claim must be terminating, and the outcome not settled until it is gone: %v", p.Results)
			}
		})
	}
}

// The cache still shows the stamp from when the claim was disposable.
func TestStaleStampDisposesOfNothing(t *testing.T) {
	s := newScene(t)
	w := s.manageWithWatches()
	parent, claim := s.parent(), s.claim()
	s.finishes(parent, eachWith(drift.Disposable(), claim))
	s.caughtUp(claim)
	defer w.hold("persistentvolumeclaims")()
	s.finishes(parent, each(claim))
	s.restart()
	s.wantAction(s.finishes(parent, each(), claim), drift.Retained, claim)
	s.wantStanding(claim)
}

func TestDisposableNamespaceStaysForWhatIsInIt(t *testing.T) {
	s := newScene(t)
	parent, space, wanted, claim := s.parent(), s.childNamespace(), s.secret(`{a: "1"}`), s.claim()
	wanted.SetNamespace(space.GetName())
	claim.SetNamespace(space.GetName())
	s.finishes(parent, eachWith(drift.Disposable(), space))
	s.finishes(parent, each(wanted, claim))
	s.wantAction(s.finishes(parent, each(wanted), space), drift.Retained, space)
	s.wantAction(s.finishes(parent, each(), space, claim), drift.Retained, space, claim)

	s.finishes(parent, eachWith(drift.Disposable(), claim))
	s.wantAction(s.finishes(parent, each(), space, claim), drift.Pruned, space, claim)
}

// It may be pruned, as the operator has said. The parent's deletion still must not take it.
func TestExistingDisposableClaimIsTiedByLabel(t *testing.T) {
	s := newScene(t)
	parent, claim := s.parent(), s.claim()
	s.create(claim, controllerManager)
	if result := s.finishes(parent, eachWith(drift.Disposable(), claim)).resultOf(claim); result.Reason == "" {
		t.Errorf("%s does not say that it has no owner reference", result)
	}
	s.want(claim, fields{"/metadata/ownerReferences": "null"})
	s.rests(claim, drift.ControlledBy(parent), drift.Disposable())
	s.wantAction(s.finishes(parent, each(), claim), drift.Pruned, claim)
}

func TestRetainRemovesAnyTie(t *testing.T) {
	t.Parallel()
	for name, tie := range map[string]func(s *scene, parent, child *object){
		"there is none": func(*scene, *object, *object) {},
		"our reference": func(s *scene, parent, child *object) { s.finishes(parent, each(child)) },
		"our label": func(s *scene, parent, child *object) {
			child.SetNamespace(s.newNamespace())
			s.finishes(parent, each(child))
		},
		"the old code's reference": func(s *scene, parent, child *object) { s.create(s.childOf(parent, child.DeepCopy()), oldCode) },
		"the old code's, beside our stamp": func(s *scene, parent, child *object) {
			s.create(s.childOf(parent, child.DeepCopy()), oldCode)
			s.lands(child)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			parent, other, child := s.parent(), s.parent(), s.secret(`{a: "1"}`)
			tie(s, parent, child)
			s.finishes(parent, eachWith(drift.Retain(), child))
			s.want(child, fields{"/metadata/ownerReferences": "null", "/metadata/labels": "null"})
			s.rests(child, drift.ControlledBy(parent), drift.Retain())
			s.rests(child, drift.ControlledBy(other), drift.Retain())
			if p := s.finishes(parent, each(), child); !p.Settled || len(p.Results) > 0 {
				t.Errorf("got %v", p.Results)
			}
			s.wantKept(child)
		})
	}
}

// The other parent would only put its reference back.
func TestRetainTakesNoOtherParentsChild(t *testing.T) {
	s := newScene(t)
	child := s.secret(`{a: "1"}`)
	s.lands(child, drift.ControlledBy(s.parent()))
	err := s.refused(child, drift.ControlledBy(s.parent()), drift.Retain()).err
	if _, ok := errors.AsType[*controllerutil.AlreadyOwnedError](err); !ok {
		t.Errorf("got %v", err)
	}
}
