package prune

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// A workload that stays runs on. Its pods name none of these objects, and still could not work without them.

// servingRules say, for each such kind, whether a child does something for a workload's pods.
var servingRules = map[string]func(*survey, Child, running) bool{
	"Service":                                      (*survey).reachesPods,
	"NetworkPolicy.networking.k8s.io":              (*survey).admitsPods,
	"PodDisruptionBudget.policy":                   (*survey).protectsPods,
	"RoleBinding.rbac.authorization.k8s.io":        (*survey).bindsAccount,
	"ClusterRoleBinding.rbac.authorization.k8s.io": (*survey).bindsAccount,
	"Role.rbac.authorization.k8s.io":               (*survey).isBoundToAccount,
	"ClusterRole.rbac.authorization.k8s.io":        (*survey).isBoundToAccount,
}

// MayServePods tells whether the verdict on a child of that kind depends on the workloads, and on its own content.
func MayServePods(gvk schema.GroupVersionKind) bool {
	return servingRules[gvk.GroupKind().String()] != nil
}

// serves says what a child does for one of the workloads. It is empty if nothing.
func (s *survey) serves(c Child, workloads []running) string {
	for _, w := range workloads {
		if isKind(c.GVK, "", "Service") && c.Key == (types.NamespacedName{Namespace: w.Key.Namespace, Name: w.ServiceName()}) {
			return "it names the pods of " + w.String()
		}
		if servingRules[c.GVK.GroupKind().String()](s, c, w) {
			return "it serves the pods of " + w.String()
		}
	}
	return ""
}

// reachesPods is false of a Service that is open to the outside, since one that is withdrawn has to close.
func (*survey) reachesPods(service Child, w running) bool {
	spec, _ := contentOf(service)["spec"].(map[string]any)
	isInternal := cmp.Or(object.Text(spec, "type"), "ClusterIP") == "ClusterIP" && spec["externalIPs"] == nil
	return isInternal && !diff.Blank(spec["selector"]) && selects(service, w, "selector")
}

func (*survey) admitsPods(policy Child, w running) bool { return selects(policy, w, "podSelector") }

// protectsPods is false once a wanted budget selects them. Two budgets for one pod forbid every eviction.
func (s *survey) protectsPods(budget Child, w running) bool {
	isSuccessor := func(c Wanted) bool {
		return c.GVK.Kind == budget.GVK.Kind && c.Live != nil && selects(c.Child, w, "selector")
	}
	return selects(budget, w, "selector") && !slices.ContainsFunc(s.Wanted, isSuccessor)
}

// isRenamedBudget tells whether a wanted budget exists that has the same selector.
func (s *survey) isRenamedBudget(c Child) bool {
	return isKind(c.GVK, "policy", "PodDisruptionBudget") && slices.ContainsFunc(s.Wanted, func(w Wanted) bool {
		isBesideIt, selector := w.GVK.Kind == c.GVK.Kind && w.Key.Namespace == c.Key.Namespace, fieldpath.Of("spec", "selector")
		return isBesideIt && w.Live != nil && reflect.DeepEqual(selector.Find(contentOf(w.Child)), selector.Find(contentOf(c)))
	})
}

// selects also goes by the name that a StatefulSet's controller gives each pod as a label.
func selects(c Child, w running, field string) bool {
	content, pod := contentOf(c), labels.Merge(w.PodLabels(), nil)
	selector, err := workload.SelectorAt(content, "spec", field)
	if err != nil || c.Key.Namespace != w.Key.Namespace {
		return false
	}
	if name, _ := selector.RequiresExactMatch(appsv1.StatefulSetPodNameLabel); workload.HasOrdinalAfter(name, w.Key.Name+"-") {
		pod[appsv1.StatefulSetPodNameLabel] = name
	}
	return selector.Matches(pod)
}

func (*survey) bindsAccount(binding Child, w running) bool {
	otherNames := map[string]string{
		"User": "system:serviceaccount:" + w.Key.Namespace + ":" + w.Account(), "Group": "system:serviceaccounts:" + w.Key.Namespace,
	}
	return slices.ContainsFunc(object.Items(contentOf(binding), "subjects"), func(subject map[string]any) bool {
		if kind := object.Text(subject, "kind"); kind != workload.ServiceAccount {
			return subject["name"] == otherNames[kind]
		}
		namespace := cmp.Or(object.Text(subject, "namespace"), binding.Key.Namespace)
		return subject["name"] == w.Account() && namespace == w.Key.Namespace
	})
}

func (s *survey) isBoundToAccount(role Child, w running) bool {
	grantsIt := func(binding Child) bool {
		isInReach := role.Key.Namespace == "" || role.Key.Namespace == binding.Key.Namespace
		if binding.Live == nil || !strings.HasSuffix(binding.GVK.Kind, "RoleBinding") || !isInReach {
			return false
		}
		ref, _ := contentOf(binding)["roleRef"].(map[string]any)
		return ref["kind"] == role.GVK.Kind && ref["name"] == role.Key.Name && s.bindsAccount(binding, w)
	}
	return slices.ContainsFunc(s.Surplus, func(c Surplus) bool { return grantsIt(c.Child) }) ||
		slices.ContainsFunc(s.Wanted, func(c Wanted) bool { return grantsIt(c.Child) })
}
