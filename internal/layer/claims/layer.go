// Package claims is the layer for the option GrowClaims: it lets the claim templates of a StatefulSet get larger.
//
// The claims grow at once. The templates are immutable, so they follow only when the layer recreate can replace the
// StatefulSet without harm. Until then desired keeps the stored sizes, and all else about it lands.
package claims

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

var (
	templatesPath = fieldpath.Set{fieldpath.Of("spec", "volumeClaimTemplates")}
	// SizePath is what the StatefulSet is replaced for.
	SizePath, _ = fieldpath.Parse("spec.volumeClaimTemplates[*].spec.resources.requests.storage")
)

// Layer needs no memory, since the claims and the templates show how far a growth is.
type Layer struct {
	Sources *read.Sources
	// Uses has the parent woken for a claim.
	Uses func(context.Context, *read.Source, client.ObjectKey)
	// Failure is set once the call has found that the resize of a claim has failed.
	Failure *readiness.Verdict

	// claims have the sizes that desired asks for, and replaceable are the paths that may replace the StatefulSet.
	claims      Claims
	replaceable fieldpath.Set
	// postponed says why the templates keep their sizes for now, and refused why they cannot have the new ones at all.
	postponed string
	refused   error
}

// Want keeps the stored sizes in desired, unless it is harmless to replace the StatefulSet now.
func (l *Layer) Want(ctx context.Context, o *engine.Object, w *engine.Want) (err error) {
	l.postponed, l.replaceable = "", w.Replaceable.Paths
	l.claims, err = Of(l.Sources, o.Key.NamespacedName, w.Target().Object)
	if err != nil || w.Live == nil {
		return err
	}
	live, err := as[appsv1.StatefulSet](w.Live, StatefulSetKind)
	if err != nil || !l.claims.DifferFrom(live) {
		return err
	}
	if l.refused == nil {
		l.refused, err = l.claims.RefuseToShrink(ctx, live)
		if err != nil {
			return engine.OptionError("GrowClaims", err)
		}
	}
	if isSuccessor := o.Live() == nil; !isSuccessor && l.refused == nil {
		l.postponed, err = whyNotReplaceNow(w)
		if err != nil {
			return err
		}
	}
	if l.postponed == "" && l.refused == nil {
		return nil
	}
	kept, err := withSizesOf(live, w.Target())
	w.Desire(kept)
	return err
}

// whyNotReplaceNow is empty if a new StatefulSet would treat the pods as the old one does. It has no memory of their
// revisions, and takes them all to be on its own template.
func whyNotReplaceNow(w *engine.Want) (string, error) {
	whole, err := object.WithStatus(w.Live, StatefulSetKind)
	if err != nil {
		return "", err
	}
	desired, err := w.Target().Tree()
	if err != nil {
		return "", err
	}
	live := workload.Of(whole, StatefulSetKind)
	if max(live.Partition(), workload.Of(object.Wrap(desired), StatefulSetKind).Partition()) > 0 {
		return "its partition is 0", nil
	}
	change, err := w.Change()
	if (change != nil && change.MayRoll()) || live.HasUnfinishedRoll() || live.MayBeAboutToRoll() {
		return "its pods have rolled", err
	}
	return "", err
}

// withSizesOf returns desired with the sizes that the live templates have.
func withSizesOf(live *appsv1.StatefulSet, t *target.Target) (client.Object, error) {
	desired, err := object.Body(t.Object, t.GVK, t.Owner)
	for _, template := range object.Items(desired, "spec", "volumeClaimTemplates") {
		for _, stored := range live.Spec.VolumeClaimTemplates {
			if stored.Name == object.Text(template, "metadata", "name") {
				requests := object.Map(object.Map(object.Map(template, "spec"), "resources"), "requests")
				requests["storage"] = stored.Spec.Resources.Requests.Storage().String()
			}
		}
	}
	return object.Wrap(desired), err
}

