package drift

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/rollout"
)

// givenConfig is an argument of RollOn or RollOnPart.
type givenConfig struct {
	client.Object
	part func(data map[string][]byte) []byte
}

// rolling is what a call knows about the configs of RollOn.
type rolling struct {
	configs []rollout.Config
	// configsFrom is where they were read, and configUpdate is what they mean for the copy of the workload at hand.
	configsFrom  decide.ReadFrom
	configUpdate rollout.Update
	// heldBackConfig says which of them is a child of the same set that has failed or waits, if one is.
	heldBackConfig string
	// configWasWritten is set if this tracker has written the data of one since the workload's note was last known to be true.
	configWasWritten bool
}

// readConfigs gets the stored form of each config of RollOn.
func (c *call) readConfigs(ctx context.Context, from decide.ReadFrom) error {
	if c.rollOn == nil {
		return nil
	}
	if !c.usesRollOn.Load() {
		c.usesRollOn.Store(true)
	}
	c.configs, c.configsFrom = make([]rollout.Config, len(c.rollOn)), from
	for i, given := range c.rollOn {
		var err error
		if c.configs[i], err = c.readConfig(ctx, given); err != nil {
			return named("RollOn", err)
		}
	}
	return named("RollOn", cmp.Or(rollout.CheckRules(&c.given), rollout.CheckRepeats(c.configs)))
}

// mustConfirmConfigs tells whether pods are about to start on the word of a cache. Its copy of a config may be
// older than the one that an earlier leader has rolled on, or lack the managedFields that show an edit to a Secret.
func (c *call) mustConfirmConfigs(d decide.Decision) bool {
	if c.configs == nil || c.configsFrom != decide.Cache {
		return false
	}
	if d.Verb == decide.Write {
		return c.configUpdate.Causes != nil || d.Plan.MayRoll()
	}
	return d.Verb == decide.Create
}

// cacheMayHideARestart tells whether we have written a config, and see no reason to restart the pods for it.
// Only the server's copy of the workload is sure to show that someone had restarted them on what it held before.
func (c *call) cacheMayHideARestart() bool {
	isCachedCopy := c.in.Live != nil && c.in.ReadFrom == decide.Cache
	if !isCachedCopy || !c.configWasWritten {
		return false
	}
	return c.configUpdate.Causes == nil && !c.mayNotWrite(c.in.Live)
}

func (c *call) readConfig(ctx context.Context, given givenConfig) (config rollout.Config, err error) {
	source, err := c.sources.Of(given.Object)
	if err != nil {
		return config, err
	}
	if err := rollout.CheckKinds(c.source.GVK, source.GVK); err != nil {
		return config, err
	}
	key := memory.Key{GroupKind: source.GVK.GroupKind()}
	key.Namespace, key.Name = cmp.Or(given.GetNamespace(), c.key.Namespace), given.GetName()
	switch {
	case key.Name == "":
		return config, fmt.Errorf("the %s has no name", source.GVK.Kind)
	case key.Namespace != c.key.Namespace:
		return config, fmt.Errorf("%s is in another namespace than the pods", object.Name(source.GVK.Kind, key.NamespacedName))
	}
	c.watchUsed(ctx, source, key.NamespacedName)
	notes := c.memory.Load(key)
	config = rollout.Config{GVK: source.GVK, Name: key.Name, Part: given.part}
	config.Written, config.Edited = notes.DataWrites.Since(c.notes.ConfigsCheckedAt), notes.DataWrites.EditedSince(c.notes.ConfigsCheckedAt)
	if config.Stored, err = c.readLatest(ctx, source, key.NamespacedName, notes); err != nil {
		return config, err
	}
	config.IsKeptByUs = c.keepsConfig(key, config.Stored, notes)
	config.WouldChange = c.reportOnly && wouldChangeData(notes)
	c.configWasWritten = c.configWasWritten || config.Written != memory.DataNotWritten
	if member := c.set.memberAt(key); member != nil && member.HeldBack {
		c.heldBackConfig = cmp.Or(c.heldBackConfig, member.String()+" is not as desired yet")
	}
	return config, rollout.CheckKey(&c.given, config)
}

