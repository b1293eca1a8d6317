package recipes_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

func rollInWindow(ctx context.Context, set *drift.Set, web *appsv1.Deployment, now time.Time) {
	inWindow := func(roll drift.Roll) bool {
		return roll.Broken || (now.Weekday() == time.Sunday && now.Hour() < 4)
	}
	set.Ensure(ctx, web, drift.RollWhen(inWindow))
}

func rollInTurn(ctx context.Context, set *drift.Set, shards []*appsv1.StatefulSet) {
	earlierAreReady := true
	for _, shard := range shards {
		isItsTurn := func(roll drift.Roll) bool { return earlierAreReady || roll.Broken }
		result := set.Ensure(ctx, shard, drift.RollWhen(isItsTurn))
		earlierAreReady = earlierAreReady && result.Ready
	}
}

func isUsersChange(roll drift.Roll) bool {
	isImage := func(change drift.Change) bool {
		return change.Path == "spec.template.spec.containers[name=web].image"
	}
	return len(roll.Configs) > 0 || slices.ContainsFunc(roll.Changes, isImage)
}

func rollWithUser(ctx context.Context, set *drift.Set, config *corev1.ConfigMap, web *appsv1.Deployment) {
	set.Ensure(ctx, config)
	set.Ensure(ctx, web, drift.RollOn(config), drift.RollWhen(isUsersChange))
}

// withSidecar is the Deployment as a later release of the operator wants it.
func (s *scene) withSidecar() *appsv1.Deployment {
	web := deployment(s.site)
	web.Spec.Template.Spec.Containers = append(web.Spec.Template.Spec.Containers, corev1.Container{Name: "proxy", Image: "proxy:1"})
	return web
}

func (s *scene) wantDeployment(replicas int32, containers int) {
	s.t.Helper()
	live := &appsv1.Deployment{ObjectMeta: named(s.site)}
	s.read(live)
	if got := len(live.Spec.Template.Spec.Containers); got != containers || *live.Spec.Replicas != replicas {
		s.t.Errorf("got %d replicas of %d containers, want %d of %d", *live.Spec.Replicas, got, replicas, containers)
	}
}

// Only the template waits for the window. No pod becomes ready here, so the Deployment is sound only while it has none.
func TestMaintenanceWindow(t *testing.T) {
	sunday := time.Date(2027, time.January, 3, 1, 0, 0, 0, time.UTC)
	friday := sunday.AddDate(0, 0, -2)
	pass := func(s *scene, web *appsv1.Deployment, replicas int32, now time.Time) (drift.Outcome, error) {
		set := s.tracker.For(s.site)
		web.Spec.Replicas = &replicas
		rollInWindow(s.t.Context(), set, web, now)
		return set.Finish(s.t.Context())
	}
	soundScene := func(t *testing.T) *scene {
		s := newScene(t)
		testcluster.Eventually(t, time.Minute, func() error {
			outcome, err := pass(s, deployment(s.site), 0, friday)
			if must(t, err); !outcome.Ready {
				return fmt.Errorf("got %v", outcome.Results)
			}
			return nil
		})
		return s
	}
	t.Run("a sound one rolls in the window", func(t *testing.T) {
		s := soundScene(t)
		s.expect(drift.Waiting)(pass(s, s.withSidecar(), 0, friday))
		s.wantDeployment(0, 1)
		s.expect(drift.Updated)(pass(s, s.withSidecar(), 0, sunday))
		s.wantDeployment(0, 2)
	})
	t.Run("it is scaled at once, and rolls once it is broken", func(t *testing.T) {
		s := soundScene(t)
		s.expect(drift.Waiting)(pass(s, s.withSidecar(), 3, friday))
		s.wantDeployment(3, 1)
		testcluster.Eventually(t, time.Minute, func() error {
			outcome, err := pass(s, s.withSidecar(), 3, friday)
			if must(t, err); !outcome.Settled {
				return fmt.Errorf("got %v", outcome.Results)
			}
			return nil
		})
		s.wantDeployment(3, 2)
	})
}

// The operator's own change waits, and lands with either kind of change by the user.
func TestRollWithTheUsersNextChange(t *testing.T) {
	for name, next := range map[string]struct {
		image, mode string
		config      drift.Action
	}{"image": {"web:2", "fast", drift.Unchanged}, "settings": {"web:1", "safe", drift.Updated}} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			pass := func(mode string, web *appsv1.Deployment) (drift.Outcome, error) {
				set, config := s.tracker.For(s.site), settings(s.site)
				config.Data = map[string]string{"mode": mode}
				rollWithUser(t.Context(), set, config, web)
				return set.Finish(t.Context())
			}
			s.expect(drift.Created, drift.Created)(pass("fast", deployment(s.site)))
			s.restart()
			s.expect(drift.Unchanged, drift.Waiting)(pass("fast", s.withSidecar()))
			s.wantDeployment(2, 1)
			s.site.Spec.Image = next.image
			must(t, s.Update(t.Context(), s.site))
			s.expect(next.config, drift.Updated)(pass(next.mode, s.withSidecar()))
			s.wantDeployment(2, 2)
		})
	}
}

// All shards are created at once, and only their restarts take turns.
func TestShardsRollInTurn(t *testing.T) {
	s := newScene(t)
	shards := func() (all []*appsv1.StatefulSet) {
		for i := range 3 {
			shard := statefulSet(s.site, corev1.PersistentVolumeClaimSpec{})
			shard.Name += fmt.Sprint("-", i)
			shard.Spec.Replicas, shard.Spec.VolumeClaimTemplates = new(int32(0)), nil // With no pods, it is ready once its controller has seen it.
			all = append(all, shard)
		}
		return all
	}
	pass := func() (drift.Outcome, error) {
		for _, shard := range shards() {
			testcluster.Eventually(t, time.Minute, func() error {
				err := s.Get(t.Context(), client.ObjectKeyFromObject(shard), shard)
				if err == nil && shard.Status.ObservedGeneration < shard.Generation {
					return errors.New("its controller has not seen it")
				}
				return client.IgnoreNotFound(err)
			})
		}
		set := s.tracker.For(s.site)
		rollInTurn(t.Context(), set, shards())
		return set.Finish(t.Context())
	}
	s.expect(drift.Created, drift.Created, drift.Created)(pass())
	s.site.Spec.Image = "web:2"
	must(t, s.Update(t.Context(), s.site))
	s.expect(drift.Updated, drift.Waiting, drift.Waiting)(pass())
	s.expect(drift.Unchanged, drift.Updated, drift.Waiting)(pass())
	s.expect(drift.Unchanged, drift.Unchanged, drift.Updated)(pass())
}
