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

// writeLiveCheck must leave the content as it is. A second apply would undo a webhook that acts on creation only.
// A patch would feed its own output to one that acts on every write, and give mirror/mirror/web:1.
// So where a webhook has been at work, a dry run of the patch shows which of the two it is.
// The tree lays the body that was sent over what was stored.
func (w *Writer) writeLiveCheck(ctx context.Context, p plan.Plan, s annotate.Stamp, sent *diff.Field, out Written) (Written, error) {
	if showsAWebhook(sent, p) {
		trial, err := w.patchLiveCheck(ctx, out.Stored, s, server.How{DryRun: true})
		if err != nil && !server.IsRefusal(err) {
			return out, err
		}
		// A refusal is of what the webhook made of its own output, such as a second sidecar of the same name.
		if again := changedAgain(sent, trial); len(again) > 0 || err != nil {
			return w.followUp(ctx, p, out, func(live *unstructured.Unstructured) (*unstructured.Unstructured, error) {
				return w.resend(ctx, p, s, sent, again, live)
			})
		}
	}
	stored, err := w.patchLiveCheck(ctx, out.Stored, s, server.How{})
	switch {
	case err == nil:
		out.Stored = stored
	case apierrors.IsNotFound(err), apierrors.IsInvalid(err) && len(server.NamedFields(err)) == 0:
		out.OthersMayHaveWritten, err = true, nil // someone has replaced the stamp, or the object
	}
	return out, err
}

// patchLiveCheck replaces the one annotation, provided that it is still the one that we wrote.
// It requires no resourceVersion: controllers write status at once, and an edit since would show against this live check.
func (w *Writer) patchLiveCheck(ctx context.Context, stored *unstructured.Unstructured, s annotate.Stamp, how server.How) (*unstructured.Unstructured, error) {
	text, err := stamp.LiveCheckText(s)
	if err != nil {
		return nil, err
	}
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
	return w.Server.Patch(ctx, types.JSONPatchType, append(patch, write), how)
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
	return isList && f.Atomic && f.Desired == nil && !f.HasManager()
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

// resend writes the stamp together with the values that the webhook first had, so that it makes the same of them.
func (w *Writer) resend(ctx context.Context, p plan.Plan, s annotate.Stamp, sent *diff.Field, again []*diff.Field, live *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	// A patch would take the values of ours that it changes from our apply entry.
	onlyNobodys := len(again) > 0 && !slices.ContainsFunc(again, (*diff.Field).AppliedByUs)
	if applied, _ := ownership.Applied(live, w.Server.Owner); applied != nil && p.CanBeApplied() && !onlyNobodys {
		return w.apply(ctx, p, s, live)
	}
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
