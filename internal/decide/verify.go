package decide

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
)

// State converts to drift.State, which describes the values.
type State string

// The states of a live object.
const (
	StateIntact       State = "Intact"
	StateEdited       State = "Edited"
	StateUnstamped    State = "Unstamped"
	StateInherited    State = "Inherited"
	StateForeign      State = "Foreign"
	StateUnverifiable State = "Unverifiable"
)

// Verdict is what a live object says about itself.
type Verdict struct {
	State  State
	Reason string

	live  object.Object
	check liveCheck
	entry *ownership.Entry
}

// Verify tells, with no desired state, whether live was edited since owner wrote it.
func Verify(live object.Object, gvk schema.GroupVersionKind, owner string) Verdict {
	if _, ok := object.Annotation(live, annotate.HashKey(owner)); !ok {
		return Verdict{State: StateUnstamped}
	}
	stamp, corrupt := annotate.Get(live, owner)
	entry, err := ownership.Applied(live, owner)
	switch {
	case err != nil:
		return unverifiable("%v", err)
	case entry == nil && inherited(live, gvk, owner):
		return Verdict{State: StateInherited, Reason: "a controller copied the annotation from another object"}
	case corrupt != nil:
		return unverifiable("%v", corrupt)
	case stamp.Foreign != "":
		return Verdict{State: StateForeign, Reason: "the hash is in another tool's format"}
	case !ownership.Recorded(live):
		return unverifiable("the object has no managedFields")
	case entry == nil:
		return verifyUpdated(live, liveCheck{gvk, owner, stamp, nil})
	case entry.APIVersion != gvk.GroupVersion().String():
		return unverifiable("written as %s but read as %s", entry.APIVersion, gvk.GroupVersion())
	}
	v := Verdict{State: StateEdited, live: live, check: liveCheck{gvk, owner, stamp, entry.Set}, entry: entry}
	switch intact, err := v.check.intact(live); {
	case err != nil:
		return unverifiable("%v", err)
	case !entry.OwnsAnnotation(annotate.HashKey(owner)):
		v.Reason = "another manager wrote the hash annotation"
	case intact:
		v.State = StateIntact
	case v.check.blind(live) || v.seenInPart():
		return unverifiable("Go type %T lacks a field that was written: read the object as unstructured", live)
	}
	return v
}

func unverifiable(format string, args ...any) Verdict {
	return Verdict{State: StateUnverifiable, Reason: fmt.Sprintf(format, args...)}
}

// verifyUpdated checks an object that annotate.Set stamped. Its writer also owns
// the server's defaults, so a digest that differs proves nothing.
func verifyUpdated(live object.Object, check liveCheck) Verdict {
	entries, _ := ownership.Entries(live) // without them, there is no writer
	if writer := stampWriter(entries, check.owner); writer != nil {
		check.own = writer.Set
		if intact, _ := check.intact(live); intact {
			return Verdict{State: StateIntact, live: live, check: check, entry: writer}
		}
	}
	return unverifiable("not written by server-side apply, so an edit cannot be told from a default")
}

// seenInPart tells whether live is a Go struct that cannot show all that we own. Deleting a field ends its ownership.
func (v Verdict) seenInPart() bool {
	if object.Loose(v.live) || v.check.stamp.Truncated {
		return false
	}
	content, err := object.Content(v.live, v.check.gvk)
	if err != nil || v.check.stamp.View != (hash.Sum{}) {
		return false
	}
	missing := 0
	for name, value := range content {
		if name != "metadata" {
			missing += v.entry.Set.Field(name).Missing(value)
		}
	}
	return missing > len(v.check.stamp.Absent)
}
