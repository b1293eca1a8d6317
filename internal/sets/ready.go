package sets

import (
	"cmp"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// lastReadiness is what is remembered about whether a child of a set is ready.
type lastReadiness struct {
	// isAsked is set once the object has been in a set, and isCallers if that was with ReadyWhen.
	isAsked, isCallers bool
	// verdict is that of the built-in rules on one copy. It is nil under ReadyWhen, which is asked each time.
	verdict *readiness.Verdict
	uid     types.UID
	version string
	// failed is the uid of the object whose failure was announced, for as long as it stays failed.
	failed types.UID
}

// verdictOn returns the verdict if it is about the last copy that the engine has seen. Otherwise it returns nil.
func (r lastReadiness) verdictOn(seen memory.Copy) *readiness.Verdict {
	if r.uid != seen.UID || r.version != seen.Version {
		return nil
	}
	return r.verdict
}

// ReadinessMayHaveChanged is for the predicate. It also compares with what the set last reported, in case the watch
// has skipped a version.
func (c *Children) ReadinessMayHaveChanged(key memory.Key, before, after client.Object, gvk schema.GroupVersionKind) bool {
	last := c.rows.Load(key).readiness
	if !last.isAsked || before.GetResourceVersion() == after.GetResourceVersion() {
		return false
	}
	if last.isCallers {
		return true
	}
	now := time.Now()
	verdict := readiness.Judge(after, gvk, now)
	return (last.verdict != nil && verdict != *last.verdict) || verdict != readiness.Judge(before, gvk, now)
}

// judge gives the verdict on the latest copy that this call or an earlier one has seen.
func (c *Call) judge(ctx context.Context, out *engine.Outcome) *readiness.Verdict {
	now, live, last := time.Now(), out.Live, c.row.readiness.verdictOn(out.Seen)
	verdict := &readiness.Working // which most children share, to save memory
	switch {
	case live == nil, out.IsDeleted:
		return &readiness.Missing
	case isAlreadyOwned(out.Err):
		return &readiness.Foreign
	case out.CacheLags:
		verdict = cmp.Or(last, &readiness.Unread)
	case last != nil && out.Seen.Is(live) && last.IsValid(now):
		verdict = last
	default:
		if judged := c.Rule.Judge(live, c.Source.GVK, now); judged != readiness.Working {
			verdict = new(judged)
		}
		if r := &c.row.readiness; c.Rule.ReadyWhen == nil && out.Seen.Is(live) {
			r.verdict, r.uid, r.version = verdict, out.Seen.UID, out.Seen.Version
		}
	}
	// A client with no server raises no generation, and ReadyWhen may look at a status that is about the old pods.
	if verdict.Status == readiness.Ready && out.HasRolled() && workload.RestartsPods(c.Source.GVK) {
		verdict = new(readiness.Rolling)
		verdict.ValidUntil = now.Add(engine.CatchUpPoll)
	}
	if verdict.AwaitsStatus && !c.Source.MayHaveStatus(ctx, c.Key.NamespacedName, now) {
		return &readiness.Working
	}
	return verdict
}

// isNewFailure remembers whether the child has failed, and tells whether it had not before.
func (r *lastReadiness) isNewFailure(verdict *readiness.Verdict, live client.Object) bool {
	was := r.failed
	r.failed = ""
	if verdict.Status == readiness.Failed {
		r.failed = live.GetUID()
	}
	return r.failed != "" && r.failed != was
}

// ReadinessRule is how one child is judged. The zero value stands for the built-in rules.
type ReadinessRule struct {
	// ReadyWhen are the caller's functions, which take objects of the Go type of Desired. All must say yes.
	ReadyWhen []func(live client.Object) bool
	Desired   client.Object
}

// Judge says whether a child is ready. Live may be nil.
func (r ReadinessRule) Judge(live client.Object, gvk schema.GroupVersionKind, now time.Time) readiness.Verdict {
	switch {
	case live == nil:
		return readiness.Missing
	case r.ReadyWhen == nil, live.GetDeletionTimestamp() != nil:
		return readiness.Judge(live, gvk, now)
	}
	current := object.Empty(r.Desired, gvk)
	if object.Copy(current, live, gvk) != nil {
		return readiness.Unread
	}
	if !slices.ContainsFunc(r.ReadyWhen, func(isReady func(client.Object) bool) bool { return !isReady(current) }) {
		return readiness.Working
	}
	return readiness.Judge(live, gvk, now).AfterCallersNo()
}
