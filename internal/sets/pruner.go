package sets

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// Options are the tracker's options of these names.
type Options struct {
	Adopt                                  []string
	PruneUnstamped, ReportOnly, Disposable bool
}

// Pruner is a tracker's. It is safe for concurrent use.
type Pruner struct {
	Options
	sources             *read.Sources
	known               *memory.Memory
	children            *Children
	comebacks, rewrites comebacks
	// contents has, by its uid, what was lately found in an object that is retained for that.
	// retained has, by its key, the server's last copy of a retained child that no cache has.
	contents, retained *cache.Expiring
	longInventories    *lru.Cache
	// bookmarks has, by a parent's ID, how far the last pass got in reading its inventory.
	bookmarks    *cache.Expiring
	inventoryKey string
}

// NewPruner returns a pruner that shares a tracker's sources and memory.
func NewPruner(sources *read.Sources, children *Children, o Options) *Pruner {
	return &Pruner{
		Options: o, sources: sources, known: children.known, children: children,
		comebacks: newComebacks(), rewrites: newComebacks(), bookmarks: cache.NewExpiring(),
		contents: cache.NewExpiring(), retained: cache.NewExpiring(), longInventories: lru.New(longInventoriesKept),
		inventoryKey: inventory.Key(sources.Owner),
	}
}

// Request is one call of Prune or Finish.
type Request struct {
	*Set
	// MayWantMore is set if the pass has ended early, so that no child can be called unwanted.
	MayWantMore bool

	// Kinds are those to prune. IfServed makes it no error that the cluster lacks one.
	Kinds    []client.Object
	IfServed bool
}

// Report is what has become of one child.
type Report struct {
	Source *read.Source
	Key    memory.Key
	// Live is nil if the child could not be read.
	Live client.Object
	prune.Verdict
	// Delay, if set, is when to look again.
	Delay time.Duration
	// IsNews is false if the last pass has said the same.
	IsNews bool
	// Err is set if the server could not be asked, or has refused. The verdict then means nothing.
	Err error
}

// Prune returns a report on each surplus child, in the order of the kinds. The error is about anything else, such as a list that failed.
func (pruner *Pruner) Prune(ctx context.Context, r Request) ([]Report, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s := &search{Pruner: pruner, Request: r, now: time.Now()}
	p := pass{search: s, former: former{search: s}}
	p.findKinds()
	p.isOrphaning = r.Parent.IsOrphaning()
	if p.isOrphaning || !r.MayWantMore {
		p.former.find()
	}
	if !p.isOrphaning && !r.MayWantMore {
		p.deleteSurplus(ctx)
	}
	if p.isOrphaning {
		p.orphanChildren(ctx)
	}
	p.former.forgetDropped()
	p.former.updateInventory(ctx, p.surplus)
	slices.SortFunc(p.reports, func(a, b Report) int {
		return cmp.Or(slices.Index(p.kinds, a.Source)-slices.Index(p.kinds, b.Source), cmp.Compare(a.Key.Kind, b.Key.Kind), a.Key.Compare(b.Key))
	})
	return p.reports, errors.Join(p.errs...)
}

// pass is one request while it is worked on.
type pass struct {
	*search
	former former

	// orphaned are workloads that were deleted around their pods, and that no call of Ensure will create again.
	orphaned []prune.Child
	// surplus are the children that are still there and not wanted.
	surplus []*candidate
	// otherWorkloads are ours, and neither wanted nor surplus. They are looked for only once a deletion depends on them.
	otherWorkloads          []Member
	lookedForOtherWorkloads bool
	// isOrphaning is set once the parent's deletion is known to keep the children.
	isOrphaning, lookedForOrphans bool
}

// asFamily returns all that is known, for the rules.
func (p *pass) asFamily() prune.Family {
	f := prune.Family{
		Owner:                p.sources.Owner,
		Now:                  p.now,
		Parent:               prune.Child{GVK: p.Parent.GVK, Key: p.Parent.Key()},
		ParentIsBeingDeleted: p.Parent.IsBeingDeleted(),
		Doubt:                cmp.Or(p.Parent.Standing().Doubt(), p.doubt),
		OrphanedWorkloads:    p.orphaned,
		Unlisted:             p.unlisted,
	}
	for _, m := range p.wanted {
		f.Wanted = append(f.Wanted, prune.Wanted{
			Child: m.asChild(), HeldBack: m.HeldBack, WaitsForItsTurn: m.WaitsForItsTurn, Ready: m.isReady(),
		})
	}
	for _, c := range p.surplus {
		f.Surplus, f.Contents = append(f.Surplus, p.asSurplus(c)), append(f.Contents, c.contents.ours...)
	}
	for _, m := range p.otherWorkloads {
		if m.Live != nil && p.Parent.Has(m.Live) {
			f.OtherWorkloads = append(f.OtherWorkloads, m.asChild())
		} else {
			f.UntiedWorkloads = append(f.UntiedWorkloads, m.asChild())
		}
	}
	return f
}

// asSurplus returns what the rules need to know about a child.
func (p *pass) asSurplus(c *candidate) prune.Surplus {
	s := prune.Surplus{Child: c.asChild(), Disposable: p.isDisposable(c.live, c.source.GVK), Terminating: c.finding == Leaving, Delay: c.delay}
	s.HasLostItsTie, s.OwnedClaim = c.finding == Untied, c.contents.ownedClaim
	s.RunsOnce = workload.RunsOnce(c.live, p.sources.Owner)
	s.Skip = cmp.Or(object.DescribePause(c.live, p.sources.Owner), p.Parent.Pause())
	if s.Skip == "" && p.ReportOnly {
		s.Skip = "report only: it would be deleted"
	}
	return s
}

// isDisposable goes by the stamp. That of a custom resource does not repeat what the tracker says of all its objects.
func (p *pass) isDisposable(live client.Object, gvk schema.GroupVersionKind) bool {
	stamp, err := annotate.Get(live, p.sources.Owner)
	return (err == nil && stamp.Disposable) || (p.Disposable && kinds.IsCustom(gvk))
}
