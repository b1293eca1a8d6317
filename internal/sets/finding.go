package sets

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/decide"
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
	ReadFrom decide.ReadFrom
	// CacheMayLag is false if the children were listed from the server.
	CacheMayLag bool
	GVK         schema.GroupVersionKind
	Owner       string
	Parent      *family.Parent
	// Known is what our own writes have left, and found what the last pass has made of the object.
	Known *memory.Known
	found found
	Now   time.Time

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
	// Untied means that it was such a child, and has lost its owner reference.
	Untied
)

// found is a finding as it is remembered. The zero value is none.
type found struct {
	Finding
	// uid and version are those of the copy that it is about.
	uid     types.UID
	version string
	// reason is why a surplus object was last said to stay.
	reason string
}

// covers tells whether the finding is about that copy, or about a later one of the same object.
func (f found) covers(live metav1.Object) bool {
	version := live.GetResourceVersion()
	return f.isAbout(live) && (version == f.version || object.IsOlder(version, f.version))
}

func (f found) isOurs() bool { return f.Finding == Surplus || f.Finding == Untied }

// isAbout is never true of the fake client's objects, which have no uid.
func (f found) isAbout(live metav1.Object) bool { return f.uid != "" && f.uid == live.GetUID() }

// Examine says what the object is.
func (u *Unwanted) Examine() Finding {
	switch {
	case u.Live == nil && u.ReadFrom == decide.Server:
		return Gone
	case u.Live == nil:
		return AskServer
	case u.Parent.HasLost(u.Live, u.GVK):
		return Untied
	case !u.Parent.Has(u.Live):
		return NotOurs
	}
	if u.ReadFrom == decide.Cache {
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
	var last Finding
	if u.found.isAbout(u.Live) {
		last = u.found.Finding
	}
	isNewest := u.found.version == u.Live.GetResourceVersion()
	switch {
	case last == NotOurs: // A change to an object that has no stamp does not make it ours.
		return NotOurs, u.found.covers(u.Live) || !u.isStamped()
	case last == Gone:
		return u.ifCacheLags(Gone), true
	case u.Known.HasDeleted(u.Live) && u.Live.GetDeletionTimestamp() == nil:
		return u.ifCacheLags(Leaving), true
	case u.found.covers(u.Live) && !isNewest, u.Known.Seen.UID == u.Live.GetUID() && u.Known.IsAhead(u.Live):
		return AskServer, true
	}
	return u.ours(), u.found.covers(u.Live)
}

// ifCacheLags is for a child that we have deleted, which stays in a cache for a moment.
// If it is there for longer, a restore of etcd has brought it back.
func (u *Unwanted) ifCacheLags(finding Finding) Finding {
	if u.CacheMayLag && u.Known.IsRecent(u.Now) {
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
		return family.OwnsReference(e, u.Live) && slices.ContainsFunc(u.Adopt, e.ManagedBy)
	})
}
