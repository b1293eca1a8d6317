package write

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/decide"
	"github.com/hashdrift/hashdrift/internal/object"
)

// Outcome is what a write left.
type Outcome struct {
	Stored  *unstructured.Unstructured
	Changes []decide.Change
	// Dropped lists the paths of values that were sent and not stored.
	Dropped []string
}

// Create creates the object. It must be an apply, so that we own what we send.
//
// If exclusive is set, it fails with a conflict whenever the object exists: it
// carries a resourceVersion that no object has, which the server ignores when it
// creates. But webhooks see that version, and some tell a create by its absence.
// Otherwise it fails only if it would overwrite another manager's value.
func (w *Writer) Create(ctx context.Context, plan *decide.Plan, exclusive bool) (Outcome, error) {
	stamp, err := plan.Predict()
	if err != nil {
		return Outcome{}, err
	}
	config, err := w.stamped(plan, stamp)
	if err != nil {
		return Outcome{}, err
	}
	if exclusive {
		config.SetResourceVersion("1")
	}
	stored, err := w.apply(ctx, config)
	if err != nil {
		return Outcome{}, err
	}
	return w.Record(ctx, plan, Outcome{Stored: stored})
}

// Update brings live to the plan's body. A repair leaves its evidence in the stamp.
// A change that only a new object could have is an *Immutable.
func (w *Writer) Update(ctx context.Context, live *unstructured.Unstructured, plan *decide.Plan, repair bool) (Outcome, error) {
	if n := plan.Stuck(); n != nil {
		return Outcome{}, stuck(n)
	}
	stamp, err := plan.Predict()
	if err != nil {
		return Outcome{}, err
	}
	now := time.Now()
	if repair {
		stamp.Repair = plan.Evidence(plan.Changes(), now)
	}
	stored, err := w.change(ctx, live, plan, stamp)
	if apierrors.IsInvalid(err) {
		stored, plan, err = w.concede(ctx, live, plan, stamp, err)
	}
	if err != nil {
		return Outcome{}, err
	}
	changes := plan.ChangesMade(stored.Object)
	if repair {
		plan.Stamp.Repair = plan.Evidence(changes, now)
	}
	return w.Record(ctx, plan, Outcome{Stored: stored, Changes: changes})
}

// change makes the content right: by an apply alone if that can do it, or else after a patch.
func (w *Writer) change(ctx context.Context, live *unstructured.Unstructured, plan *decide.Plan, stamp annotate.Stamp) (stored *unstructured.Unstructured, err error) {
	m := &mender{Writer: w, live: live, plan: plan}
	if err := m.discountDefaults(ctx, plan.Root.Holdouts()); err != nil {
		return nil, err
	}
	m.released = plan.Released(live)
	patchThenApply := func() (*unstructured.Unstructured, error) {
		patched, err := w.patch(ctx, m.mergePatch(nothing))
		if err != nil {
			return nil, err
		}
		return w.applyOver(ctx, patched, plan, stamp)
	}
	if plan.Root.Stubborn() || m.released != nil {
		stored, err = patchThenApply()
	} else {
		stored, err = w.applyOver(ctx, live, plan, stamp)
	}
	if !apierrors.IsInvalid(err) {
		return stored, err
	}
	if err := m.mend(ctx, err); err != nil {
		return nil, err
	}
	return patchThenApply()
}

// applyOver applies the plan, unless live has changed or been replaced since it was read.
func (w *Writer) applyOver(ctx context.Context, live *unstructured.Unstructured, plan *decide.Plan, stamp annotate.Stamp) (*unstructured.Unstructured, error) {
	config, err := w.stamped(plan, stamp)
	if err != nil {
		return nil, err
	}
	config.SetUID(live.GetUID())
	config.SetResourceVersion(live.GetResourceVersion())
	return w.apply(ctx, config, client.ForceOwnership)
}

func (w *Writer) stamped(plan *decide.Plan, stamp annotate.Stamp) (*unstructured.Unstructured, error) {
	config := w.named(plan.Body)
	annotations := object.Annotations(config.Object)
	annotations[annotate.HashKey(w.Owner)] = stamp.Hash.String()
	check, err := stamp.Encode()
	if check != "" {
		annotations[annotate.LiveCheckKey(w.Owner)] = check
	}
	return config, err
}

// Record makes the live check fit the object as it is stored, if it does not
// yet. It patches the annotation alone: a second apply would undo a webhook that acts on creation only.
func (w *Writer) Record(ctx context.Context, plan *decide.Plan, out Outcome) (Outcome, error) {
	stamp, dropped, ok, err := plan.Record(out.Stored)
	if !ok {
		return out, err
	}
	out.Dropped = dropped
	check, err := stamp.Encode()
	key := annotate.LiveCheckKey(w.Owner)
	if was, present := object.Annotation(out.Stored, key); err != nil || check == was && present == (check != "") {
		return out, err
	}
	patch := map[string]any{}
	object.Annotations(patch)[key] = nil
	if check != "" {
		object.Annotations(patch)[key] = check
	}
	// No resourceVersion: controllers write status at once, and an edit since would show against this digest.
	object.Wrap(patch).SetUID(out.Stored.GetUID())
	out.Stored, err = w.patch(ctx, patch)
	return out, err
}
