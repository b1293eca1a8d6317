package restart

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// read gets the stored form of each config.
func (l *Configs) read(ctx context.Context, o *engine.Object, t *target.Target, from decide.ReadFrom) error {
	if !l.usesRollOn.Load() {
		l.usesRollOn.Store(true)
	}
	configs, remembered := make([]Config, len(l.Given)), l.pods.Load(o.Key)
	for i, given := range l.Given {
		source, config, err := l.identify(o, given)
		if err != nil {
			return engine.OptionError("RollOn", err)
		}
		key := config.keyIn(o.Key.Namespace)
		l.Family.RollsOn(key)
		l.Watcher.Uses(ctx, source, key.NamespacedName)
		if config.Stored, err = l.readLatest(ctx, source, key, from, o.Now); err != nil {
			return engine.OptionError("RollOn", err)
		}
		writes := l.writes.Load(key)
		config.Written, config.Edited = writes.Since(remembered.configsCheckedAt), writes.EditedSince(remembered.configsCheckedAt)
		config.IsKeptByUs = l.keeps(key, config.Stored, remembered.obstacleSince, o.Now)
		config.WouldChange = l.ReportOnly && wouldChangeData(l.known.Load(key))
		if err := CheckKey(t, config); err != nil {
			return engine.OptionError("RollOn", err)
		}
		configs[i] = config
	}
	l.configs, l.from = configs, from
	return engine.OptionError("RollOn", cmp.Or(CheckRules(t), CheckRepeats(configs)))
}

// identify finds out which config is meant.
func (l *Configs) identify(o *engine.Object, given Given) (*read.Source, Config, error) {
	source, err := l.sources.Of(given.Object)
	if err != nil {
		return nil, Config{}, err
	}
	config := Config{GVK: source.GVK, Name: given.GetName(), Part: given.Part}
	if err := CheckKinds(o.GVK, source.GVK); err != nil {
		return nil, config, err
	}
	if config.Name == "" {
		return nil, config, fmt.Errorf("the %s has no name", source.GVK.Kind)
	}
	if cmp.Or(given.GetNamespace(), o.Key.Namespace) != o.Key.Namespace {
		name := object.Name(source.GVK.Kind, client.ObjectKeyFromObject(given))
		return nil, config, fmt.Errorf("%s is in another namespace than the pods", name)
	}
	return source, config, nil
}

func (c Config) keyIn(namespace string) memory.Key {
	return memory.Key{GroupKind: c.GVK.GroupKind(), NamespacedName: client.ObjectKey{Namespace: namespace, Name: c.Name}}
}

// readLatest takes a config from the cache, unless that misses it or has yet to show our own write. It returns nil if
// there is none.
func (l *Configs) readLatest(
	ctx context.Context, source *read.Source, key memory.Key, from decide.ReadFrom, now time.Time,
) (client.Object, error) {
	known := l.known.Load(key)
	if from == decide.Cache {
		cached, err := source.Get(ctx, key.NamespacedName)
		isCurrent := cached != nil && !known.IsAhead(cached)
		if err != nil || isCurrent || source.HasNoCache() {
			return cached, err
		}
		if isOurNewConfig := known.Uncached && known.IsRecent(now); cached == nil && !isOurNewConfig {
			l.Watcher.MissesOne()
		}
	}
	stored, err := source.Server(key.NamespacedName).Fresh(ctx, known.IsAheadOf)
	if stored == nil {
		return nil, err
	}
	return stored, nil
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

// wouldChangeData tells whether the last rehearsal of a config has shown a new value.
func wouldChangeData(known *memory.Known) bool {
	return known.WasPostponed(memory.Rehearsed) && !known.Pending.OnlyRepairs && ChangesData(known.Pending.Changes)
}
