package drift

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// Once makes a Job run once for its name, as a migration must. The finished Job is the record
// of that, so it gets no ttlSecondsAfterFinished, and later changes to its spec are ignored.
//
// A Job with a new name is [Waiting] until the parent's other Jobs with this option have finished, unless they were ensured earlier in
// the same [Set]. One that has not finished is never pruned. One that has failed stays until it is no longer wanted. Delete it to run it again.
// The option needs the verb list on Jobs.
func Once() Option {
	return option("Once", func(o *options) error {
		o.once, o.rules.Ignore = true, append(slices.Clip(o.rules.Ignore), fieldpath.Of("spec"))
		return nil
	})
}

const ttlField = "ttlSecondsAfterFinished"

// forOnce returns desired with the option's mark, and with no time to live.
func (c *call) forOnce(desired client.Object) (client.Object, error) {
	if !c.once {
		return desired, nil
	}
	if c.source.GVK != batchv1.SchemeGroupVersion.WithKind("Job") {
		return nil, fmt.Errorf("option Once: it is for a Job, not a %s", c.source.GVK.Kind)
	}
	marked, err := object.Editable(desired)
	if err != nil {
		return nil, err
	}
	mark := "true"
	if c.findParent() == nil && c.parent != nil && c.retain { // Nothing else says whose Job it is. Of several parents, the first stays.
		mark = c.parent.Label()
		c.rules.Ignore = append(slices.Clip(c.rules.Ignore), fieldpath.Of("metadata", "annotations", workload.OnceKey(c.owner)))
	}
	marked.SetAnnotations(object.WithKey(marked.GetAnnotations(), workload.OnceKey(c.owner), mark))
	switch job := marked.(type) {
	case *batchv1.Job:
		job.Spec.TTLSecondsAfterFinished = nil
	case *unstructured.Unstructured:
		if spec, isMap := job.Object["spec"].(map[string]any); isMap {
			spec = maps.Clone(spec)
			delete(spec, ttlField)
			job.Object["spec"] = spec
		}
	}
	return marked, nil
}

// withholdTTL removes the time to live from a Job that had one before it got the option, or that someone else has given one.
func (c *call) withholdTTL(ctx context.Context, result *Result) error {
	if !c.once || !result.Settled() || !hasTTL(c.in.Live) || c.reasonToLeaveAlone() != "" {
		return nil
	}
	if mayWrite, err := c.mayWriteBeside(ctx, result); !mayWrite {
		return err
	}
	stored, err := c.server().Patch(ctx, types.MergePatchType, map[string]any{"spec": map[string]any{ttlField: nil}}, server.How{})
	if err != nil {
		return err
	}
	if hasTTL(stored) {
		return errors.New("option Once: a webhook gives the Job " + ttlField + ", so it would be deleted and run again")
	}
	if result.Action != Created && stored.GetResourceVersion() != c.in.Live.GetResourceVersion() {
		result.Action, result.Reason = Updated, ttlField+" was removed"
	}
	c.in.Live = stored
	return c.remember(memory.InSync, nil)
}

func hasTTL(job client.Object) bool {
	if typed, ok := job.(*batchv1.Job); ok {
		return typed.Spec.TTLSecondsAfterFinished != nil
	}
	whole, ok := job.(*unstructured.Unstructured)
	return ok && fieldpath.Of("spec", ttlField).Find(whole.Object) != nil
}

// hasGotATTL is for the predicate, since no other change to an ignored field matters.
func hasGotATTL(before, after client.Object, owner string) bool {
	return hasTTL(after) && !hasTTL(before) && workload.RunsOnce(after, owner)
}

func (c *call) mayHaveEarlierJobs() bool { return c.once && c.parent != nil && c.in.Live == nil }

// awaitEarlierJobs has a Job that does not exist wait for one that the cache shows to be running, so that the wait costs no request.
func (c *call) awaitEarlierJobs(ctx context.Context) error {
	if !c.mayHaveEarlierJobs() || c.waitsFor != "" || c.source.HasNoCache() {
		return nil
	}
	jobs, err := c.source.Children(ctx, c.parent, c.in.Now)
	c.waitsFor = c.whichStillRuns(jobs)
	return named("Once", err)
}

// confirmEarlierJobs asks the server before a Job is created, since a cache may not show the one that was created just before.
func (c *call) confirmEarlierJobs(ctx context.Context) (result Result, mustWait bool, err error) {
	if !c.mayHaveEarlierJobs() {
		return result, false, nil
	}
	// The name may come from a status or an annotation. An old one may be that of a Job which has run and was pruned.
	if standing := c.parent.Standing(); standing != family.Current {
		return c.waitForParent(decide.Decision{Reason: standing.Doubt()}), true, nil
	}
	isChild := func(job client.Object) bool {
		mark, _ := object.Annotation(job, workload.OnceKey(c.owner))
		return c.parent.Has(job) || mark == c.parent.Label()
	}
	jobs, err := c.source.Stored(ctx, true, isChild, client.InNamespace(c.key.Namespace))
	if c.waitsFor = c.whichStillRuns(jobs); err != nil || c.waitsFor == "" {
		return result, err != nil, named("Once", err)
	}
	result, err = c.waitForOthers(decide.Decision{NothingNew: c.wasWaitingToBeCreated()})
	return result, true, err
}

// whichStillRuns returns the reason to wait for one of the parent's Jobs. It is empty if there is none.
func (c *call) whichStillRuns(jobs []client.Object) string {
	var running []string
	for _, job := range jobs {
		key := memory.KeyOf(job, c.source.GVK)
		if key == c.key || c.set.memberAt(key) != nil || !workload.RunsOnce(job, c.owner) {
			continue
		}
		if whole, err := object.WithStatus(job, c.source.GVK); err != nil || workload.Of(whole, c.source.GVK).MayStillRun() {
			running = append(running, object.Name(key.Kind, key.NamespacedName))
		}
	}
	if len(running) == 0 {
		return ""
	}
	return slices.Min(running) + " has not finished"
}
