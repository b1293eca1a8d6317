package decide

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Unwanted is an object that seems to be a parent's child, and that this pass has not asked for.
type Unwanted struct {
	// Live is nil if the source has no such object. A cache may lack one that we have just created.
	Live     object.Object
	ReadFrom ReadFrom
	// CacheMayLag is false if the children were listed from the server.
	CacheMayLag bool
	GVK         schema.GroupVersionKind
	Owner       string
	Parent      *family.Parent
	Memory      *memory.Notes
	Now         time.Time

	// Adopt and PruneUnstamped are the tracker's options of those names.
	Adopt          []string
	PruneUnstamped bool
}

// Finding is what an unwanted object turns out to be. Package prune says what becomes of one that is ours.
type Finding uint8

const (
	// AskServer means that the copy at hand does not settle it.
	AskServer Finding = iota
	// Gone means that the object no longer exists.
	Gone
	// NotOurs means that it is not known to be a child that this owner made for this parent.
	NotOurs
	// Surplus means that it is such a child.
	Surplus
	// Leaving means that it is such a child, and is being deleted.
	Leaving
)

// Examine says what the object is.
func (u *Unwanted) Examine() Finding {
	switch {
	case u.Live == nil && u.ReadFrom == Server:
		return Gone
	case u.Live == nil:
		return AskServer
	case !u.Parent.Has(u.Live):
		return NotOurs
	}
	if u.ReadFrom == Cache {
		if finding, ok := u.recall(); ok {
			return finding
		}
		if ownership.Stripped(u.Live) {
			return AskServer
		}
	}
	if !u.isOurs() {
		return NotOurs
	}
	return u.ours()
}

func (u *Unwanted) ours() Finding {
	if u.Live.GetDeletionTimestamp() != nil {
		return Leaving
	}
	return Surplus
}

// recall answers for a cache's copy from what we have seen of the object before.
func (u *Unwanted) recall() (Finding, bool) {
	m := u.Memory
	if m.Seen.UID == "" || m.Seen.UID != u.Live.GetUID() {
		return AskServer, false
	}
	isNothingNewer := m.HasSeen(u.Live) || m.IsAhead(u.Live)
	switch {
	case m.Conclusion == memory.NotPrunable: // A change to an object that has no stamp does not make it ours.
		return NotOurs, isNothingNewer || !u.isStamped()
	case m.Conclusion == memory.Pruned:
		return u.ifCacheLags(Gone), true
	case m.HasPruned(u.Live) && u.Live.GetDeletionTimestamp() == nil:
		return u.ifCacheLags(Leaving), true
	case m.IsAhead(u.Live):
		return AskServer, true
	}
	return u.ours(), m.Conclusion == memory.Surplus && isNothingNewer
}

// ifCacheLags is for a child that we have deleted, which stays in a cache for a moment.
// If it is there for longer, a restore of etcd has brought it back.
func (u *Unwanted) ifCacheLags(finding Finding) Finding {
	if u.CacheMayLag && u.Memory.IsRecent(u.Now) {
		return finding
	}
	return AskServer
}

func (u *Unwanted) isStamped() bool {
	_, stamped := object.Annotation(u.Live, annotate.HashKey(u.Owner))
	return stamped
}

func (u *Unwanted) isOurs() bool {
	o, err := stamp.Decode(u.Live, u.GVK, u.Owner)
	switch {
	case err != nil:
		return false
	case u.Live.GetUID() == "" && len(o.Entries) == 0: // the fake client keeps no managedFields unless it is told to
		return o.Stamped && !o.IsCopy()
	case !o.Stamped && family.WroteTie(o): // as when a webhook strips our annotations
		return true
	}
	return o.IsOwnStamp(u.Adopt) || (u.PruneUnstamped && u.madeByAdoptedManager(o))
}

// madeByAdoptedManager tells whether the operator's earlier code gave the object its controller reference.
func (u *Unwanted) madeByAdoptedManager(o *stamp.Decoded) bool {
	if o.IsCopy() || o.RecordNamesAnotherObject() {
		return false
	}
	return slices.ContainsFunc(o.Entries, func(e *ownership.Entry) bool {
		return family.HoldsReference(e, u.Live) && slices.ContainsFunc(u.Adopt, e.ManagedBy)
	})
}
