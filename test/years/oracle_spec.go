package years

// When the steps stop, the cluster becomes what the spec says.

import (
	"bytes"
	"cmp"
	"maps"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

func (g *game) gapToTheSpec(db *database) gap {
	parent := g.parentOf(db)
	switch {
	case parent == nil:
		return cmp.Or(g.lostPassword(db), g.leftover(db))
	case world.IsTerminating(parent):
		return gap{"stuck: a parent's deletion does not end", db.name}
	}
	c := g.desired(db)
	return cmp.Or(
		falseCondition(parent, "Synced"), falseCondition(parent, "Ready"),
		g.wrongChild(db, c), g.missingTie(parent, c), g.leftover(db),
	)
}

func (g *game) lostPassword(db *database) gap {
	if known := db.facts.password; known != nil && g.world.State.Like(known) == nil {
		return gap{"loss: a password that was to outlive its parent is gone", known.Name}
	}
	return gap{}
}

func falseCondition(parent *operator.Database, name string) gap {
	switch c := meta.FindStatusCondition(parent.Status.Conditions, name); {
	case c == nil, c.ObservedGeneration != parent.Generation:
		return gap{"stuck: the condition " + name + " is not about the last spec", parent.Name}
	case c.Status != metav1.ConditionTrue:
		return gap{"stuck: the condition " + name + " stays " + c.Reason + ", with no advice that helps", parent.Name}
	}
	return gap{}
}

func (g *game) wrongChild(db *database, c operator.Children) gap {
	for _, desired := range c.All() {
		stored := g.world.State.Like(desired)
		if stored == nil || world.IsTerminating(stored) {
			return gap{"spec: a child is missing", desired.GetName()}
		}
		if !isAsDesired(db, stored, desired) {
			return gap{"spec: a " + world.KindOf(stored) + " is not as desired", stored.GetName()}
		}
		if found := g.wrongPods(stored, desired); found != (gap{}) {
			return found
		}
	}
	return gap{}
}

// isAsDesired passes over what desired leaves out, which the server may have defaulted.
func isAsDesired(db *database, stored, desired client.Object) bool {
	switch desired := desired.(type) {
	case *corev1.Secret:
		hasType := desired.Type == "" || stored.(*corev1.Secret).Type == desired.Type
		return hasType && bytes.Equal(passwordIn(stored.(*corev1.Secret)), passwordIn(db.facts.password))
	case *corev1.ConfigMap:
		return maps.Equal(stored.(*corev1.ConfigMap).Data, desired.Data)
	case *batchv1.Job:
		return stored.(*batchv1.Job).Status.CompletionTime != nil
	case *unstructured.Unstructured:
		storedSpec := stored.(*unstructured.Unstructured).Object["spec"]
		return equality.Semantic.DeepDerivative(desired.Object["spec"], storedSpec)
	case *appsv1.Deployment:
		if db.manifest.Autoscaled {
			desired.Spec.Replicas = nil
		}
	}
	specOf := func(obj client.Object) any { return reflect.ValueOf(obj).Elem().FieldByName("Spec").Interface() }
	return equality.Semantic.DeepDerivative(specOf(desired), specOf(stored))
}

func (g *game) wrongPods(stored, desired client.Object) gap {
	if templateOf(stored) == nil {
		return gap{}
	}
	if !isReady(stored) || !hasDesiredPod(stored, desired) {
		return gap{"spec: a workload does not have the pods that it should", stored.GetName()}
	}
	for _, pod := range g.world.State.PodsOf(stored) {
		if g.startedOn[pod.UID] != g.configsOf(&pod.Spec) {
			return gap{"spec: pods stay on an old or edited config", pod.Name}
		}
	}
	if servers, isShard := desired.(*appsv1.StatefulSet); isShard && g.firstSmallClaim(servers) != "" {
		return gap{"spec: a claim is too small", g.firstSmallClaim(servers)}
	}
	return gap{}
}
