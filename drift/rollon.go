package drift

import (
	"cmp"
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/memory"
	"github.com/hashdrift/hashdrift/internal/read"
	"github.com/hashdrift/hashdrift/internal/rollon"
)

// readConfigs returns the stored form of each config of RollOn.
func (c *call) readConfigs(ctx context.Context) (configs []rollon.Config, err error) {
	for _, named := range c.rollOn {
		config, err := c.readConfig(ctx, named)
		if err != nil {
			return nil, fmt.Errorf("option RollOn: %w", err)
		}
		if config.Stored != nil {
			configs = append(configs, config)
		}
	}
	return configs, nil
}

func (c *call) readConfig(ctx context.Context, named client.Object) (rollon.Config, error) {
	source, err := c.sources.Of(named)
	if err != nil {
		return rollon.Config{}, err
	}
	if err := rollon.CheckKinds(c.source.GVK, source.GVK); err != nil {
		return rollon.Config{}, err
	}
	key := memory.Key{GroupKind: source.GVK.GroupKind(), NamespacedName: client.ObjectKey{Namespace: cmp.Or(named.GetNamespace(), c.key.Namespace), Name: named.GetName()}}
	switch {
	case key.Name == "":
		return rollon.Config{}, fmt.Errorf("the %s has no name", key.Kind)
	case key.Namespace != c.key.Namespace:
		return rollon.Config{}, fmt.Errorf("%s is in another namespace than the pods", nameOf(key.Kind, key.NamespacedName))
	}
	stored, err := c.readLatest(ctx, source, key)
	// In a rehearsal, and while the workload waits, a config of the operator's own may not have been created yet.
	if err == nil && stored == nil && !c.reportOnly && !c.in.Waits && c.in.ParentPause == "" {
		resource, _ := meta.UnsafeGuessKindToResource(source.GVK)
		err = apierrors.NewNotFound(resource.GroupResource(), key.Name)
	}
	return rollon.Config{GVK: source.GVK, Stored: stored}, err
}

// readLatest reads from the cache, unless that misses the object or has yet to show our own write. It returns nil if there is none.
func (t *Tracker) readLatest(ctx context.Context, source *read.Source, key memory.Key) (client.Object, error) {
	entry := t.memory.Load(key)
	cached, err := source.Get(ctx, key.NamespacedName)
	switch {
	case err != nil:
		return nil, err
	case source.HasNoCache(), cached != nil && !entry.IsAhead(cached):
		return cached, nil
	}
	stored, err := source.Server(key.NamespacedName).Fresh(ctx, entry.IsAheadOf)
	if stored == nil {
		return nil, err
	}
	return stored, nil
}
