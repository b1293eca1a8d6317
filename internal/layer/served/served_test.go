package served_test

import (
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/layer/served"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
)

func TestAKindThatTheClusterLacks(t *testing.T) {
	for _, tc := range []struct {
		why             string
		layer           served.Layer
		action          engine.Action
		reason, wantErr string
		delay           time.Duration
		lacksKind       bool
	}{
		{why: "With no option, it is an error.", wantErr: "no matches"},
		{why: "A watcher learns of it all the same.", layer: served.Layer{IsWatched: true},
			wantErr: "no matches", lacksKind: true},
		{why: "Under IfServed, the object is settled, whatever it would wait for.",
			layer:  served.Layer{IfServed: true, WaitsFor: "db"},
			action: engine.Unchanged, reason: "the cluster does not serve this kind", lacksKind: true},
		{why: "A CRD of the set that exists will be served in a moment, so IfServed does not give up on it.",
			layer:  served.Layer{IfServed: true, Definition: "crd", DefinitionExists: true},
			action: engine.Waiting, reason: "crd is not served yet", delay: engine.CatchUpPoll, lacksKind: true},
		{why: "One that does not exist may take longer.", layer: served.Layer{Definition: "crd"},
			action: engine.Waiting, reason: "crd is not served yet", delay: engine.WaitingPoll, lacksKind: true},
		{why: "What the object waits for anyway may yet bring the kind.", layer: served.Layer{WaitsFor: "db"},
			action: engine.Waiting, reason: "db", delay: engine.WaitingPoll, lacksKind: true},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := NewCluster(t)
			tc.layer.Sources = c.Sources
			out := c.Ensure(`kind: Widget`, &tc.layer)
			ErrorHas(t, out.Err, tc.wantErr)
			Equal(t, "the action", out.Action, tc.action)
			Equal(t, "the reason", out.Reason, tc.reason)
			Equal(t, "the delay", out.RequeueAfter, tc.delay)
			Equal(t, "lacks the kind", tc.layer.LacksKind, tc.lacksKind)
			Equal(t, "is excused", tc.layer.IsExcused, tc.wantErr == "")
		})
	}
}

func TestAMissingNamespaceIsNoMissingKind(t *testing.T) {
	c := NewCluster(t)
	c.Fail("create", apierrors.NewNotFound(schema.GroupResource{Resource: "namespaces"}, "shop"))
	ErrorHas(t, c.Ensure(`kind: ConfigMap`, &served.Layer{Sources: c.Sources, IfServed: true}).Err, `"shop" not found`)
}
