package conformance

import (
	"maps"
	"strconv"

	"github.com/mitchellh/hashstructure/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// The names under which every strategy writes.
const (
	Owner   = "operator.conformance.test"
	HashKey = Owner + "/last-applied-hash"
)

// Rules are the JSON pointers that a case hands to a strategy.
type Rules struct{ Ignore, Watch, Exact []string }

// Reconcile is one pass of an operator over one child. Only hashdrift names an action.
type Reconcile func(desired client.Object) (action string, err error)

// Strategy is one way of keeping a child as desired.
type Strategy struct {
	Name string
	// Start starts an operator process. Calling it again is a restart.
	Start func(c client.Client, r Rules) Reconcile
	// Promises holds the strategy to hashdrift's own promises too: actions, verdicts and an untouched desired object.
	Promises bool
	// Crashes excuses the actions, which are those of the pass that finished the work.
	Crashes bool
}

// Hashdrift is this project's strategy.
var Hashdrift = Strategy{Name: "hashdrift", Promises: true, Start: func(c client.Client, r Rules) Reconcile {
	tracker, err := drift.New(c, Owner)
	must(err)
	return func(desired client.Object) (string, error) {
		result, err := tracker.Ensure(ctx, desired, drift.Ignore(r.Ignore...), drift.Watch(r.Watch...), drift.Exact(r.Exact...))
		return string(result.Action), err
	}
}}

// StampRecipe annotates obj with the decimal hashstructure digest of the whole object, and returns that.
func StampRecipe(obj client.Object) string {
	sum, err := hashstructure.Hash(obj, hashstructure.FormatV2, nil)
	must(err)
	Annotate(obj, strconv.FormatUint(sum, 10))
	return obj.GetAnnotations()[HashKey]
}

// Annotate sets the hash annotation, unless obj has one.
func Annotate(obj client.Object, sum string) {
	annotations := map[string]string{HashKey: sum}
	maps.Copy(annotations, obj.GetAnnotations())
	obj.SetAnnotations(annotations)
}
