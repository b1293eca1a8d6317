package drift

import (
	"cmp"
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/sets"
)

// report turns the engine's outcome into the caller's result, announces that, and adds the child to its set.
func (c *call) report(ctx context.Context, out *engine.Outcome) Result {
	for _, into := range c.into {
		if out.Err == nil && out.Live != nil {
			out.Err = object.Copy(into, out.Live, c.source.GVK)
		}
	}
	c.live = out.Live
	if out.Meanwhile.Action != "" && out.Meanwhile.Action != engine.Unchanged {
		c.announce(ctx, &c.subject, c.result(out.Meanwhile, nil), news{warnings: out.Warnings})
		out.Warnings = nil
	}
	result := c.result(out.Result, out.Err)
	if c.served.LacksKind {
		c.watcher.missesKind(c.source.GVK)
	}
	result.requeueWithin(c.watcher.poll(out.Live != nil && out.IsUncached))
	c.announce(ctx, &c.subject, result, news{
		warnings: out.Warnings, isRepeated: out.IsRepeated, reachedServer: out.ReachedServer,
		waitsToRoll: out.Held != nil && out.Held.ForItsTurn,
	})

	var verdict *readiness.Verdict
	if c.claims != nil {
		verdict = c.claims.Failure
	}
	if c.served.IsExcused && result.Settled() {
		verdict = &readiness.Working
	}
	if member, hasNewlyFailed := c.child.End(ctx, out, verdict); c.set != nil {
		c.addToSet(ctx, member, hasNewlyFailed, &result)
	}
	return result
}

// isPreview is true of a single rehearsal, which must not make an object the set's to prune. Outside a set, it is
// true of one with no parent. With a parent, a rehearsal goes on to observe a child.
func (c *call) isPreview() bool {
	if c.set != nil {
		return c.reportOnly && !c.defaults.reportOnly
	}
	return c.reportOnly && c.controlledBy == nil
}

// addToSet says whether the child is ready, to the caller and to the set.
func (c *call) addToSet(ctx context.Context, m sets.Member, hasNewlyFailed bool, result *Result) {
	result.Ready, result.readiness = m.Verdict.Status == readiness.Ready, m.Verdict
	result.Reason = cmp.Or(result.Reason, m.Verdict.Why())
	if until := m.Verdict.ValidUntil; !until.IsZero() {
		result.requeueWithin(max(time.Until(until), time.Second))
	}
	if !result.Ready && m.Live != nil && !c.isToldOfReadiness() {
		result.requeueWithin(engine.WaitingPoll)
	}
	if hasNewlyFailed {
		log.FromContext(ctx).Info("Failed child", "child", c.name(), "details", m.Verdict.Reason)
		c.event(&c.subject, corev1.EventTypeWarning, "Failed", c.name()+": "+m.Verdict.Reason)
	}
	if c.served.IsExcused {
		m.IsUnserved, m.Source = true, nil
	}
	c.set.Add(m, c.asGiven)
}

// isToldOfReadiness tells whether an event will come once the child is ready. Owns sees only a child with an owner
// reference, and no claim of a StatefulSet.
func (c *call) isToldOfReadiness() bool {
	if c.watcher.isOn() {
		return !c.source.HasNoCache()
	}
	dependsOnAClaim := c.claims != nil && c.claims.Failure != nil
	return c.parent.HasByReference(c.live) && !dependsOnAClaim
}
