package engine

import (
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Layer is one feature, for one call. The first layer of a request is the outermost.
type Layer interface {
	// Want is asked before each decision, outermost first. It may change the target, or say that a change has to wait.
	// It is not asked about an object that is being deleted.
	Want(ctx context.Context, o *Object, w *Want) error
	// Perform is around each step. It calls next, answers instead, or returns [ErrDecideAgain].
	Perform(ctx context.Context, o *Object, s Step, next Next) (Result, error)
	// Finish is told how the call has ended, innermost first. It looks after what goes with the object. While a
	// change is [Object.Held], the result is about what was written meanwhile.
	Finish(ctx context.Context, o *Object, r Result, err error) (Result, error)
}

// Base is a layer that does nothing. A layer embeds it, and writes only the methods that it needs.
type Base struct{}

// Want implements [Layer].
func (Base) Want(context.Context, *Object, *Want) error { return nil }

// Perform implements [Layer].
func (Base) Perform(ctx context.Context, _ *Object, s Step, next Next) (Result, error) {
	return next.Do(ctx, s)
}

// Finish implements [Layer].
func (Base) Finish(_ context.Context, _ *Object, r Result, err error) (Result, error) { return r, err }

// Step is a decision on its way through the layers, with what they had asked for.
type Step struct {
	decide.Decision
	Want *Want
}

// Next is the rest of the layers, and then the engine.
type Next struct {
	o     *Object
	index int
}

// Do performs the step.
func (n Next) Do(ctx context.Context, s Step) (Result, error) {
	if layers := n.o.request.Layers; n.index < len(layers) {
		return layers[n.index].Perform(ctx, n.o, s, Next{n.o, n.index + 1})
	}
	return n.o.perform(ctx, s)
}

// MayWriteBeside tells whether a layer may now write to the object, or to what goes with it, in [Layer.Finish]. It asks
// all the layers, as a step. The object has to exist. If only a later pass may, the result asks for one.
func (o *Object) MayWriteBeside(ctx context.Context, r *Result) (bool, error) {
	if live := o.Live(); r.IsLeftAlone || live == nil || live.GetDeletionTimestamp() != nil || o.OnlyReports(live) {
		return false, nil
	}
	answer, err := Next{o: o}.Do(ctx, Step{decide.Decision{Verb: decide.WriteBeside}, &o.want})
	r.RequeueWithin(answer.RequeueAfter)
	return answer.Settled() && err == nil, err
}

// OnlyReports is true of a call that writes nothing to that copy, and so reports all that it would write.
func (o *Object) OnlyReports(live client.Object) bool {
	_, isPaused := object.PauseOf(live, o.Owner)
	return isPaused || o.request.ReportOnly || o.want.Pause != ""
}

// OptionError puts the name of an option before an error, which may be nil.
func OptionError(option string, err error) error {
	if err != nil {
		return fmt.Errorf("option %s: %w", option, err)
	}
	return nil
}
