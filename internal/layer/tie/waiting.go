package tie

import (
	"cmp"
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/notes"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Finish gives the object its tie although a change waits or is refused, as after a restore. Until the change lands, the
// parent's deletion would otherwise leave it running.
func (l *Layer) Finish(ctx context.Context, o *engine.Object, r engine.Result, failure error) (engine.Result, error) {
	_, isRefused := errors.AsType[*plan.Refusal](failure)
	isHeldBack := (isRefused || o.Held() != nil) && !server.LacksRights(failure)
	if l.Parent == nil || o.Live() == nil || !isHeldBack {
		return r, failure
	}
	metadata, err := l.metadataFor(o.Live(), o)
	if metadata == nil {
		return r, cmp.Or(failure, err)
	}
	if mayWrite, err := o.MayWriteBeside(ctx, &r); !mayWrite {
		return r, cmp.Or(failure, err)
	}
	if err := l.confirm(ctx, o); err != nil || !l.Parent.AllowsWritesNow() || l.Parent.IsBeingDeleted() {
		return r, cmp.Or(failure, err)
	}
	spares, err := notes.SparesPods(ctx, o.Server(), o.Live(), metadata)
	if spares {
		patch, how := map[string]any{"metadata": metadata}, server.How{Manager: ownership.NotesManager}
		_, err = o.Server().Patch(ctx, types.MergePatchType, patch, how)
	} else if err == nil && o.Held() != nil {
		o.Held().Reason += "; it gets its owner reference only with the change, as the server does not take that alone"
	}
	if o.LostRace(err) {
		r.RequeueWithin(engine.CatchUpPoll)
		return r, failure
	}
	return r, cmp.Or(failure, err)
}

// metadataFor returns the metadata that gives live its tie, or nil if it has that or is another parent's.
func (l *Layer) metadataFor(live client.Object, o *engine.Object) (map[string]any, error) {
	isAsWanted := l.Parent.Has(live)
	if l.tie == family.Untied { // A label would come back with our last write, and deletes nothing by itself.
		isAsWanted = !l.Retain || !l.Parent.HasByReference(live)
	}
	isOurs := l.Parent.MayWrite(live, o.GVK) == nil
	if isAsWanted || !isOurs {
		return nil, nil
	}
	was := metav1.ObjectMeta{OwnerReferences: live.GetOwnerReferences()}
	tied, err := l.Parent.Tied(&metav1.PartialObjectMetadata{ObjectMeta: was}, "", family.Untied) // from an earlier uid
	if err == nil {
		tied, err = l.Parent.Tied(tied, "", l.tie)
	}
	if err != nil {
		return nil, err
	}
	metadata := map[string]any{"resourceVersion": live.GetResourceVersion(), "ownerReferences": tied.GetOwnerReferences()}
	if l.tie == family.ByLabel {
		metadata["labels"], metadata["annotations"] = tied.GetLabels(), tied.GetAnnotations()
	}
	return metadata, nil
}
