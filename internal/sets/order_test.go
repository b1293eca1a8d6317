package sets_test

import (
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/sets"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func TestWhatAChildWaitsFor(t *testing.T) {
	const mounts = `kind: Deployment, spec: {template: {spec: {volumes: [{persistentVolumeClaim: {claimName: a}}]}}}`
	ready, failed := sets.Member{Verdict: &readiness.Working, Settled: true}, &readiness.Verdict{Status: readiness.Failed}
	unbound := sets.Member{Verdict: &readiness.Unbound, Settled: true}
	inLine := sets.Member{Verdict: &readiness.Working, WaitsForItsTurn: true}
	for _, tc := range []struct {
		why        string
		a, b       sets.Member
		reason     string
		isForTurns bool
	}{
		{"Children that are settled and ready hold back nothing.", ready, ready, "", false},
		{"A failure is named as one.", ready, sets.Member{Verdict: failed}, "b has failed", false},
		{"A claim that it mounts may bind only for its first pod.", unbound, ready, "", false},
		{"Any other has to be bound.", ready, unbound, "b is not ready", false},
		{"Ready is not enough while a change waits.", inLine, ready, "a is not as desired yet", true},
		{"The first is named, and a later one may show that something is amiss.",
			inLine, unbound, "a is not as desired yet", false},
		{"So may an earlier one.", sets.Member{Verdict: failed}, inLine, "a has failed", false},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := NewCluster(t)
			set, after := sets.NewSet(c.Parent()), []client.Object{}
			for i, m := range []sets.Member{tc.a, tc.b} {
				after = append(after, Stored(t, `kind: PersistentVolumeClaim, metadata: {name: `+"ab"[i:i+1]+`}`))
				m.Key = memory.KeyOf(after[i], after[i].GetObjectKind().GroupVersionKind())
				set.Add(m, after[i])
			}
			wait, err := set.WaitFor(after, Target(t, mounts), c.Sources)
			Must(t, err)
			Equal(t, "the reason", strings.TrimPrefix(wait.Reason, "PersistentVolumeClaim shop/"), tc.reason)
			Equal(t, "is for turns", wait.IsForTurns, tc.isForTurns)
		})
	}
}

func TestAWrongOrderIsAnError(t *testing.T) {
	c := NewCluster(t)
	set := sets.NewSet(c.Parent())
	_, err := set.WaitFor([]client.Object{Stored(t, `kind: Job`)}, Target(t, `kind: Deployment`), c.Sources)
	ErrorHas(t, err, "Job shop/web has not been ensured earlier")

	set.Add(sets.Member{Key: c.Key("Secret early")}, nil)
	for _, config := range []string{"Secret early", "Secret unmanaged", "Secret late"} {
		set.RollsOn(c.Key(config))
	}
	ErrorHas(t, set.CheckOrder(), "")
	set.Add(sets.Member{Key: c.Key("Secret late")}, nil)
	ErrorHas(t, set.CheckOrder(), "Secret shop/late has to be ensured before")
}
