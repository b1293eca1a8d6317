package prune

import (
	"cmp"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// NeedsContent tells whether the rules look at more than the metadata of a child of this kind.
func NeedsContent(gvk schema.GroupVersionKind) bool {
	return workload.MayBe(gvk) || isVolume(gvk) || kinds.IsDefinition(gvk) || kinds.IsAutoscaler(gvk) || MayServePods(gvk)
}

// MattersToOthers tells whether the verdict on another child may depend on a surplus child of this kind.
func MattersToOthers(gvk schema.GroupVersionKind) bool {
	return workload.MayBe(gvk) || kinds.OfKind(gvk).DataLost != nil
}

// DependsOnWorkloads tells whether the verdict on a surplus child rests on what the family's workloads say.
func DependsOnWorkloads(c Child) bool { return PodsMayNeed(c.GVK) || IsWorkload(c) }

// PodsMayNeed tells whether pods can name an object of this kind, or reach it through a claim.
func PodsMayNeed(gvk schema.GroupVersionKind) bool { return workload.CanUse(gvk) || isVolume(gvk) }

// IsWorkload tells whether a child runs pods.
func IsWorkload(c Child) bool { return workload.IsBuiltIn(c.GVK) || asWorkload(c) != nil }

// asWorkload returns nil if the child does not exist, or runs no pods.
func asWorkload(c Child) *workload.Workload {
	if c.Live == nil || !workload.MayBe(c.GVK) {
		return nil
	}
	return workload.Of(object.Wrap(contentOf(c)), c.GVK)
}

// contentOf returns a child with its status.
func contentOf(c Child) map[string]any {
	whole, err := object.WithStatus(c.Live, c.GVK)
	if err != nil { // A deletion rests on the server's copies, which are unstructured and give no error.
		return nil
	}
	return whole.Object
}

// use is an object that pods can name.
type use struct {
	namespace string
	workload.Reference
}

// useOf returns what pods would name to use a child. For a volume that is its claim, if it has one.
func useOf(c Child) (_ use, isUsable bool) {
	if isVolume(c.GVK) {
		claim, isBound := claimOf(c)
		return use{claim.Namespace, workload.Reference{Kind: workload.Claim, Name: claim.Name}}, isBound
	}
	return use{c.Key.Namespace, workload.Reference{Kind: c.GVK.Kind, Name: c.Key.Name}}, true
}

// NamespaceOfItsPods returns the namespace of the pods that could use a child, if any could.
func NamespaceOfItsPods(c Child) (string, bool) {
	if isKind(c.GVK, "", "Service") {
		return c.Key.Namespace, true
	}
	if !PodsMayNeed(c.GVK) {
		return "", false
	}
	used, isUsable := useOf(c)
	return used.namespace, isUsable
}

const earlierPodsOf = "pods of an earlier template of "

// needs says what the pods of some workloads may need.
type needs struct {
	// users names a workload for each object that one names.
	users map[use]string
	// rolling names, for each namespace, some pods of which it is not known what they use.
	rolling map[string]string
	// surplus are those of the workloads that are not wanted, and still run.
	surplus []running
}

type running struct {
	Child
	*workload.Workload
}

func newNeeds() needs { return needs{users: map[use]string{}, rolling: map[string]string{}} }

// addSurplus is add for a workload that also keeps what serves its pods.
func (n *needs) addSurplus(c Child) {
	if w := n.add(c); w != nil {
		n.surplus = append(n.surplus, running{c, w})
	}
}

// add returns nil for a child that runs no pods, or has finished.
func (n needs) add(c Child) *workload.Workload {
	w := asWorkload(c)
	if w == nil || w.HasFinished() {
		return nil
	}
	name := c.String()
	for _, reference := range w.Uses() {
		keepFirst(n.users, use{c.Key.Namespace, reference}, name)
	}
	if w.MayHaveEarlierPods() {
		keepFirst(n.rolling, c.Key.Namespace, earlierPodsOf+name)
	}
	return w
}

// of says why pods may need a ConfigMap, a Secret, a ServiceAccount, a claim or its volume. It is empty if none do.
// Nothing says what the pods of an earlier template name, so those may need any in their namespace.
func (n needs) of(c Child) string {
	used, isUsable := useOf(c)
	if !isUsable {
		return ""
	}
	if user, ok := n.users[used]; ok {
		return "it is used by " + user
	}
	return prefixed("it may be used by ", n.rolling[used.namespace])
}

// pods is what the family's workloads say about their pods.
type pods struct {
	// forGood are the needs of the workloads that will not go away while we wait, and forNow those of the others.
	forGood, forNow needs
	// notReady is the reason to wait for a wanted workload.
	notReady string
	// governed names, for each Service that gives pods their names, a workload that this pass does not prune.
	governed map[types.NamespacedName]string
}

// add counts a workload that is not surplus among those with these needs.
func (p pods) add(c Child, to needs) {
	if w := to.add(c); w != nil {
		keepFirst(p.governed, types.NamespacedName{Namespace: c.Key.Namespace, Name: w.ServiceName()}, c.String())
	}
}

func (s *survey) findPods() pods {
	p := pods{forGood: newNeeds(), forNow: newNeeds(), governed: map[types.NamespacedName]string{}}
	for _, c := range s.Wanted {
		p.add(c.Child, p.forNow)
		if c.Ready || !IsWorkload(c.Child) {
			continue
		}
		p.notReady = cmp.Or(p.notReady, c.String()+" is not ready")
		if kinds.IsCustom(c.GVK) { // Its status has no common form, so any work in progress may be a rollout.
			keepFirst(p.forNow.rolling, c.Key.Namespace, earlierPodsOf+c.String())
		}
	}
	for _, c := range s.Surplus {
		switch {
		case !workload.MayBe(c.GVK):
		case s.isRetained(c):
			p.forGood.addSurplus(c.Child)
			if kinds.IsCustom(c.GVK) && kinds.MayOwnClaims(c.GVK) {
				keepFirst(p.forGood.rolling, c.Key.Namespace, "the pods of "+c.String())
			}
		default:
			p.forNow.addSurplus(c.Child)
		}
	}
	for _, c := range s.OtherWorkloads {
		if s.ParentIsBeingDeleted { // The garbage collector takes it only after the parent, which waits for us.
			p.forGood.add(c)
		} else {
			p.add(c, p.forNow)
		}
	}
	for _, c := range s.UntiedWorkloads { // Its rollout may be none of this parent's business, so only what it names counts.
		p.add(c, needs{users: p.forGood.users, rolling: map[string]string{}})
	}
	for _, c := range s.OrphanedWorkloads {
		p.forGood.addSurplus(c)
		keepFirst(p.forGood.rolling, c.Key.Namespace, earlierPodsOf+c.String())
	}
	return p
}

func (s *survey) isRetained(c Surplus) bool {
	return !c.Terminating && cmp.Or(s.lostItsTie(c), s.hasData(c), s.containsWhatStays(c)) != ""
}