// keepsConfig tells whether this operator still ensures a config. One that it has handed over, as to cert-manager, keeps its stamp.
func (c *call) keepsConfig(key memory.Key, stored client.Object, notes *memory.Notes) bool {
	switch {
	case stored == nil:
		return false
	case c.set.memberAt(key) != nil:
		return true
	case c.set != nil && c.parent.Has(stored):
		return false // It is this parent's child, and the set has not asked for it.
	}
	// Another Reconcile may ensure it. If none has come to it in this time, none will.
	const patience = 5 * time.Minute
	hasTriedRepair := notes.HasSeen(stored) && notes.Conclusion != memory.InSync
	return hasTriedRepair || c.notes.ObstacleSince.IsZero() || c.in.Now.Sub(c.notes.ObstacleSince) < patience
}

// wouldChangeData tells whether the last rehearsal of a config has shown a new value.
func wouldChangeData(notes *memory.Notes) bool {
	if notes.Conclusion != memory.Postponed || notes.Pending.Why != memory.Rehearsed {
		return false
	}
	return !notes.Pending.OnlyRepairs && rollout.ChangesData(notes.Pending.Changes)
}

// readLatest takes a config from the cache, unless that misses it or has yet to show our own write. It returns nil if there is none.
func (c *call) readLatest(ctx context.Context, source *read.Source, key client.ObjectKey, notes *memory.Notes) (client.Object, error) {
	if c.configsFrom == decide.Cache {
		cached, err := source.Get(ctx, key)
		isCurrent := cached != nil && !notes.IsAhead(cached)
		if err != nil || isCurrent || source.HasNoCache() {
			return cached, err
		}
		isOurNewConfig := notes.Uncached && notes.IsRecent(c.in.Now)
		c.readsPastTheCache = c.readsPastTheCache || (cached == nil && !isOurNewConfig)
	}
	stored, err := source.Server(key).Fresh(ctx, notes.IsAheadOf)
	if stored == nil {
		return nil, err
	}
	return stored, nil
}

// tellOfObstacle says that a config is missing or edited, although that holds back no change just now.
func (c *call) tellOfObstacle(result *Result) {
	if obstacle := c.configUpdate.Obstacle; obstacle != "" && result.Settled() {
		result.Reason = cmp.Or(result.Reason, obstacle)
		result.requeueWithin(time.Minute)
	}
}

// dataWriteOf says what it would mean for pods if the write that is about to be made changed a config's data.
func (c *call) dataWriteOf(d decide.Decision) memory.DataWrite {
	wasPaused := c.notes.Conclusion == memory.Postponed && c.notes.Pending.Why == memory.Paused
	if d.IsRepair && wasPaused && c.notes.HasSeen(d.Plan.Live.Object) {
		return memory.DataRepairedAfterPause
	}
	return memory.DataReplaced
}

// noteDataWrite remembers that this call has written the data of a config, for the workloads that roll on it.
func (c *call) noteDataWrite(how memory.DataWrite, before client.Object) {
	if rollout.IsConfig(c.source.GVK) {
		c.notes.DataWrites = c.notes.DataWrites.With(how, before, time.Now())
	}
}

// mayRollPods tells the predicate that a config's data has changed. Even a change that needs no repair, such
// as an added key, rolls the pods. So does a write of our own, since the workload may be another parent's.
func (t *Tracker) mayRollPods(before, after client.Object, gvk schema.GroupVersionKind) bool {
	return t.mayBeRolledOn(gvk) && rollout.MayDiffer(before, after, gvk)
}

func (t *Tracker) mayBeRolledOn(gvk schema.GroupVersionKind) bool {
	return t.usesRollOn.Load() && rollout.IsConfig(gvk)
}
