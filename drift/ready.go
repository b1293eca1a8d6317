package drift

import (
	"cmp"
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/sets"
)

func (c *call) readinessRule() sets.ReadinessRule {
	return sets.ReadinessRule{ReadyWhen: c.readyWhen, Desired: c.desired}
}

// noteReadinessRule tells the predicate, before the object is read, that a change of its readiness matters.
func (c *call) noteReadinessRule() {
	rule := memory.BuiltIn
	if c.readyWhen != nil {
		rule = memory.CallersRule
	}
	if c.set != nil && c.notes.Readiness.Rule != rule {
		c.notes.Readiness = memory.Readiness{Rule: rule}
		c.storeAsOf(c.notes.At)
	}
}

// readForReadiness looks at a child whose call has failed before reading it. A Deployment goes on serving while its config is missing.
func (c *call) readForReadiness(ctx context.Context) {
	if c.set != nil {
		_ = c.readCache(ctx) // The call has an error already, and a child that cannot be read is not ready.
	}
}

// addReadiness completes the result of a set's child.
func (c *call) addReadiness(ctx context.Context, result *Result) {
	verdict := c.verdict(*result)
	if verdict.AwaitsStatus && !c.source.MayHaveStatus(ctx, c.key.NamespacedName, c.in.Now) {
		verdict = &readiness.Working
	}
	if c.claimsVerdict != nil {
		verdict = c.claimsVerdict
	}
	if !verdict.HoldsUntil.IsZero() {
		result.requeueWithin(max(verdict.HoldsUntil.Sub(c.in.Now), time.Second))
	}
	result.Ready, result.readiness = verdict.Status == readiness.Ready, verdict
	result.Reason = cmp.Or(result.Reason, verdict.Why())

	if !result.Ready && c.in.Live != nil && !c.isToldOfReadiness() {
		result.requeueWithin(waitingPoll)
	}
	c.announceFailure(ctx, *result)
}

// isToldOfReadiness tells whether an event will come once the child is ready. Owns sees only a child with an owner reference, and no claim of a StatefulSet.
func (c *call) isToldOfReadiness() bool {
	if c.isWoken {
		return !c.source.HasNoCache()
	}
	return c.tie == family.ByReference && c.claimsVerdict == nil
}

// verdict judges the latest copy that this call or an earlier one has seen.
func (c *call) verdict(result Result) *readiness.Verdict {
	live, known := c.in.Live, c.notes.Readiness.Verdict
	_, belongsToAnotherParent := errors.AsType[*controllerutil.AlreadyOwnedError](result.err)
	switch {
	case c.unserved && result.Settled():
		return &readiness.Working
	case live == nil, c.in.ReadFrom == decide.Cache && c.notes.HasPruned(live):
		return &readiness.Missing
	case belongsToAnotherParent:
		return &readiness.Foreign
	case c.cacheLags():
		return cmp.Or(known, &readiness.Unread)
	case known != nil && c.notes.HasSeen(live) && known.Holds(c.in.Now):
		return known
	}
	verdict := &readiness.Working // which most children share, to save memory
	if judged := c.readinessRule().Judge(live, c.source.GVK, c.in.Now); judged != readiness.Working {
		verdict = new(judged)
	}
	if c.readyWhen == nil && c.notes.HasSeen(live) {
		c.notes.Readiness.Verdict = verdict
		c.storeAsOf(c.notes.At)
	}
	return verdict
}

// announceFailure logs and records that a child has failed, once for each time that it does.
func (c *call) announceFailure(ctx context.Context, result Result) {
	var failed types.UID
	if result.hasFailed() {
		failed = c.in.Live.GetUID()
	}
	if failed == c.notes.Readiness.FailedUID {
		return
	}
	c.notes.Readiness.FailedUID = failed
	c.storeAsOf(c.notes.At)
	if result.hasFailed() {
		log.FromContext(ctx).Info("Failed child", "child", c.name(), "details", result.readiness.Reason)
		c.event(&c.child, c.in.Live, corev1.EventTypeWarning, "Failed", c.name()+": "+result.readiness.Reason)
	}
}

func (r Result) hasFailed() bool { return r.readiness != nil && r.readiness.Status == readiness.Failed }
