package families

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcache"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testhistory"
)

// game is one history in play.
type game struct {
	ctx   context.Context
	admin client.Client

	// parent is what the server has, and staleParent is the version before it.
	parent, staleParent *parent
	// stored has the children that the server has, by resource.
	stored map[string]objects
	// rollouts has the pods of each Deployment, by its name.
	rollouts map[string]*rollout

	cache *testcache.Cache
	// hidden has the names of the children that others have changed behind a frozen cache.
	hidden  map[string]bool
	client  client.Client
	tracker *drift.Tracker
	// options are the tracker's, and kinds are those that the operator gives to Finish.
	options []drift.Option
	kinds   []client.Object
	// pass is the operator's current or last Reconcile.
	pass *pass

	// mayRoll is set once a person has done something after which a restart of the pods is reasonable.
	mayRoll bool
	// wasUndone is set once a person has undone a rollout. Its repair restarts pods, whatever else has to wait.
	wasUndone bool
	// windowIsClosed is set while the operator's RollWhen says no.
	windowIsClosed bool
	// restarts counts the runs of kubectl rollout restart.
	restarts int

	// step is the index of the step that is being taken.
	step int
	testhistory.Outcome
}

// play starts a family whose pods serve, takes the steps, and lets the operator finish.
// A panic, be it the library's or that of must, is a fault of this history and does not end the run.
func play(ctx context.Context, cluster *testcluster.Cluster, h history) (outcome testhistory.Outcome) {
	g := &game{ctx: ctx, admin: cluster.Admin, parent: newParent(), stored: map[string]objects{}, rollouts: map[string]*rollout{}}
	g.kinds = []client.Object{&corev1.ConfigMap{}, &corev1.Secret{}, &corev1.ServiceAccount{}, &corev1.PersistentVolumeClaim{}, &appsv1.Deployment{}}
	defer func() {
		if r := recover(); r != nil {
			g.blame(panics, fmt.Sprintf("%.300v", r))
		}
		g.cleanUp()
		outcome = g.Outcome
	}()
	must(g.admin.Create(ctx, g.parent))
	g.staleParent = g.parent
	g.connect(cluster)

	for _, step := range []string{"restart", "reconcile", "reconcile", "rollouts-finish"} {
		g.take(step)
	}
	for ; g.step < len(h); g.step++ {
		if h[g.step] != orphanStep {
			g.take(h[g.step])
		}
	}
	g.calmDown()
	if slices.Contains(h, orphanStep) {
		g.orphan()
	}
	return outcome
}

// calmDown ends every pause and every fault, and gives the operator the passes that it needs to come to rest.
func (g *game) calmDown() {
	// The tracker that has lived through the history goes first. It may be slowing down a fight, so it need not finish.
	for _, step := range []string{"resume", "thaw", "window:open", "reconcile", "rollouts-finish", "reconcile"} {
		g.take(step)
	}
	// A restart stands in for any wait. One round writes, one prunes workloads, one prunes what they named, and the last is quiet.
	for range 4 {
		for _, step := range []string{"restart", "reconcile", "rollouts-finish"} {
			g.take(step)
		}
	}
	g.judgeRest()
}

// cleanUp keeps the lists of later games short. What it fails to delete does no other harm.
func (g *game) cleanUp() {
	noFinalizers := client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`))
	for _, child := range g.existing() {
		if len(child.GetFinalizers()) > 0 {
			_ = g.admin.Patch(g.ctx, child, noFinalizers)
		}
		_ = g.admin.Delete(g.ctx, child)
	}
	_ = g.admin.Delete(g.ctx, g.parent)
}
