package decide

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/shape"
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
	case v.seenInPart():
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

func inherited(live object.Object, gvk schema.GroupVersionKind, owner string) bool {
	if parent := metav1.GetControllerOfNoCopy(live); parent != nil && slices.Contains(kinds.Of(shape.OfKind(gvk).Shape).CopiedFrom, parent.Kind) {
		return true
	}
	entries, _ := ownership.Entries(live) // without them, there is no writer
	writer := stampWriter(entries, owner)
	return writer != nil && writer.Manager == "kube-controller-manager"
}

// Unseen tells whether an update may have changed something of ours that no digest covers.
func Unseen(before, after object.Object, gvk schema.GroupVersionKind, owner string) bool {
	if stamp, _ := annotate.Get(after, owner); stamp.Truncated || !kinds.IsSecret(gvk) {
		return stamp.Truncated
	}
	entry, _ := ownership.Applied(after, owner)
	was, errBefore := object.Content(before, gvk)
	is, errAfter := object.Content(after, gvk)
	if entry == nil || errBefore != nil || errAfter != nil {
		return true
	}
	root := compare.Join(was, is, compare.Scene{Shape: shape.OfKind(gvk).Shape, Owner: owner, Entries: []*ownership.Entry{entry}})
	return slices.ContainsFunc(root.Differences(), func(n *compare.Node) bool { return n.Ours() && kinds.Veiled(n.Path()) })
}

// Stamped tells whether live carries a stamp that owner put there itself, and not a copy.
func Stamped(live object.Object, gvk schema.GroupVersionKind, owner string, adopt []string) bool {
	if _, ok := object.Annotation(live, annotate.HashKey(owner)); !ok {
		return false
	}
	entries, err := ownership.Entries(live)
	switch {
	case err != nil:
		return false
	case slices.ContainsFunc(entries, func(e *ownership.Entry) bool { return e.Of(owner) }):
		return true
	case inherited(live, gvk, owner):
		return false
	case len(entries) == 0:
		return true
	}
	// The operator's earlier code is known by its name, or by the decimal digest that only it wrote.
	writer := stampWriter(entries, owner)
	stamp, _ := annotate.Get(live, owner)
	return writer != nil && !copies(writer) && (stamp.Foreign != "" || writer.Manager == owner || slices.Contains(adopt, writer.Manager))
}
