package restart

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/engine"
)

// Some changes restart the pods although the plan shows nothing new in their template. Only the server's answer tells.
// Such a change is remembered as one that lands only whole, and the gates are then asked about all of it.

// Perform keeps such a change from restarting the pods past the gates.
func (l *Gates) Perform(ctx context.Context, o *engine.Object, s engine.Step, next engine.Next) (engine.Result, error) {
	if s.Verb != decide.Write || s.Cause.OnlyRepairs() {
		return next.Do(ctx, s)
	}
	fingerprint, err := s.Want.Fingerprint()
	if err != nil {
		return engine.Result{}, err
	}
	change, held := changeTo{s.Plan.Live.Object.GetUID(), fingerprint}, o.Held()
	areStillToAsk := !l.haveAgreed && !l.landsOnlyWhole(o, change)
	if held != nil {
		change.target = held.Fingerprint
	}
	if areStillToAsk && !o.WasRefusedAlike() {
		// The old code also owns the server's defaults. So only a dry run shows whether a value that Adopt removes
		// from the pod template would stay away.
		if lasting, err := o.Writer().WithoutDefaults(ctx, s.Plan, s.Plan.AdoptedInTemplate()); err != nil {
			return engine.Result{}, err
		} else if len(lasting) > 0 {
			return l.askAboutAllOf(o, change)
		}
	}
	r, err := next.Do(ctx, s)
	refusal, isRefused := errors.AsType[*plan.Refusal](err)
	switch {
	case !isRefused:
	case held != nil && held.Interim == engine.Partial && needsTheNewTemplate(s, refusal):
		return l.askAboutAllOf(o, change)
	case areStillToAsk && refusal.MayReplace && !s.Want.Replaceable.Orphans():
		return l.askAboutAllOf(o, change)
	}
	return r, err
}

// needsTheNewTemplate tells whether the server has refused the rest of a change for the old template that came with
// it, as it does a new selector. So it is if only a replacement could write the rest.
func needsTheNewTemplate(s engine.Step, refusal *plan.Refusal) bool {
	if len(refusal.Immutable) > 0 && s.Want.Replaceable.Paths != nil {
		return true
	}
	template := strings.Join(s.Plan.Facts().PodTemplate, ".")
	isInTemplate := func(field string) bool { return strings.HasPrefix(field, template) }
	return slices.ContainsFunc(server.NamedFields(refusal), isInTemplate)
}

func (l *Gates) askAboutAllOf(o *engine.Object, change changeTo) (engine.Result, error) {
	l.remember(o, l.Source, func(m *podsMemory) { m.landsOnlyWhole = change })
	return engine.Result{}, fmt.Errorf("the change cannot land without restarting the pods, so %w", engine.ErrDecideAgain)
}

func (l *Gates) landsOnlyWhole(o *engine.Object, change changeTo) bool {
	return l.pods.Load(o.Key).landsOnlyWhole == change
}
