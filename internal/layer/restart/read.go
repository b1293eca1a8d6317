package restart

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// read gets the stored form of each config, from the cache where it can.
func (l *Configs) read(ctx context.Context, o *engine.Object, t *target.Target) error {
	if !l.usesRollOn.Load() {
		l.usesRollOn.Store(true)
	}
	configs := make([]Config, len(l.Given))
	for i, given := range l.Given {
		config, err := l.identify(o, given)
		if err != nil {
			return err
		}
		key := config.keyIn(o.Key.Namespace)
		l.Family.RollsOn(key)
		l.Watcher.Uses(ctx, config.source, key.NamespacedName)
		if err := l.readLatest(ctx, &config, key, o.Now); err != nil {
			return err
		}
		if configs[i], err = l.withMemory(o, t, config); err != nil {
			return err
		}
	}
	l.configs = configs
	return cmp.Or(CheckRules(t), CheckRepeats(configs))
}

// confirm reads from the server each config whose cached copy could restart the pods wrongly, and tells whether it
// has learnt something.
func (l *Configs) confirm(ctx context.Context, o *engine.Object, t *target.Target) (hasLearnt bool, err error) {
	for i, config := range l.configs {
		key, cached := config.keyIn(o.Key.Namespace), config.Stored
		if config.isFromServer || l.cacheWillDo(config, key, t) {
			continue
		}
		if err := l.readServer(ctx, &config, key); err != nil {
			return false, err
		}
		l.configs[i], err = l.withMemory(o, t, config)
		if err != nil {
			return false, err
		}
		isTheSame := cached != nil && config.Stored != nil && cached.GetResourceVersion() == config.Stored.GetResourceVersion()
		hasLearnt = hasLearnt || !isTheSame || ownership.Stripped(cached)
	}
	return hasLearnt, nil
}

// cacheWillDo is true of a config that this set has just found as desired, and that is no reason for the restart.
//
// The cache's copy of one that is a reason may be older than what an earlier leader has rolled on. That of someone
// else's may hide a change, for which the pods would restart twice. Ours may hide an edit, and the rule
// editWasHiddenFromOurRoll makes up for that. It may also hide a deletion, which matters if the pods start without it.
func (l *Configs) cacheWillDo(config Config, key memory.Key, t *target.Target) bool {
	isAsDesired := config.Stored != nil && l.Family.HasEnsured(key) && !l.Family.IsHeldBack(key)
	return isAsDesired && !slices.Contains(l.update.Causes, config.String()) && !podsOf(nil, t).takeAsOptional(config)
}

// withMemory adds what the tracker knows about a config that has been read.
func (l *Configs) withMemory(o *engine.Object, t *target.Target, config Config) (Config, error) {
	key, remembered := config.keyIn(o.Key.Namespace), l.pods.Load(o.Key)
	writes := l.writes.Load(key)
	config.Written, config.Edited = writes.Since(remembered.configsCheckedAt), writes.EditedSince(remembered.configsCheckedAt)
	wasRepaired := config.Written != DataNotWritten && writes.beforeRepair != nil
	if wasRepaired && object.IsOlder(writes.beforeRepair.GetResourceVersion(), remembered.rolledVersion) {
		config.EditedAtOurRoll = writes.beforeRepair
	}
	config.IsKeptByUs = l.keeps(key, config.Stored, remembered.obstacleSince, o.Now)
	config.Rehearsal = l.lastRehearsal(key)
	return config, CheckKey(t, config)
}

// identify finds out which config is meant.
func (l *Configs) identify(o *engine.Object, given Given) (Config, error) {
	source, err := l.sources.Of(given.Object)
	if err != nil {
		return Config{}, err
	}
	config := Config{GVK: source.GVK, Name: given.GetName(), Part: given.Part, source: source}
	if err := CheckKinds(o.GVK, source.GVK); err != nil {
		return config, err
	}
	if config.Name == "" {
		return config, fmt.Errorf("the %s has no name", source.GVK.Kind)
	}
	if cmp.Or(given.GetNamespace(), o.Key.Namespace) != o.Key.Namespace {
		name := object.Name(source.GVK.Kind, client.ObjectKeyFromObject(given))
		return config, fmt.Errorf("%s is in another namespace than the pods", name)
	}
	return config, nil
}

func (c Config) keyIn(namespace string) memory.Key {
	return memory.Key{GroupKind: c.GVK.GroupKind(), NamespacedName: client.ObjectKey{Namespace: namespace, Name: c.Name}}
}

// readLatest takes the copy that this pass has from the server, as after a write. Otherwise it takes the cache's,
// unless that misses the config or has yet to show our own write.
func (l *Configs) readLatest(ctx context.Context, config *Config, key memory.Key, now time.Time) error {
	if stored := l.Family.ServersCopy(key); stored != nil {
		config.Stored, config.isFromServer = stored, true
		return nil
	}
	known := l.known.Load(key)
	cached, err := config.source.Get(ctx, key.NamespacedName)
	if isCurrent := cached != nil && !known.IsAhead(cached); err != nil || isCurrent || config.source.HasNoCache() {
		config.Stored, config.isFromServer = cached, config.source.HasNoCache()
		return err
	}
	if isOurNewConfig := known.Uncached && known.IsRecent(now); cached == nil && !isOurNewConfig {
		l.Watcher.MissesOne()
	}
	return l.readServer(ctx, config, key)
}

func (l *Configs) readServer(ctx context.Context, config *Config, key memory.Key) error {
	stored, err := config.source.Server(key.NamespacedName).Fresh(ctx, l.known.Load(key).IsAheadOf)
	config.Stored, config.isFromServer = nil, true
	if stored != nil {
		config.Stored = stored
	}
	return err
}

// keeps tells whether this operator still ensures a config. One that it has handed over, as to cert-manager, keeps
// its stamp.
func (l *Configs) keeps(key memory.Key, stored client.Object, obstacleSince, now time.Time) bool {
	switch {
	case stored == nil:
		return false
	case l.Family.HasEnsured(key):
		return true
	case l.Family.IsTied(stored):
		return false // It is this parent's child, and the set has not asked for it.
	}
	// Another Reconcile may ensure it. If none has come to it in this time, none will.
	const patience = 5 * time.Minute
	known := l.known.Load(key)
	hasTriedRepair := known.HasSeen(stored) && known.Conclusion != memory.InSync
	return hasTriedRepair || obstacleSince.IsZero() || now.Sub(obstacleSince) < patience
}

func (l *Configs) lastRehearsal(key memory.Key) Rehearsal {
	known := l.known.Load(key)
	switch {
	case !l.ReportOnly || !known.WasPostponed(memory.Rehearsed):
		return NothingNew
	case !ChangesData(known.Pending.Changes):
		return DataWouldStay
	case known.Pending.OnlyRepairs:
		return NothingNew
	}
	return DataWouldChange
}
