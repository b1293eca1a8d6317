package years

// Each restart has a cause that the manual names.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// difference says in which parts two pod templates differ.
type difference struct {
	image bool
	// rest is the labels, and all of the spec but that image.
	rest        bool
	restartedAt bool
	// annotations are all the others. RollOn restarts pods by one of them.
	annotations bool
}

func compare(a, b *corev1.PodTemplateSpec) difference {
	a, b = a.DeepCopy(), b.DeepCopy()
	d := difference{
		image:       world.Image(&a.Spec) != world.Image(&b.Spec),
		restartedAt: a.Annotations[restartedAtKey] != b.Annotations[restartedAtKey],
	}
	for _, template := range []*corev1.PodTemplateSpec{a, b} {
		template.Spec.Containers[0].Image = ""
		delete(template.Annotations, restartedAtKey)
	}
	d.rest = !equality.Semantic.DeepEqual(a.Spec, b.Spec) || !maps.Equal(a.Labels, b.Labels)
	d.annotations = !maps.Equal(a.Annotations, b.Annotations)
	return d
}

// judgeWorkload is called with a workload before and after the operator has written it.
func (g *game) judgeWorkload(db *database, old, stored client.Object) {
	if old != nil {
		g.judgeTemplate(db, old, stored, isBroken(old))
		return
	}
	w := g.followed(stored)
	if reason, isStray := g.strays[w.last.GetUID()]; isStray && w.isBeingReplaced {
		g.strays[stored.GetUID()] = reason // A successor is what an update would have left.
	}
	_, tookOverPods := stored.(*appsv1.StatefulSet)
	if w.isBeingReplaced && tookOverPods {
		g.judgeTemplate(db, w.last, stored, isBroken(w.last))
	} else {
		db.facts.written[stored.GetName()] = imageOf(stored)
		if !w.isBeingReplaced {
			// A copy from before a restore knows the Secrets by their old uids.
			w.hasNewConfig = slices.ContainsFunc(g.objectsOf(db), g.isRestoredCopy)
			if w.hasNewConfig { // It is what the restored workload would have been.
				g.strays[stored.GetUID()] = lostItsOwnerInARestore
			}
		}
	}
	w.isBeingReplaced, w.wasLeftMidway = false, false
}

func (g *game) isRestoredCopy(obj client.Object) bool {
	return isCopy(obj) && g.strays[obj.GetUID()] == lostItsOwnerInARestore
}

func (g *game) judgeTemplate(db *database, old, stored client.Object, wasBroken bool) {
	d := compare(templateOf(old), templateOf(stored))
	if d == (difference{}) {
		return
	}
	g.Count(judgedRolls)
	name, w, desired := stored.GetName(), g.followed(stored), g.wanted(db, stored)
	from, to := imageOf(old), imageOf(stored)
	isRepair := db.facts.setByHand[from] && (to == db.facts.written[name] || to == db.facts.agreed[name])
	switch {
	case desired == nil:
		g.blame("restart: rolled a workload that is not wanted", "%s", name)
	case d.image && from == imageOf(desired):
		g.blame("restart: rolled back an image that the spec asks for", "%s went from %s to %s", name, from, to)
	case d.image && to != imageOf(desired) && !isRepair:
		g.blame("restart: rolled onto an image that nobody asks for", "%s went from %s to %s", name, from, to)
	case d.rest && !hasDesiredPod(stored, desired):
		g.blame("restart: rolled onto a pod template that nobody asks for", "%s", name)
	case d.restartedAt:
		g.blame("restart: dropped restartedAt", "%s", name)
	case d == difference{annotations: true} && !w.hasNewConfig:
		g.blame("restart: rolled pods whose configs had not changed", "%s", name)
	}
	w.hasNewConfig = w.hasNewConfig && !d.annotations
	if d.image {
		db.facts.written[name] = to
	}
	if isRepair && d == (difference{image: true}) {
		g.allow(repairIsNeverHeld)
		return
	}
	g.judgeGates(stored, wasBroken)
}

// hasDesiredPod passes over the main image, and over what the server has defaulted.
func hasDesiredPod(stored, desired client.Object) bool {
	got, want := templateOf(stored), templateOf(desired).DeepCopy()
	want.Spec.Containers[0].Image = imageOf(stored)
	return len(got.Spec.Containers) == len(want.Spec.Containers) && equality.Semantic.DeepDerivative(want, got)
}

