package years

import (
	"context"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/hashdrift/hashdrift/internal/testkit/testcache"
	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// process is one life of the operator. The game plays its manager and its work queue.
type process struct {
	workqueue.TypedRateLimitingInterface[reconcile.Request] // It is nil. A source only adds.

	reconciler *operator.Reconciler
	cache      *testcache.Cache
	stop       context.CancelFunc
	isKilled   bool

	// woken has the parents that an event has asked for, and failed those whose last pass ended in an error.
	woken, failed map[string]bool
	// timers has the time of each parent's RequeueAfter.
	timers map[string]time.Time
	// ensured has the children that this process is sure to remember.
	ensured map[types.UID]bool
}

// laggards are the groups of informers that a step can stop. Together they are those that the operator may watch.
var laggards = map[string][]string{
	"parents":   {"databases"},
	"workloads": {"statefulsets", "deployments", "jobs"},
	"configs":   {"configmaps", "secrets"},
	"children": {
		"statefulsets", "deployments", "jobs", "configmaps", "secrets", "persistentvolumeclaims",
		"services", "poddisruptionbudgets", "horizontalpodautoscalers", "widgets",
	},
}

// Add is how a source wakes a parent.
func (p *process) Add(request reconcile.Request) { p.woken[request.Name] = true }

func (p *process) isDue(name string) bool {
	return p.woken[name] || p.failed[name] || !p.timers[name].IsZero()
}

// soonestTimer is zero if no parent has asked for another look.
func (p *process) soonestTimer() time.Time {
	if len(p.timers) == 0 {
		return time.Time{}
	}
	return slices.MinFunc(slices.Collect(maps.Values(p.timers)), time.Time.Compare)
}

func (p *process) inform(e world.Event) {
	switch kind := e.Object.GetObjectKind().GroupVersionKind(); {
	case !p.cache.Has(kind):
	case e.IsGone:
		p.cache.Delete(kind, e.Object)
	default:
		p.cache.Put(kind, e.Object)
	}
}

// watchParents does what For does in a controller's builder.
func (p *process) watchParents(ctx context.Context) {
	wake := func(parent any) { p.woken[parent.(client.Object).GetName()] = true }
	informer, err := p.cache.GetInformer(ctx, &operator.Database{})
	world.Must(err)
	_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: wake, UpdateFunc: func(_, after any) { wake(after) }, DeleteFunc: wake,
	})
	world.Must(err)
}

// restart starts a process that remembers nothing, and whose informers list afresh.
func (g *game) restart() {
	if g.process != nil {
		g.process.stop()
	}
	g.expectForgetting()
	var kinds []schema.GroupVersionKind
	for _, resource := range slices.Concat(laggards["parents"], laggards["children"]) {
		kinds = append(kinds, world.Kinds[resource])
	}
	ctx, stop := context.WithCancel(g.ctx)
	p := &process{
		cache: testcache.New(g.cluster.Scheme, kinds...), stop: stop, ensured: map[types.UID]bool{},
		woken: map[string]bool{}, failed: map[string]bool{}, timers: map[string]time.Time{},
	}
	g.process = p
	for _, obj := range g.world.State {
		p.inform(world.Event{Object: obj})
	}
	var err error
	p.reconciler, err = operator.New(manager{game: g, cache: p.cache}, g.release, func() bool { return !g.windowIsShut })
	world.Must(err)
	p.watchParents(ctx)
	children := p.reconciler.Source()
	world.Must(children.Start(ctx, p))
	if syncing, hasToSync := children.(source.SyncingSource); hasToSync {
		world.Must(syncing.WaitForSync(ctx))
	}
}

func (g *game) upgradeOperator(part string) {
	switch part {
	case "sidecar":
		g.release.Sidecar++
	case "selector":
		g.release.ProxySelector++
	case "password":
		g.release.PasswordType++
	}
	g.restart()
}

func (g *game) lag(group string) {
	for _, resource := range laggards[group] {
		g.process.cache.Freeze(world.Kinds[resource])
	}
}

func (g *game) callReconcile(db *database) (reconcile.Result, error) {
	g.watchOver()
	defer func() { g.watchdog.Stop() }()
	key := client.ObjectKey{Namespace: g.world.Home, Name: db.name}
	return g.process.reconciler.Reconcile(g.ctx, reconcile.Request{NamespacedName: key})
}

// reconcile makes one pass, and returns its requests. The cache stands still meanwhile.
func (g *game) reconcile(db *database) (requests []string) {
	p := g.process
	delete(p.woken, db.name)
	delete(p.timers, db.name)
	g.current = &pass{db: db, isUndisturbed: !p.cache.Lags()}
	g.expectHotfix(db)

	result, err := g.callReconcile(db)
	g.tracef("  %s: again in %s, error %v", db.name, result.RequeueAfter, err)
	p.failed[db.name] = err != nil
	if err == nil && result.RequeueAfter > 0 {
		p.timers[db.name] = time.Now().Add(result.RequeueAfter)
	}

	ended := g.current
	g.current = nil
	g.judgePass(db, ended.isUndisturbed && err == nil)
	g.settle()
	if p.isKilled {
		g.restart()
	}
	return ended.requests
}
