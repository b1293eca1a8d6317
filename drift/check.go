package drift

import (
	"errors"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/decide"
)

// Report says whether an object needs a write.
type Report struct {
	// Reason says why it does. It is empty if it does not.
	Reason string
	// Changes are the fields that differ. They can be empty although a write is
	// needed, as when only the stamp is missing.
	Changes []Change
}

// InSync tells whether the object needs no write.
func (r Report) InSync() bool { return r.Reason == "" }

// String describes the report on one line.
func (r Report) String() string {
	if r.InSync() {
		return "in sync"
	}
	return r.Reason + listed(r.Changes, Change.String)
}

var reasons = map[decide.Need]string{
	decide.Changed:  "desired has changed",
	decide.Rotated:  "the Secret's values differ",
	decide.Edited:   "edited out of band",
	decide.Tampered: "the annotations were changed out of band",
}

// Check tells whether live needs a write to be as desired. It does no I/O.
// It takes the options [Watch], [Ignore], [Exact], [Adopt] and [FromLive].
//
// For an object that a [Tracker] wrote, this is Ensure's decision. One that was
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
	o, err := options{}.with(opts)
	if err != nil {
		return Report{}, err
	}
	if o.parent != nil || o.into != nil {
		return Report{}, errors.New("the options ControlledBy and Into need a Tracker")
	}
	gvk, err := commonKind(desired, live, owner)
	if err != nil {
		return Report{}, err
	}
	target := &decide.Target{Object: desired, Given: desired, GVK: gvk, Owner: owner, Rules: o.rules, Adopt: o.adopt}
	if err := target.CheckPaths(&o.recreate); err != nil {
		return Report{}, err
	}
	if o.fromLive != nil {
		if target.Object, err = o.adjusted(target, live); err != nil {
			return Report{}, err
		}
	}
	judgment, err := target.Judge(live)
	if err != nil || judgment.Need == decide.None {
		return Report{}, err
	}
	plan, err := target.Plan(live, judgment)
	if err != nil {
		return Report{}, err
	}
	return Report{reasons[judgment.Need], exported(plan.Changes())}, nil
}
