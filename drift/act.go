package drift

import (
	"cmp"
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/decide"
	"github.com/hashdrift/hashdrift/internal/memory"
	"github.com/hashdrift/hashdrift/internal/write"
)

// terminationPoll is how soon to look again at an object that is being deleted. Not every child is watched.
const terminationPoll = 5 * time.Second

// create carries values over from the object that Recreate deleted, unless they keep the new one from being made.
func (p *pass) create(ctx context.Context) (Result, error) {
	if old := p.memo.Predecessor(); old != nil && p.sameParent(p.given.Object, old) == nil && p.setTarget(old) == nil {
		if result, err := p.createAfter(ctx, old); !apierrors.IsInvalid(err) {
			return result, err
		}
	}
	if err := p.setTarget(nil); err != nil {
		return Result{}, err
	}
	return p.createAfter(ctx, nil)
}

func (p *pass) createAfter(ctx context.Context, old client.Object) (Result, error) {
	plan, err := p.target.PlanCreate(old)
	if err != nil {
		return Result{}, err
	}
	if p.reportOnly {
		p.repeated = p.memo.Fingerprint == p.fingerprint && p.memo.Version == ""
		p.memo = memory.Record{Fingerprint: p.fingerprint, Identity: p.identity(), Replaced: p.memo.Replaced}
		p.store()
		return Result{Action: Skipped, Reason: "report only: it would be created"}, nil
	}
	return p.createFrom(ctx, plan)
}

// exclusive tells whether a create must fail if the object exists. It need not where two
// writers would agree: with no parent, no value that is set once, and no earlier object of that name.
func (p *pass) exclusive() bool {
	return p.tieOf(p.given.Object) != "" || len(p.rules.Ignore) > 0 || p.fromLive != nil || p.memo.Version != ""
}

func (p *pass) createFrom(ctx context.Context, plan *decide.Plan) (Result, error) {
	if _, err := p.write(func(w *write.Writer) (write.Outcome, error) { return w.Create(ctx, plan, p.exclusive()) }); err != nil {
		return Result{}, err
	}
	result := Result{Action: Created}
	if p.memo.Predecessor() != nil {
		result.Action = Recreated
	}
	p.memo.Fight = memory.Fight{}
	return result, p.rememberWrite()
}

func (p *pass) update(ctx context.Context, plan *decide.Plan) (Result, error) {
	// A hash that someone else put there is an edit like any other.
	repair, now := plan.Need == decide.Edited || plan.Need == decide.Tampered || p.landed(), time.Now()
	if repair {
		changes := plan.Changes()
		wait := p.memo.Fight.Admit(now)
		p.memo.Fight.Rival = cmp.Or(decide.Culprit(changes), plan.Forger(), p.memo.Fight.Rival)
		if wait > 0 || p.repeated {
			return p.backOff(ctx, plan, Result{Action: BackedOff, Changes: exported(changes), Rival: p.memo.Fight.Rival, RequeueAfter: max(wait, time.Millisecond)})
		}
	}
	live := p.live.(*unstructured.Unstructured) // decide has seen to that
	out, err := p.write(func(w *write.Writer) (write.Outcome, error) { return w.Update(ctx, live, plan, repair) })
	if change, ok := errors.AsType[*write.Immutable](err); ok {
		return p.replace(ctx, live, plan, change)
	} else if err != nil {
		return Result{}, err
	}
	result := Result{Action: Updated, Changes: exported(out.Changes)}
	switch {
	case repair:
		p.memo.Fight.Repaired(now)
		result.Action = Repaired
		if len(out.Changes) == 0 {
			result.Action = Unchanged
		}
	case plan.Need == decide.Rotated && len(out.Changes) == 0:
		result.Action = Unchanged // a webhook rewrites the values
	default:
		p.watchChurn(result.Changes, now)
	}
	return result, p.rememberWrite()
}

func (p *pass) backOff(ctx context.Context, plan *decide.Plan, result Result) (Result, error) {
	live, whole := p.live.(*unstructured.Unstructured)
	if !whole || !plan.OnlyZerosLost() {
		return result, p.remember(false)
	}
	// The rival's Go type cannot hold the zeros, and means the same by their absence.
	if _, err := p.write(func(w *write.Writer) (write.Outcome, error) { return w.Record(ctx, plan, write.Outcome{Stored: live}) }); err != nil {
		return Result{}, err
	}
	p.memo.Fight = memory.Fight{}
	return Result{Action: Unchanged}, p.rememberWrite()
}

// replace deletes and creates the object, if Recreate allows that for the change.
func (p *pass) replace(ctx context.Context, live *unstructured.Unstructured, plan *decide.Plan, change *write.Immutable) (Result, error) {
	w := p.writer()
	if err := w.MayRecreate(ctx, live, plan, change, p.recreate, p.propagation); errors.Is(err, change) {
		return Result{}, &ImmutableError{change.Paths(), change.Err}
	} else if err != nil {
		return Result{}, err
	}
	replacement, err := plan.Replacement()
	if err != nil {
		return Result{}, err
	}
	p.memo.Replaced = &memory.Replaced{Object: live, At: time.Now()}
	p.store() // the response may be lost
	if err := w.Delete(ctx, live, p.propagation); client.IgnoreNotFound(err) != nil {
		return Result{}, err
	}
	// While finalizers hold the old object this is a conflict, and the next round finds it terminating.
	result, err := p.createFrom(ctx, replacement)
	result.Changes = exported(plan.Changes())
	return result, err
}

// write runs a write. Memory says so meanwhile, because the event can come
// before the response, and afterwards vouches for nothing, in case the response was lost.
func (p *pass) write(run func(*write.Writer) (write.Outcome, error)) (out write.Outcome, err error) {
	if p.memo.Writing, err = p.target.Hash(); err != nil {
		return out, err
	}
	p.memo.InSync, p.memo.Fingerprint, p.memo.Identity = false, hash.Sum{}, hash.Sum{}
	p.store()
	w := p.writer()
	out, err = run(w)
	p.memo.Writing, p.memo.Written = hash.Sum{}, nil
	if err != nil {
		p.store()
		return out, err
	}
	p.live, p.direct, p.memo.Written = out.Stored, true, w.Versions
	p.warnOfDropped(out.Dropped)
	return out, nil
}

// rememberWrite judges the object that a write returned: an edit may have slipped in before the stamp did.
func (p *pass) rememberWrite() error {
	j, err := p.target.Judge(p.live)
	if err != nil {
		return err
	}
	p.memo.Confirmed, p.memo.Landed = j.Need == decide.Rotated, p.identity()
	inSync := j.Need == decide.None || p.memo.Confirmed
	if !inSync {
		p.memo.Written = nil // so that the predicate passes the event
	}
	return p.remember(inSync)
}
