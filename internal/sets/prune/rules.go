package prune

import (
	"cmp"

	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// rules are asked, in this order, about each surplus child. The first that gives a reason
// decides, and a child for which none does is deleted. A new rule goes here.
var rules = []struct {
	fate    Fate
	applies func(*survey, Surplus) (reason string)
}{
	{AwaitDeletion, (*survey).terminating},
	{Retain, (*survey).lostItsTie},
	{Retain, (*survey).hasData},
	{Retain, (*survey).containsWhatStays},
	{Retain, (*survey).usedByWhatStays},
	{Retain, (*survey).namesPodsThatAreWanted},
	{Retain, (*survey).servesPodsThatStay},
	{Skip, (*survey).mustNotBeWritten},
	{Wait, (*survey).parentInDoubt},
	{Wait, (*survey).mustRunToItsEnd},
	{Wait, (*survey).successorHeldBack},
	{Wait, (*survey).stillScaling},
	{Wait, (*survey).stillServing},
	{Wait, (*survey).usedByPods},
	{Wait, (*survey).servesPodsThatWait},
	{Wait, (*survey).containsWhatWaits},
	{Wait, (*survey).customResourcesGoFirst},
	{BackOff, (*survey).keepsComingBack},
}

// terminating keeps a child in the outcome until it is really gone, so that a parent's finalizer is not lifted early.
func (*survey) terminating(c Surplus) string {
	if !c.Terminating {
		return ""
	}
	return cmp.Or(WhyItLingers(c.Child), deletionHasBegun)
}

const deletionHasBegun = "its deletion is not complete"

// WhyItLingers says why a child that is deleted does not go at once. It is empty if nothing delays it.
func WhyItLingers(c Child) string {
	const mostFinalizers = 3
	switch finalizers := c.Live.GetFinalizers(); {
	case len(finalizers) > 0:
		return "its deletion waits for " + object.Escape(object.Enumerate(finalizers, mostFinalizers))
	case c.Live.GetDeletionTimestamp() != nil, kinds.OfKind(c.GVK).Lingers:
		return deletionHasBegun
	}
	return ""
}

// lostItsTie keeps a child that a restore has brought back with no owner. A person may have released it just so.
func (*survey) lostItsTie(c Surplus) string {
	if !c.HasLostItsTie {
		return ""
	}
	return "it has lost its owner reference, as in a restore: delete it, or remove our annotations to keep it"
}

// hasData keeps a claim, a volume, a Namespace, a CRD, and whatever would take a claim along. Data does not come back.
func (*survey) hasData(c Surplus) string {
	if c.Disposable {
		return ""
	}
	return prefixed("deleting it would delete ", cmp.Or(family.DataOf(c.Live, c.GVK), prefixed("its claim ", c.OwnedClaim)))
}

// containsWhatStays keeps even a disposable Namespace while a wanted or retained child is in it. The same goes for
// a CRD and its objects, a volume and its claim, and a StatefulSet and the claims that would go with it.
func (s *survey) containsWhatStays(c Surplus) string {
	return prefixed("deleting it would delete ", oneInside(c.Child, s.staying))
}

// usedByWhatStays keeps what the pods of a retained StatefulSet use, since waiting for those would never end.
// So it is with a workload that goes only after the parent does, while the parent's finalizer waits for us.
func (s *survey) usedByWhatStays(c Surplus) string {
	if !PodsMayNeed(c.GVK) {
		return ""
	}
	return s.pods().forGood.of(c.Child)
}

func (*survey) mustNotBeWritten(c Surplus) string { return c.Skip }

// parentInDoubt waits for a pass that has the parent as the server has it, which may want this child.
func (s *survey) parentInDoubt(Surplus) string { return s.Doubt }

// mustRunToItsEnd keeps a Job that runs once, such as a migration, until it has finished.
func (s *survey) mustRunToItsEnd(c Surplus) string {
	if w := asWorkload(c.Child); c.RunsOnce && w != nil && w.HoldsUpOthers(s.ParentIsBeingDeleted, s.Now) {
		return "it runs once, and has not finished" + w.IfItNeverStarts()
	}
	return ""
}

// successorHeldBack waits while the creation or the change of any child has failed or is held back. The old child may still do its work.
// One that does harm while it stays waits only for what could be its successor.
func (s *survey) successorHeldBack(c Surplus) string {
	if s.doesHarmWhileItStays(c) {
		return cmp.Or(s.heldBack.ofKind[c.GVK.Kind], s.heldBack.missing)
	}
	return cmp.Or(s.heldBack.first, s.waitsForItsTurn(c))
}

// waitsForItsTurn is about the children that only a gate or CreateWhen holds back, which may be for a week.
// One of the same kind may be its successor, however unrelated it is otherwise.
func (s *survey) waitsForItsTurn(c Surplus) string {
	for _, w := range s.heldBack.forTheirTurn {
		if mayBeItsSuccessor := w.GVK.Kind == c.GVK.Kind && w.Live == nil; !isUnrelated(c, w.Child) || mayBeItsSuccessor {
			return w.whyHeldBack()
		}
	}
	return ""
}

// isUnrelated is true of a CronJob, and of a config in another namespace than the child that waits.
func isUnrelated(c Surplus, waiting Child) bool {
	isConfig := isKind(c.GVK, "", workload.ConfigMap) || isKind(c.GVK, "", workload.Secret)
	return isKind(c.GVK, "batch", "CronJob") || (isConfig && c.Key.Namespace != waiting.Key.Namespace)
}

// doesHarmWhileItStays is true of a route, which keeps a withdrawn host open, of an autoscaler, which fights us over
// the count that we have taken back, and of a budget that was renamed, since two forbid every eviction.
func (s *survey) doesHarmWhileItStays(c Surplus) bool {
	return kinds.IsRoute(c.GVK) || kinds.IsAutoscaler(c.GVK) || s.isRenamedBudget(c.Child)
}

// stillServing keeps a workload that has ready pods until the wanted workloads are ready.
func (s *survey) stillServing(c Surplus) string {
	if w := asWorkload(c.Child); w == nil || !w.HasReadyPods() {
		return ""
	}
	return prefixed("it still serves, and ", s.pods().notReady)
}

// usedByPods keeps a ConfigMap, Secret, ServiceAccount, claim or volume while pods may need it, since they may restart.
func (s *survey) usedByPods(c Surplus) string {
	if !PodsMayNeed(c.GVK) {
		return ""
	}
	return s.pods().forNow.of(c.Child)
}

// namesPodsThatAreWanted keeps the Service that a StatefulSet names which is not surplus. Its replicas find each other by it.
func (s *survey) namesPodsThatAreWanted(c Surplus) string {
	if !isKind(c.GVK, "", "Service") {
		return ""
	}
	return prefixed("it names the pods of ", s.pods().governed[c.Key])
}

// servesPodsThatStay keeps what a retained workload runs on. A parent's deletion must leave no right or budget behind.
func (s *survey) servesPodsThatStay(c Surplus) string {
	if s.ParentIsBeingDeleted || !MayServePods(c.GVK) {
		return ""
	}
	return s.serves(c.Child, s.pods().forGood.surplus)
}

// servesPodsThatWait keeps the same for a surplus workload until that is gone.
func (s *survey) servesPodsThatWait(c Surplus) string {
	if !MayServePods(c.GVK) {
		return ""
	}
	return s.serves(c.Child, s.pods().forNow.surplus)
}

// containsWhatWaits keeps a Namespace from taking along a child that is paused, or a workload that has to wait.
// The same goes for a CRD and its objects, and for a volume or a StatefulSet and a paused claim.
func (s *survey) containsWhatWaits(c Surplus) string {
	return prefixed("it still contains ", oneInside(c.Child, s.leavingFirst))
}

// customResourcesGoFirst keeps the rest until they are gone. Their finalizers may need a controller that is a child too, and its rights.
func (s *survey) customResourcesGoFirst(c Surplus) string {
	if kinds.IsCustom(c.GVK) || s.doesHarmWhileItStays(c) {
		return ""
	}
	for _, first := range s.customResources {
		waitsForAWindow := !first.Terminating && s.successorHeldBack(first) != ""
		if mayUseAnyNamespace := first.Key.Namespace == ""; mayUseAnyNamespace || !waitsForAWindow || !isUnrelated(c, first.Child) {
			return first.String() + " has to go first"
		}
	}
	return ""
}

// keepsComingBack slows the loop of two controllers, or two releases, of which one wants the child and the other does not.
func (*survey) keepsComingBack(c Surplus) string {
	if c.Delay == 0 {
		return ""
	}
	return "it is created again each time that it is pruned"
}

// prefixed returns the text with its prefix, or "" if there is no text.
func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}
