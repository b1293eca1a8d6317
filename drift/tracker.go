package drift

import (
	"errors"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/metrics"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/layer/recreate"
	"github.com/hashdrift/hashdrift/internal/layer/restart"
	"github.com/hashdrift/hashdrift/internal/layer/tie"
	"github.com/hashdrift/hashdrift/internal/sets"
	"github.com/hashdrift/hashdrift/internal/watch"
)

// Tracker keeps objects in their desired state. Make one per operator and keep
// it: it remembers its own writes while the cache catches up, and its fights.
// It is safe for concurrent use, and starts no goroutine but the one of each [Tracker.Source].
type Tracker struct {
	owner         string
	defaults      options
	isBookkeeping func(Change) bool
	sources       read.Sources
	recorder      events.EventRecorder // set by NewForManager
	watches       watch.Index

	// memory is the engine's. Each of the others is that of one layer.
	memory       memory.Memory
	churn        *memory.Table[tie.Churn]
	restarts     *restart.Shared
	replacements *memory.Table[*recreate.Replacement]
	children     *sets.Children
	pruner       *sets.Pruner
	// ownParent is the server's last copy of the parent that was given to the tracker, if one was.
	ownParent family.LastCopy
}

// New returns a Tracker that reads and writes through c. The owner is a DNS
// subdomain, such as "widgets.example.com". It prefixes the annotations and is
// the field manager, so it must never change.
//
// A settled object costs one c.Get, which is free if c reads from a cache. A
// manager's client does not for unstructured objects: use [NewForManager].
func New(c client.Client, owner string, opts ...Option) (*Tracker, error) {
	if c == nil {
		return nil, errors.New("the client is nil")
	}
	if err := annotate.ValidateOwner(owner); err != nil {
		return nil, err
	}
	defaults, err := options{}.with(toTracker, opts)
	if err != nil {
		return nil, err
	}
	if defaults.pruneUnstamped && len(defaults.adopt) == 0 {
		return nil, errors.New("option PruneUnstamped: it needs Adopt, which says whose children those are")
	}
	t := &Tracker{owner: owner, defaults: defaults, isBookkeeping: bookkeeping(owner)}
	t.sources = read.Sources{Client: c, Owner: owner}
	t.churn = memory.NewTable[tie.Churn](&t.memory)
	t.restarts = restart.NewShared(&t.sources, &t.memory)
	t.replacements = memory.NewTable[*recreate.Replacement](&t.memory)
	t.children = sets.NewChildren(&t.memory, defaults.inventory)
	t.pruner = sets.NewPruner(&t.sources, t.children, sets.Options{
		Adopt: defaults.adopt, PruneUnstamped: defaults.pruneUnstamped, ReportOnly: defaults.reportOnly,
		Disposable: defaults.tie.Disposable,
	})
	return t, nil
}

// NewForManager is [New] for a controller-runtime manager, or any other cluster.Cluster.
// It reads from the manager's cache, confirms through its API reader, records
// events, and registers metrics with controller-runtime.
//
// An unstructured object whose kind is in the manager's scheme is read from the
// typed informer, so watch such kinds typed.
func NewForManager(mgr cluster.Cluster, owner string, opts ...Option) (*Tracker, error) {
	if mgr == nil {
		return nil, errors.New("the manager is nil")
	}
	t, err := New(mgr.GetClient(), owner, opts...)
	if err != nil {
		return nil, err
	}
	reporter := owner
	if len(validation.IsQualifiedName(reporter)) > 0 { // too long for an event
		reporter = "hashdrift"
	}
	t.sources.Cluster, t.recorder = mgr, mgr.GetEventRecorder(reporter)
	return t, metrics.Register()
}
