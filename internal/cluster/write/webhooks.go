package write

import (
	"bytes"
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
)

// keepCreationsValues leaves in place what a webhook has rewritten that acts on creation only. A dry run shows
// whether the webhook would act again. If it would, that answer also gives the stamp, so that no second write is needed.
func (w *Writer) keepCreationsValues(
	ctx context.Context, p plan.Plan, s stamp.Prediction,
) (plan.Plan, stamp.Prediction, error) {
	if !p.MayUndoAWebhook() {
		return p, s, nil
	}
	trial := w.probe(toDecide).send(ctx, p, s)
	if !trial.accepted() {
		return p, s, trial.err // The write will meet a refusal too, and deal with it.
	}
	if undone := p.NotRewrittenIn(trial.object.Object); len(undone) > 0 {
		created, err := w.dryRunCreate(ctx, w.trialReplacement(p))
		return p.KeepingCreationsValues(undone, created), s, err
	}
	stored, err := w.decode(trial.object)
	if err == nil && p.IsOneApply() {
		var confirmed annotate.Stamp
		confirmed, _, err = p.Draft().Confirm(s, stored)
		s = stamp.Prediction{Stamp: confirmed}
	}
	return p, s, err
}

// keepingServersValues returns [plan.Plan.KeepingServersValues], after asking what the webhooks make of desired if the record cannot say.
func (w *Writer) keepingServersValues(ctx context.Context, p plan.Plan) ([]plan.Adjustment, error) {
	if !p.NeedsDryRunCreate() {
		return p.KeepingServersValues(nil), nil
	}
	created, err := w.dryRunCreate(ctx, w.trialReplacement(p))
	return p.KeepingServersValues(created), err
}

// dryRunCreate returns what the server would make of a new object, or nil if it would refuse that.
// The real name is taken, so the trial has another. Wherever a webhook has used that, the real one is put back.
func (w *Writer) dryRunCreate(ctx context.Context, obj *unstructured.Unstructured) (created map[string]any, err error) {
	name := w.Server.Key.Name
	trialName := similarName(name)
	obj.SetName(trialName)
	trial := w.probe(toDecide).create(ctx, obj)
	if trial.object == nil {
		return nil, trial.err
	}
	text, err := trial.object.MarshalJSON()
	if err != nil {
		return nil, err
	}
	quotedName, err := json.Marshal(name) // the name of a Role may need escaping
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(bytes.ReplaceAll(text, []byte(trialName), quotedName[1:len(quotedName)-1]), &created)
	return created, err
}

// similarName returns a name that is free, and that is valid wherever the given one is: it ends otherwise, and is no
// longer unless it was short.
func similarName(name string) string {
	const randomLength = 8
	return name[:max(0, len(name)-randomLength-1)] + "x" + rand.String(randomLength)
}
