package situations_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	crcluster "sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/hashdrift/hashdrift/drift"
)

// A change that only sets fields is planned from the cache's typed copy. A copy that is stale or trimmed must not make it a wrong one.

func (s *scene) webWith(image string) *appsv1.Deployment {
	return s.typedDeployment("web", image, corev1.EnvVar{Name: "OLD", Value: "1"})
}

// cachedWeb creates a Deployment, and gives the operator a cache that shows it as it is then.
func (s *scene) cachedWeb() *object {
	web := s.webWith("web:1")
	s.landsAs(drift.Created, web)
	s.freezeTyped(web)
	return s.live(web)
}

func TestPlainChangeIsOneRequest(t *testing.T) {
	s := newScene(t)
	web := s.cachedWeb()
	var result drift.Result
	requests := s.objectRequestsOf(func() { result = s.landsAs(drift.Updated, s.webWith("web:2")) })
	if len(requests) != 1 || !strings.HasPrefix(requests[0], "PATCH ") {
		t.Errorf("it sent %q, want one apply", requests)
	}
	const container = "spec.template.spec.containers[name=app]"
	if want := []string{container + ".image"}; !sameSet(pathsOf(result.Changes), want) || !result.Rolls {
		t.Errorf("got %s, want it to change %q and roll", result, want)
	}
	s.wantState(web, drift.Intact)
}

func TestPlainChangeBesideThePodTemplateDoesNotRoll(t *testing.T) {
	s := newScene(t)
	s.cachedWeb()
	desired := s.webWith("web:1")
	desired.Spec.MinReadySeconds = 5
	if result := s.landsAs(drift.Updated, desired); result.Rolls {
		t.Errorf("got %s, which is said to roll", result)
	}
}

// The cache has yet to show the pause, so only the apply's precondition keeps the change out.
func TestPlainChangeHonoursAPauseThatTheCacheLacks(t *testing.T) {
	s := newScene(t)
	web := s.cachedWeb()
	s.edit(web, "kubectl-label", fields{pauseLabelAt: "incident"})
	paused := s.live(web)
	s.landsAs(drift.Skipped, s.webWith("web:2"))
	s.untouchedSince(paused)
}

// An apply alone would leave the variable, since someone else has come to hold its value.
func TestPlainChangeRemovesAFieldThatWasEditedSinceTheCachesCopy(t *testing.T) {
	s := newScene(t)
	web := s.cachedWeb()
	s.edit(web, "kubectl-edit", fields{"/spec/template/spec/containers/0/env/0/value": `"2"`})
	s.landsAs(drift.Updated, s.typedDeployment("web", "web:2"))
	s.want(web, fields{"/spec/template/spec/containers/0/env": "null"})
}

func TestPlainChangeCreatesAnObjectThatIsGone(t *testing.T) {
	s := newScene(t)
	web := s.cachedWeb()
	must(t, s.cluster.Admin.Delete(t.Context(), web))
	s.landsAs(drift.Created, s.webWith("web:2"))
}

func TestRefusedPlainChangeIsExaminedOnTheServersCopy(t *testing.T) {
	s := newScene(t)
	s.cachedWeb()
	desired := s.webWith("web:1")
	desired.Spec.Selector.MatchLabels["tier"], desired.Spec.Template.Labels["tier"] = "front", "front"
	if _, ok := errors.AsType[*drift.ImmutableError](s.refused(desired).err); !ok {
		t.Error("a new selector is not reported as immutable")
	}
}

// trimming gives the operator a cache whose transform changes each Deployment.
func (s *scene) trimming(web *appsv1.Deployment, trim func(*appsv1.Deployment)) {
	s.manage(func(o *crcluster.Options) {
		o.Cache.DefaultTransform = func(obj any) (any, error) {
			if d, ok := obj.(*appsv1.Deployment); ok {
				trim(d)
			}
			return obj, nil
		}
	})
	s.cached(web)
}

// A transform may drop what the operator never reads. The plan would not know that those fields have to go.
func TestChangeOverATrimmedCopyNamesWhatItRemoves(t *testing.T) {
	s := newScene(t)
	s.landsAs(drift.Created, s.webWith("web:1"))
	s.trimming(s.webWith(""), func(d *appsv1.Deployment) { d.Spec.Template.Spec.Containers[0].Env = nil })
	result := s.landsAs(drift.Updated, s.typedDeployment("web", "web:1"))
	if want := []string{"spec.template.spec.containers[name=app].env[name=OLD]"}; !sameSet(pathsOf(result.Changes), want) || !result.Rolls {
		t.Errorf("got %s, want it to remove %q and roll", result, want)
	}
}

// An apply leaves a field that the object's creator holds too, and this cache does not show that it does.
func TestRemovalLandsWhenTheCacheKeepsOnlyOurEntry(t *testing.T) {
	s := newScene(t)
	must(t, s.cluster.Admin.Create(t.Context(), s.webWith("web:1"), client.FieldOwner("creator")))
	s.lands(s.webWith("web:1"))
	s.trimming(s.webWith(""), func(d *appsv1.Deployment) {
		d.ManagedFields = slices.DeleteFunc(d.ManagedFields, func(e metav1.ManagedFieldsEntry) bool { return e.Manager != owner })
	})
	s.landsAs(drift.Updated, s.typedDeployment("web", "web:1"))
	s.want(s.webWith(""), fields{"/spec/template/spec/containers/0/env": "null"})
}

func TestDerivedDefaultFollowsAlthoughTheCacheDropsIt(t *testing.T) {
	s := newScene(t)
	s.landsAs(drift.Created, s.webWith("web:1"))
	s.trimming(s.webWith(""), func(d *appsv1.Deployment) { d.Spec.Template.Spec.Containers[0].ImagePullPolicy = "" })
	s.landsAs(drift.Updated, s.webWith("web:latest"))
	s.want(s.webWith(""), fields{"/spec/template/spec/containers/0/imagePullPolicy": "Always"})
}

// The cache still shows the child of the first parent, which is gone.
func TestStaleCopyOfAnotherParentsChildIsNoError(t *testing.T) {
	s := newScene(t)
	first, second := s.parent(), s.parent()
	s.landsAs(drift.Created, s.webWith("web:1"), drift.ControlledBy(first))
	s.freezeTyped(s.webWith(""))
	must(t, s.cluster.Admin.Delete(t.Context(), s.webWith("")))
	s.landsAs(drift.Created, s.webWith("web:1"), drift.ControlledBy(second))
}

// The pause shows only once the parent is read from the server, by when the change has been planned from the cache.
func TestPlainChangeIsNotLostToAPauseThatOnlyTheServerShows(t *testing.T) {
	s := newScene(t)
	parent := s.parent()
	s.landsAs(drift.Created, s.webWith("web:1"), drift.ControlledBy(parent))
	s.freezeTyped(s.webWith(""))
	s.edit(parent, "kubectl-label", fields{pauseLabelAt: "incident"})
	s.landsAs(drift.Skipped, s.webWith("web:2"), drift.ControlledBy(parent))
	s.edit(parent, "kubectl-label", fields{pauseLabelAt: "null"})
	s.landsAs(drift.Updated, s.webWith("web:2"), drift.ControlledBy(s.live(parent)))
}
