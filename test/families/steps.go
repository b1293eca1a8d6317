package families

import (
	"fmt"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

const (
	// orphanStep can only end a history.
	orphanStep = "orphan"
	pauseLabel = owner + "/paused"
	// editedValue is what a person writes into a config.
	editedValue = "edited"
)

// take takes one step, and lets the controllers react to it.
func (g *game) take(step string) {
	verb, argument, _ := strings.Cut(step, ":")
	switch verb {
	case "reconcile":
		g.reconcile(g.parent, nil)
	case "stale-parent":
		g.reconcile(g.staleParent, nil)
	case "refuse":
		g.reconcile(g.parent, refuseWrites(argument))
	case "fail":
		name, n, _ := strings.Cut(argument, ":")
		g.reconcile(g.parent, failOnce(number(n), testcluster.Faults[name]))
	case "crash-before":
		g.reconcile(g.parent, crash(number(argument), testcluster.LoseRequest))
		g.restart()
	case "crash-after":
		g.reconcile(g.parent, crash(number(argument), testcluster.LoseResponse))
		g.restart()
	case "restart":
		g.restart()
	case inventoryStep:
		g.options, g.kinds = []drift.Option{drift.Inventory()}, nil
		g.restart()
		g.reconcile(g.parent, nil)
	case "freeze":
		g.freeze(argument)
	case "thaw":
		g.thaw()
	case "want":
		g.changeParent(func(p *parent) { flip(p, inSpec, argument) })
	case "annotate":
		g.changeParent(func(p *parent) { flip(p, inAnnotations, argument) })
	case "pause":
		g.pause(argument)
	case "resume":
		g.resume()
	case "window":
		g.windowIsClosed = argument == "close"
	case "edit":
		g.edit(argument)
	case "delete":
		g.delete(argument)
	case "rollout-restart":
		g.rolloutRestart()
	case "rollout-undo":
		g.rolloutUndo()
	case "rollouts-finish":
		g.finishRollouts()
	default:
		panic("there is no step " + step)
	}
	g.runControllers()
}

func number(text string) int {
	n, err := strconv.Atoi(text)
	must(err)
	return n
}

func (g *game) changeParent(change func(*parent)) {
	changed := g.parent.DeepCopy()
	change(changed)
	must(g.admin.Update(g.ctx, changed, client.FieldOwner("kubectl-edit")))
	g.staleParent, g.parent = g.parent, changed
}

func isPaused(obj client.Object) bool { return obj != nil && obj.GetLabels()[pauseLabel] != "" }

func (g *game) pause(which string) {
	if which == web {
		update(g, childrenOf(g.parent).web, "kubectl-drift", func(d *appsv1.Deployment) { d.Labels[pauseLabel] = "incident" })
		return
	}
	g.changeParent(func(p *parent) { p.SetLabels(map[string]string{pauseLabel: "incident"}) })
}

func (g *game) resume() {
	if isPaused(g.parent) {
		g.changeParent(func(p *parent) { p.SetLabels(nil) })
	}
	for _, stored := range g.stored[deployments] {
		if isPaused(stored) {
			update(g, stored.(*appsv1.Deployment), "kubectl-drift", func(d *appsv1.Deployment) { delete(d.Labels, pauseLabel) })
		}
	}
}

func (g *game) edit(which string) {
	wanted := childrenOf(g.parent)
	// An edit that stands through a pause may have reached a pod that was evicted meanwhile.
	g.mayRoll = g.mayRoll || isPaused(g.parent)
	if which == settings {
		update(g, wanted.settings, "kubectl-edit", func(c *corev1.ConfigMap) { c.Data["v"] = editedValue })
		return
	}
	update(g, wanted.password, "kubectl-edit", func(s *corev1.Secret) { s.Data["v"] = []byte(editedValue) })
}

func (g *game) delete(which string) {
	wanted := childrenOf(g.parent)
	var child client.Object = wanted.web
	if which == settings {
		child, g.mayRoll = wanted.settings, true
	}
	if g.existing()[child.GetName()] != nil {
		must(g.admin.Delete(g.ctx, child))
		g.changedByOthers(child)
	}
}

func (g *game) rolloutRestart() {
	update(g, childrenOf(g.parent).web, "kubectl-rollout", func(d *appsv1.Deployment) {
		g.mayRoll = true
		g.restarts++
		metav1.SetMetaDataAnnotation(&d.Spec.Template.ObjectMeta, "kubectl.kubernetes.io/restartedAt", fmt.Sprint(g.restarts))
	})
}

// rolloutUndo puts back the previous pod template, and the Deployment's annotations of that time.
func (g *game) rolloutUndo() {
	deployment := childrenOf(g.parent).web
	r := g.rollouts[deployment.Name]
	if r == nil || r.previous == nil {
		return
	}
	g.mayRoll, g.wasUndone = true, true
	earlier := r.previous.DeepCopy()
	update(g, deployment, "kubectl", func(d *appsv1.Deployment) {
		d.Spec.Template, d.Annotations = earlier.Spec.Template, earlier.Annotations
	})
}

// orphan is kubectl delete --cascade=orphan. The operator makes passes with the parent from just before that, and one with the terminating parent.
func (g *game) orphan() {
	g.staleParent, g.parent = g.parent, g.parent.DeepCopy()
	must(g.admin.Delete(g.ctx, g.parent, client.PropagationPolicy(metav1.DeletePropagationOrphan)))
	must(g.admin.Get(g.ctx, client.ObjectKeyFromObject(g.staleParent), g.parent))
	g.removeOwnerReferences()
	g.take("stale-parent")
	g.judgeOwnerReferences()

	g.take("reconcile")
	g.judgeOwnerReferences()
	g.judgeLabels()

	g.releaseParent()
	g.take("stale-parent")
	g.judgeOwnerReferences()
	g.judgeLabels()
}
