package operator

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/hashdrift/hashdrift/drift"
)

const (
	// Places is how many workloads may roll at once. No history lasts as long as the patience.
	Places   = 2
	patience = 6 * time.Hour
	// Finalizer keeps a Database until its Secret in another namespace is gone.
	Finalizer = Owner + "/children"
)

// Reconciler is one process of the operator.
type Reconciler struct {
	client       client.Client
	tracker      *drift.Tracker
	release      Release
	windowIsOpen func() bool
}

// New returns a reconciler that restarts pods and starts migrations only while the maintenance window is open.
func New(mgr cluster.Cluster, release Release, windowIsOpen func() bool) (*Reconciler, error) {
	mayRoll := func(roll drift.Roll) bool { return windowIsOpen() || roll.Broken }
	tracker, err := drift.NewForManager(mgr, Owner,
		drift.Inventory(), drift.RollWhen(mayRoll), drift.MaxRolling(Places, patience))
	return &Reconciler{mgr.GetClient(), tracker, release, windowIsOpen}, err
}

// Source has all the watches other than the one on Databases.
func (r *Reconciler) Source() source.Source { return r.tracker.Source(&Database{}) }

// Reconcile implements [reconcile.Reconciler].
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	db := &Database{}
	if err := r.client.Get(ctx, request.NamespacedName, db); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	deleting := !db.DeletionTimestamp.IsZero()
	if !deleting && controllerutil.AddFinalizer(db, Finalizer) {
		if err := r.client.Update(ctx, db); err != nil {
			return reconcile.Result{}, err
		}
	}

	set := r.tracker.For(db)
	if !deleting {
		c := ChildrenOf(db, r.release)
		ensureSecrets(ctx, set, db, c)
		r.ensureShards(ctx, set, c)
		ensureProxy(ctx, set, c)
		ensureExtras(ctx, set, c)
	}
	outcome, err := set.Finish(ctx)

	if deleting && outcome.Settled && controllerutil.RemoveFinalizer(db, Finalizer) {
		return reconcile.Result{}, client.IgnoreNotFound(r.client.Update(ctx, db))
	}
	return reconcile.Result{RequeueAfter: outcome.RequeueAfter}, errors.Join(err, r.updateStatus(ctx, db, outcome))
}

func ensureSecrets(ctx context.Context, set *drift.Set, db *Database, c Children) {
	stored := &corev1.Secret{}
	options := []drift.Option{
		drift.FromLive(keepPassword), drift.Into(stored), drift.Recreate(metav1.DeletePropagationBackground, "type"),
	}
	if !db.Spec.DeleteDisks { // The disks are of no use without their password.
		options = append(options, drift.Retain())
	}
	c.Password.Data = map[string][]byte{PasswordKey: []byte(rand.Text())}
	set.Ensure(ctx, c.Password, options...)

	switch {
	case c.Connection == nil:
	case stored.Data == nil:
		set.Fail(errors.New("the connection Secret cannot be built until the password is stored"))
	default:
		c.Connection.Data = map[string][]byte{PasswordKey: stored.Data[PasswordKey]}
		set.Ensure(ctx, c.Connection)
	}
}

func keepPassword(live, desired client.Object) error {
	if password := live.(*corev1.Secret).Data[PasswordKey]; len(password) > 0 {
		desired.(*corev1.Secret).Data[PasswordKey] = password
	}
	return nil
}

func (r *Reconciler) ensureShards(ctx context.Context, set *drift.Set, c Children) {
	set.Ensure(ctx, c.Migration, drift.Once(), drift.CreateWhen(r.windowIsOpen(), "the maintenance window is shut"))
	buffers := func(data map[string][]byte) []byte { return data[BuffersKey] }
	for _, shard := range c.Shards {
		set.Ensure(ctx, shard.Config)
		set.Ensure(ctx, shard.Peers)
		set.Ensure(ctx, shard.Budget)
		set.Ensure(ctx, shard.Servers, drift.After(c.Migration), drift.GrowClaims(),
			drift.RollOn(c.Password, c.Certificate), drift.RollOnPart(shard.Config, buffers))
	}
}

func ensureProxy(ctx context.Context, set *drift.Set, c Children) {
	// The routes name the last shard only once it serves.
	options := []drift.Option{
		drift.After(c.Shards[len(c.Shards)-1].Servers), drift.RollOn(c.Password), drift.Exact("spec.template.spec"),
		drift.Recreate(metav1.DeletePropagationForeground, "spec.selector"),
	}
	if c.Autoscaler != nil {
		options = append(options, drift.Ignore("spec.replicas"))
	}
	set.Ensure(ctx, c.Routes)
	set.Ensure(ctx, c.Proxy, options...)
	set.Ensure(ctx, c.ProxyService)
	if c.Autoscaler != nil {
		set.Ensure(ctx, c.Autoscaler)
	}
}

func ensureExtras(ctx context.Context, set *drift.Set, c Children) {
	set.Ensure(ctx, c.Monitor, drift.IfServed())
	if c.Archive != nil {
		hasClaim := func(archive client.Object) bool { return archive.GetAnnotations()[ArchiveClaimKey] != "" }
		set.Ensure(ctx, c.Archive, drift.ReadyWhen(hasClaim))
	}
}

func (r *Reconciler) updateStatus(ctx context.Context, db *Database, outcome drift.Outcome) error {
	changed := false
	for _, condition := range outcome.Conditions() {
		changed = meta.SetStatusCondition(&db.Status.Conditions, condition) || changed
	}
	if !changed {
		return nil
	}
	return client.IgnoreNotFound(r.client.Status().Update(ctx, db))
}
