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
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Conclusion is what was last concluded about an object. It is about the copy in [Known.Seen] and the target in
// [Known.Target].
type Conclusion uint8

const (
	// Unknown vouches for nothing. It comes first, and follows a write whose outcome is in doubt.
	Unknown Conclusion = iota
	// Writing lasts from before a write is sent until it is answered. Its watch event can come first.
	Writing
	// InSync means that no write was needed.
	InSync
	// Postponed means that a write was needed and not made, for one of the reasons of [Postponement].
	Postponed
	// Refused means that the server has refused the write.
	Refused
)

// Known is what the engine knows about one object. A call works on its own copy, and stores that.
type Known struct {
	Conclusion Conclusion
	Seen       Copy
	Target     target.Fingerprint
	// Pending is set in the states Postponed and Refused.
	Pending *Pending
	// At is when this was stored.
	At time.Time

	// History is about the object, whatever the state. It starts afresh when someone else replaces the object.
	History
	// Name is about whichever object has the name.
	Name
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

// Is tells whether live is that copy. The fake client gives no uid and reuses versions, so its objects never are.
func (c *Copy) Is(live metav1.Object) bool {
	return c.UID != "" && c.UID == live.GetUID() && c.Version == live.GetResourceVersion()
}

// Pending is a write that was needed and not made.
type Pending struct {
	Why     Postponement
	Changes []diff.Change
	Rolls   bool
	// OnlyRepairs is set if the write would bring nothing that has not landed before.
	OnlyRepairs bool

	// NotStored, Replaces and Err are what a rehearsal showed besides.
	NotStored []string
	Replaces  bool
	Err       error
	// Refusal is the server's, and Live is the whole copy that it was about.
	Refusal *plan.Refusal
	Live    *unstructured.Unstructured
	// Terms are those that the write was tried on.
	Terms string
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
	// LastInSync is the last target that the object was in sync with. A difference from it is someone else's doing.
	LastInSync hash.Sum
	// LostStamp is the stamp that the predicate saw the object lose, as by "kubectl replace", until the next write.
	LostStamp *annotate.Stamp
	// Sending is the hash that is being written, and Written are the resourceVersions that our last write produced.
	Sending hash.Sum
	Written []string
	// NotStored is set if the server does not store some desired values.
	NotStored *NotStored
	Fight     Fight
	// ReplacedAt is when we deleted the object in order to create it again, until that is done.
	ReplacedAt time.Time
}

// NotStored lists desired values that the server did not store when they were last tried.
type NotStored struct {
	Paths   []string
	TriedAt time.Time
}

// Name is what stays true when another object gets the name.
type Name struct {
	Kind Kind
	// Uncached is set while the cache has not shown the object.
	Uncached bool
	// DeletedUID is that of the object which we have deleted for good. A cache may go on showing it.
	DeletedUID types.UID
	Told       Told
	Trace      Trace
}

// Trace is what is left of the last object that was in sync under a name, unless we have deleted that ourselves.
type Trace struct {
	UID, Controller types.UID
	// Repair is the evidence that its stamp had.
	Repair *annotate.Repair
}

// Told is the wait that the last call has reported, so that the next one knows it to be no news.
type Told struct {
	// HeldBack is the fingerprint of the target that waits, if one does.
	HeldBack hash.Sum
	// Outdated is set if the call was made for a desired object that may be out of date.
	Outdated bool
}

// Kind is how memory learns what has become of the objects of one kind.
type Kind interface {
	// Version is that of the API group at which the tracker reads them, such as "v1".
	Version() string
	// Cached says whether an object still exists, if that can be known without an API call.
	Cached(types.NamespacedName) (exists, known bool)
	// Forget is told of an object that is gone.
	Forget(types.NamespacedName)
}

// ForAnotherObject is the transition for when someone has replaced the object.
func (k *Known) ForAnotherObject() Known {
	return Known{Name: k.Name, History: History{LostStamp: k.LostStamp}}
}

// StartWriting is the transition to Writing, of a stamp with that hash.
func (k *Known) StartWriting(sum hash.Sum) {
	k.Conclusion, k.Sending, k.Pending = Writing, sum, nil
}

// StopWriting is the transition from Writing to Unknown, once the requests have produced those versions.
func (k *Known) StopWriting(versions []string) {
	k.Conclusion, k.Sending, k.Written = Unknown, hash.Sum{}, versions
}

// Conclude is the transition to any other state.
func (k *Known) Conclude(state Conclusion, seen Copy, t target.Fingerprint, pending *Pending) {
	k.Conclusion, k.Seen, k.Target, k.Pending = state, seen, t, pending
	if state == InSync {
		k.LastInSync, k.LostStamp = t.WithoutIgnored, nil
	}
}

// WasPostponed tells whether the last conclusion was to put off a write for that reason.
func (k *Known) WasPostponed(why Postponement) bool {
	return k.Conclusion == Postponed && k.Pending.Why == why
}

// HasDeleted tells whether live is a copy of an object that we have deleted for good.
func (k *Known) HasDeleted(live metav1.Object) bool {
	return k.DeletedUID != "" && k.DeletedUID == live.GetUID()
}

// HasSeen tells whether live is the very copy that was last judged.
func (k *Known) HasSeen(live metav1.Object) bool { return k.Seen.Is(live) }

// IsAhead tells whether we have seen a later version of the object than this copy.
func (k *Known) IsAhead(live metav1.Object) bool { return k.IsAheadOf(live.GetResourceVersion()) }

// IsAheadOf is IsAhead for a resourceVersion.
func (k *Known) IsAheadOf(version string) bool {
	return k.Seen.UID != "" && version != k.Seen.Version && object.IsOlder(version, k.Seen.Version)
}

// CacheCatchesUpIn is how long a cache may lag. Past that, an older version is more likely an etcd that was restored.
const CacheCatchesUpIn = time.Minute

// IsRecent tells whether a cache may still be catching up with what is known.
func (k *Known) IsRecent(now time.Time) bool { return now.Sub(k.At) < CacheCatchesUpIn }

// AwaitsSuccessor tells whether we have deleted the object in order to create it again. After an hour, that is no
// longer expected.
func (k *Known) AwaitsSuccessor(now time.Time) bool { return now.Sub(k.ReplacedAt) < time.Hour }
