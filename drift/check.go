package drift

import (
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Report says whether an object needs a write.
type Report struct {
	// Reason says why it does. It is empty if it does not.
	Reason string
	// Paused is set if the object differs, but must not be written because a person has paused it.
	Paused bool
	// Changes are the fields that differ. They can be empty although a write is
	// needed, as when only the stamp is missing.
	Changes []Change
}

// InSync tells whether the object is to be left as it is. A paused one always is.
func (r Report) InSync() bool { return r.Reason == "" }

// String describes the report on one line.
func (r Report) String() string {
	switch {
	case r.Paused:
		return "paused" + diff.Listed(r.Changes, Change.String)
	case r.InSync():
		return "in sync"
	}
	return r.Reason + diff.Listed(r.Changes, Change.String)
}

const onlyTheStamp = "the stamp has to be written again" // as after some restores

var reasons = map[decide.Cause]string{
	decide.Changed:  "desired has changed",
	decide.Rotated:  "the Secret's values differ",
	decide.Edited:   "edited out of band",
	decide.Tampered: "the annotations were changed out of band",
}

// Check tells whether live needs a write to be as desired. It does no I/O.
// It takes the options [Watch], [Ignore], [Exact], [Adopt], [FromLive] and [Disposable].
//
// For an object that a [Tracker] wrote, this is Ensure's decision, and live should
// have its managedFields. One that was
// stamped by annotate.Set and written by Create or Update is compared field
// by field, so [Ignore] what a webhook rewrites.
func Check(desired, live client.Object, owner string, opts ...Option) (Report, error) {
	report, err := check(desired, live, owner, opts)
	if err != nil {
		return Report{Reason: "the check failed"}, err
	}
	return report, nil
}

func check(desired, live client.Object, owner string, opts []Option) (Report, error) {
	o, err := options{}.with(toCheck, opts)
	if err != nil {
		return Report{}, err
	}
	asGiven := desired
	if desired, err = object.Normalize(desired); err != nil {
		return Report{}, fmt.Errorf("desired: %w", err)
	}
	if live, err = object.Normalize(live); err != nil {
		return Report{}, fmt.Errorf("live: %w", err)
	}
	gvk, err := commonKind(desired, live, owner)
	if err != nil {
		return Report{}, err
	}
	t, err := o.target(desired, gvk, owner)
	if err == nil && o.fromLive != nil {
		desired, err = o.fromLive.Adjust(&t, live, asGiven)
		t = t.With(desired)
	}
	if err != nil {
		return Report{}, err
	}
	d, err := decide.Decide(&decide.Input{Target: &t, Live: live, ReadFrom: decide.Caller, Memory: noMemory})
	switch {
	case err != nil || d.Cause == decide.None:
		return Report{}, err
	case d.Verb == decide.Skip:
		return Report{Paused: true, Changes: d.Plan.Changes()}, nil
	}
	report := Report{Reason: reasons[d.Cause], Changes: d.Plan.Changes()}
	if d.Cause == decide.InDoubt {
		report.Reason = onlyTheStamp + ": " + d.Doubt
	} else if d.Cause == decide.Edited && len(report.Changes) == 0 {
		report.Reason = onlyTheStamp
	}
	return report, nil
}

var noMemory = new(memory.Known)
