// Package write carries out a plan.
//
// It applies where it can, and otherwise uses a Create or a patch. Every write that changes an object's
// content is made on the condition that the object is still the one that was judged, and carries the new
// stamp with it. So a refusal changes nothing, and a crash leaves an object that the next pass can judge.
package write

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// otherManager is the field manager for what we send without wanting to own it.
const otherManager = "hashdrift-copy"

// Writer writes one object.
type Writer struct {
	Server *server.Client
	// Rehearse makes the write a dry run.
	Rehearse bool
	Now      time.Time
}

// Written is what a write left. It can come with an error, if the content was written and a later step failed.
type Written struct {
	// Stored is the latest copy of the object, or nil if nothing was written.
	Stored  *unstructured.Unstructured
	Changes []diff.Change
	// Rolls tells whether the pod template changed.
	Rolls bool
	// Dropped lists the paths of values that were sent and not stored.
	Dropped []string
	// Discarded is set if the write was only a dry run, as all those of a dry-run client are.
	Discarded bool
	// OthersMayHaveWritten is set if someone else may have written between two of our requests.
	OthersMayHaveWritten bool
}

// stamped returns content as an object with this one's name, and with the stamp.
func (w *Writer) stamped(content map[string]any, s annotate.Stamp) (*unstructured.Unstructured, error) {
	obj := w.Server.Named(content)
	annotations := object.Annotations(obj.Object)
	annotations[annotate.HashKey(w.Server.Owner)] = s.Hash.String()
	check, err := stamp.LiveCheckText(s)
	if check != "" {
		annotations[annotate.LiveCheckKey(w.Server.Owner)] = check
	}
	return obj, err
}

// decode reads the answer to a write.
func (w *Writer) decode(obj *unstructured.Unstructured) (*stamp.Decoded, error) {
	live, err := stamp.Read(obj, w.Server.GVK, w.Server.Owner)
	if err != nil {
		return nil, err
	}
	return live.DecodeWithoutRecord()
}

// unstructuredOf returns the server's copy that a plan was made from. It is not for a plan from the cache.
func unstructuredOf(live *stamp.Decoded) *unstructured.Unstructured {
	return live.Object.(*unstructured.Unstructured)
}

// followUp makes a write that completes the one before it. A controller that writes status in
// between makes its precondition fail, so it is made again over a newer copy, for as long as the content is the same.
func (w *Writer) followUp(
	ctx context.Context, p plan.Plan, out Written, write func(live *unstructured.Unstructured) (*unstructured.Unstructured, error),
) (Written, error) {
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
