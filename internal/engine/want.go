package engine

import (
	"context"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/core/target"
)

// Want is what the layers ask for, given one copy of the object.
type Want struct {
	// Live is that copy. It is nil if the object is to be created afresh, and the deleted object if it gets a successor.
	Live client.Object
	// MayWait is false if nothing may be held back, whatever a layer says.
	MayWait bool

	// LeaveAlone is a reason to do nothing, and to ask no further layer. Pause is a reason only to report a write.
	LeaveAlone, Pause string
	Wait              Wait
	// DependsOnLive is set if the layers would ask for something else, were the object there after all.
	DependsOnLive bool
	// Replaceable is for a layer that would answer a refusal by a replacement. Terms must then spell its options.
	Replaceable write.Replaceable
	Terms       string

	o           *Object
	target      target.Target
	fingerprint target.Fingerprint
	// change is what the target would change, once hasCompared is set.
	change      *Change
	hasCompared bool
	held        *Held
}

// Ask has the layers make the target for a copy of the object, which may be nil. The engine goes on with that target.
func (o *Object) Ask(ctx context.Context, live client.Object, mayWait bool) (*Want, error) {
	o.want = Want{Live: live, MayWait: mayWait, o: o, target: o.request.Target}
	w := &o.want
	for _, layer := range o.request.Layers {
		if err := layer.Want(ctx, o, w); err != nil || w.LeaveAlone != "" {
			return w, err
		}
	}
	if o.refusal != nil {
		w.Wait = Wait{Reason: "the server refuses it"}
	}
	if err := w.holdBack(); err != nil {
		return w, err
	}
	_, err := w.Fingerprint()
	return w, err
}

// Target returns the target that the engine goes on with.
func (o *Object) Target() *target.Target { return &o.want.target }

// Target returns the target as the layers have made it so far. It must not be changed.
func (w *Want) Target() *target.Target { return &w.target }

// Retarget replaces the target.
func (w *Want) Retarget(t target.Target) {
	w.target, w.fingerprint, w.change, w.hasCompared = t, target.Fingerprint{}, nil, false
}

// Desire replaces the target's desired object.
func (w *Want) Desire(desired client.Object) { w.Retarget(w.target.With(desired)) }

// Fingerprint identifies the target. Two targets with the same one call for the same write.
func (w *Want) Fingerprint() (_ hash.Sum, err error) {
	if w.fingerprint == (target.Fingerprint{}) {
		w.fingerprint, err = w.target.Fingerprint(w.o.known.Target)
	}
	return w.fingerprint.WithoutIgnored, err
}

// Change is a write that brings something new, and so is more than a repair.
type Change struct {
	plan.Plan
	// Fingerprint is that of its target.
	Fingerprint hash.Sum
	// LastWrite returns what we last sent, and false if that is not known.
	LastWrite func() (stamp.LastWrite, bool)
}

// Change plans the change that the target calls for. It returns nil if there is none, or if this call would not write it.
func (w *Want) Change() (_ *Change, err error) {
	if !w.hasCompared && w.Live != nil && !w.o.OnlyReports(w.Live) {
		w.change, err = w.findChange()
		w.hasCompared = true
	}
	return w.change, err
}

func (w *Want) findChange() (*Change, error) {
	o, t := w.o, new(w.target) // The plan outlives a later change of the target.
	fingerprint, err := w.Fingerprint()
	wasInSync := fingerprint == o.known.LastInSync
	if err != nil || (wasInSync && o.nothingHasHappenedTo(w.Live)) {
		return nil, err
	}
	live, err := stamp.Read(w.Live, o.GVK, o.Owner)
	if err != nil {
		return nil, err
	}
	isForTarget, err := live.IsFor(t)
	hasLanded := isForTarget && !plan.AdoptionDue(t, &live)
	stampWasReplaced := wasInSync && !live.AppliedWithStamp() // as by an undo
	if err != nil || hasLanded || stampWasReplaced {
		return nil, err
	}
	decoded, err := live.Decode()
	if err != nil {
		return nil, err
	}
	p, err := plan.Update(t, decoded, plan.Everything)
	if err != nil {
		return nil, err
	}
	lastWrite := func() (stamp.LastWrite, bool) { return decoded.LastWrite(p.Root.Desired.(map[string]any)) }
	return &Change{p, fingerprint, sync.OnceValues(lastWrite)}, nil
}

// nothingHasHappenedTo tells whether a copy is no newer than the one that was last found in sync.
func (o *Object) nothingHasHappenedTo(live client.Object) bool {
	isNoNewer := o.known.HasSeen(live) || o.CacheLags()
	return isNoNewer && o.known.Conclusion == memory.InSync
}
