package world

import (
	"cmp"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
)

const (
	revisionKey        = "deployment.kubernetes.io/revision"
	desiredReplicasKey = "deployment.kubernetes.io/desired-replicas"
)

func (s State) workOnReplicaSet(set *appsv1.ReplicaSet) string {
	pods := s.PodsOf(set)
	active, serving := Count(pods, IsActive), Count(pods, Serves)
	got := [...]int32{*set.Spec.Replicas, set.Status.Replicas, set.Status.ReadyReplicas, set.Status.AvailableReplicas}
	if want := [...]int32{active, active, serving, serving}; got != want {
		return fmt.Sprintf("asks for and counts %v pods, and has %v", got, want)
	}
	if set.Status.ObservedGeneration < set.Generation {
		return "is not observed"
	}
	return ""
}

func (s State) workOnDeployment(d *appsv1.Deployment) string {
	sets := Owned[*appsv1.ReplicaSet](s, d)
	i := slices.IndexFunc(sets, func(set *appsv1.ReplicaSet) bool { return hasTemplateOf(set, d) })
	if i < 0 || d.Status.ObservedGeneration < d.Generation {
		return "is not observed"
	}
	newest := sets[i]
	if d.Annotations[revisionKey] != newest.Annotations[revisionKey] {
		return "lacks the revision of its newest ReplicaSet"
	}
	var total, ready int32
	for _, set := range sets {
		total, ready = total+*set.Spec.Replicas, ready+set.Status.ReadyReplicas
		if *set.Spec.Replicas > 0 && set.Annotations[desiredReplicasKey] != fmt.Sprint(*d.Spec.Replicas) {
			return "has yet to scale " + set.Name
		}
	}
	got := [...]int32{d.Status.Replicas, d.Status.ReadyReplicas, d.Status.AvailableReplicas, d.Status.UpdatedReplicas}
	if want := [...]int32{total, ready, ready, *newest.Spec.Replicas}; got != want {
		return fmt.Sprintf("counts %v pods, and has %v", got, want)
	}
	return cmp.Or(workOnRoll(*d.Spec.Replicas, total, newest), workOnProgress(d))
}

func hasTemplateOf(set *appsv1.ReplicaSet, d *appsv1.Deployment) bool {
	template := set.Spec.Template.DeepCopy()
	delete(template.Labels, appsv1.DefaultDeploymentUniqueLabelKey)
	return equality.Semantic.DeepEqual(template, &d.Spec.Template)
}

// workOnRoll knows the default strategy for up to three replicas, which allows one more pod and none fewer.
func workOnRoll(wanted, total int32, newest *appsv1.ReplicaSet) string {
	updated := *newest.Spec.Replicas
	old, starting := total-updated, updated-newest.Status.AvailableReplicas
	switch {
	case updated > wanted, updated < wanted && total <= wanted:
		return "has yet to scale its newest ReplicaSet"
	case old > 0 && total-starting > wanted:
		return "has yet to scale down an old ReplicaSet"
	}
	return ""
}

func workOnProgress(d *appsv1.Deployment) string {
	want := *d.Spec.Replicas
	got := [...]int32{d.Status.Replicas, d.Status.UpdatedReplicas, d.Status.AvailableReplicas}
	if got == [...]int32{want, want, want} && !HasRolledOut(d) {
		return "has yet to complete its roll"
	}
	return ""
}

// HasRolledOut tells whether the Deployment's last roll has finished, whatever has become of its pods since.
func HasRolledOut(d *appsv1.Deployment) bool {
	return slices.ContainsFunc(d.Status.Conditions, func(c appsv1.DeploymentCondition) bool {
		return c.Type == appsv1.DeploymentProgressing && c.Reason == "NewReplicaSetAvailable"
	})
}