// Perform grows every claim before the StatefulSet is replaced. If one cannot grow, the templates stay as they are.
func (l *Layer) Perform(ctx context.Context, _ *engine.Object, s engine.Step, next engine.Next) (engine.Result, error) {
	r, err := next.Do(ctx, s)
	if refusal, isRefused := errors.AsType[*plan.Refusal](err); !isRefused || !refusal.MayReplace || l.refused != nil {
		return r, err
	}
	_, l.refused = l.claims.Grow(ctx, All)
	if l.refused != nil {
		return engine.Result{}, engine.ErrDecideAgain
	}
	return r, err
}

// Finish goes by each claim, and not by the templates. The old StatefulSet may have made one at the last moment, and a
// restore may bring back a small one.
func (l *Layer) Finish(ctx context.Context, o *engine.Object, r engine.Result, failure error) (engine.Result, error) {
	if l.claims.Source == nil || o.Live() == nil || o.Live().GetDeletionTimestamp() != nil {
		return r, failure
	}
	mustGrow, reason, err := l.examine(ctx, o) // A resize that has failed must show beside any error.
	if err = cmp.Or(failure, engine.OptionError("GrowClaims", err)); err != nil {
		return r, err
	}
	if l.postponed != "" {
		reason = cmp.Or(reason, "its claim templates get their new sizes once "+l.postponed)
		r.RequeueWithin(engine.WaitingPoll) // No event tells of a partition that someone else has set.
	}
	if mustGrow && !l.willBeRefused(o.Held()) {
		reason, err = l.grow(ctx, o, &r)
	}
	if r.Settled() {
		r.Reason = cmp.Or(reason, r.Reason)
	}
	return r, cmp.Or(l.refused, err)
}

// grow passes over a claim that is not bound. That of a new replica must not hold up the others.
func (l *Layer) grow(ctx context.Context, o *engine.Object, r *engine.Result) (reason string, err error) {
	if mayWrite, err := o.MayWriteBeside(ctx, r); !mayWrite {
		return "some of its claims have yet to grow", err
	}
	grown, err := l.claims.Grow(ctx, Bound)
	if len(grown) == 0 {
		return "", err
	}
	if r.Action == engine.Unchanged {
		r.Action = engine.Updated
	}
	return "its claims " + object.Enumerate(grown, 3) + " have grown", err
}

// willBeRefused tells whether a change that waits is one to the templates that no replacement may make. A growth
// cannot be undone, so none is made for that. For any other, a disk that is filling up must not wait.
func (l *Layer) willBeRefused(held *engine.Held) bool {
	if held == nil {
		return false
	}
	change, err := held.Change()
	return err != nil || change != nil && slices.ContainsFunc(change.Differences(), func(f *diff.Field) bool {
		return f.Follow(templatesPath).Covers() && !f.Follow(l.replaceable).Covers()
	})
}

// examine reads the claims of the present replicas from the cache, and sums them up.
func (l *Layer) examine(ctx context.Context, o *engine.Object) (mustGrow bool, progress string, err error) {
	keys, err := l.claims.InUse(o.Live())
	if err != nil {
		return false, "", err
	}
	for _, key := range keys {
		l.Uses(ctx, l.claims.Source, key)
		claim, err := l.claims.cached(ctx, key)
		if err != nil {
			return false, "", err
		} else if claim == nil {
			continue
		}
		mustGrow = mustGrow || (l.claims.mustGrow(claim) && claim.Status.Phase == corev1.ClaimBound)
		progress = cmp.Or(progress, progressOf(claim))
		if failure := failureOf(claim); failure.Kind != "" && l.Failure == nil {
			reason := fmt.Sprintf("the resize of its claim %s has failed with %s", key.Name, failure.Kind)
			l.Failure = &readiness.Verdict{Status: readiness.Failed, Reason: reason, Message: failure.Message}
		}
	}
	if l.Failure != nil {
		progress = ""
	}
	return mustGrow, progress, nil
}
