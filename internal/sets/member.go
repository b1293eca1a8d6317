package sets

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// Member is a child that is not pruned, and that may be the reason why another is not.
type Member struct {
	Key memory.Key
	// Source is nil if the child could not be identified, or if its kind is not served.
	Source     *read.Source
	IsUnserved bool
	// Live is nil if the child does not exist, as far as it has been Read.
	Live client.Object
	Read Reading
	// IsFromServer is set if the call of Ensure has read or written it there.
	IsFromServer bool
	// HeldBack is set if its creation or a change to it has failed, or has not been made yet.
	HeldBack bool
	// WaitsForItsTurn is set if that is only for a gate or CreateWhen, its own or that of a child that it comes after.
	WaitsForItsTurn bool
	Settled         bool
	// Verdict is nil until the child is read.
	Verdict *readiness.Verdict
	Rule    ReadinessRule
}

// Reading says how well a member is known.
type Reading uint8

const (
	// NotRead is a member of which only the name is known.
	NotRead Reading = iota
	// MayBeStale is one whose copy may be a cache's.
	MayBeStale
	// Confirmed is one that this pass has read from the server for its verdicts.
	Confirmed
)

func (m *Member) String() string { return object.Name(m.Key.Kind, m.Key.NamespacedName) }

func (m *Member) isReady() bool { return m.Verdict != nil && m.Verdict.Status == readiness.Ready }

func (m *Member) asChild() prune.Child {
	child := prune.Child{GVK: m.Key.WithVersion(""), Key: m.Key.NamespacedName, Live: m.Live}
	if m.Source != nil {
		child.GVK = m.Source.GVK
	}
	return child
}

// Kept returns the member for an object in Prune's list of those to keep. Memory says how the last Ensure of it went.
func (pruner *Pruner) Kept(obj client.Object) (Member, error) {
	source, err := pruner.sources.Of(obj)
	if err != nil {
		return Member{}, err
	}
	key, err := source.KeyOf(obj)
	last := pruner.children.rows.Load(key)
	return Member{Key: key, Source: source, HeldBack: last.heldBack, WaitsForItsTurn: last.waitsForItsTurn}, err
}

// dropWantedUnderAnotherGroup goes by uids to take each object out of the surplus that
// is wanted, or is there already, under another API group. The server shows an Event in two.
func (p *pass) dropWantedUnderAnotherGroup(ctx context.Context) {
	names, known := map[types.NamespacedName]bool{}, map[types.UID]bool{}
	for _, c := range p.surplus {
		names[c.key.NamespacedName] = true
	}
	for i := range p.wanted {
		m := &p.wanted[i]
		// The first verdicts also ask whether a member that is held back exists.
		if m.Read == NotRead && (names[m.Key.NamespacedName] || m.HeldBack) {
			p.readFromCache(ctx, m)
		}
		if m.Live != nil {
			known[m.Live.GetUID()] = true
		}
	}
	p.surplus = slices.DeleteFunc(p.surplus, func(c *candidate) bool {
		uid := c.live.GetUID()
		isKnown := uid != "" && known[uid]
		known[uid] = true
		return isKnown
	})
}
