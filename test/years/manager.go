package years

import (
	"context"
	"fmt"
	"net/http"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/hashdrift/hashdrift/internal/testkit/testcache"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// manager is the part of a controller-runtime manager that a tracker uses, around a simulated cache.
type manager struct {
	cluster.Cluster // It is nil, so a method that is not simulated panics.

	game  *game
	cache *testcache.Cache
}

func (m manager) GetClient() client.Client {
	return testcache.Client{Client: m.game.account, Cache: m.cache}
}

func (m manager) GetAPIReader() client.Reader { return m.game.account }

func (m manager) GetCache() cache.Cache { return informers{simulated: m.cache} }

func (m manager) GetFieldIndexer() client.FieldIndexer { return m.cache }

// GetConfig is for discovery, whose requests meet no obstacle and are not counted.
func (m manager) GetConfig() *rest.Config { return m.game.accountConfig }

func (m manager) GetHTTPClient() *http.Client {
	c, err := rest.HTTPClientFor(m.GetConfig())
	world.Must(err)
	return c
}

func (m manager) GetEventRecorder(string) eventRecorder { return tracer{game: m.game} }

// tracer sends events to the trace, and not to the server.
type tracer struct {
	eventRecorder //nolint:unused // It is nil, and has the methods that only a newer release asks for.
	game          *game
}

func (t tracer) Eventf(_, _ runtime.Object, _, reason, _, format string, args ...any) {
	t.game.tracef("    event %s: %s", reason, fmt.Sprintf(format, args...))
}

type informers struct {
	cache.Cache // It is nil too.
	simulated   *testcache.Cache
}

func (i informers) Get(ctx context.Context, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
	return i.simulated.Get(ctx, key, obj, opts...)
}

func (i informers) List(ctx context.Context, list client.ObjectList, opts ...client.ListOption) error {
	return i.simulated.List(ctx, list, opts...)
}

func (informers) WaitForCacheSync(context.Context) bool { return true }

func (i informers) GetInformer(
	ctx context.Context, obj client.Object, opts ...cache.InformerGetOption,
) (cache.Informer, error) {
	return i.simulated.GetInformer(ctx, obj, opts...)
}
