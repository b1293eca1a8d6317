package drift

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
)

const notServed = "the cluster does not serve this kind"

// recallUnserved answers for an optional kind that the cluster was just found to lack, which saves a discovery request.
func (c *call) recallUnserved(ctx context.Context, desired client.Object) (result Result, ok bool) {
	if !c.ifServed || c.badOption != nil {
		return result, false
	}
	gvk, err := c.client.GroupVersionKindFor(desired)
	if err != nil || c.set.definitionOf(gvk.GroupKind()) != nil || !c.sources.StillLacksKind(gvk) {
		return result, false
	}
	c.key, c.unserved = memory.KeyOf(desired, gvk), true
	c.watchMissingKind(ctx, gvk)
	c.memory.Forget(c.key) // Its writes may have failed while its kind was being deleted.
	result = c.named(Result{Action: Unchanged, Reason: notServed}, nil)
	if c.set != nil {
		result.Ready, result.readiness = true, &readiness.Working
	}
	return result, true
}

// unlessUnserved passes on the end of a call, unless that is an error which the lack of the kind explains and the caller has allowed for.
func (c *call) unlessUnserved(ctx context.Context, result Result, err error) (Result, error) {
	if result.Action == Created {
		c.sources.NoteServed(c.source.GVK)
	}
	if err == nil || !read.MayBeForLackOfKind(err) {
		return result, err
	}
	definition := c.set.definitionOf(c.key.GroupKind)
	isAllowedFor := c.ifServed || definition != nil || c.waitsFor != ""
	if !isAllowedFor {
		if c.isWoken && c.sources.LacksKind(c.source.GVK) { // Retries after an error come ever more slowly.
			c.watchMissingKind(ctx, c.source.GVK)
		}
		return result, err
	}
	// Discovery has just said that a new CRD's kind is missing. If it were asked again, it might already list the kind.
	wasNotListedYet := definition != nil && meta.IsNoMatchError(err)
	if !wasNotListedYet && !c.sources.LacksKind(c.source.GVK) {
		return result, err
	}
	c.unserved, c.in.Live = true, nil
	c.watchMissingKind(ctx, c.source.GVK)
	waiting := Result{Action: Waiting, Reason: c.waitsFor, RequeueAfter: waitingPoll}
	switch {
	case definition != nil:
		waiting.Reason = definition.String() + " is not served yet"
		if definition.Live != nil {
			waiting.RequeueAfter = catchUpPoll
		}
	case c.ifServed:
		return Result{Action: Unchanged, Reason: notServed}, nil
	}
	return c.postpone(decide.Decision{NothingNew: c.wasWaitingToBeCreated()}, memory.Waiting, waiting)
}
