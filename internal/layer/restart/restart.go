// Package restart has the layers that decide when the pods of a workload restart.
//
//   - [Configs] is for RollOn. It restarts them when a ConfigMap or a Secret has changed.
//   - [Writes] remembers when this tracker has written such a config, and when it has started pods.
//   - [Gates] is for RollWhen and MaxRolling. It holds back a change that would restart them.
package restart

import (
	"fmt"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
)

// Options are those of the same names.
type Options struct {
	RollOn     []Given
	RollWhen   []func(Roll) bool
	MaxRolling Limit
	// HasOwnGate is set if RollWhen or MaxRolling was given to the call, and not only to the tracker.
	HasOwnGate bool
}

// Given is an argument of RollOn or RollOnPart.
type Given struct {
	client.Object
	Part func(data map[string][]byte) []byte
}

// Roll is drift.Roll, which explains it.
type Roll struct {
	Kind    string
	Key     client.ObjectKey
	Changes []diff.Change
	Configs []string
	Broken  bool
}

// HasGate tells whether a gate applies to that kind. A tracker's own gates pass over the kinds that do not roll.
func (o *Options) HasGate(gvk schema.GroupVersionKind) bool {
	isGiven := o.RollWhen != nil || o.MaxRolling.Places > 0
	return isGiven && kinds.OfKind(gvk).Rolls
}

// Check returns an error if the options could do nothing for that kind.
func (o *Options) Check(gvk schema.GroupVersionKind) error {
	if o.HasOwnGate && !o.HasGate(gvk) {
		const kinds = "a Deployment, StatefulSet, DaemonSet or CronJob"
		return fmt.Errorf("the options RollWhen and MaxRolling are for %s, not a %s", kinds, gvk.Kind)
	}
	return nil
}

// Shared is what all calls of a tracker have in common. It is safe for concurrent use.
type Shared struct {
	Queue Queue

	sources *read.Sources
	known   *memory.Memory
	writes  *memory.Table[*DataWrites]
	pods    *memory.Table[podsMemory]
	// usesRollOn is set by the first call with that option.
	usesRollOn atomic.Bool
}

// podsMemory is what is remembered about one workload.
type podsMemory struct {
	// configsCheckedAt is when its note last took account of this tracker's writes to its configs.
	configsCheckedAt time.Time
	// rolledVersion is the resourceVersion that our last roll gave it. One etcd counts those up across all kinds.
	rolledVersion string
	// obstacleSince is when one of those was first found to be missing or edited, for as long as one is.
	obstacleSince time.Time
	// noteDeclinedAt is when the server last would not take the note of a roll that waits.
	noteDeclinedAt time.Time
	// landsOnlyWhole is a change that the server takes only in a write that restarts the pods.
	landsOnlyWhole changeTo
	// waitingRoll is the one that a gate has last held back.
	waitingRoll *pendingRoll
}

func (s *Shared) remember(o *engine.Object, source *read.Source, change func(*podsMemory)) {
	remembered := s.pods.Load(o.Key)
	change(&remembered)
	s.pods.Store(o.Key, source, remembered)
}

// changeTo identifies a change by its object and the fingerprint of its target.
type changeTo struct {
	object types.UID
	target hash.Sum
}

// NewShared returns what the layers of a tracker share.
func NewShared(sources *read.Sources, m *memory.Memory) *Shared {
	return &Shared{
		sources: sources, known: m, writes: memory.NewTable[*DataWrites](m), pods: memory.NewTable[podsMemory](m),
	}
}

// MayBeRolledOn tells the predicate whether a change to the data of an object of that kind can restart pods.
func (s *Shared) MayBeRolledOn(gvk schema.GroupVersionKind) bool {
	return s.usesRollOn.Load() && IsConfig(gvk)
}
