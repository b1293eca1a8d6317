package write

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Restamp makes the stamp fit the object as it is, and writes nothing else.
func (w *Writer) Restamp(ctx context.Context, p plan.Plan) (Written, error) {
	return w.confirm(ctx, p, stamp.Prediction{Stamp: p.Live.Stamp}, Written{Stored: unstructuredOf(p.Live)})
}

// confirm makes the live check fit the object as the server stored it, if the predicted one does not.
func (w *Writer) confirm(ctx context.Context, p plan.Plan, sent stamp.Prediction, out Written) (Written, error) {
	if out.OthersMayHaveWritten {
		return out, nil // what is stored may contain someone's edit
	}
	draft := p.Draft()
	stored, err := w.decode(out.Stored)
	if err != nil {
		return out, err
	}
	s, dropped, err := draft.Confirm(sent, stored)
	if err != nil {
		return out, err
	}
	out.Dropped = dropped
	text, err := stamp.LiveCheckText(s)
	was, wasKept := object.Annotation(out.Stored, annotate.LiveCheckKey(w.Server.Owner))
	wasStripped := !stored.Stamped || (!wasKept && sent.Record != "") // by a webhook, which would do so again
	if err != nil || text == was {
		return out, err
	}
	if out.Discarded || wasStripped {
		return out, nil
	}
	out, err = w.writeLiveCheck(ctx, p, s, draft.CompareBody(stored), out)
	if server.IsRefusal(err) { // as by a webhook that refuses every update. The predicted stamp is in place, and has the record.
		return out, nil
	}
	content, _ := object.Content(out.Stored, w.Server.GVK, w.Server.Owner) // An unstructured object gives no error.
	out.OthersMayHaveWritten = out.OthersMayHaveWritten || !object.Equal(stored.Content, content)
	return out, err
}

// writeLiveCheck corrects the live check and leaves the content as it is. The tree sent lays our body over what was stored.
//
// It normally patches the one annotation. But a webhook that acts on every write would then get its own output,
// and turn mirror/web:1 into mirror/mirror/web:1. Such a webhook has to get the values that we first sent.
// Sending those would undo a webhook that acts on creation only, so a dry run of the patch shows which kind it is.
func (w *Writer) writeLiveCheck(ctx context.Context, p plan.Plan, s annotate.Stamp, sent *diff.Field, out Written) (Written, error) {
	patch, err := w.liveCheckPatch(out.Stored, s)
	if err != nil {
		return out, err
	}
	if !showsAWebhook(sent, p) {
		return w.patchLiveCheck(ctx, patch, out)
	}
	trial := w.probe(toDecide).patch(ctx, types.JSONPatchType, patch)
	if trial.err != nil {
		return out, trial.err
	}
	again := changedAgain(sent, trial.object)
	if trial.accepted() && len(again) == 0 {
		return w.patchLiveCheck(ctx, patch, out)
	}
	// The webhook acts on every write. If the dry run was refused, it has made something invalid, such as a second sidecar of the same name.
	return w.followUp(ctx, p, out, func(live *unstructured.Unstructured) (*unstructured.Unstructured, error) {
		if w.shouldApplyAgain(p, live, again) {
			return w.apply(ctx, p, stamp.Prediction{Stamp: s}, live)
		}
		return w.patchToSentValues(ctx, s, sent, again, live)
	})
}

func (w *Writer) patchLiveCheck(ctx context.Context, patch []operation, out Written) (Written, error) {
	stored, err := w.Server.Patch(ctx, types.JSONPatchType, patch, server.How{})
	testFailed := apierrors.IsInvalid(err) && len(server.NamedFields(err)) == 0
	if testFailed || apierrors.IsNotFound(err) { // Someone has replaced the stamp, or deleted the object.
		out.OthersMayHaveWritten = true
		return out, nil
	}
	if err == nil {
		out.Stored = stored
	}
	return out, err
}

// liveCheckPatch replaces the one annotation, provided that the stamp is still the one that we wrote.
// It requires no resourceVersion: controllers write status at once, and an edit since would show against this live check.
func (w *Writer) liveCheckPatch(stored *unstructured.Unstructured, s annotate.Stamp) ([]operation, error) {
	text, err := stamp.LiveCheckText(s)
	var patch []operation
	for _, key := range []string{annotate.HashKey(w.Server.Owner), annotate.LiveCheckKey(w.Server.Owner)} {
		if was, ok := object.Annotation(stored, key); ok {
			patch = append(patch, operation{"test", pointer("metadata", "annotations", key), was})
		}
	}
	write := operation{"add", pointer("metadata", "annotations", annotate.LiveCheckKey(w.Server.Owner)), text}
	if text == "" {
		write.Op = "remove"
	}
	return append(patch, write), err
}

// showsAWebhook tells whether what was stored differs from what was sent in a way that defaulting and rounding do not explain.
func showsAWebhook(sent *diff.Field, p plan.Plan) bool {
	rewritten := slices.ContainsFunc(sent.Differences(diff.NothingUnwanted), (*diff.Field).LooksRewritten)
	template := sent.Descend(p.Facts().PodTemplate)
	return rewritten || (template != nil && template.Any(isInjectedList))
}

// isInjectedList finds a list, such as tolerations, that nobody sent. No default of a pod template is a list.
func isInjectedList(f *diff.Field) bool {
	_, isList := f.Live.([]any)
	nobodySentIt := f.Desired == nil && !f.HasManager()
	return isList && f.Atomic && nobodySentIt
}

// changedAgain returns the values, ours or nobody's, that a dry run shows a webhook to change a second time.
func changedAgain(sent *diff.Field, trial *unstructured.Unstructured) (fields []*diff.Field) {
	if trial == nil {
		return nil
	}
	again := diff.In(trial.Object)
	sent.Walk(func(f *diff.Field) bool {
		isLiveValue := f.IsUnit() && f.Live != nil
		mayResend := f.Desired != nil || !f.HasManager()
		if isLiveValue && mayResend && !again.HasLiveValueOf(f) {
			fields = append(fields, f)
		}
		return !f.IsUnit()
	})
	return fields
}

// shouldApplyAgain prefers an apply, because a patch would take the values of ours that it changes out of our apply entry.
// If the webhook changes only values that we did not apply, a patch takes nothing.
func (w *Writer) shouldApplyAgain(p plan.Plan, live *unstructured.Unstructured, again []*diff.Field) bool {
	if applied, _ := ownership.Applied(live, w.Server.Owner); applied == nil || !p.CanBeApplied() {
		return false
	}
	return len(again) == 0 || slices.ContainsFunc(again, (*diff.Field).AppliedByUs)
}

// patchToSentValues writes the stamp together with the values that the webhook first had, so that it makes the same of them.
func (w *Writer) patchToSentValues(
	ctx context.Context, s annotate.Stamp, sent *diff.Field, again []*diff.Field, live *unstructured.Unstructured,
) (*unstructured.Unstructured, error) {
	originals := map[*diff.Field]any{}
	for _, f := range again {
		originals[f] = f.Desired
	}
	content, err := w.stamped(sent.LiveWith(originals).(map[string]any), s)
	if err != nil {
		return nil, err
	}
	// The patch goes from the copy that the tree was made of, so it leaves newer annotations of others alone.
	from := w.Server.Named(sent.Live.(map[string]any))
	from.SetResourceVersion(live.GetResourceVersion())
	return w.patchTo(ctx, from, content, nil, server.How{})
}
