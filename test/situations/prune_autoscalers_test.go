package situations_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// An autoscaler that is no longer wanted goes as soon as the replica count is ours again, and no sooner.

func (s *scene) autoscalerOf(web *object) *object {
	return s.object(`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler,
		spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: ` + web.GetName() + `}}}`)
}

// The count is ours again at once. An autoscaler that waited for the roll would keep changing it back.
func TestAutoscalingIsTurnedOffWhileARollIsHeld(t *testing.T) {
	s := newScene(t, drift.Inventory(), gateShut)
	parent, web := s.parent(), s.configuredWeb()
	autoscaler := s.autoscalerOf(web)
	s.finishesAs("Created Created", parent, with(web, drift.Ignore("spec.replicas")), with(autoscaler))
	s.edit(web, "autoscaler", fields{"/spec/replicas": "7"})
	s.set(web, fields{"$c/image": "web:2"})
	s.wantRoll(false, web, func() {
		s.finishesAs("Waiting Unchanged", parent, with(web, drift.Ignore("spec.replicas")), with(autoscaler))
		s.want(web, fields{"/spec/replicas": "7"})
		s.wantAction(s.finishes(parent, each(web)), drift.Pruned, autoscaler)
		s.want(web, fields{"/spec/replicas": "1"})
		s.eachLife(func() { s.finishesAs("Waiting", parent, with(web)) })
	})
}

func TestAutoscalerStaysWhileTheCountIsNotTakenBack(t *testing.T) {
	for name, holdBack := range map[string]func(s *scene, web, database *object) member{
		"it comes after a child that is not ready": func(_ *scene, web, database *object) member { return with(web, drift.After(database)) },
		"its change is refused":                    func(s *scene, web, _ *object) member { return with(s.set(web, fields{"/spec/minReadySeconds": "-1"})) },
		"it is paused":                             func(s *scene, web, _ *object) member { s.pauseByLabel(web); return with(web) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, drift.Inventory())
			parent, database, web := s.parent(), s.deployment(), s.configuredWeb()
			autoscaler := s.autoscalerOf(web)
			s.finishMembers(parent, with(database), with(web, drift.Ignore("spec.replicas")), with(autoscaler))
			heldBack := holdBack(s, s.set(web, fields{"/spec/replicas": "8"}), database)
			s.eachLife(func() { s.wantAction(s.finishMembers(parent, with(database), heldBack), drift.Waiting, autoscaler) })
		})
	}
}
