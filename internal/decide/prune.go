package decide

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/family"
	"github.com/hashdrift/hashdrift/internal/memory"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/pause"
	"github.com/hashdrift/hashdrift/internal/stamp"
)

// PruneInput is all that the decision about a child that is no longer wanted depends on.
type PruneInput struct {
	// Live is nil for a child that we have created and the cache does not show.
	Live   object.Object
	Source Source
	// CacheMayLag is false if the children were listed from the server.
	CacheMayLag bool
	GVK         schema.GroupVersionKind
	Owner       string
	Parent      *family.Parent
	Memory      *memory.Entry
	Now         time.Time

	Adopt                 []string
	Unstamped, ReportOnly bool
}

// Prune says whether to delete a child: Keep, ReadServer, Skip or Delete. Only the server's copy leads to a deletion.
func Prune(in *PruneInput) Decision {
	if in.Live == nil {
		return Decision{Verb: ReadServer}
	}
	m := in.Memory
	judgedBefore := m.HasSeen(in.Live) || (m.Seen.UID == in.Live.GetUID() && m.IsAhead(in.Live))
	reason := in.reasonToSkip()
	switch {
	case in.Source == Cache && judgedBefore && in.wasDealtWith():
		return Decision{Verb: Keep, NothingNew: true}
	case judgedBefore && m.State == memory.PruneSkipped && reason != "":
		return Decision{Verb: Skip, Reason: reason, NothingNew: true}
	case !in.mayBeOurs():
		return Decision{Verb: Keep, NothingNew: in.Source == Cache}
	case in.Source == Cache && ownership.Stripped(in.Live):
		return Decision{Verb: ReadServer}
	case !in.isOurs():
		return Decision{Verb: Keep}
	case reason != "":
		return Decision{Verb: Skip, Reason: reason}
	case in.Source == Cache:
		return Decision{Verb: ReadServer}
	}
	return Decision{Verb: Delete}
}

// wasDealtWith tells whether the cache's copy calls for nothing more. A child that we have deleted
// stays in a cache for a moment. If it is there for longer, a restore of etcd has brought it back.
func (in *PruneInput) wasDealtWith() bool {
	if in.Memory.State == memory.Pruned {
		return in.CacheMayLag && in.Memory.IsRecent(in.Now)
	}
	return in.Memory.State == memory.NotPrunable
}

// mayBeOurs is the part of the test that needs no managedFields.
func (in *PruneInput) mayBeOurs() bool {
	if _, stamped := object.Annotation(in.Live, annotate.HashKey(in.Owner)); !stamped && !in.Unstamped {
		return false
	}
	return in.Live.GetDeletionTimestamp() == nil && slices.Contains(in.Parent.Ties(), family.TieOf(in.Live, in.Owner))
}

func (in *PruneInput) isOurs() bool {
	o, err := stamp.Open(in.Live, in.GVK, in.Owner)
	switch {
	case err != nil:
		return false
	case in.Live.GetUID() == "" && len(o.Entries) == 0: // the fake client keeps no managedFields unless it is told to
		return o.Stamped && !o.IsCopy()
	}
	return o.IsOwnStamp(in.Adopt) || (in.Unstamped && in.madeByAdoptedManager(o))
}

// madeByAdoptedManager tells whether the operator's earlier code gave the object its controller reference.
func (in *PruneInput) madeByAdoptedManager(o *stamp.Opened) bool {
	controller := metav1.GetControllerOfNoCopy(in.Live)
	if controller == nil || o.IsCopy() {
		return false
	}
	return slices.ContainsFunc(o.Entries, func(e *ownership.Entry) bool {
		holdsIt := e.Set.Field("metadata").Field("ownerReferences").Item(map[string]any{"uid": string(controller.UID)}) != nil
		return holdsIt && slices.ContainsFunc(in.Adopt, e.ManagedBy)
	})
}

func (in *PruneInput) reasonToSkip() string {
	if reason := cmp.Or(pause.Describe(in.Live, in.Owner), in.Parent.Pause()); reason != "" || !in.ReportOnly {
		return reason
	}
	return "report only"
}
