package test_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

const optionalDefinition = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: monitors.%[1]s},
  spec: {group: %[1]s, scope: Namespaced, names: {plural: monitors, kind: Monitor},
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`

func TestIfServedFollowsTheDefinition(t *testing.T) {
	for name, start := range map[string]func(*scene){
		"a plain client": func(*scene) {},
		"a manager":      func(s *scene) { s.manage(ctrl.Options{}) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			start(s)
			group, parent := s.namespace+".test", s.parent("parent")
			definition := s.object(fmt.Sprintf(optionalDefinition, group), nil)
			definition.SetNamespace("")
			t.Cleanup(func() { must(t, client.IgnoreNotFound(cluster.Admin.Delete(context.Background(), definition))) })
			monitor := s.object(`{apiVersion: `+group+`/v1, kind: Monitor, metadata: {name: m}, spec: {port: 80}}`, nil)
			pass := func(members ...member) (drift.Outcome, error) {
				set := s.tracker.For(parent)
				for _, m := range members {
					set.Ensure(s.ctx, m.Object, m.opts...)
				}
				return set.Finish(s.ctx, monitor)
			}
			optional := with(monitor, drift.IfServed())
			await := func(want string, members ...member) {
				t.Helper()
				testcluster.Eventually(t, patience, func() error {
					outcome, err := pass(members...)
					if got := fmt.Sprint(outcome.Results); !strings.HasPrefix(strings.ReplaceAll(got, s.namespace+"/", ""), want) || !outcome.Ready {
						return errors.Join(err, fmt.Errorf("got %s, want %s", got, want))
					}
					return nil
				})
			}
			const notServed = "[Unchanged Monitor m (the cluster does not serve this kind)"

			if _, err := pass(with(monitor)); !meta.IsNoMatchError(err) {
				t.Errorf("without the option, got %v", err)
			}
			if outcome, err := pass(optional, with(s.configMap("next", "1"), drift.After(monitor))); err != nil || !outcome.Ready {
				t.Errorf("before the kind exists, got %q, %v", outcome.Results, err)
			}
			if result := s.ensure(drift.Unchanged, monitor, drift.IfServed()); !result.Settled() {
				t.Errorf("outside a set, got %s", result)
			}
			s.traffic.Take()
			for range 20 {
				await(notServed, optional)
			}
			if looks := strings.Count(strings.Join(s.traffic.Take(), " "), group); looks > 4 {
				t.Errorf("20 passes looked for the kind %d times", looks)
			}

			must(t, cluster.Admin.Create(s.ctx, definition))
			await("[Created Monitor m]", optional)
			await("[Pruned Monitor m]")
			await("[Created Monitor m]", optional)

			must(t, cluster.Admin.Delete(s.ctx, definition))
			s.gone(definition)
			await(notServed, optional)
			await("[]")
		})
	}
}

func TestIfServedHidesNoOtherError(t *testing.T) {
	s := newScene(t)
	homeless := s.configMap("c", "1")
	homeless.Namespace = "no-such-namespace"
	for _, child := range []client.Object{homeless, s.invalid("c")} {
		if result, err := s.tracker.Ensure(s.ctx, child, drift.IfServed()); err == nil {
			t.Errorf("got %s", result)
		}
	}
	s.ensure(drift.Created, s.configMap("c", "1"), drift.IfServed())
}
