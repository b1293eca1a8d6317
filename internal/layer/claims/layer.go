// Package claims is the layer for the option GrowClaims: it lets the claim templates of a StatefulSet get larger.
package claims

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

var (
	templates = fieldpath.Set{fieldpath.Of("spec", "volumeClaimTemplates")}
	// SizePath is what the StatefulSet is replaced for.
	SizePath, _ = fieldpath.Parse("spec.volumeClaimTemplates[*].spec.resources.requests.storage")
)

// Layer implements [engine.Layer].
type Layer struct {
	Sources *read.Sources
	Desired client.Object
	Uses    func(context.Context, *read.Source, client.ObjectKey)
	// Failure is set if the resize of a claim has failed.
	Failure *readiness.Verdict

	replaceable  fieldpath.Set
	fit          bool
	someMustGrow bool
}

// Want is for a roll that is held. New claim templates take a new StatefulSet, so with them not even a scale-up could land.
func (l *Layer) Want(_ context.Context, o *engine.Object, w *engine.Want) error {
	l.Desired, l.replaceable = w.Target().Object, w.Replaceable.Paths
	if w.Wait.Meanwhile == nil || o.Live() == nil {
		return nil
	}
	change, err := w.Change()
	last, _ := change.LastWrite()
	if stored := templates[0].Find(last.Content); stored != nil {
		object.Map(w.Wait.Meanwhile.(*unstructured.Unstructured).Object, "spec")["volumeClaimTemplates"] = stored
	}
	return err
}

// Perform lets a template get smaller if its claims are not larger, as when their growth has failed and someone has taken it back.
func (l *Layer) Perform(ctx context.Context, o *engine.Object, s engine.Step, next engine.Next) (engine.Result, error) {
	if s.Verb == decide.Write {
		claims, err := Of(l.Sources, o.Key.NamespacedName, s.Want.Target().Object)
		if err == nil {
			l.fit, err = claims.FitSmallerTemplates(ctx, s.Plan.Live.Object)
		}
		if err != nil {
			return engine.Result{}, engine.OptionError("GrowClaims", err)
		}
		if l.fit {
			s.Want.Terms += " and the claims fit"
		}
	}
	return next.Do(ctx, s)
}

// FitSmallerTemplates returns what Perform has found.
func (l *Layer) FitSmallerTemplates() bool { return l.fit }

// GrowAll comes before the StatefulSet is replaced.
func (l *Layer) GrowAll(ctx context.Context, o *engine.Object, desired client.Object) error {
	claims, err := Of(l.Sources, o.Key.NamespacedName, desired)
	if err == nil {
		_, err = claims.Grow(ctx, All)
	}
	return err
}

// Finish goes by each claim, and not by the templates. The old StatefulSet may have made one at the last moment, or a restore may bring back a small one.
func (l *Layer) Finish(ctx context.Context, o *engine.Object, r engine.Result, failure error) (engine.Result, error) {
	if o.Live() == nil || r.IsLeftAlone || o.Live().GetDeletionTimestamp() != nil {
		return r, failure
	}
	claims, err := Of(l.Sources, o.Key.NamespacedName, l.Desired)
	if err == nil {
		err = l.examine(ctx, o, claims) // A resize that has failed must show beside any error.
	}
	if err := cmp.Or(failure, engine.OptionError("GrowClaims", err)); err != nil || !l.someMustGrow || !l.sizesAreDue(o, r) {
		return r, err
	}
	if mayWrite, err := o.MayWriteBeside(ctx, &r); !mayWrite {
		r.Reason = "some of its claims have yet to grow"
		return r, err
	}
	o.Server()
	grown, err := claims.Grow(ctx, Bound) // That of a new replica must not hold up the others.
	if len(grown) > 0 && r.Settled() {
		r.Reason = "its claims " + object.Enumerate(grown, 3) + " have grown"
	}
	if len(grown) > 0 && r.Action == engine.Unchanged {
		r.Action = engine.Updated
	}
	return r, err
}

// sizesAreDue tells whether the templates are as desired, or will be once a gate opens. A disk that is filling up must not wait for a maintenance window.
func (l *Layer) sizesAreDue(o *engine.Object, r engine.Result) bool {
	held := o.Held()
	if held == nil {
		return r.Settled()
	}
	willBeRefused := func(f *diff.Field) bool { return f.Follow(templates).Covers() && !f.Follow(l.replaceable).Covers() }
	return held.ForItsTurn && !slices.ContainsFunc(held.Differences(), willBeRefused)
}

// examine reads the claims of the present replicas from the cache.
func (l *Layer) examine(ctx context.Context, o *engine.Object, claims Claims) error {
	keys, err := claims.InUse(o.Live())
	if err != nil {
		return err
	}
	for _, key := range keys {
		l.Uses(ctx, claims.Source, key)
		claim, err := claims.Source.Get(ctx, key)
		if err != nil {
			return err
		} else if claim == nil {
			continue
		}
		canGrow, failure, err := claims.Examine(claim)
		if err != nil {
			return err
		}
		l.someMustGrow = l.someMustGrow || canGrow
		if failure.Kind != "" && l.Failure == nil {
			reason := fmt.Sprintf("the resize of its claim %s has failed with %s", key.Name, failure.Kind)
			l.Failure = &readiness.Verdict{Status: readiness.Failed, Reason: reason, Message: failure.Message}
		}
	}
	return nil
}
