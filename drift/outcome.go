package drift

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Outcome sums up a [Set].
type Outcome struct {
	// Settled tells whether every child is as desired, and none is left to prune. Ready tells whether every child is also ready.
	Settled, Ready bool
	// RequeueAfter is the soonest of the results'. It is zero if there is an error, which controller-runtime retries by itself.
	RequeueAfter time.Duration
	// Results are those of the children, in the order in which they were ensured, and then those of pruning.
	Results []Result

	children   int // how many of the results are those of Ensure
	generation int64
	// err joins all errors, and callersErr is the part that came from Set.Fail.
	err, callersErr error
}

func summarize(parent metav1.Object, children, pruned []Result, callersErr, err error) Outcome {
	o := Outcome{
		Settled: err == nil, Results: append(slices.Clip(children), pruned...),
		children: len(children), callersErr: callersErr, err: err,
	}
	if parent != nil {
		o.generation = parent.GetGeneration()
	}
	for _, result := range o.Results {
		o.Settled = o.Settled && result.Settled()
		isSooner := o.RequeueAfter == 0 || result.RequeueAfter < o.RequeueAfter
		if err == nil && result.RequeueAfter > 0 && isSooner {
			o.RequeueAfter = result.RequeueAfter
		}
	}
	o.Ready = o.Settled && !slices.ContainsFunc(children, func(child Result) bool { return !child.Ready })
	return o
}

// Conditions returns two conditions for the parent's status, which the caller stores, as with meta.SetStatusCondition.
//
//   - "Synced" is true if the outcome is settled. Otherwise its reason is Failed, or the action of the first child that is not.
//     Its message also names the children that are [Retained].
//   - "Ready" is true if every child exists and is ready. Otherwise its reason is Failed if a child has failed, as a Job can,
//     or after [Set.Fail], and else NotReady. A Deployment that is serving stays ready while it is paused,
//     or after a write to it has failed: "Synced" is what shows those.
//
// The messages name the children, and stay the same for as long as their state does.
func (o Outcome) Conditions() []metav1.Condition {
	return []metav1.Condition{o.synced(), o.ready()}
}

const mostChildrenNamed = 5

func (o Outcome) synced() metav1.Condition {
	var reason string
	var lines, retained []string
	if o.err != nil {
		reason, lines = "Failed", strings.Split(o.err.Error(), "\n")
	}
	for _, result := range o.Results {
		if result.Action == Retained {
			retained = append(retained, object.Name(result.Kind, result.Key)+" ("+object.Escape(result.Reason)+")")
		}
		if result.Settled() || result.err != nil {
			continue
		}
		if result.lingers { // which is what the next pass will say
			result.Action = Terminating
		}
		reason = cmp.Or(reason, string(result.Action))
		result.Changes, result.Rolls, result.RequeueAfter = nil, false, 0 // which vary from one pass to the next
		lines = append(lines, result.String())
	}
	message := cmp.Or(object.Enumerate(lines, mostChildrenNamed), "Every child is as desired.")
	if retained != nil {
		message = strings.TrimSuffix(message, ".") + ". No longer wanted, and retained: " + object.Enumerate(retained, mostChildrenNamed)
	}
	return o.condition("Synced", reason == "", cmp.Or(reason, "Settled"), message)
}

func (o Outcome) ready() metav1.Condition {
	failed, others := o.notReady()
	reason := "NotReady"
	if len(failed) > 0 {
		reason = "Failed"
	}
	switch all := slices.Concat(failed, others); {
	case len(all) > 0:
		return o.condition("Ready", false, reason, "Not ready: "+object.Enumerate(all, mostChildrenNamed))
	case o.err != nil && o.children == 0:
		return o.condition("Ready", false, reason, "No child was ensured.")
	}
	return o.condition("Ready", true, "Ready", "Every child is ready.")
}

// notReady describes the children that have failed, and the others that are not ready.
func (o Outcome) notReady() (failed, others []string) {
	if o.callersErr != nil { // It may stand for a child that was never ensured.
		failed = append(failed, object.Escape(o.callersErr.Error()))
	}
	for _, result := range o.Results[:min(o.children, len(o.Results))] {
		switch {
		case result.Ready:
		case result.readiness == nil:
			others = append(others, "a child that could not be identified")
		case result.hasFailed():
			failed = append(failed, whyNotReady(result))
		default:
			others = append(others, whyNotReady(result))
		}
	}
	return failed, others
}

func whyNotReady(child Result) string {
	return object.Name(child.Kind, child.Key) + " (" + child.readiness.Why() + ")"
}

func (o Outcome) condition(kind string, isTrue bool, reason, message string) metav1.Condition {
	const longestMessage = 4096 // runes, well within the 32 KiB that a condition may have
	status := metav1.ConditionFalse
	if isTrue {
		status = metav1.ConditionTrue
	}
	return metav1.Condition{
		Type: kind, Status: status, ObservedGeneration: o.generation, Reason: reason,
		Message: fmt.Sprintf("%.*s", longestMessage, message),
	}
}
