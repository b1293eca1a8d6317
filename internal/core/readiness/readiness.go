// Package readiness says whether a stored object is working, and why not. It does no I/O.
//
// kstatus is underneath. The table of rules in front of it corrects the cases in which kstatus
// calls an object current although nothing that depends on it could start.
package readiness

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Status is how an object is doing.
type Status uint8

const (
	// NotReady means that the object may yet become ready by itself.
	NotReady Status = iota
	// Ready means that it is working.
	Ready
	// Failed means that its controller has given up, or that someone has to step in.
	Failed
)

// Verdict is a status with its reason. The reason has no counts, so it stays the same throughout a rollout.
type Verdict struct {
	Status Status
	// Reason is empty only if the object is ready.
	Reason string
	// Message is what the object's controller adds. It may quote a value, so it goes into no event or log.
	Message string
	// ValidUntil is set if the same object will get another verdict from that time on.
	ValidUntil time.Time
	// AwaitsStatus is set for a new custom resource that has no status. It is ready after all if its kind has no status subresource.
	AwaitsStatus bool
}

// The verdicts that callers give or look for.
var (
	Working      = Verdict{Status: Ready}
	Missing      = notReady("it does not exist")
	Unread       = notReady("it could not be read")
	BeingDeleted = notReady("it is being deleted")
	Unbound      = notReady("it is not bound")
	Rolling      = notReady("not all of its pods are up to date and ready")
	Foreign      = notReady("it belongs to another parent")
)

func notReady(reason string) Verdict { return Verdict{Status: NotReady, Reason: reason} }

// IsValid tells whether the verdict is still that on the same object.
func (v Verdict) IsValid(now time.Time) bool {
	return v.ValidUntil.IsZero() || now.Before(v.ValidUntil)
}

// Why returns the reason together with the controller's message.
func (v Verdict) Why() string {
	const longestMessage = 256
	if v.Message == "" {
		return v.Reason
	}
	return v.Reason + ": " + object.Escape(fmt.Sprintf("%.*s", longestMessage, v.Message))
}

// AfterCallersNo returns the verdict for a child that the caller's own rule has found not to be ready.
// Such a rule can only say yes or no, so the built-in rules still say that a Job has failed, or that a claim is unbound.
func (v Verdict) AfterCallersNo() Verdict {
	if v.Status == Failed || v == Unbound {
		return v
	}
	return notReady("ReadyWhen says that it is not ready")
}

// subject is the object that is judged.
type subject struct {
	*unstructured.Unstructured
	gvk schema.GroupVersionKind
	now time.Time
}

// rules are asked in this order, and the first that applies gives the verdict. If none does, kstatus gives it.
var rules = []func(subject) (verdict Verdict, applies bool){
	subject.beingDeleted,
	subject.jobMustComplete,
	subject.failedPod,
	subject.unschedulablePod,
	subject.pendingClaim,
	subject.onDeleteWorkload,
	subject.replicationController,
	subject.pausedDeployment,
	subject.newlyReadyStatefulSet,
	subject.customResourceWithNoStatus,
	subject.statusOfAnEarlierGeneration,
	subject.routeWithNoGateway,
	subject.abortedRollout,
}

// Judge says whether a stored object is ready.
func Judge(live object.Object, gvk schema.GroupVersionKind, now time.Time) Verdict {
	whole, err := object.WithStatus(live, gvk)
	if err != nil {
		return unreadable(err)
	}
	s := subject{whole, gvk, now}
	for _, rule := range rules {
		if verdict, applies := rule(s); applies {
			return verdict
		}
	}
	return s.askKstatus()
}

func unreadable(err error) Verdict {
	return Verdict{Status: NotReady, Reason: "its status cannot be read", Message: err.Error()}
}
