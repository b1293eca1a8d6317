package drift

import (
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/layer/claims"
	"github.com/hashdrift/hashdrift/internal/layer/createwhen"
	"github.com/hashdrift/hashdrift/internal/layer/fromlive"
	"github.com/hashdrift/hashdrift/internal/layer/once"
	"github.com/hashdrift/hashdrift/internal/layer/recreate"
	"github.com/hashdrift/hashdrift/internal/layer/restart"
	"github.com/hashdrift/hashdrift/internal/layer/served"
	"github.com/hashdrift/hashdrift/internal/layer/tie"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/workload"
	"github.com/hashdrift/hashdrift/internal/sets"
)

// call is one call of Ensure: the options, the object that is meant, and those layers that the report asks afterwards.
type call struct {
	*Tracker
	options
	// set is nil unless the object is a child of one.
	set   *sets.Set
	child sets.Call
	// asGiven is the caller's object, whose Go type the caller's functions expect. And desired is that, normalized.
	asGiven, desired client.Object
	subject
	// ownSummary is for a call outside a set.
	ownSummary summary

	watcher watcher
	claims  *claims.Layer

	// Nearly every call has these layers, so they and the list of layers are no allocations of their own.
	tieLayer tie.Layer
	writes   restart.Writes
	replacer recreate.Layer
	served   served.Layer
	list     [8]engine.Layer
}

// calls is a pool, since a call is the largest thing that a settled Ensure would allocate beside the cache's copy.
var calls = sync.Pool{New: func() any { return new(call) }}

func (t *Tracker) newCall(desired client.Object) *call {
	c := calls.Get().(*call)
	c.Tracker, c.asGiven, c.summary = t, desired, &c.ownSummary
	return c
}

// release ends the call. Nothing may point into it afterwards.
func (c *call) release() {
	*c = call{}
	calls.Put(c)
}

// layers returns the layers that the options call for, outermost first. No other function knows them all.
//
// Each layer sees the target that those before it have made, and each step that they have let through.
func (c *call) layers(gvk schema.GroupVersionKind, waitsFor string) []engine.Layer {
	// Nothing is written, to the object or beside it, unless the parent allows that.
	c.tieLayer = tie.Layer{
		Options: c.tie, Parent: c.parent, Desired: c.desired, Sources: &c.sources, Source: c.source, Memory: c.churn,
	}
	layers := append(c.list[:0], &c.tieLayer)
	if c.set != nil {
		layers = append(layers, &sets.Layer{Set: c.set, WaitsFor: waitsFor})
	}
	if c.reasonNotToCreate != "" {
		layers = append(layers, &createwhen.Layer{Reason: c.reasonNotToCreate})
	}

	// These complete desired.
	if c.once {
		layers = append(layers, &once.Layer{Parent: c.parent, Retain: c.tie.Retain, Source: c.source, IsInSet: c.set.HasEnsured})
	}
	if c.fromLive != nil {
		layers = append(layers, &fromlive.Layer{Options: c.fromLive, Like: c.asGiven})
	}
	var configs *restart.Configs
	if c.restart.RollOn != nil {
		configs = &restart.Configs{
			Shared: c.restarts, Given: c.restart.RollOn, Source: c.source,
			Family: c.set, Child: &c.child, Watcher: &c.watcher, ReportOnly: c.reportOnly,
		}
		layers = append(layers, configs)
	}
	if restart.IsConfig(gvk) || kinds.OfKind(gvk).Rolls {
		c.writes = restart.Writes{Shared: c.restarts, Source: c.source}
		layers = append(layers, &c.writes)
	}

	// A replacement is a write like any other to the layers above.
	c.replacer = recreate.Layer{
		Options: c.recreate, Parent: c.parent, Sources: &c.sources, Source: c.source, Memory: c.replacements,
		HasFromLive: c.fromLive != nil, IsDisposable: c.tie.Disposable,
	}
	if c.set != nil && c.set.Inventory != nil {
		c.replacer.Inventory = c.set.Inventory
	}
	layers = append(layers, &c.replacer)

	// These see a refusal before it leads to a replacement. The gates come last, since they judge the finished target.
	if c.growClaims {
		c.claims = &claims.Layer{Sources: &c.sources, Uses: c.watcher.Uses}
		layers = append(layers, c.claims)
	}
	if c.restart.HasGate(gvk) {
		layers = append(layers, &restart.Gates{Shared: c.restarts, Options: &c.restart, Source: c.source, Configs: configs})
	}

	// A kind that the cluster lacks is explained before any other layer sees the error.
	c.served = served.Layer{Sources: &c.sources, IfServed: c.ifServed, WaitsFor: waitsFor, IsWatched: c.watcher.isOn()}
	if definition := c.set.DefinitionOf(c.key.GroupKind); definition != nil {
		c.served.Definition, c.served.DefinitionExists = definition.String(), definition.Live != nil
	}
	return append(layers, &c.served)
}

// bookkeeping returns the test for a change to an annotation that a layer adds. Any other annotation is content.
func bookkeeping(owner string) func(Change) bool {
	own := fieldpath.Set(restart.OwnPaths(owner)).Strings()
	for _, key := range []string{annotate.ParentKey(owner), workload.OnceKey(owner)} {
		own = append(own, fieldpath.Of("metadata", "annotations", key).String())
	}
	return func(change Change) bool { return slices.Contains(own, change.Path) }
}
