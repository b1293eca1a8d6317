package families

// The oracle blames the operator only for what it could know.
//
// A pass that deletes can first ask the server, and nobody else acts during a pass, so a deletion is judged by what
// the server holds. A settled pass makes no request. So an outcome is judged by the copy of the parent that the
// pass was given, and not by a child that someone else has changed behind a frozen cache.

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
)

// judgeDeletion is called with a child that the operator has just deleted, and the pods as they were before.
func (g *game) judgeDeletion(gone client.Object) {
	g.Count(judgedDeletions)
	name, wanted := gone.GetName(), childrenOf(g.parent)
	successor := g.rollouts[wanted.web.Name]
	switch {
	case wanted.include(name):
		g.blame(deletion, "deleted a child that the parent wants")
	case resourceOf(gone) == claims:
		g.blame(deletion, "deleted a claim")
	case isPaused(gone):
		g.blame(pause, "deleted a paused child")
	case g.rollouts[name].serves() && !successor.serves():
		g.blame(deletion, "deleted a serving Deployment before its successor served"+g.hiddenNote())
	case g.podsNeed(name, successor):
		g.blame(deletion, "deleted a "+kindOf(gone)+" that pods use"+g.hiddenNote())
	}
}

// podsNeed tells whether pods that are to keep running name a child. Those of an unwanted Deployment are not, once its successor serves, unless it is paused.
func (g *game) podsNeed(name string, successor *rollout) bool {
	for _, r := range g.rollouts {
		isReplaced := r != successor && successor.serves()
		mayStop := isReplaced && !isPaused(r.current)
		namesIt := r.serving.need(name) || r.starting.need(name)
		if namesIt && !mayStop {
			return true
		}
	}
	return false
}

// hiddenNote sets apart the deletions that may have taken a read from the server to avoid.
func (g *game) hiddenNote() string {
	for name := range g.hidden {
		if strings.HasPrefix(name, g.parent.GetName()+"-"+web) {
			return ", while the cache hid someone's change to a Deployment"
		}
	}
	return ""
}

// judgeChange is called with what a child was before the operator wrote to it.
func (g *game) judgeChange(before client.Object) {
	cached := g.cache.Shown(g.kindFor(resourceOf(before)), client.ObjectKeyFromObject(before))
	if isPaused(before) && isPaused(cached) {
		g.blame(pause, "wrote to a paused child")
	}
}

// judgeRestart is called when a write of the operator's replaces pods.
func (g *game) judgeRestart(old, next *pods) {
	areTheSame := equality.Semantic.DeepEqual(old.template.Spec, next.template.Spec) && old.config == next.config
	if areTheSame && !g.mayRoll {
		g.blame(restarts, "restarted pods that had the right config")
	}
	if g.wasUndone {
		return
	}
	if g.windowIsClosed {
		g.blame(restarts, "restarted pods while RollWhen said no")
	}
	if own, _ := g.stored[claims][childrenOf(g.pass.parent).claim.Name].(*corev1.PersistentVolumeClaim); own == nil || own.Status.Phase != corev1.ClaimBound {
		g.blame(order, "restarted pods before the claim that they come after was bound")
	}
}

// excuseStandingEdit allows a restart if a pass begins that may be unable to put back an edit, since a pod may start on it meanwhile.
func (g *game) excuseStandingEdit() {
	mayLeaveIt := isPaused(g.parent) || !g.seesAll()
	if mayLeaveIt && strings.Contains(g.storedConfig(), editedValue) {
		g.mayRoll = true
	}
}

// seesAll tells whether the pass has the server's parent, and a cache that is current.
func (g *game) seesAll() bool { return g.pass.parent == g.parent && !g.cache.Lags() }

func (g *game) judgePass() {
	if g.cache.Lags() {
		g.Count(frozenPasses)
	}
	if g.pass.parent != g.parent {
		g.Count(stalePasses)
	}
	if isPaused(g.parent) {
		g.Count(pausedPasses)
		if g.pass.writes > 0 {
			g.blame(pause, "wrote while the parent was paused")
		}
	}
	if g.parent.GetDeletionTimestamp() != nil {
		return
	}
	if g.pass.outcome.Ready {
		g.judgeReady()
	}
	if g.pass.outcome.Settled && g.seesAll() {
		for _, kind := range g.leftovers() {
			g.blame(rest, "settled beside an unwanted "+kind)
		}
	}
}

func (g *game) judgeReady() {
	g.Count(judgedReady)
	existing := g.existing()
	for _, child := range childrenOf(g.pass.parent).all() {
		name := child.GetName()
		r := g.rollouts[name]
		switch {
		case g.hidden[name]:
		case existing[name] == nil:
			g.blame(readiness, "ready while a child did not exist")
		case r != nil && r.starting != nil:
			g.blame(readiness, "ready while the pods were starting")
		}
	}
}

// leftovers returns the kinds of the children that exist and are not wanted. Claims are meant to stay.
func (g *game) leftovers() (kinds []string) {
	wanted := childrenOf(g.parent)
	for name, child := range g.existing() {
		if !wanted.include(name) && resourceOf(child) != claims {
			kinds = append(kinds, kindOf(child))
		}
	}
	return kinds
}

// judgeRest is called once the operator has had every chance to finish.
func (g *game) judgeRest() {
	if !g.pass.outcome.Ready || g.pass.writes > 0 {
		g.blame(rest, "did not come to rest")
	}
	for _, kind := range g.leftovers() {
		g.blame(rest, "left an unwanted "+kind)
	}
	for _, child := range g.existing() {
		if childrenOf(g.parent).include(child.GetName()) && !g.isTied(child) {
			g.blame(tie, "left a "+kindOf(child)+" that is not tied to its parent")
		}
	}
	if g.storedConfig() != configOf(chosen(g.parent, settings), chosen(g.parent, password)) {
		g.blame(rest, "left a config that is not as desired")
	}
	desired := childrenOf(g.parent).web
	switch r := g.rollouts[desired.Name]; {
	case r == nil, !isAsDesired(r.current, desired):
		g.blame(rest, "left no Deployment that is as desired")
	case r.latest().config != g.storedConfig():
		g.blame(restarts, "left pods on an old or edited config")
	}
}

// isAsDesired passes over what desired leaves out, which the server may have defaulted.
func isAsDesired(stored, desired *appsv1.Deployment) bool {
	return equality.Semantic.DeepDerivative(desired.Spec.Template.Spec, stored.Spec.Template.Spec)
}

func (g *game) isTied(child client.Object) bool {
	if child.GetNamespace() == home {
		return metav1.IsControlledBy(child, g.parent)
	}
	return isTiedByLabel(child)
}

func isTiedByLabel(child client.Object) bool {
	return child.GetLabels()[annotate.ParentKey(owner)] != ""
}

// judgeOwnerReferences is called once the garbage collector has orphaned the children. It would delete one that names the parent again.
func (g *game) judgeOwnerReferences() {
	for _, child := range g.existing() {
		if len(child.GetOwnerReferences()) > 0 {
			g.blame(tie, "tied an orphaned child to its deleted parent")
		}
	}
}

// judgeLabels is called once the operator has seen that its parent orphans the children. A later parent of that name would prune one that keeps its label.
func (g *game) judgeLabels() {
	for _, child := range g.existing() {
		if isTiedByLabel(child) {
			g.blame(tie, "left an orphaned child tied by label")
		}
	}
}
