package audit

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
)

// Cluster scans an API server. It holds one object at a time.
type Cluster struct {
	Filter
	Sink      Sink
	Discovery discovery.DiscoveryInterface
	// Mapper finds the resource of a parent's kind.
	Mapper meta.RESTMapper
	// Namespace is empty for all, and Selector is a label selector.
	Namespace, Selector string
}

// scan is the state of one call of Scan or Get.
type scan struct {
	*Cluster
	known   knownOwners
	removed backlog
	parents parentReader
}

func (c *Cluster) newScan() *scan {
	return &scan{Cluster: c, known: knownOwners{}, parents: parentReader{Cluster: c, pauses: pauses{}, read: map[parentQuery]bool{}}}
}

// Scan reports the stamped objects of those kinds.
func (c *Cluster) Scan(ctx context.Context, resources []Resource) error {
	s := c.newScan()
	for _, r := range resources {
		if c.Exclude.match(r.GroupKind()) {
			continue
		}
		if err := s.scanKind(ctx, r); err != nil {
			c.Sink.Missed(r.GroupResource().String(), err)
		}
	}
	return s.reportRemovedStamps(ctx, resources)
}

// scanKind reads metadata until it sees a stamp, and then whole objects, once for each API version that a stamp was written at.
func (s *scan) scanKind(ctx context.Context, r Resource) error {
	var versions []string
	err := s.list(ctx, s.query(r, metadataOnly), func(obj *unstructured.Unstructured) bool {
		if owners := s.visit(obj); len(owners) > 0 {
			versions = append(versions, writtenAt(obj, owners[0], r))
		}
		return versions == nil
	})
	for i := 0; i < len(versions) && err == nil; i++ {
		visit := func(obj *unstructured.Unstructured) bool {
			for _, owner := range s.visit(obj) {
				if version := writtenAt(obj, owner, r); version == versions[i] {
					s.report(ctx, examine(obj, owner))
				} else if !slices.Contains(versions, version) {
					versions = append(versions, version)
				}
			}
			return true
		}
		if err = s.list(ctx, s.query(r.at(versions[i]), whole), visit); apierrors.IsNotFound(err) {
			err = s.list(ctx, s.query(r, whole), visit) // that version is no longer served, which the verdicts will say
		}
	}
	return err
}

// Get reports the stamps of one object, and returns the object.
func (c *Cluster) Get(ctx context.Context, r Resource, name string) (*unstructured.Unstructured, error) {
	s := c.newScan()
	s.parents.oneByOne = true
	obj, err := c.get(ctx, c.query(r, whole), name)
	if err != nil {
		return nil, err
	}
	for _, owner := range s.visit(obj) {
		asWritten := obj
		if version := writtenAt(obj, owner, r); version != r.Version {
			if asWritten, err = c.get(ctx, c.query(r.at(version), whole), name); apierrors.IsNotFound(err) {
				asWritten = obj
			} else if err != nil {
				return nil, err
			}
		}
		s.report(ctx, examine(asWritten, owner))
	}
	return obj, s.reportRemovedStamps(ctx, nil)
}

// Lacks tells whether the server says that it has no such object. It is false if the server does not answer.
func (c *Cluster) Lacks(ctx context.Context, r Resource, name string) bool {
	q := query{Resource: r, namespace: c.Namespace, accept: metadataOnly, fields: fields.OneTermEqualSelector("metadata.name", name).String()}
	found := false
	err := c.list(ctx, q, func(*unstructured.Unstructured) bool {
		found = true
		return false
	})
	return err == nil && !found
}

// visit learns what obj's metadata says, and returns the owners of its stamps that the scan chooses.
func (s *scan) visit(obj *unstructured.Unstructured) []string {
	s.known.learn(obj)
	for _, f := range s.removedStamps(obj) {
		s.removed.add(obj, f)
	}
	return s.owners(obj)
}

func (s *scan) report(ctx context.Context, f *Finding) {
	s.parents.markPause(ctx, f)
	s.Sink.Found(f)
}

// reportRemovedStamps reports the objects that have a known owner's entry and not its stamp.
func (s *scan) reportRemovedStamps(ctx context.Context, scanned []Resource) error {
	switch {
	case s.Owner != "":
		s.known[s.Owner] = true
	case len(s.known) == 0 && s.removed.written > 0:
		s.learnOwners(ctx, scanned)
	}
	return s.removed.drain(func(f *Finding) {
		if s.known[f.Owner] {
			s.report(ctx, f)
		}
	})
}

// learnOwners looks for stamps on the first page of each kind, for a scan that was too
// narrow to show any. Nobody asked for these kinds, so it passes over what it cannot read.
func (s *scan) learnOwners(ctx context.Context, scanned []Resource) {
	resources, _ := s.discover(func(string, error) {})
	for _, r := range resources {
		seenWhole := s.Selector == "" && slices.Contains(scanned, r)
		if seenWhole || s.Exclude.match(r.GroupKind()) {
			continue
		}
		seen := 0
		_ = s.list(ctx, query{Resource: r, namespace: s.Namespace, accept: metadataOnly}, func(obj *unstructured.Unstructured) bool {
			s.known.learn(obj)
			seen++
			return seen < pageSize
		})
	}
}

// writtenAt returns the API version of the owner's entry, since its paths hold at no other.
func writtenAt(obj *unstructured.Unstructured, owner string, r Resource) string {
	written, err := schema.ParseGroupVersion(ownersEntry(obj, owner).text("apiVersion"))
	if err != nil || written.Version == "" || len(rest.IsValidPathSegmentName(written.Version)) > 0 {
		return r.Version
	}
	return written.Version
}
