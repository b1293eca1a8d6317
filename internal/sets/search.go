package sets

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/memory"
)

// search finds and reads the children for one pass, and collects what that pass has to report.
type search struct {
	*Pruner
	Request
	now time.Time

	// kinds are those that are pruned, and unlisted those whose children are not known.
	kinds    []*read.Source
	unlisted []schema.GroupVersionKind
	// doubt is set once something that the verdicts rest on could not be read. Nothing more is deleted then.
	doubt string

	reports []Report
	errs    []error
}

// findKinds finds the source of each kind that is to be pruned.
func (s *search) findKinds() {
	for _, kind := range s.Kinds {
		if gvk, err := s.sources.KindOf(kind); err == nil && s.IfServed && s.sources.StillLacksKind(gvk) {
			continue
		}
		source, err := s.sources.Of(kind)
		if err != nil {
			s.failIf(fmt.Errorf("kinds: %w", err), "one of the kinds to prune is not known")
			continue
		}
		s.kinds = withKind(s.kinds, source)
	}
}

// knownKinds returns the kinds that are pruned, and then those of which any parent has had a child
// since the tracker started. A pass looks at no others, since the operator may have no right to them.
func (s *search) knownKinds() []*read.Source {
	return withKind(slices.Clone(s.kinds), s.sources.ChildKinds()...)
}

// withKind adds each source, unless there is one for its kind at any version and in any Go type.
func withKind(sources []*read.Source, more ...*read.Source) []*read.Source {
	for _, source := range more {
		if ofKind(sources, source.GVK.GroupKind()) == nil {
			sources = append(sources, source)
		}
	}
	return sources
}

// ofKind returns the first of the sources that is for a kind, or nil.
func ofKind(sources []*read.Source, kind schema.GroupKind) *read.Source {
	if i := slices.IndexFunc(sources, func(source *read.Source) bool { return source.GVK.GroupKind() == kind }); i >= 0 {
		return sources[i]
	}
	return nil
}

// listing has some objects of one kind, as the cache has them. One that exists and that the cache does not show is nil.
type listing map[memory.Key]client.Object

func (l listing) sortedKeys() []memory.Key {
	return slices.SortedFunc(maps.Keys(l), memory.Key.Compare)
}

// listTied returns the objects of one kind that are tied to the parent, and whose keys pass the test.
func (s *search) listTied(ctx context.Context, source *read.Source, matches func(memory.Key) bool) (listed listing) {
	cached, err := source.Children(ctx, s.Parent, s.now)
	var stored []client.Object
	if err == nil && s.Parent.IsBeingDeleted() {
		stored, err = source.StoredChildrenByLabel(ctx, s.Parent)
	}
	if err != nil {
		s.failToList(source, err)
		return nil
	}
	add := func(key memory.Key, obj client.Object) {
		if listed[key] != nil || !matches(key) {
			return
		}
		if listed == nil { // A settled pass makes no map.
			listed = listing{}
		}
		listed[key] = obj
	}
	for _, obj := range cached {
		add(memory.KeyOf(obj, source.GVK), obj)
	}
	for _, key := range s.children.inFlightFor(s.Parent) {
		if key.GroupKind == source.GVK.GroupKind() && listed[key] == nil && matches(key) && !s.forgetIfPruned(key) {
			add(key, nil)
		}
	}
	for _, obj := range stored {
		add(memory.KeyOf(obj, source.GVK), nil)
	}
	return listed
}

// forgetIfPruned is for an object that the cache does not show. If we have pruned it, the cache has caught up, and what
// appears later is new.
func (s *search) forgetIfPruned(key memory.Key) (wasPruned bool) {
	if wasPruned = s.children.rows.Load(key).found.Finding == Gone; wasPruned {
		s.known.Forget(key)
	}
	return wasPruned
}

func (s *search) failToList(source *read.Source, err error) {
	if err := s.unlessUnserved(source, err); err != nil {
		s.errs, s.unlisted = append(s.errs, err), append(s.unlisted, source.GVK)
	}
}

// unlessUnserved returns nil for an error which says only that the cluster lacks a kind, unless the caller has named
// that kind and expects it.
func (s *search) unlessUnserved(source *read.Source, err error) error {
	mayBeUnserved := s.IfServed || !slices.Contains(s.kinds, source)
	if mayBeUnserved && read.MayBeForLackOfKind(err) && s.sources.LacksKind(source.GVK) {
		return nil
	}
	return err
}

func (s *search) readFromCache(ctx context.Context, m *Member) {
	live, err := m.Source.Get(ctx, m.Key.NamespacedName)
	s.observe(m, live, MayBeStale, err)
}

func (s *search) readFromServer(ctx context.Context, m *Member) {
	var live client.Object
	stored, err := m.Source.Server(m.Key.NamespacedName).Fresh(ctx, s.known.Load(m.Key).IsAheadOf)
	if stored != nil {
		live = stored
	}
	s.observe(m, live, Confirmed, err)
}

// observe takes the answer to a read of a member.
func (s *search) observe(m *Member, live client.Object, reading Reading, err error) {
	m.Read = reading
	if err := s.unlessUnserved(m.Source, err); err != nil {
		s.failIf(fmt.Errorf("%s: %w", m, err), m.String()+" could not be read")
		return
	}
	m.Live, m.Verdict = live, new(m.Rule.Judge(live, m.Source.GVK, s.now))
}

// confirmChildren reads each child from the server, since only that copy leads to a deletion.
func (s *search) confirmChildren(ctx context.Context, children []*candidate) (learnt bool) {
	for _, c := range children {
		if c.from == decide.Cache {
			_ = s.readAndExamine(ctx, c)
			learnt = true
		}
	}
	return learnt
}

// failIf keeps an error, and says what is in doubt because of it.
func (s *search) failIf(err error, doubt string) {
	if err != nil {
		s.errs, s.doubt = append(s.errs, err), doubt
	}
}

func (s *search) report(c *candidate, r Report) {
	r.Source, r.Key, r.Live = c.source, c.key, c.live
	s.reports, c.isReported = append(s.reports, r), true
}
