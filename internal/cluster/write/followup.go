package write

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// followUp makes a write that completes the one before it. A controller that writes status in
// between makes its precondition fail, so it is made again over a newer copy, for as long as the content is the same.
func (w *Writer) followUp(ctx context.Context, p plan.Plan, out Written, write func(live *unstructured.Unstructured) (*unstructured.Unstructured, error)) (Written, error) {
	const attempts = 5
	for range attempts {
		stored, err := write(out.Stored)
		if err == nil {
			out.Stored = stored
		}
		if !server.IsRace(err) {
			return out, err
		}
		stale := out.Stored
		newer, err := w.Server.Fresh(ctx, server.NoNewerThan(stale.GetResourceVersion()))
		if err != nil || newer == nil {
			out.OthersMayHaveWritten = true
			return out, err
		}
		out.Stored = newer
		if !w.sameContent(p, stale, newer) {
			break
		}
	}
	out.OthersMayHaveWritten = true
	return out, nil
}

// applyAfter takes ownership of what a patch or a Create has written.
func (w *Writer) applyAfter(ctx context.Context, p plan.Plan, s stamp.Prediction, out Written) (Written, error) {
	return w.followUp(ctx, p, out, func(live *unstructured.Unstructured) (*unstructured.Unstructured, error) {
		return w.apply(ctx, p, s, live)
	})
}

// sameContent passes over annotations that desired lacks, such as the revision that a Deployment gets with its status.
func (w *Writer) sameContent(p plan.Plan, a, b object.Object) bool {
	content := func(obj object.Object) map[string]any {
		tree, _ := object.Content(obj, w.Server.GVK, "") // the server has sent it, so it has no error to give
		annotations := object.Annotations(tree)
		for key := range annotations {
			desired := p.Root.Part("metadata").Part("annotations").Part(key)
			if (desired == nil || desired.Desired == nil) && !canon.IsStampOf(key, w.Server.Owner) {
				delete(annotations, key)
			}
		}
		return tree
	}
	return a.GetUID() == b.GetUID() && b.GetDeletionTimestamp() == nil && object.Equal(content(a), content(b))
}
