package drift

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// member is a child that is not pruned, and that may be the reason why another is not.
type member struct {
	key memory.Key
	// source is nil if the child could not be identified, or if its kind is not served.
	source *read.Source
	// live is nil if the child does not exist. It says so only if isRead is set, and for certain only if isConfirmed is.
	live                client.Object
	isRead, isConfirmed bool
	// heldBack is set if its creation or a change to it has failed, or has not been made yet.
	heldBack bool
	ready    bool
	rule     readinessRule
}

func (m *member) name() string { return object.Name(m.key.Kind, m.key.NamespacedName) }

func (m *member) asChild() prune.Child {
	child := prune.Child{GVK: m.key.WithVersion(""), Key: m.key.NamespacedName, Live: m.live}
	if m.source != nil {
		child.GVK = m.source.GVK
	}
	return child
}

// memberOf stands in for a set's result where there is none. Memory says how the last Ensure of the child went.
func (t *Tracker) memberOf(obj client.Object) (member, error) {
	source, err := t.sources.Of(obj)
	if err != nil {
		return member{}, err
	}
	key, err := source.KeyOf(obj)
	return member{key: key, source: source, heldBack: t.memory.Load(key).HoldsBackAChange()}, err
}

// gatherRelatives reads, from the cache, the other children that the verdicts on the surplus ones may depend on.
func (p *pruning) gatherRelatives(ctx context.Context) {
	names, dependsOnWorkloads := sets.Set[types.NamespacedName]{}, false
	for _, c := range p.surplus {
		names.Insert(c.key.NamespacedName)
		dependsOnWorkloads = dependsOnWorkloads || prune.PodsMayNeed(c.source.GVK) || workload.MayBe(c.source.GVK)
	}
	for i := range p.wanted {
		m := &p.wanted[i]
		if m.isRead {
			continue
		}
		if m.heldBack || names.Has(m.key.NamespacedName) || (dependsOnWorkloads && workload.MayBe(m.source.GVK)) {
			live, err := m.source.Get(ctx, m.key.NamespacedName)
			p.observe(m, live, err)
		}
	}
	p.dropTwins()
	if slices.ContainsFunc(p.surplus, func(c *surplusChild) bool { return prune.PodsMayNeed(c.source.GVK) }) {
		p.findBystanders(ctx)
	}
}

// dropTwins takes each object out of the surplus that is wanted, or is there already, under another API group. An Event has two.
func (p *pruning) dropTwins() {
	known := sets.Set[types.UID]{}
	for _, m := range p.wanted {
		if m.live != nil {
			known.Insert(m.live.GetUID())
		}
	}
	p.surplus = slices.DeleteFunc(p.surplus, func(c *surplusChild) bool {
		uid := c.live.GetUID()
		isTwin := uid != "" && known.Has(uid)
		known.Insert(uid)
		return isTwin
	})
}

// findBystanders finds the parent's workloads that are neither wanted nor surplus. It looks
// only at the kinds that the tracker has met as children, since the operator may have no right to others.
func (p *pruning) findBystanders(ctx context.Context) {
	surplus := sets.Set[memory.Key]{}
	for _, c := range p.surplus {
		surplus.Insert(c.key)
	}
	isNeither := func(key memory.Key) bool { return p.isUnwanted(key) && !surplus.Has(key) }
	for _, source := range p.knownKinds() {
		if !workload.IsBuiltIn(source.GVK) || slices.Contains(p.unlisted, source.GVK) {
			continue
		}
		listed := p.list(ctx, source, isNeither)
		for _, key := range sortedKeys(listed) {
			m := member{key: key, source: source, live: listed[key]}
			mayBeMisleading := m.live == nil || source.HasNoCache() || p.memory.Load(key).HasPruned(m.live)
			if mayBeMisleading {
				p.readFromServer(ctx, &m)
			}
			p.bystanders = append(p.bystanders, m)
		}
	}
}

// knownKinds returns the kinds that are pruned, and then those of which any parent has had a child since the tracker started.
func (p *pruning) knownKinds() []*read.Source {
	kinds := slices.Clone(p.kinds)
	for _, source := range p.sources.ChildKinds() {
		kinds = withKind(kinds, source)
	}
	return kinds
}

// readWorkloads gets the server's copy of each workload, since a cache may not show a rollout or an undo yet. It tells whether it read any.
func (p *pruning) readWorkloads(ctx context.Context) (readAny bool) {
	for _, members := range [][]member{p.wanted, p.bystanders} {
		for i := range members {
			if m := &members[i]; m.mayRunPods() && !m.isConfirmed {
				p.readFromServer(ctx, m)
				readAny = true
			}
		}
	}
	for _, c := range p.surplus {
		if c.from == decide.Cache && prune.IsWorkload(c.asChild()) {
			p.readAndExamine(ctx, c)
			readAny = true
		}
	}
	return readAny
}

func (m *member) mayRunPods() bool {
	if m.source == nil || !workload.MayBe(m.source.GVK) {
		return false
	}
	return m.live == nil || prune.IsWorkload(m.asChild())
}

func (p *pruning) readFromServer(ctx context.Context, m *member) {
	var live client.Object
	stored, err := m.source.Server(m.key.NamespacedName).Fresh(ctx, p.memory.Load(m.key).IsAheadOf)
	if stored != nil {
		live = stored
	}
	p.observe(m, live, err)
	m.isConfirmed = true
}

// observe takes the answer to a read of a member.
func (p *pruning) observe(m *member, live client.Object, err error) {
	if err != nil && !p.isForLackOfKind(m.source, err) {
		p.failIf(fmt.Errorf("%s: %w", m.name(), err), m.name()+" could not be read")
		return
	}
	m.live, m.isRead = live, true
	m.ready = m.rule.judge(live, m.source.GVK, p.now).Status == readiness.Ready
}

// family returns all that is known, for the rules.
func (p *pruning) family() prune.Family {
	f := prune.Family{
		Parent:               prune.Child{GVK: p.parent.GVK, Key: p.parent.Key()},
		ParentIsBeingDeleted: p.parent.IsBeingDeleted(),
		Doubt:                cmp.Or(p.parent.Standing().Doubt(), p.doubt),
		Unlisted:             p.unlisted,
	}
	for _, m := range p.wanted {
		f.Wanted = append(f.Wanted, prune.Wanted{Child: m.asChild(), HeldBack: m.heldBack, Ready: m.ready})
	}
	for _, c := range p.surplus {
		f.Surplus = append(f.Surplus, p.asSurplus(c))
	}
	for _, m := range p.bystanders {
		f.Bystanders = append(f.Bystanders, m.asChild())
	}
	return f
}
