package situations_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// An object's annotations mix our stamp, the operator's own content, and the state of Kubernetes' controllers.

// The Deployment controller writes its revision again whenever that is gone, so removing it would be a fight with no end.
func TestExactSparesTheDeploymentControllersRevision(t *testing.T) {
	const (
		revisionAt = "/metadata/annotations/deployment.kubernetes.io~1revision"
		noteAt     = "/metadata/annotations/note"
	)
	s := newScene(t, drift.Exact("metadata.annotations"))
	desired := s.deployment()
	s.lands(desired)
	s.edit(desired, controllerManager, fields{revisionAt: `"1"`})
	s.rests(desired)

	s.edit(desired, "kubectl-annotate", fields{noteAt: "mine"})
	s.wantEdited(desired, "metadata.annotations.note")
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{revisionAt: `"1"`, noteAt: "null"})

	s.landsAs(drift.Updated, s.set(desired, fields{"$c/image": "web:2"}))
	s.want(desired, fields{revisionAt: `"1"`})
	s.rests(desired)
}

// Operators name their own annotations after their domain. Stamped says that no content has changed, and would hide such a write.
func TestAnnotationUnderTheOwnersPrefixIsContent(t *testing.T) {
	const tierAt, path = "/metadata/annotations/" + owner + "~1tier", `metadata.annotations["` + owner + `/tier"]`
	s := newScene(t)
	desired := s.set(s.configMap(`{a: "1"}`), fields{tierAt: "silver"})
	s.lands(desired)
	writesTier := func(action drift.Action, tier string) {
		t.Helper()
		if got := pathsOf(s.landsAs(action, desired).Changes); !sameSet(got, []string{path}) {
			t.Errorf("the changes are %q, want %s", got, path)
		}
		s.want(desired, fields{tierAt: tier})
		s.rests(desired)
	}

	s.set(desired, fields{tierAt: "gold"})
	writesTier(drift.Updated, "gold")

	s.edit(desired, "kubectl-annotate", fields{tierAt: "bronze"})
	writesTier(drift.Repaired, "gold")
}
