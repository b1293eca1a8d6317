package family_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/core/family"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func TestHasOrphaned(t *testing.T) {
	type neighbour struct {
		history History
		// createdAt is an hour of the day on which the parent is deleted at noon.
		createdAt int
		isListed  bool
	}
	var (
		ensure   = Ensure(configMap + ownedBy(ours))
		release  = Edit("kube-controller-manager", `metadata: {ownerReferences: null}`)
		tied     = neighbour{History{ensure}, 11, true}
		released = neighbour{History{ensure, release}, 11, true}
		restored = neighbour{History{Ensure(configMap + ownedBy(earlier)), release}, 11, true}
	)
	only := func(steps ...Step) []neighbour { return []neighbour{{steps, 11, false}} }
	for _, c := range []struct {
		why, parent string
		neighbours  []neighbour
		want        bool
	}{
		{"every child has lost the reference that its record names", deleted, []neighbour{released, released}, true},
		{"a child that was created for the cleanup came too late to be released", deleted, []neighbour{released, {History{ensure}, 13, true}}, true},
		{"another parent's child says nothing", deleted, append(only(Ensure(configMap+ownedBy(theirs))), released), true},
		{"a person has removed one reference, since the garbage collector would leave none", deleted, []neighbour{released, tied}, false},
		{"the order does not matter", deleted, []neighbour{tied, released}, false},
		{"the children are still tied", deleted, []neighbour{tied}, false},
		{"there is no child to tell", deleted, nil, false},
		{"a retained child never had a reference", deleted, only(Ensure(configMap)), false},
		{"we removed the reference ourselves, for Retain", deleted, only(ensure, Ensure(configMap, UntiedFrom("ours"))), false},
		{"an earlier parent of the same name orphaned it", deleted, only(Ensure(configMap+ownedBy(earlier)), release), false},
		{"a restored child that was never tied again cannot tell, so all stay", deleted, []neighbour{restored}, true},
		{"one that was tied again can", deleted, []neighbour{restored, tied}, false},
		{"another controller has taken it over", deleted, only(ensure, release, Apply("team", configMap+ownedBy(theirs))), false},
		{"a person's copy has the record of another object", deleted, only(ensure, CopyAs("kubectl-create", `metadata: {name: copy, ownerReferences: null}`)), false},
		{"an old stamp has no record to go by", deleted, only(ensure, WithoutRecord(), release), false},
		{"a parent that is not being deleted has orphaned nothing", "", []neighbour{released, tied}, false},
	} {
		InBothForms(t, c.why, func(t *testing.T, form Form) {
			var neighbours []family.Neighbour
			for _, n := range c.neighbours {
				live := Play(t, n.history...)
				live.SetCreationTimestamp(metav1.Date(2020, 1, 1, n.createdAt, 0, 0, 0, time.UTC))
				neighbours = append(neighbours, family.Neighbour{Object: form(live), GVK: live.GroupVersionKind(), IsListed: n.isListed})
			}
			if got := parentFrom(t, widget(asRead+c.parent)).HasOrphaned(neighbours); got != c.want {
				t.Errorf("got %t", got)
			}
		})
	}
}
