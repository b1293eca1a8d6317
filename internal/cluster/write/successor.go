package write

import (
	"cmp"
	"context"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Delete deletes the plan's live object, unless its content has changed. A new status is no reason to work the replacement out again.
func (w *Writer) Delete(ctx context.Context, p plan.Plan, propagation metav1.DeletionPropagation) error {
	var refusal error
	deleteIt := func(live *unstructured.Unstructured) (*unstructured.Unstructured, error) {
		refusal = client.IgnoreNotFound(w.Server.Delete(ctx, live, propagation))
		return live, refusal
	}
	_, err := w.followUp(ctx, p, Written{Stored: unstructuredOf(p.Live)}, deleteIt)
	return cmp.Or(err, refusal)
}

// Replace creates the object that succeeds the one that the plan was made for, which is gone.
//
// What others owned has to be there from the start, or a StatefulSet would scale down. But it must not become ours, or our next write
// would remove it. So the object is created under another manager's name, and then each field goes to its proper manager.
// So it is with the annotations in marks.
func (w *Writer) Replace(ctx context.Context, old plan.Plan, marks map[string]any) (Written, error) {
	p := old.Replacement()
	if len(old.OwnedByOthers())+len(marks) == 0 {
		return w.Create(ctx, Create{Plan: p, IsExclusive: true})
	}
	s, err := p.Draft().Predict()
	if err != nil {
		return Written{}, err
	}
	var out Written
	old, err = withoutClashes(old, func(content map[string]any) error {
		obj, err := w.stamped(content, s.Stamp)
		if err == nil {
			maps.Copy(object.Annotations(obj.Object), marks)
			out.Stored, err = w.plainCreate(ctx, obj, server.How{Manager: otherManager})
		}
		return err
	})
	if err != nil {
		return Written{}, err
	}
	out.Discarded = wasNotCreated(out.Stored)
	if out.Discarded {
		return out, nil
	}
	out, err = w.applyAfter(ctx, p, s, out)
	if err == nil && !out.OthersMayHaveWritten {
		out, err = w.HandBack(ctx, old, out)
	}
	if err != nil && !applyWasNotTaken(err) {
		return out, err
	}
	return w.confirm(ctx, p, s, out)
}

// withoutClashes tries to create the successor, for as long as each refusal names a value of others that it can do without.
func withoutClashes(old plan.Plan, create func(content map[string]any) error) (plan.Plan, error) {
	for {
		err := create(withoutGenerated(old.Successor(), old.Facts()))
		clashes := old.OthersValuesNamed(server.NamedFields(err))
		if len(clashes) == 0 {
			return old, err
		}
		old = old.With(clashes)
	}
}

// KeepingThePodTemplate is [plan.Plan.KeepingThePodTemplate], with a dry run to show what a new object would have.
func (w *Writer) KeepingThePodTemplate(ctx context.Context, p plan.Plan) (plan.Plan, error) {
	created, err := w.dryRunCreate(ctx, w.besideLive(p, withoutGenerated(p.Successor(), p.Facts())))
	return p.KeepingThePodTemplate(created), err
}

// AwaitsHandBack tells whether an object has been created from an old one, and its fields have yet to go to their managers.
func AwaitsHandBack(live object.Object) bool {
	return ownership.Has(live, func(e *ownership.Entry) bool { return e.Manager == otherManager })
}

// HandBack gives the fields that the stored successor has from the plan's live object to the managers that owned them there.
func (w *Writer) HandBack(ctx context.Context, old plan.Plan, out Written) (Written, error) {
	if !AwaitsHandBack(out.Stored) {
		return out, nil
	}
	h := ownership.HandBack{Creator: otherManager, Owner: w.Server.Owner}
	if old.Live != nil {
		h.Earlier = old.Live.Object.GetManagedFields()
	}
	for _, f := range old.OwnedByOthers() {
		h.Fields = append(h.Fields, f.Path())
	}
	return w.followUp(ctx, old, out, func(live *unstructured.Unstructured) (*unstructured.Unstructured, error) {
		entries, err := h.Apply(live)
		if err != nil {
			return nil, err
		}
		patch := map[string]any{"metadata": map[string]any{"resourceVersion": live.GetResourceVersion(), "managedFields": entries}}
		return w.Server.Patch(ctx, types.MergePatchType, patch, server.How{})
	})
}

// WithoutDefaults leaves out those of the live object's fields that the server would fill in again. A manager that has
// created the object owns them all.
func (w *Writer) WithoutDefaults(ctx context.Context, p plan.Plan, fields []*diff.Field) ([]*diff.Field, error) {
	mayBeDefaults := slices.DeleteFunc(slices.Clone(fields), func(f *diff.Field) bool {
		return f.Ignored() || f.IsKey() || !f.CanBeDefault() || !f.HasManager()
	})
	defaults, err := w.findDefaults(ctx, p, mayBeDefaults, toDecide)
	return slices.DeleteFunc(slices.Clone(fields), func(f *diff.Field) bool { return slices.Contains(defaults, f) }), err
}

// Restore creates a deleted object again, after its replacement was refused. It does so under another
// manager's name, or what others had written would become ours.
func (w *Writer) Restore(ctx context.Context, old *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	content, err := object.Content(old, w.Server.GVK, "")
	if err != nil {
		return nil, err
	}
	return w.plainCreate(ctx, w.Server.Named(withoutGenerated(content, kinds.OfKind(w.Server.GVK))), server.How{Manager: otherManager})
}

// withoutGenerated returns a copy of the content that lacks what the server made for the old object alone, such as a Job's selector.
func withoutGenerated(content map[string]any, facts *kinds.Facts) map[string]any {
	content = object.Wrap(content).DeepCopy().Object
	if facts.DropGenerated != nil {
		facts.DropGenerated(content)
	}
	return content
}
