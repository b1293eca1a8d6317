package once_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/layer/once"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const (
	job     = `kind: Job, spec: {backoffLimit: 1}`
	withTTL = `kind: Job, spec: {backoffLimit: 1, ttlSecondsAfterFinished: 60}`
	mark    = `annotations: {` + Owner + `/runs-once: "true"}`
)

func layer(c *Cluster) *once.Layer {
	return &once.Layer{Parent: c.Parent(), Source: c.Source("Job"), IsInSet: func(memory.Key) bool { return false }}
}

func TestAJobNeverRunsBesideAnEarlierOne(t *testing.T) {
	const ours, complete = OfTheParent + ", " + mark, `conditions: [{type: Complete, status: "True"}]`
	for _, tc := range []struct {
		why, metadata, status                string
		isUncached, isInSet, parentIsDeleted bool
		want                                 engine.Action
	}{
		{why: "One that runs holds it up.", metadata: ours, want: engine.Waiting},
		{why: "So does one that only the server shows.", metadata: ours, isUncached: true, want: engine.Waiting},
		{why: "One that has finished does not.", metadata: ours, status: complete, want: engine.Created},
		{why: "Nor does one without the option.", metadata: OfTheParent, want: engine.Created},
		{why: "Nor does another parent's.", metadata: OfAnother + ", " + mark, want: engine.Created},
		{why: "One of the same set is meant to run beside it.", metadata: ours, isInSet: true, want: engine.Created},
		{why: "One with no ready pod does not block the parent's deletion.",
			metadata: ours, parentIsDeleted: true, want: engine.Created},
		{why: "One that is at work does.",
			metadata: ours, status: `ready: 1`, parentIsDeleted: true, want: engine.Waiting},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := NewCluster(t)
			if tc.parentIsDeleted {
				c.Edit(TheParent, `metadata: {deletionTimestamp: "2021-01-01T12:00:00Z"}`)
			}
			c.CacheLags = tc.isUncached
			c.Add(`kind: Job, metadata: {name: v1, ` + tc.metadata + `}, status: {` + tc.status + `}`)
			l := layer(c)
			l.IsInSet = func(memory.Key) bool { return tc.isInSet }
			Must(t, c.Sources.Confirm(t.Context(), l.Parent))
			out := c.Ensure(job, l)
			Ends(t, out, tc.want)
			if tc.want == engine.Waiting {
				reason := "Job shop/v1 has not finished"
				if hasNoReadyPod := tc.status == ""; hasNoReadyPod {
					reason += ": if it can never start, delete it"
				}
				Equal(t, "the reason", out.Reason, reason)
				Equal(t, "has asked the server", len(c.Requests) > 0, tc.isUncached)
			}
		})
	}
}

func TestARetainedJobNamesItsParentInTheMark(t *testing.T) {
	c := NewCluster(t)
	l := layer(c)
	l.Retain = true
	Must(t, c.Sources.Confirm(t.Context(), l.Parent))
	Ends(t, c.Ensure(job, l), engine.Created)
	Ends(t, c.Ensure(job+`, metadata: {name: v2}`, l), engine.Waiting)
}

// The Job's name may come from that status, and an old name may be that of a Job which has run.
func TestEvenANewStatusOfTheParentHoldsBackAJob(t *testing.T) {
	c := NewCluster(t)
	l := layer(c)
	c.Edit(TheParent, NewStatus)
	Must(t, c.Sources.Confirm(t.Context(), l.Parent))
	Ends(t, c.Ensure(job, l), engine.Waiting)
}

func TestAJobHasNoTimeToLive(t *testing.T) {
	const give = `spec: {ttlSecondsAfterFinished: 60}`
	for _, tc := range []struct {
		why, edit, want, wantErr string
		webhook                  bool
	}{
		{why: "That of desired is left out."},
		{why: "One that someone gives it is removed.", edit: give},
		{why: "A pause stops that.", edit: give + ", " + Pause, want: "60"},
		{why: "A webhook that puts it back is an error.", edit: give, webhook: true, want: "60", wantErr: "run again"},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c, l := NewCluster(t), &once.Layer{}
			Ends(t, c.Ensure(withTTL, l), engine.Created)
			Equal(t, "the writes", c.Writes(), "create Job web")
			c.Edit("Job web", tc.edit)
			if tc.webhook {
				c.Admit = func(_, obj *unstructured.Unstructured) error {
					return unstructured.SetNestedField(obj.Object, int64(60), "spec", "ttlSecondsAfterFinished")
				}
			}
			ErrorHas(t, c.Ensure(withTTL, l).Err, tc.wantErr)
			Equal(t, "the time to live", c.Field("Job web", "spec", "ttlSecondsAfterFinished"), tc.want)
		})
	}
}
