package main

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// Flux gives the entries of all managers that start with "kubectl" to itself, and its next apply then removes their fields.
func TestPauseOutlastsATakeoverOfKubectlsFields(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	// The server tracks no manager of the empty parent until someone applies.
	s.kubectl("apply --server-side --field-manager=flux -f", file(t, "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: store, labels: {from: git}}"))
	s.drift("pause sa/store --reason hotfix", 0)
	s.kubectl(`patch cm/settings -p {"data":{"theme":"light"}}`)
	s.kubectl("label sa/store by=hand")

	must(t, cluster.Admin.Get(t.Context(), client.ObjectKeyFromObject(s.parent), s.parent))
	var takenOver []string
	for i, entry := range s.parent.ManagedFields {
		if strings.HasPrefix(entry.Manager, "kubectl") {
			takenOver = append(takenOver, entry.Manager)
			s.parent.ManagedFields[i].Manager, s.parent.ManagedFields[i].Operation = "flux-"+entry.Manager, metav1.ManagedFieldsOperationApply
		}
	}
	must(t, cluster.Admin.Update(t.Context(), s.parent))
	for _, manager := range takenOver {
		s.kubectl("apply --server-side --field-manager=flux-"+manager+" -f", file(t, "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: store}"))
	}

	if action := s.ensure(settings); action != drift.Skipped || s.parent.Labels["by"] != "" {
		t.Errorf("got %s, and the labels %v, of which only the pause should be left", action, s.parent.Labels)
	}
}

func TestCopyUnderAnotherControllerIsInherited(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	s.kubectl("create sa canary")
	copyAs := func(name string, adjust func(*metav1.OwnerReference)) {
		original, copied := s.object(settings), s.object(strings.Replace(settings, "dark", "light", 1))
		must(t, cluster.Admin.Get(t.Context(), client.ObjectKeyFromObject(original), original))
		references := original.GetOwnerReferences()
		adjust(&references[0])
		copied.SetName(name)
		copied.SetAnnotations(original.GetAnnotations())
		copied.SetOwnerReferences(references)
		must(t, cluster.Admin.Create(t.Context(), copied, client.FieldOwner("flagger")))
	}
	copyAs("settings-primary", func(reference *metav1.OwnerReference) {
		reference.Name, reference.UID = "canary", types.UID(s.kubectl("get sa/canary -o jsonpath={.metadata.uid}"))
	})
	s.drift("audit cm", 0, "1 intact, 0 edited", "Left out 1 object with a copy")

	// A copy under the same parent may be a restore under another name, and is judged by its record.
	copyAs("restored", func(*metav1.OwnerReference) {})
	s.drift("audit cm/restored", 1, "data.theme")
}
