package memory

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// Conclusion is what was last concluded about an object. It holds for the copy in [Notes.Seen] and the target in [Notes.Target].
type Conclusion uint8

const (
	// Unknown vouches for nothing. It is what new notes say, and follows a write whose outcome is in doubt.
	Unknown Conclusion = iota
	// Writing lasts from before a write is sent until it is answered. Its watch event can come first.
	Writing
	// InSync means that no write was needed.
	InSync
	// Postponed means that a write was needed and not made: the object is paused, the call was
	// a rehearsal, there is a fight, or the object waits for others to be ready.
	Postponed
	// Refused means that the server has refused the write.
	Refused
	// Pruned means that the object was no longer wanted, and is gone.
	Pruned
	// NotPrunable means that pruning has found the object not to be ours.
	NotPrunable
	// Surplus means that the object is ours and no longer wanted, and is still there.
	Surplus
)

// Notes are what is known about one object. A call works on its own copy, and stores that.
type Notes struct {
	Conclusion Conclusion
	Seen       Copy
	Target     target.Fingerprint
	// Pending is set in the states Postponed, Refused and Surplus.
	Pending *Pending
	// At is when the notes were stored.
	At time.Time

	// History is about the object, whatever the state. It starts afresh when someone else replaces the object.
	History
	// Child is about the object's name and its parent.
	Child
}

// Copy identifies one copy of an object.
type Copy struct {
	UID     types.UID
	Version string
	// Content is a digest of all that a decision rests on, except ownership.
	Content hash.Sum
	// Status is a digest of the status.
	Status uint64
}

// Pending is a write that was needed and not made.
type Pending struct {
	Why     Postponement
	Changes []diff.Change
	Rolls   bool
	// OnlyRepairs is set if the write would bring nothing that has not landed before.
	OnlyRepairs bool
	// Reason is why a surplus object was last said to stay.
	Reason string
	// NotStored, Recreates and Err are what a rehearsal showed besides.
	NotStored []string
	Recreates bool
	Err       error
	// Refusal is the server's, and Live is the whole copy that it was about.
	Refusal *plan.Refusal
	Live    *unstructured.Unstructured
	// Recreate spells the option that the write was tried with.
	Recreate string
}

// Postponement is why a write was not made.
type Postponement uint8

// The reasons for the state Postponed.
const (
	Paused Postponement = iota + 1
	Rehearsed
	BackedOff
	Waiting
)

// History is what has happened to an object under this tracker.
type History struct {
	// LastInSync is the last target that the object was in sync with, so that a difference from it is someone else's doing.
	LastInSync hash.Sum
	// LandsOnlyWhole is a target that the server takes only in a write that restarts the pods.
	LandsOnlyWhole hash.Sum
	// NoteDeclinedAt is when the server last would not take a note of a roll that waits.
	NoteDeclinedAt time.Time
	// LostStamp is the stamp that the predicate saw the object lose, as by "kubectl replace", until the next write.
	LostStamp *annotate.Stamp
	// Sending is the hash that is being written, and Written are the resourceVersions that our last write produced.
	Sending hash.Sum
	Written []string
	// NotStored is set if the server does not store some desired values.
	NotStored *NotStored
	Fight     Fight
	Churn     Churn
	// Replacement is set once Recreate has deleted the object.
	Replacement *Replacement
}

// NotStored lists desired values that the server did not store when they were last tried.
type NotStored struct {
	Paths   []string
	TriedAt time.Time
}

// Replacement is what Recreate needs to remember.
type Replacement struct {
	// Old is the object as it was deleted, until it has a successor. If IsExcerpt is set, it is only the part that a parent's note holds.
	Old       *unstructured.Unstructured
	IsExcerpt bool
	At        time.Time
	// Orphans is nil unless its pods were left running. Template is a digest of the pod template that the successor was to have.
	Orphans  *workload.Orphans
	Template string
	// Failed is the target whose replacement the server refused with Err. It is not tried again.
	Failed hash.Sum
	Err    error
}

// Child is what Prune, the predicate and the sweep need.
type Child struct {
	// Tie names the parent.
	Tie string
	// Uncached is set while the cache has not shown the object.
	Uncached bool
	LastCall
	// DataWrites is nil unless the object is a config whose data this tracker has written.
	DataWrites *DataWrites
	// PrunedUID is that of the object which we have deleted under this name. A cache may go on showing it.
	PrunedUID types.UID
	Readiness Readiness
	Kind      Kind
}

