package write

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/decide"
)

// concede follows a rejection that no mend gets past. It tries the plans that ask
// for less, and returns the one that was written. If none is, it says what kind of rejection it was.
func (w *Writer) concede(ctx context.Context, live *unstructured.Unstructured, plan *decide.Plan, stamp annotate.Stamp, rejection error) (*unstructured.Unstructured, *decide.Plan, error) {
	near := locateAll(plan.Root, causes(rejection))
	for _, revise := range []func() (*decide.Plan, error){
		func() (*decide.Plan, error) { return plan.Forsaking(near) },
		func() (*decide.Plan, error) { return w.yielding(ctx, live, plan) },
	} {
		lesser, err := revise()
		if err != nil {
			return nil, nil, err
		}
		if lesser == nil {
			continue
		}
		if stored, err := w.change(ctx, live, lesser, stamp); !apierrors.IsInvalid(err) {
			return stored, lesser, err
		}
	}
	return nil, nil, w.classify(ctx, live, plan, rejection)
}

// yielding asks, if desired has changed, what the webhooks would make of it in a new object.
func (w *Writer) yielding(ctx context.Context, live *unstructured.Unstructured, plan *decide.Plan) (*decide.Plan, error) {
	if plan.Need == decide.Edited {
		return plan.Yielding(nil)
	}
	if plan.Stamp.Live == (hash.Sum{}) { // the server stored what it was sent
		return nil, nil
	}
	trial, err := w.trial(live, plan)
	if err != nil {
		return nil, err
	}
	trial.SetName("")
	trial.SetGenerateName(w.Key.Name)
	if err := w.tryCreate(ctx, trial); refused(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return plan.Yielding(trial.Object)
}
