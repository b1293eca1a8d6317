package once

import (
	"context"
	"errors"
	"maps"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// A finished Job is the record that it has run. With a time to live it would be deleted, and then run again.

const ttlField = "ttlSecondsAfterFinished"

// Finish removes the time to live from a Job that had one before it got the option, or that someone has given one.
func (*Layer) Finish(ctx context.Context, o *engine.Object, r engine.Result, err error) (engine.Result, error) {
	if err != nil || !r.Settled() || !hasTTL(o.Live()) {
		return r, err
	}
	if mayWrite, err := o.MayWriteBeside(ctx, &r); !mayWrite {
		return r, err
	}
	patch := map[string]any{"spec": map[string]any{ttlField: nil}}
	stored, err := o.Server().Patch(ctx, types.MergePatchType, patch, server.How{})
	if err != nil {
		return r, err
	}
	if hasTTL(stored) {
		return r, errors.New("option Once: a webhook gives the Job " + ttlField + ", so it would be deleted and run again")
	}
	if r.Action != engine.Created && stored.GetResourceVersion() != o.Live().GetResourceVersion() {
		r.Action, r.Reason = engine.Updated, ttlField+" was removed"
	}
	return r, o.Stored(stored)
}

// removeTTL changes a copy from [object.Editable], and nothing that it shares with the original.
func removeTTL(job client.Object) {
	switch job := job.(type) {
	case *batchv1.Job:
		job.Spec.TTLSecondsAfterFinished = nil
	case *unstructured.Unstructured:
		if spec, isMap := job.Object["spec"].(map[string]any); isMap {
			spec = maps.Clone(spec)
			delete(spec, ttlField)
			job.Object["spec"] = spec
		}
	}
}

func hasTTL(job client.Object) bool {
	if typed, ok := job.(*batchv1.Job); ok {
		return typed.Spec.TTLSecondsAfterFinished != nil
	}
	whole, ok := job.(*unstructured.Unstructured)
	return ok && fieldpath.Of("spec", ttlField).Find(whole.Object) != nil
}

// HasGotATTL is for the predicate, to which no other change to an ignored field matters.
func HasGotATTL(before, after client.Object, owner string) bool {
	return hasTTL(after) && !hasTTL(before) && workload.RunsOnce(after, owner)
}