// LastCall is how the last call of Ensure has ended.
type LastCall struct {
	Membership
	// HeldBack is set if it has failed, or has left the object without something new that its parent asks for.
	HeldBack bool
	// WaitsForParent is set if it has announced a wait for a newer copy of the parent.
	WaitsForParent bool
	// HeldFor is the fingerprint of the target whose wait it has announced, if it has.
	HeldFor hash.Sum
	// ConfigsCheckedAt is when a workload's note last took account of this tracker's writes to its configs.
	ConfigsCheckedAt time.Time
	// ObstacleSince is when one of those was first found to be missing or edited, for as long as one is.
	ObstacleSince time.Time
}

// Membership is how an object was last ensured. It is zero unless the tracker keeps inventories.
type Membership struct {
	// InSetOf identifies the parent, if that was in a set and the object was tied to it.
	InSetOf string
	// OutsideASet means that the object is wanted although no set has it.
	OutsideASet bool
}

// Readiness is what is known about whether a child of a set is ready.
type Readiness struct {
	Rule Rule
	// FailedUID is that of the object whose failure was announced, for as long as it stays failed.
	FailedUID types.UID
	// Verdict is that of the built-in rules on the copy in [Notes.Seen]. It is nil if they have not seen that copy.
	Verdict *readiness.Verdict
}

// Rule is who says whether an object is ready.
type Rule uint8

const (
	// NotAsked is the rule of an object that is in no set.
	NotAsked Rule = iota
	// BuiltIn are the rules of package readiness.
	BuiltIn
	// CallersRule is the caller's own function, which is asked each time.
	CallersRule
)

// Kind is how memory learns what has become of the objects of one kind.
type Kind interface {
	// Version is that of the API group at which the tracker reads them, such as "v1".
	Version() string
	// Cached says whether an object still exists, if that can be known without an API call.
	Cached(types.NamespacedName) (exists, known bool)
	// Forget is told of an object that is gone.
	Forget(types.NamespacedName)
}

// ForAnotherObject is the transition for when someone has replaced the object. Little of the notes applies to the new one.
func (e *Notes) ForAnotherObject() Notes {
	fresh := Notes{Child: e.Child, History: History{LostStamp: e.LostStamp}}
	fresh.Readiness.Verdict = nil
	if e.Replacement != nil && e.Replacement.Err != nil {
		fresh.Replacement = &Replacement{Failed: e.Replacement.Failed, Err: e.Replacement.Err}
	}
	return fresh
}

// StartWriting is the transition to Writing, of a stamp with that hash.
func (e *Notes) StartWriting(sum hash.Sum) {
	e.Conclusion, e.Sending, e.Pending = Writing, sum, nil
}

// StopWriting is the transition from Writing to Unknown, once the requests have produced those versions.
func (e *Notes) StopWriting(versions []string) {
	e.Conclusion, e.Sending, e.Written = Unknown, hash.Sum{}, versions
}

// Conclude is the transition to any other state.
func (e *Notes) Conclude(state Conclusion, seen Copy, t target.Fingerprint, pending *Pending) {
	if seen != e.Seen {
		e.Readiness.Verdict = nil
	}
	e.Conclusion, e.Seen, e.Target, e.Pending = state, seen, t, pending
	if state == InSync {
		e.LastInSync = t.WithoutIgnored
	}
	if state == InSync && e.LandsOnlyWhole == e.LastInSync { // It has landed.
		e.LandsOnlyWhole = hash.Sum{}
	}
}

// HasPruned tells whether live is a copy of an object that we have deleted.
func (e *Notes) HasPruned(live metav1.Object) bool {
	return e.PrunedUID != "" && e.PrunedUID == live.GetUID()
}

// HasSeen tells whether live is the very copy that was last judged.
// The fake client gives no uid and reuses versions, so its objects never are.
func (e *Notes) HasSeen(live metav1.Object) bool {
	return e.Seen.UID != "" && e.Seen.UID == live.GetUID() && e.Seen.Version == live.GetResourceVersion()
}

// IsAhead tells whether we have seen a later version of the object than this copy.
func (e *Notes) IsAhead(live metav1.Object) bool { return e.IsAheadOf(live.GetResourceVersion()) }

// IsAheadOf is IsAhead for a resourceVersion.
func (e *Notes) IsAheadOf(version string) bool {
	return e.Seen.UID != "" && version != e.Seen.Version && object.IsOlder(version, e.Seen.Version)
}

// IsRecent tells whether a cache may still be catching up with the notes. Past
// that, an older version is more likely an etcd that was restored.
func (e *Notes) IsRecent(now time.Time) bool { return now.Sub(e.At) < time.Minute }

// Predecessor returns the object that awaits its replacement, or nil. After an hour, none is expected.
func (e *Notes) Predecessor(now time.Time) *unstructured.Unstructured {
	if e.Replacement == nil || now.Sub(e.Replacement.At) > time.Hour {
		return nil
	}
	return e.Replacement.Old
}
