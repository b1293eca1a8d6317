package drift

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/shape"
	"github.com/hashdrift/hashdrift/internal/rollout"
)

// prepare makes the target from desired and the options, as far as it does not depend on the live object.
func (c *call) prepare(ctx context.Context, desired client.Object) (err error) {
	if c.badOption != nil {
		return c.badOption
	}
	if desired, err = c.forOnce(desired); err != nil {
		return err
	}
	if err := c.prepareGrowth(); err != nil {
		return err
	}
	if c.given, err = c.options.target(desired, c.source.GVK, c.owner); err != nil {
		return err
	}
	c.given.Key, c.given.View = c.key.NamespacedName, c.source.View
	if err := cmp.Or(c.checkInto(), c.checkRecreate()); err != nil {
		return err
	}
	if err := c.tieToParent(); err != nil {
		return err
	}
	c.watchChild(ctx)
	if c.recreate.Paths != nil {
		c.in.Recreate = fmt.Sprint(c.recreate.Propagation, c.recreate.Paths.Strings())
	}
	if c.set != nil {
		if c.waitsFor, err = c.set.reasonToWait(c.after, &c.given); err != nil {
			return err
		}
	}
	if err := c.checkGates(); err != nil {
		return err
	}
	if c.reasonToLeaveAlone() != "" {
		return nil
	}
	return c.readConfigs(ctx, decide.Cache)
}

// checkInto returns an error if the object of Into is of another kind.
func (c *call) checkInto() error {
	if c.into == nil {
		return nil
	}
	gvk, err := c.client.GroupVersionKindFor(c.into)
	_, takesAnyKind := c.into.(runtime.Unstructured)
	hasNoKindYet := err != nil && takesAnyKind
	if !hasNoKindYet && gvk != c.source.GVK {
		return fmt.Errorf("option Into: a %T cannot hold it", c.into)
	}
	return nil
}

// setTarget applies what depends on the live object, if there is one: the tie, FromLive and RollOn.
func (c *call) setTarget(live client.Object) (err error) {
	if c.target, err = c.tiedFor(live); err != nil {
		return err
	}
	if c.fromLive != nil && live != nil {
		c.unadjusted = c.target.Object
		if c.target, err = c.adjusted(c.target, live, c.desired); err != nil {
			return err
		}
		c.afterFromLive = c.target.Object
	}
	if c.configs != nil {
		if c.configUpdate, err = rollout.Assess(&c.target, live, c.configs); err != nil {
			return err
		}
		annotated, err := c.configUpdate.Annotate(&c.target)
		if err != nil {
			return err
		}
		c.target = c.target.With(annotated)
	}
	c.in.Fingerprint, err = c.target.Fingerprint(c.notes.Target)
	return err
}

// target returns desired with these options, once it is clear that its Go type can have their paths.
func (o *options) target(desired client.Object, gvk schema.GroupVersionKind, owner string) (t target.Target, err error) {
	t = target.Target{Object: desired, Given: desired, GVK: gvk, Owner: owner, Rules: o.rules, Adopt: o.adopt}
	t.Disposable = o.disposable && kinds.OfKind(gvk).DataLost != nil
	for _, paths := range []*fieldpath.Set{&t.Rules.Watch, &t.Rules.Ignore, &t.Rules.Exact, &o.recreate.Paths} {
		if *paths, err = t.CheckPaths(*paths); err != nil {
			return t, err
		}
	}
	return t, nil
}

// adjusted returns the target after the functions of FromLive, which work on copies in the Go type of the caller's desired object.
func (o *options) adjusted(t target.Target, live, asGiven client.Object) (target.Target, error) {
	if mayBeCyclic(&t) { // A deep copy would not survive that, and hashing reports it.
		if _, err := t.Fingerprint(target.Fingerprint{}); err != nil {
			return t, err
		}
	}
	desired, current := object.Empty(asGiven, t.GVK), object.Empty(asGiven, t.GVK)
	if err := errors.Join(object.Copy(desired, t.Object, t.GVK), object.Copy(current, live, t.GVK)); err != nil {
		return t, err
	}
	for _, adjust := range o.fromLive {
		if err := adjust(current, desired); err != nil {
			return t, err
		}
	}
	normal, err := object.Normalize(desired)
	return t.With(normal), err
}

// mayBeCyclic is false of a built-in Go type, since only that of a CRD's schema contains itself.
func mayBeCyclic(t *target.Target) bool {
	if object.IsUnstructured(t.Object) || kinds.IsDefinition(t.GVK) {
		return true
	}
	return !shape.OfType(reflect.TypeOf(t.Object).Elem()).BuiltIn
}
