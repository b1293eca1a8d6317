package audit

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/drift"
)

// This file ends a scan of a cluster with the objects that it expected and did not find.

// lookup returns the object that a finding is about, or nil if there is none.
type lookup func(context.Context, *Finding) (*unstructured.Unstructured, error)

// reportMissing asks the server about each expected object once more, since a long scan may have listed
// its kind before the operator created it. It then reads the parents again, which may have pruned it meanwhile.
func (s *scan) reportMissing(ctx context.Context, in Filter, find lookup) {
	s.readExpectedParents(ctx, in)
	fates := map[reference]string{}
	for _, f := range s.census.notFound(in) {
		if fate := s.fateOf(ctx, f, find); fate != "" {
			fates[f.reference()] = fate
		}
	}
	if len(fates) > 0 {
		clear(s.parentsRead)
		s.readExpectedParents(ctx, in)
	}
	for _, f := range s.census.notFound(in) {
		if fate, isMissing := fates[f.reference()]; isMissing {
			s.addEvents(ctx, f)
			s.census.reportFate(f, fate, f.Parent != nil && s.parentsFailed[f.Parent.groupKind()], s.Sink)
		}
	}
	s.census.reportDamage(in, s.Sink)
}

// GetListed reports the children that a parent's inventories list, in any namespace, less those that were found already.
func (c *Cluster) GetListed(ctx context.Context, parent *unstructured.Unstructured, found []*Finding) {
	s := c.newScan()
	s.oneByOne = true
	s.census.learn(parent)
	for _, f := range found {
		s.census.count(f)
	}
	s.reportMissing(ctx, Filter{Owner: c.Owner}, s.findByList)
}

// readExpectedParents reads the parents that no child which was found may have led to.
func (s *scan) readExpectedParents(ctx context.Context, in Filter) {
	if s.ParentName != "" {
		s.readParent(ctx, s.ParentType.groupKind(), s.Namespace, s.ParentName)
		s.census.ParentIsAbsent = s.hasRead(s.ParentType.groupKind()) && !s.hasSeenChosenParent
	}
	for _, f := range s.census.notFound(in) {
		if f.Parent != nil {
			s.readParent(ctx, f.Parent.groupKind(), f.ParentNamespace(), f.Parent.Name)
		}
	}
}

// fateOf says what has become of an expected object. It returns "" if the object is there after all, or if there is no telling.
func (s *scan) fateOf(ctx context.Context, f *Finding, find lookup) string {
	here := listing{f.groupKind(), f.Namespace}
	if s.unlisted[here] || s.unlisted[listing{kind: here.kind}] {
		return "" // the report names those already
	}
	obj, err := find(ctx, f)
	switch {
	case err != nil:
		s.unlisted[here] = true
		s.Sink.Missed(f.Resource(), fmt.Errorf("cannot tell whether it is missing: %w", err))
		return ""
	case obj == nil:
		return doesNotExist
	case !hasStamp(obj, f.Owner):
		s.census.learn(obj)
		return isThereWithoutStamp
	}
	found := s.examine(ctx, obj, f.Owner)
	if found.State == drift.Inherited {
		return isThereWithoutStamp
	}
	s.report(ctx, found)
	return ""
}

// findByList is a [lookup] that needs only the verb list, as a scan does.
func (s *scan) findByList(ctx context.Context, f *Finding) (*unstructured.Unstructured, error) {
	return s.find(ctx, f.reference().Key, f.gvk().Version, whole)
}
