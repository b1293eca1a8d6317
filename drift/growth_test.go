package drift_test

import (
	"context"
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/hashdrift/hashdrift/drift"
)

// brood stands for a cache that holds one parent's children: a ConfigMap and a Deployment that uses it, many times over.
type brood struct {
	client.Client
	configs     corev1.ConfigMapList
	deployments appsv1.DeploymentList
	indexOf     map[string]int
}

// pair returns the desired children with one number.
func pair(i int) (*corev1.ConfigMap, *appsv1.Deployment) {
	config, server := settings("fast"), web("web:1")
	config.Name, server.Name = fmt.Sprint("shard-", i), fmt.Sprint("shard-", i)
	source := &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: config.Name}}
	server.Spec.Template.Spec.Containers[0].EnvFrom = []corev1.EnvFromSource{{ConfigMapRef: source}}
	return config, server
}

func newBrood(b *testing.B, pairs int) *brood {
	c := &brood{Client: fake.NewClientBuilder().WithReturnManagedFields().Build(), indexOf: map[string]int{}}
	c.configs.Items, c.deployments.Items = make([]corev1.ConfigMap, pairs), make([]appsv1.Deployment, pairs)
	set := newTracker(b, c.Client).For(shop())
	for i := range pairs {
		config, server := pair(i)
		must(b, set.Ensure(b.Context(), config, drift.Into(&c.configs.Items[i])).Err())
		must(b, set.Ensure(b.Context(), server, drift.Into(&c.deployments.Items[i])).Err())
		c.configs.Items[i].UID, c.deployments.Items[i].UID, c.indexOf[config.Name] = uuid.NewUUID(), uuid.NewUUID(), i
	}
	return c
}

func (c *brood) Get(_ context.Context, key types.NamespacedName, obj client.Object, _ ...client.GetOption) error {
	switch obj := obj.(type) {
	case *corev1.ConfigMap:
		*obj = c.configs.Items[c.indexOf[key.Name]]
	case *appsv1.Deployment:
		*obj = c.deployments.Items[c.indexOf[key.Name]]
	default:
		return fmt.Errorf("a %T is read from the server", obj)
	}
	return nil
}

func (c *brood) List(_ context.Context, list client.ObjectList, _ ...client.ListOption) error {
	switch list := list.(type) {
	case *corev1.ConfigMapList:
		*list = c.configs
	case *appsv1.DeploymentList:
		*list = c.deployments
	}
	return nil
}

// The time for each child should be the same at every size. In "ordered", each Deployment comes After
// its ConfigMap. In "waiting", every ConfigMap is surplus, and stays because its Deployment uses it.
func BenchmarkSet(b *testing.B) {
	for _, children := range []int{50, 500, 5000} {
		cache := newBrood(b, children/2)
		configs, servers := make([]client.Object, children/2), make([]client.Object, children/2)
		for i := range configs {
			configs[i], servers[i] = pair(i)
		}
		for _, name := range []string{"ordered", "waiting"} {
			b.Run(fmt.Sprintf("%s/children=%d", name, children), func(b *testing.B) {
				tracker := newTracker(b, cache)
				pass := func() {
					set := tracker.For(shop())
					for i, server := range servers {
						if name == "waiting" {
							set.Ensure(b.Context(), server)
							continue
						}
						set.Ensure(b.Context(), configs[i])
						set.Ensure(b.Context(), server, drift.After(configs[i]))
					}
					outcome, err := set.Finish(b.Context(), &corev1.ConfigMap{})
					if err != nil || len(outcome.Results) != children || outcome.Settled == (name == "waiting") {
						b.Fatalf("got %.300v, %v", fmt.Sprint(outcome.Results), err)
					}
				}
				pass()
				for b.Loop() {
					pass()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*children), "ns/child")
			})
		}
	}
}
