package drift

import (
	"cmp"
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/rollout"
)

// rolling is what a call knows about the configs of RollOn.
type rolling struct {
	configs []rollout.Config
	// configsFrom is where they were read, and configChanged tells whether one differs from what the live workload has noted.
	configsFrom   decide.ReadFrom
	configChanged bool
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
	return named("RollOn", rollout.CheckRules(&c.given))
}

// mustConfirmRoll tells whether pods are about to roll on the word of a cache. Its copy of a config may be older
// than the one that an earlier leader has rolled on, or lack the managedFields that show an edit to a Secret.
func (c *call) mustConfirmRoll(d decide.Decision) bool {
	return d.Verb == decide.Write && c.configChanged && c.configsFrom == decide.Cache
}

func (c *call) readConfig(ctx context.Context, given client.Object) (config rollout.Config, err error) {
	source, err := c.sources.Of(given)
	if err != nil {
		return config, err
	}
	if err := rollout.CheckKinds(c.source.GVK, source.GVK); err != nil {
		return config, err
	}
	key := client.ObjectKey{Namespace: cmp.Or(given.GetNamespace(), c.key.Namespace), Name: given.GetName()}
	switch {
	case key.Name == "":
		return config, fmt.Errorf("the %s has no name", source.GVK.Kind)
	case key.Namespace != c.key.Namespace:
		return config, fmt.Errorf("%s is in another namespace than the pods", object.Name(source.GVK.Kind, key))
	}
	config = rollout.Config{GVK: source.GVK, Name: key.Name}
	if config.Stored, err = c.readLatest(ctx, source, key); err != nil {
		return config, err
	}
	if config.Stored == nil && !c.configMayBeHeldBack() {
		resource, _ := meta.UnsafeGuessKindToResource(source.GVK)
		return config, apierrors.NewNotFound(resource.GroupResource(), key.Name)
	}
	return config, rollout.CheckKey(&c.given, config)
}

// configMayBeHeldBack tells whether what holds back the workload may also have held back the creation of a config.
func (c *call) configMayBeHeldBack() bool {
	return c.reportOnly || c.in.Waits || c.in.ParentPause != ""
}

// readLatest takes a config from the cache, unless that misses it or has yet to show our own write. It returns nil if there is none.
func (c *call) readLatest(ctx context.Context, source *read.Source, key client.ObjectKey) (client.Object, error) {
	notes := c.memory.Load(memory.Key{GroupKind: source.GVK.GroupKind(), NamespacedName: key})
	if c.configsFrom == decide.Cache {
		cached, err := source.Get(ctx, key)
		isCurrent := cached != nil && !notes.IsAhead(cached)
		if err != nil || isCurrent || source.HasNoCache() {
			return cached, err
		}
	}
	stored, err := source.Server(key).Fresh(ctx, notes.IsAheadOf)
	if stored == nil {
		return nil, err
	}
	return stored, nil
}

// mayRollPods tells the predicate that a config's content has changed. Even a change that
// needs no repair, such as an added key or a new value of an ignored one, rolls the pods.
func (t *Tracker) mayRollPods(before, after client.Object, gvk schema.GroupVersionKind) bool {
	return t.usesRollOn.Load() && rollout.IsConfig(gvk) && rollout.MayDiffer(before, after, gvk)
}
