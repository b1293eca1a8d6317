package situations_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

type (
	embedsValue   struct{ unstructured.Unstructured }
	embedsPointer struct{ *unstructured.Unstructured }
)

// Crossplane and others give Unstructured more methods by embedding it. Such a type is no API struct,
// and a shallow copy of it shares its map with the caller, who may use the same object again.
func TestTypeThatEmbedsUnstructured(t *testing.T) {
	t.Parallel()
	for name, wrap := range map[string]func(*object) client.Object{
		"by value":   func(obj *object) client.Object { return &embedsValue{*obj} },
		"by pointer": func(obj *object) client.Object { return &embedsPointer{obj} },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			parent, content := s.parent(), s.configMap(`{a: "1", b: "1"}`)
			tie := drift.ControlledBy(wrap(parent))
			landsAs := func(action drift.Action) {
				t.Helper()
				before := s.spell(content)
				s.landsAs(action, wrap(content), tie)
				s.want(content, fields{"/data": s.spell(content.Object["data"]), "/metadata/ownerReferences/0/uid": s.spell(parent.GetUID())})
				s.rests(wrap(content), tie)
				if after := s.spell(content); after != before {
					t.Errorf("desired was changed from %s to %s", before, after)
				}
			}
			landsAs(drift.Created)

			s.set(content, fields{"/data": `{a: "2"}`})
			landsAs(drift.Updated)

			s.edit(content, "kubectl-edit", fields{"/data/a": "edited"})
			landsAs(drift.Repaired)

			s.rests(content, tie) // The plain form has the same digest.
			s.prune(parent, []client.Object{wrap(content)}, wrap(blank(content)), drift.Pruned)
			s.prune(parent, nil, wrap(blank(content)), drift.Pruned, content)
		})
	}
}
