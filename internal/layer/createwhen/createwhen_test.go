package createwhen_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/layer/createwhen"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
)

func TestOnlyACreationWaits(t *testing.T) {
	for _, tc := range []struct {
		why, outerWait, reason string
		exists, isForItsTurn   bool
		action                 engine.Action
	}{
		{why: "A creation waits, with nothing amiss.", action: engine.Waiting, reason: "Sunday", isForItsTurn: true},
		{why: "A change does not wait.", exists: true, action: engine.Updated},
		{why: "An outer wait stands, since something may be amiss.",
			outerWait: "db", action: engine.Waiting, reason: "db"},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := NewCluster(t)
			if tc.exists {
				c.Ensure(`kind: ConfigMap, data: {color: red}`)
			}
			l := &createwhen.Layer{Reason: "Sunday"}
			out := c.Ensure(`kind: ConfigMap, data: {color: blue}`, WaitingFor(tc.outerWait), l)
			Ends(t, out, tc.action)
			Equal(t, "the reason", out.Reason, tc.reason)
			Equal(t, "is for its turn", out.IsForItsTurn, tc.isForItsTurn)
			Equal(t, "exists", c.Get("ConfigMap web") != nil, tc.exists)
		})
	}
}
