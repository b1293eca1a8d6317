package audit

import (
	"cmp"
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/core/memory"
)

// Cluster scans an API server. It keeps only a few objects in memory.
type Cluster struct {
	Filter
	Sink      Sink
	Discovery discovery.DiscoveryInterface
	// Mapper finds the resource of a parent's kind.
	Mapper meta.RESTMapper
	// Census is set for a scan that also reports the objects that are missing.
	Census *Census
	// WithEvents has each finding come with its events.
	WithEvents bool

	served *served
}

// scan is the state of one call of Scan, Get or GetNamed.
type scan struct {
	*Cluster
	removed backlog
	census  *Census
	// unlisted are the kinds that could not be listed, so that an object which was not found may still exist.
	unlisted map[listing]bool
	// searched are the kinds whose stamps and inventories have been looked for in the whole of the scan's namespace.
	searched    map[schema.GroupKind]bool
	hasSearched bool
	// revisions has those of each namespace in which a Deployment was undone.
	revisions map[string]revisions

	// parentsRead has the queries for parents that have been made, and parentsFailed the kinds for which one has failed.
	parentsRead   map[parentQuery]bool
	parentsFailed map[schema.GroupKind]bool
	// parentExists has the answer for each parent that the scan has seen or asked about.
	parentExists        map[memory.Key]bool
	hasSeenChosenParent bool
	// oneByOne gets each parent by its name, for a scan of single objects. Otherwise each kind of parent is listed once.
	oneByOne bool
}

// listing is a kind in one namespace, or in all that the scan covers if the namespace is empty.
type listing struct {
	kind      schema.GroupKind
	namespace string
}

func (c *Cluster) newScan() *scan {
	return &scan{
		Cluster: c, census: cmp.Or(c.Census, NewCensus(nil)),
		unlisted: map[listing]bool{}, searched: map[schema.GroupKind]bool{}, revisions: map[string]revisions{},
		parentsRead: map[parentQuery]bool{}, parentsFailed: map[schema.GroupKind]bool{}, parentExists: map[memory.Key]bool{},
	}
}

// Scan reports the stamped objects of those kinds.
func (c *Cluster) Scan(ctx context.Context, resources []Resource) error {
	s := c.newScan()
	for _, r := range resources {
		if c.Exclude.match(r.GroupKind()) {
			continue
		}
		if err := s.scanKind(ctx, r); err != nil {
			s.unlisted[listing{kind: r.GroupKind()}] = true
			c.Sink.Missed(r.GroupResource().String(), err)
		}
		s.searched[r.GroupKind()] = c.Selector == ""
	}
	return s.finish(ctx, s.findByList)
}

// finish reports what only the whole scan can show.
func (s *scan) finish(ctx context.Context, find lookup) error {
	err := s.reportRemovedStamps(ctx)
	if err == nil && s.Census != nil {
		s.reportMissing(ctx, s.Filter, find)
	}
	return err
}

// scanKind reads metadata until it sees a stamp, and then whole objects, once for each API version that a stamp was written at.
func (s *scan) scanKind(ctx context.Context, r Resource) error {
	var versions []string
	search := s.query(r, metadataOnly)
	search.firstPage = 100 // The server encodes a whole page, although the search ends at the first stamp.
	err := s.list(ctx, search, func(obj *unstructured.Unstructured) bool {
		if owners := s.visit(obj); len(owners) > 0 {
			versions = append(versions, writtenAt(obj, owners[0], r))
		}
		return versions == nil
	})
	for i := 0; i < len(versions) && err == nil; i++ {
		visit := func(obj *unstructured.Unstructured) {
			for _, owner := range s.visit(obj) {
				if version := writtenAt(obj, owner, r); version == versions[i] {
					s.report(ctx, s.examine(ctx, obj, owner))
				} else if !slices.Contains(versions, version) {
					versions = append(versions, version)
				}
			}
		}
		if err = s.each(ctx, s.query(r.at(versions[i]), whole), visit); apierrors.IsNotFound(err) {
			err = s.each(ctx, s.query(r, whole), visit) // that version is no longer served, which the verdicts will say
		}
	}
	return err
}

// visit learns what obj's metadata says, and returns the owners of its stamps that the scan chooses.
func (s *scan) visit(obj *unstructured.Unstructured) []string {
	s.census.known.learn(obj)
	s.census.learn(obj)
	for _, f := range s.removedStamps(obj) {
		s.removed.add(obj, f)
	}
	return s.owners(obj)
}

func (s *scan) report(ctx context.Context, f *Finding) {
	if f.needsInventory() && !s.census.isInventoried(f.reference()) {
		s.search(ctx)
	}
	if s.census.nameParent(f) && !s.choosesParent(f.Parent) {
		return
	}
	if f.Parent != nil && f.State != drift.Inherited {
		s.readParent(ctx, f.Parent.groupKind(), f.ParentNamespace(), f.Parent.Name)
		if s.parentIsGone(ctx, f) {
			f.markOrphan("its parent no longer exists")
		}
	}
	s.census.count(f)
	s.addEvents(ctx, f)
	s.Sink.Found(f)
}

// reportRemovedStamps reports the objects that have a known owner's entry and not its stamp.
func (s *scan) reportRemovedStamps(ctx context.Context) error {
	switch {
	case s.Owner != "":
		s.census.known[s.Owner] = true
	case len(s.census.known) == 0 && s.removed.written > 0:
		s.search(ctx)
	}
	return s.removed.drain(func(f *Finding) {
		if s.census.known[f.Owner] {
			s.report(ctx, f)
		}
	})
}

// writtenAt returns the API version of the owner's entry, since its paths are valid at no other.
func writtenAt(obj *unstructured.Unstructured, owner string, r Resource) string {
	written, err := schema.ParseGroupVersion(ownersEntry(obj, owner).APIVersion)
	if err != nil || written.Version == "" || len(rest.IsValidPathSegmentName(written.Version)) > 0 {
		return r.Version
	}
	return written.Version
}