// judgeReplacement is called when the operator has deleted a child in order to create it again.
func (g *game) judgeReplacement(old client.Object, before world.State) {
	g.Count(judgedReplacements)
	switch old.(type) {
	case *corev1.Secret:
		g.allow(replacedForAnImmutableChange)
	case *appsv1.Deployment:
		g.followed(old).isBeingReplaced = true
		g.judgeGates(old, isBroken(old))
	case *appsv1.StatefulSet:
		g.followed(old).isBeingReplaced = true
		for _, pod := range before.PodsOf(old) {
			g.survivors[pod.Name] = pod
		}
	}
}

// judgeStop is called when a pod's deletion begins. A proxy's pods stop only for a write that is judged by itself.
func (g *game) judgeStop(pod *corev1.Pod) {
	if world.Ordinal(pod) < 0 || g.evicted[pod.UID] || g.givenUp[pod.UID] {
		return
	}
	name := pod.Name[:strings.LastIndex(pod.Name, "-")]
	servers, w := world.Get[*appsv1.StatefulSet](g.world.State, name), g.workloads[name]
	switch {
	case w != nil && w.isBeingReplaced:
		g.blame("restart: a replacement took a shard's pods along", "%s", pod.Name)
	case servers == nil, world.IsTerminating(servers), world.Ordinal(pod) >= *servers.Spec.Replicas:
	case isMadeFrom(pod, &servers.Spec.Template):
		g.blame("restart: a pod was replaced by one just like it", "%s", pod.Name)
	}
}

func isMadeFrom(pod *corev1.Pod, template *corev1.PodTemplateSpec) bool {
	hasSameImage := func(a, b corev1.Container) bool { return a.Image == b.Image }
	return slices.EqualFunc(pod.Spec.Containers, template.Spec.Containers, hasSameImage) &&
		maps.Equal(pod.Annotations, template.Annotations)
}

// judgePartition is called with a new pod. A StatefulSet keeps the template for the pods below its partition only
// in its status, so its successor gives them the newest.
func (g *game) judgePartition(pod *corev1.Pod) {
	survivor, owner := g.survivors[pod.Name], metav1.GetControllerOf(pod)
	delete(g.survivors, pod.Name)
	if survivor == nil || owner == nil {
		return
	}
	servers := world.Get[*appsv1.StatefulSet](g.world.State, owner.Name)
	isBelow := servers != nil && world.Ordinal(pod) < world.Partition(servers)
	if isBelow && isMadeFrom(pod, &servers.Spec.Template) && !isMadeFrom(survivor, &servers.Spec.Template) {
		g.blame("restart: a pod below the partition came back on the new template", "%s", pod.Name)
	}
}

func (g *game) followed(obj client.Object) *workload {
	if g.workloads[obj.GetName()] == nil {
		g.workloads[obj.GetName()] = &workload{last: obj}
	}
	return g.workloads[obj.GetName()]
}

func (g *game) followWorkload(obj client.Object) { g.followed(obj).last = obj }

// followConfig gives a cause to the workloads whose config has changed in what needs a restart.
// A Secret that is created again has changed too, as docs/reference/restarts.md says.
func (g *game) followConfig(config client.Object) {
	content := contentOf(config)
	if _, isSecret := config.(*corev1.Secret); isSecret {
		content += string(config.GetUID())
	}
	earlier, isKnown := g.configs[config.GetName()]
	g.configs[config.GetName()] = content
	if !isKnown || earlier == content {
		return
	}
	isIt := func(mounted client.Object) bool { return world.IsSame(mounted, config) }
	for _, w := range g.workloads {
		w.hasNewConfig = w.hasNewConfig || slices.ContainsFunc(world.Mounted(&templateOf(w.last).Spec), isIt)
	}
}

// contentOf returns what a program reads from a config only when it starts.
func contentOf(config client.Object) string {
	switch config := config.(type) {
	case *corev1.ConfigMap:
		return config.Data[operator.BuffersKey]
	case *corev1.Secret:
		return fmt.Sprintf("%s", config.Data)
	}
	return ""
}

// configsOf returns what a pod would start on now.
func (g *game) configsOf(pod *corev1.PodSpec) string {
	var contents []string
	for _, mounted := range world.Mounted(pod) {
		contents = append(contents, contentOf(g.world.State.Like(mounted)))
	}
	return strings.Join(contents, " ")
}
