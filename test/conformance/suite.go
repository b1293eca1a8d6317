// Package conformance measures ways of keeping a Kubernetes object in its
// desired state, against a real API server. See README.md.
package conformance

import (
	"context"
	"fmt"
	"reflect"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

var (
	ctx    = context.Background()
	scheme = testcluster.NewScheme()
)

// Suite is a cluster with a second client, for the strategy, whose reads are free and whose other calls are counted.
type Suite struct {
	*testcluster.Cluster
	// Strip serves reads without managedFields, as a stripping cache does.
	Strip bool

	operator client.Client
	cache    *cache
	traffic  testcluster.Traffic
	serial   int
}

// New prepares a suite on a cluster that has the webhook.
func New(cluster *testcluster.Cluster) (c *Suite, err error) {
	c = &Suite{Cluster: cluster}
	c.cache = &cache{Reader: c.Admin, strip: &c.Strip}
	c.operator, err = client.New(c.traffic.Tap(c.Config), client.Options{
		Scheme: scheme,
		Mapper: c.Admin.RESTMapper(),
		Cache:  &client.CacheOptions{Reader: c.cache, Unstructured: true},
	})
	return c, err
}

// unique returns a DNS label that this run has not used.
func (c *Suite) unique() string {
	c.serial++
	return fmt.Sprintf("t%d", c.serial)
}

// live reads the stored form of obj, or nil when there is none.
func (c *Suite) live(obj *unstructured.Unstructured) *unstructured.Unstructured {
	got := &unstructured.Unstructured{}
	got.SetGroupVersionKind(obj.GroupVersionKind())
	if err := c.Admin.Get(ctx, client.ObjectKeyFromObject(obj), got); err != nil {
		must(client.IgnoreNotFound(err))
		return nil
	}
	return got
}

// callsDuring counts the requests that the operator's client sends while f runs.
func (c *Suite) callsDuring(f func()) int {
	c.traffic.Take()
	f()
	return len(c.traffic.Take())
}

// must ends the run on a fault of the suite itself.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// cache stands for an informer cache: its reads cost the strategy nothing.
type cache struct {
	client.Reader
	strip  *bool
	frozen client.Object // when set, every read returns a copy of it
	blind  bool          // when set, every read misses, as behind a label filter
}

func (c *cache) Get(ctx context.Context, key client.ObjectKey, into client.Object, opts ...client.GetOption) error {
	if c.blind {
		return apierrors.NewNotFound(schema.GroupResource{}, key.Name)
	}
	shared := ptr.Deref((&client.GetOptions{}).ApplyOptions(opts).UnsafeDisableDeepCopy, false)
	if shared && !*c.strip && reflect.TypeOf(c.frozen) == reflect.TypeOf(into) {
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(c.frozen).Elem())
	} else if c.frozen != nil {
		CopyInto(c.frozen, into)
	} else if err := c.Reader.Get(ctx, key, into, opts...); err != nil {
		return err
	}
	if *c.strip {
		into.SetManagedFields(nil)
	}
	return nil
}
