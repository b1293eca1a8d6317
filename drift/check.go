package drift

import (
	"errors"
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/decide"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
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
// stamped by [annotate.Set] and written by Create or Update is compared field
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

func commonKind(desired, live client.Object, owner string) (gvk schema.GroupVersionKind, err error) {
	if err := object.Usable(desired); err != nil {
		return gvk, fmt.Errorf("desired: %w", err)
	}
	if err := object.Usable(live); err != nil {
		return gvk, fmt.Errorf("live: %w", err)
	}
	if err := annotate.ValidateOwner(owner); err != nil {
		return gvk, err
	}
	sameType := reflect.TypeOf(desired) == reflect.TypeOf(live) && !object.Loose(live)
	wanted, err := object.Kind(desired)
	if err == nil && sameType {
		return wanted, nil
	}
	stored, liveErr := liveKind(live, owner)
	switch {
	case sameType:
		return stored, liveErr
	case liveErr != nil:
		return gvk, fmt.Errorf("live: %w", liveErr)
	case err != nil && (object.Loose(desired) || reflect.TypeOf(desired).Elem().Name() != stored.Kind):
		return gvk, fmt.Errorf("desired: %w", err)
	case err == nil && wanted != stored:
		return gvk, fmt.Errorf("desired is a %s %s, but live is a %s %s", wanted.GroupVersion(), wanted.Kind, stored.GroupVersion(), stored.Kind)
	}
	return stored, nil
}

// liveKind is object.Kind, also for a typed custom resource as a client returns it, with
// no apiVersion and kind: a scheme names a kind after its Go type, and our entry has the version.
func liveKind(live client.Object, owner string) (schema.GroupVersionKind, error) {
	gvk, err := object.Kind(live)
	if err == nil || object.Usable(live) != nil || object.Loose(live) {
		return gvk, err
	}
	if entry, _ := ownership.Applied(live, owner); entry != nil {
		return schema.FromAPIVersionAndKind(entry.APIVersion, reflect.TypeOf(live).Elem().Name()), nil
	}
	return gvk, err
}
