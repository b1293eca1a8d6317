package claims_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/layer/claims"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
)

const web = "StatefulSet web"

func statefulSet(size string, minReadySeconds int) string {
	return fmt.Sprintf(`kind: StatefulSet, spec: {replicas: 1, minReadySeconds: %d, volumeClaimTemplates: [
		{metadata: {name: data}, spec: {resources: {requests: {storage: %s}}}}]}`, minReadySeconds, size)
}

// newCluster has a StatefulSet of 2Gi. Its second claim is that of a replica which was scaled away.
func newCluster(t *testing.T) *Cluster {
	c := NewCluster(t)
	for _, name := range []string{"data-web-0", "data-web-1", "data-web-backup"} {
		c.Add(`kind: PersistentVolumeClaim, metadata: {name: ` + name + `},
			spec: {resources: {requests: {storage: 2Gi}}}, status: {phase: Bound}`)
	}
	c.Ensure(statefulSet("2Gi", 1))
	c.Immutable("spec", "volumeClaimTemplates")
	return c
}

// ensure has a layer stand in for recreate, and tells whether that was asked for a replacement.
func ensure(c *Cluster, desired string) (_ engine.Outcome, _ *claims.Layer, replaces bool) {
	replacer := Wanting(func(w *engine.Want) {
		w.Replaceable = write.Replaceable{
			Paths: fieldpath.Set{claims.SizePath}, Propagation: metav1.DeletePropagationOrphan,
			Harm: func(context.Context, plan.Plan) (string, error) { return "", nil },
		}
	})
	replacer.OnPerform = func(_ engine.Step, next func() (engine.Result, error)) (engine.Result, error) {
		r, err := next()
		if refusal, isRefused := errors.AsType[*plan.Refusal](err); isRefused && refusal.MayReplace {
			replaces = true
			return engine.Result{Action: engine.Terminating}, nil
		}
		return r, err
	}
	l := &claims.Layer{Sources: c.Sources, Uses: func(context.Context, *read.Source, client.ObjectKey) {}}
	out := c.Ensure(desired, replacer, l)
	return out, l, replaces
}

func TestANewSize(t *testing.T) {
	for _, tc := range []struct {
		why, size, edit, second, fails string
		sizes, wantErr                 string
		replaces                       bool
	}{
		{why: "Each claim grows, and then the StatefulSet is replaced.", sizes: "3Gi 3Gi", replaces: true},
		{why: "A claim that is larger already stays so.", second: "9Gi", sizes: "3Gi 9Gi", replaces: true},
		{why: "Under a partition only the claims grow.",
			edit: `spec: {updateStrategy: {rollingUpdate: {partition: 1}}}`, sizes: "3Gi 3Gi"},
		{why: "So it is during a roll.", edit: `status: {currentRevision: a, updateRevision: b}`, sizes: "3Gi 3Gi"},
		{why: "If a dry run shows that one cannot grow, none does.", fails: "dry-run",
			sizes: "2Gi 2Gi", wantErr: "cannot grow from 2Gi to 3Gi"},
		{why: "If a quota refuses the second, the error names the first.", fails: "update",
			sizes: "3Gi 2Gi", wantErr: "the claims data-web-0 have grown"},
		{why: "A smaller size is an error.", size: "1Gi", sizes: "2Gi 2Gi", wantErr: "cannot shrink from 2Gi to 1Gi"},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := newCluster(t)
			c.Edit(web, tc.edit)
			c.Edit("PersistentVolumeClaim data-web-1",
				`spec: {resources: {requests: {storage: `+cmp.Or(tc.second, "2Gi")+`}}}`)
			c.Fail(tc.fails+" PersistentVolumeClaim data-web-1", Denied)
			out, _, replaces := ensure(c, statefulSet(cmp.Or(tc.size, "3Gi"), 2))
			ErrorHas(t, out.Err, tc.wantErr)
			sizeOf := func(name string) string {
				return c.Field("PersistentVolumeClaim data-web-"+name, "spec", "resources", "requests", "storage")
			}
			Equal(t, "the sizes", sizeOf("0")+" "+sizeOf("1"), tc.sizes)
			Equal(t, "the size of a claim with no ordinal", sizeOf("backup"), "2Gi")
			Equal(t, "replaces", replaces, tc.replaces)
			Equal(t, "the rest of desired has landed", c.Field(web, "spec", "minReadySeconds") == "2", !tc.replaces)
		})
	}
}

func TestWhatIsSaidOfAClaim(t *testing.T) {
	const small, short = `spec: {resources: {requests: {storage: 1Gi}}}`, `capacity: {storage: 1Gi}`
	for _, tc := range []struct {
		why, claim, set, reason string
		hasFailed               bool
	}{
		{why: "One that a restore has left small grows.", claim: small, reason: "its claims data-web-0 have grown"},
		{why: "It does not during a pause.", claim: small, set: Pause, reason: "some of its claims have yet to grow"},
		{why: "Nor does it until it is bound.", claim: small + `, status: {phase: Pending}`},
		{why: "A resize goes on.", claim: `status: {` + short + `}`, reason: "its claim data-web-0 is being resized"},
		{why: "It may await a restart.",
			claim:  `status: {` + short + `, conditions: [{type: FileSystemResizePending, status: "True"}]}`,
			reason: "the file system of its claim data-web-0 has yet to be resized: if that stays so, restart its pod"},
		{why: "One that has failed is not under way.", hasFailed: true,
			claim: `status: {` + short + `, allocatedResourceStatuses: {storage: ControllerResizeInfeasible}}`},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := newCluster(t)
			c.Edit("PersistentVolumeClaim data-web-0", tc.claim)
			c.Edit(web, tc.set)
			out, l, _ := ensure(c, statefulSet("2Gi", 1))
			ErrorHas(t, out.Err, "")
			Equal(t, "the reason", out.Reason, tc.reason)
			Equal(t, "has failed", l.Failure != nil, tc.hasFailed)
		})
	}
}
