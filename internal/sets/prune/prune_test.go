package prune_test

import (
	"slices"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func asItIs(obj *unstructured.Unstructured) object.Object { return obj }

// pruneAll deletes, round by round, what may be deleted. It returns the names of each round, and those of the children that still wait.
func pruneAll(f prune.Family) (rounds [][]string, waiting []string) {
	for {
		var gone []string
		var left []prune.Surplus
		waiting = nil
		for i, verdict := range prune.Decide(f) {
			child := f.Surplus[i]
			if verdict.Fate == prune.Delete {
				gone = append(gone, child.String())
				continue
			}
			if left = append(left, child); verdict.Fate == prune.Wait {
				waiting = append(waiting, child.String()+": "+verdict.Reason)
			}
		}
		if gone == nil {
			return rounds, waiting
		}
		rounds, f.Surplus = append(rounds, gone), left
	}
}

func TestAWholeFamilyGoesInOrder(t *testing.T) {
	rounds, _ := pruneAll(familyOf(t, asItIs, parts{
		surplus(configMap), surplus(deployment + usingWeb + serving), surplus(definition, disposable), surplus(widget), surplus(ingress),
	}))
	want := [][]string{{"Widget shop/web", "Ingress shop/web"}, {"Deployment shop/web", "CustomResourceDefinition web"}, {"ConfigMap shop/web"}}
	if !slices.EqualFunc(rounds, want, slices.Equal) {
		t.Errorf("the rounds are %q, want %q", rounds, want)
	}
}

// With nothing wanted or paused, a child that still waits in the end would wait for ever, and so would the parent's finalizer.
func TestSurplusChildrenNeverWaitForEachOther(t *testing.T) {
	all := familyOf(t, asItIs, parts{
		surplus(configMap), surplus(claim, disposable), surplus(claimNamed("data-web-0")), surplus(volume, disposable),
		surplus(deployment + usingWeb + rolling), surplus(database+rolling, disposable), surplus(widget + usingWeb + serving),
		surplus(definition, disposable), surplus(`kind: Namespace, metadata: {name: shop}`, disposable),
	})
	all.Parent.Key.Namespace = "operators"
	for subset := range 1 << len(all.Surplus) {
		f := all
		f.Surplus = nil
		for i, child := range all.Surplus {
			if subset&(1<<i) != 0 {
				f.Surplus = append(f.Surplus, child)
			}
		}
		if _, waiting := pruneAll(f); waiting != nil {
			t.Fatalf("of %v, these wait for ever: %q", f.Surplus, waiting)
		}
	}
}

func TestATypedDefinitionContainsTheObjectsOfItsKind(t *testing.T) {
	f := familyOf(t, asItIs, parts{surplus(definition, disposable), wanted(widget)})
	f.Surplus[0].Live = &apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: "example.com", Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: "Widget"},
	}}
	if got, want := prune.Decide(f)[0], retained("deleting it would delete Widget shop/web"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAClaimIsRetainedByItsMetadataAlone(t *testing.T) {
	f := familyOf(t, asItIs, parts{surplus(claim)})
	f.Surplus[0].Live = &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web"}}
	if got := prune.Decide(f)[0]; got.Fate != prune.Retain {
		t.Errorf("got %+v", got)
	}
}

func TestWhatTheCallerHasToRead(t *testing.T) {
	for _, c := range []struct {
		why, object                                       string
		needsContent, mattersToOthers, dependsOnWorkloads bool
	}{
		{"no rule looks into an Ingress", ingress, false, false, false},
		{"a Service selects pods", service, true, false, false},
		{"pods may mount a ConfigMap", configMap, false, false, true},
		{"a claim may also keep its Namespace", claim, false, true, true},
		{"a volume names its claim, which pods may mount", volume, true, true, true},
		{"a CRD names its kind", definition, true, true, false},
		{"a Deployment uses others, and may still serve", deployment, true, true, true},
		{"a custom resource may have a pod template", widget, true, true, false},
		{"this one has", widget + usingWeb, true, true, true},
	} {
		child := familyOf(t, asItIs, parts{surplus(c.object)}).Surplus[0].Child
		got := [...]bool{prune.NeedsContent(child.GVK), prune.MattersToOthers(child.GVK), prune.DependsOnWorkloads(child)}
		if want := [...]bool{c.needsContent, c.mattersToOthers, c.dependsOnWorkloads}; got != want {
			t.Errorf("%s: got %t, want %t", c.why, got, want)
		}
	}
}

func TestWhyItLingers(t *testing.T) {
	const incomplete = "its deletion is not complete"
	for _, c := range []struct{ why, object, want string }{
		{"a ConfigMap goes at once", configMap, ""},
		{"a finalizer holds it", configMap + `, metadata: {finalizers: [example.com/backup]}`, "its deletion waits for example.com/backup"},
		{"a Namespace has its finalizer in its spec", namespace, incomplete},
		{"a CRD gets its finalizer only when it is deleted", definition, incomplete},
		{"a Pod has its grace period", `kind: Pod`, incomplete},
	} {
		InBothForms(t, c.why, func(t *testing.T, form Form) {
			if got := prune.WhyItLingers(familyOf(t, form, parts{surplus(c.object)}).Surplus[0].Child); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
