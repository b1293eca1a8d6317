package families

// This file plays the Deployment controller, the kubelet, the volume controllers and the garbage collector.

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const controllerManager = "kube-controller-manager"

// pods are those of one pod template.
type pods struct {
	template corev1.PodTemplateSpec
	// config is what they started on. It is empty while they cannot start.
	config string
}

func (p *pods) need(name string) bool { return p != nil && slices.Contains(namedBy(p.template), name) }

// rollout is what runs for one Deployment. New pods are starting until the step rollouts-finish, and the old ones serve until then.
type rollout struct {
	serving, starting *pods
	// current and previous are the Deployment as it last was with its present template, and with the one before.
	current, previous *appsv1.Deployment
}

func (r *rollout) serves() bool { return r != nil && r.serving != nil }

func (r *rollout) latest() *pods {
	if r.starting != nil {
		return r.starting
	}
	return r.serving
}

// storedConfig returns what a pod would start on now, or "" if a config is missing.
func (g *game) storedConfig() string {
	wanted := childrenOf(g.parent)
	configMap, hasConfigMap := g.stored[configMaps][wanted.settings.Name].(*corev1.ConfigMap)
	secret, hasSecret := g.stored[secrets][wanted.password.Name].(*corev1.Secret)
	if !hasConfigMap || !hasSecret {
		return ""
	}
	return configOf(configMap.Data["v"], string(secret.Data["v"]))
}

func configOf(setting, password string) string { return setting + " " + password }

func (g *game) runControllers() {
	g.startPods(func(_, _ *pods) {})
	for name, r := range g.rollouts {
		g.reportRollout(g.stored[deployments][name].(*appsv1.Deployment), r)
	}
	for _, stored := range g.stored[claims] {
		g.tendClaim(stored.(*corev1.PersistentVolumeClaim))
	}
}

// startPods starts pods for each Deployment that is new or has a new template, and tells replaced whose place they take.
// It runs after every write, so it sees each deletion before a Deployment of that name can come back.
func (g *game) startPods(replaced func(old, next *pods)) {
	maps.DeleteFunc(g.rollouts, func(name string, _ *rollout) bool { return g.stored[deployments][name] == nil })
	for name, stored := range g.stored[deployments] {
		d := stored.(*appsv1.Deployment)
		next := &pods{template: d.Spec.Template, config: g.storedConfig()}
		switch r := g.rollouts[name]; {
		case r == nil:
			g.rollouts[name] = &rollout{starting: next, current: d}
		case equality.Semantic.DeepEqual(r.current.Spec.Template, d.Spec.Template):
			r.current = d
		default:
			replaced(r.latest(), next)
			r.starting, r.previous, r.current = next, r.current, d
		}
	}
}

// finishRollouts makes the starting pods ready, unless something that they name is missing.
func (g *game) finishRollouts() {
	existing := g.existing()
	isMissing := func(name string) bool { return existing[name] == nil }
	for _, r := range g.rollouts {
		if r.starting == nil || slices.ContainsFunc(namedBy(r.starting.template), isMissing) {
			continue
		}
		if r.starting.config == "" {
			r.starting.config = g.storedConfig()
		}
		r.serving, r.starting = r.starting, nil
	}
}

func (g *game) reportRollout(d *appsv1.Deployment, r *rollout) {
	status := appsv1.DeploymentStatus{ObservedGeneration: d.Generation, UpdatedReplicas: 1}
	available, progress := corev1.ConditionFalse, "NewReplicaSetAvailable"
	if r.serving != nil {
		status.Replicas, status.ReadyReplicas, status.AvailableReplicas = 1, 1, 1
		available = corev1.ConditionTrue
	}
	if r.starting != nil {
		status.Replicas++
		progress = "ReplicaSetUpdated"
	}
	status.Conditions = []appsv1.DeploymentCondition{
		{Type: appsv1.DeploymentAvailable, Status: available},
		{Type: appsv1.DeploymentProgressing, Status: corev1.ConditionTrue, Reason: progress},
	}
	if !equality.Semantic.DeepEqual(d.Status, status) {
		reported := d.DeepCopy()
		reported.Status = status
		g.writeStatus(reported)
	}
}

// tendClaim binds a new claim, and lets a deleted one go.
func (g *game) tendClaim(c *corev1.PersistentVolumeClaim) {
	switch {
	case c.DeletionTimestamp != nil:
		update(g, c, controllerManager, func(c *corev1.PersistentVolumeClaim) { c.Finalizers = nil })
	case c.Status.Phase != corev1.ClaimBound:
		bound := c.DeepCopy()
		bound.Status.Phase = corev1.ClaimBound
		g.writeStatus(bound)
	}
}

// writeStatus excuses the operator from nothing, although a frozen cache misses it. A status here only follows a change of the spec, or reports progress.
func (g *game) writeStatus(child client.Object) {
	must(g.admin.Status().Update(g.ctx, child, client.FieldOwner(controllerManager)))
	g.refresh(resourceOf(child))
}

// removeOwnerReferences is the first thing that the garbage collector does for a parent with the finalizer "orphan".
func (g *game) removeOwnerReferences() {
	for _, child := range g.existing() {
		update(g, child, controllerManager, func(child client.Object) { child.SetOwnerReferences(nil) })
	}
}

// releaseParent is the second: it lifts that finalizer, and the parent is gone.
func (g *game) releaseParent() {
	released := g.parent.DeepCopy()
	released.SetFinalizers(nil)
	must(g.admin.Update(g.ctx, released, client.FieldOwner(controllerManager)))
}
