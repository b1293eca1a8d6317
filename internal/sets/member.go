package sets

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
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
	// HeldBack is set if its creation or a change to it has failed, or has not been made yet.
	HeldBack bool
	Ready    bool
	Rule     ReadinessRule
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

func (m *Member) asChild() prune.Child {
	child := prune.Child{GVK: m.Key.WithVersion(""), Key: m.Key.NamespacedName, Live: m.Live}
	if m.Source != nil {
		child.GVK = m.Source.GVK
	}
	return child
}

// ReadinessRule is how one child is judged. The zero value stands for the built-in rules.
type ReadinessRule struct {
	// ReadyWhen is the caller's function, which takes objects of the Go type of Desired.
	ReadyWhen func(live client.Object) bool
	Desired   client.Object
}

// Judge says whether a child is ready. Live may be nil.
func (r ReadinessRule) Judge(live client.Object, gvk schema.GroupVersionKind, now time.Time) readiness.Verdict {
	switch {
	case live == nil:
		return readiness.Missing
	case r.ReadyWhen == nil, live.GetDeletionTimestamp() != nil:
		return readiness.Judge(live, gvk, now)
	}
	current := object.Empty(r.Desired, gvk)
	if object.Copy(current, live, gvk) != nil {
		return readiness.Unread
	}
	if r.ReadyWhen(current) {
		return readiness.Working
	}
	return readiness.Judge(live, gvk, now).AfterCallersNo()
}

// Kept returns the member for an object in Prune's list of those to keep. Memory says how the last Ensure of it went.
func (pruner *Pruner) Kept(obj client.Object) (Member, error) {
	source, err := pruner.sources.Of(obj)
	if err != nil {
		return Member{}, err
	}
	key, err := source.KeyOf(obj)
	return Member{Key: key, Source: source, HeldBack: pruner.memory.Load(key).HeldBack}, err
}

func (p *pass) isUnwanted(key memory.Key) bool {
	_, isWanted := p.IndexOf[key]
	return !isWanted
}

// dropWantedUnderAnotherGroup goes by uids to take each object out of the surplus that
// is wanted, or is there already, under another API group. The server shows an Event in two.
func (p *pass) dropWantedUnderAnotherGroup(ctx context.Context) {
	names, known := map[types.NamespacedName]bool{}, map[types.UID]bool{}
	for _, c := range p.surplus {
		names[c.key.NamespacedName] = true
	}
	for i := range p.Wanted {
		m := &p.Wanted[i]
		// The first verdicts also ask whether a member that is held back exists.
		if m.Read == NotRead && (names[m.Key.NamespacedName] || m.HeldBack) {
			p.readFromCache(ctx, m)
		}
		if m.Live != nil {
			known[m.Live.GetUID()] = true
		}
	}
	p.surplus = slices.DeleteFunc(p.surplus, func(c *child) bool {
		uid := c.live.GetUID()
		isKnown := uid != "" && known[uid]
		known[uid] = true
		return isKnown
	})
}

func (p *pass) readFromCache(ctx context.Context, m *Member) {
	live, err := m.Source.Get(ctx, m.Key.NamespacedName)
	p.observe(m, live, MayBeStale, err)
}

func (p *pass) readFromServer(ctx context.Context, m *Member) {
	var live client.Object
	stored, err := m.Source.Server(m.Key.NamespacedName).Fresh(ctx, p.memory.Load(m.Key).IsAheadOf)
	if stored != nil {
		live = stored
	}
	p.observe(m, live, Confirmed, err)
}

// observe takes the answer to a read of a member.
func (p *pass) observe(m *Member, live client.Object, reading Reading, err error) {
	m.Read = reading
	if err := p.unlessUnserved(m.Source, err); err != nil {
		p.failIf(fmt.Errorf("%s: %w", m, err), m.String()+" could not be read")
		return
	}
	m.Live, m.Ready = live, m.Rule.Judge(live, m.Source.GVK, p.now).Status == readiness.Ready
}
