package drift

import (
	"context"
	"errors"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/decide"
	"github.com/hashdrift/hashdrift/internal/memory"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/write"
)

// errUnsure is a decision's request for the object as the server has it.
var errUnsure = errors.New("the cache's copy does not settle it")

// decide takes the rows of the decision table that need no look at the object's fields.
func (p *pass) decide(ctx context.Context) (Result, error) {
	switch {
	case p.live == nil:
		return p.create(ctx)
	case p.live.GetDeletionTimestamp() != nil:
		p.repeated = true
		return Result{Action: Terminating, RequeueAfter: terminationPoll}, nil
	}
	if err := p.setTarget(p.live); err != nil {
		return Result{}, err
	}
	switch {
	case p.memo.InSync && p.sameVersion() && p.sameTarget():
		return Result{Action: Unchanged}, nil
	case p.memo.UID != p.live.GetUID():
		p.memo = memory.Record{Uncached: p.memo.Uncached}
	}
	if err := p.sameParent(p.target.Object, p.live); err != nil {
		return Result{}, err
	}
	return p.examine(ctx)
}

// examine takes the other rows. What the server has once said holds until the content changes.
func (p *pass) examine(ctx context.Context) (Result, error) {
	var (
		stripped     = write.Stripped(p.live)
		judgedBefore = p.sameTarget() && p.sameContent()
		onlyServer   = p.memo.Confirmed || stripped && !p.source.unstripped.Load() // could tell that it is in sync
		skip         = p.reasonToSkip()
		backingOff   = p.memo.Fight.Wait(time.Now()) > 0 && p.landed()
	)
	p.repeated = judgedBefore && !p.memo.InSync && (skip != "" || backingOff)
	mayAsk := !p.direct && !p.repeated
	switch {
	case judgedBefore && p.memo.InSync && onlyServer:
		return Result{Action: Unchanged}, p.remember(true)
	case stripped && mayAsk:
		return Result{}, errUnsure
	}

	judgment, err := p.judge()
	switch {
	case err != nil:
		return Result{}, err
	case judgment.Need == decide.None:
		p.memo.Confirmed = p.direct
		return Result{Action: Unchanged}, p.remember(true)
	case mayAsk && !object.Loose(p.live):
		return Result{}, errUnsure // a Go type may lack a field
	}

	plan, err := p.target.Plan(p.live, judgment)
	switch {
	case err != nil:
		return Result{}, err
	case skip != "":
		return Result{Action: Skipped, Reason: skip, Changes: exported(plan.Changes())}, p.remember(false)
	}
	return p.update(ctx, plan)
}

// judge adds what memory knows to the judgment of the object itself.
func (p *pass) judge() (decide.Judgment, error) {
	j, err := p.target.Judge(p.live)
	retargeted := p.memo.Landed != hash.Sum{} && !p.landed()
	// No digest shows a Secret's new value, and the old one may not be ours any more.
	mayHideRotation := p.target.Secret() && (j.Need == decide.Edited || j.Need == decide.None && len(p.rules.Watch) > 0)
	switch {
	case retargeted && mayHideRotation:
		j.Need = decide.Rotated
	case retargeted && j.Need == decide.Tampered:
		j.Need = decide.Changed
	case j.Need == decide.None && p.repeated:
		j.Need = decide.Edited // as the server showed, though the cache does not
	case j.Need == decide.None && write.Stripped(p.live) && j.Stamp.Foreign == "":
		j.Need = decide.Tampered // the server itself has no managedFields, and without them no removal can land
	}
	return j, err
}

func (p *pass) reasonToSkip() string {
	if why, paused := object.Annotation(p.live, annotate.PausedKey(p.owner)); paused {
		return fmt.Sprintf("paused: %.200s", why)
	}
	if p.reportOnly {
		return "report only"
	}
	return ""
}

// setTarget sets the target, which under FromLive depends on the live object, if there is one.
func (p *pass) setTarget(live client.Object) (err error) {
	p.target = p.given
	if p.fromLive != nil && live != nil {
		if p.target.Object, err = p.adjusted(&p.given, live); err != nil {
			return err
		}
	}
	p.fingerprint, err = p.target.Fingerprint()
	return err
}

// adjusted returns a copy of the desired object after the functions of FromLive.
func (o *options) adjusted(target *decide.Target, live client.Object) (client.Object, error) {
	if _, err := target.Fingerprint(); err != nil { // a deep copy would not survive a cycle
		return nil, err
	}
	desired, current := object.Empty(target.Object, target.GVK), object.Empty(target.Object, target.GVK)
	if err := errors.Join(object.Copy(desired, target.Object, target.GVK), object.Copy(current, live, target.GVK)); err != nil {
		return nil, err
	}
	for _, adjust := range o.fromLive {
		if err := adjust(current, desired); err != nil {
			return nil, err
		}
	}
	return desired, nil
}
