package audit

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// This file scans the objects that a command line names.

// Get reports the stamps of one object, and returns the object.
func (c *Cluster) Get(ctx context.Context, r Resource, name string) (*unstructured.Unstructured, error) {
	s := c.newScan()
	s.oneByOne = true
	obj, err := s.scanObject(ctx, r, name)
	if err != nil {
		return nil, err
	}
	return obj, s.reportRemovedStamps(ctx)
}

// GetNamed reports the stamps of the filter's named objects, whose resources are given in the same order.
// An object that does not exist is an error, unless the census expects it.
func (c *Cluster) GetNamed(ctx context.Context, resources []Resource) error {
	s := c.newScan()
	s.oneByOne = true
	objects := map[string]*unstructured.Unstructured{}
	for i, r := range resources {
		name := c.Named[i].Name
		if _, repeated := objects[r.Name(name)]; repeated {
			continue
		}
		obj, err := s.scanObject(ctx, r, name)
		mayBeMissing := apierrors.IsNotFound(err) || err == nil && !s.hasFound(obj)
		if isExpected := mayBeMissing && s.expects(ctx, c.Named[i]); err != nil && !isExpected {
			return err
		}
		objects[r.Name(name)] = obj
	}
	return s.finish(ctx, func(_ context.Context, f *Finding) (*unstructured.Unstructured, error) {
		return objects[f.Resource()], nil
	})
}

// hasFound tells whether obj has been reported with a stamp of its own, and not only with a copy of another object's.
func (s *scan) hasFound(obj *unstructured.Unstructured) bool {
	return slices.ContainsFunc(s.owners(obj), func(owner string) bool { return s.census.found[referenceTo(obj, owner)] })
}

func (s *scan) scanObject(ctx context.Context, r Resource, name string) (*unstructured.Unstructured, error) {
	obj, err := s.get(ctx, s.query(r, whole), name)
	if err != nil {
		return nil, err
	}
	for _, owner := range s.visit(obj) {
		asWritten := obj
		if version := writtenAt(obj, owner, r); version != r.Version {
			if asWritten, err = s.get(ctx, s.query(r.at(version), whole), name); apierrors.IsNotFound(err) {
				asWritten = obj
			} else if err != nil {
				return nil, err
			}
		}
		s.report(ctx, s.examine(ctx, asWritten, owner))
	}
	return obj, nil
}

// expects tells whether the baseline or an inventory lists a named object.
func (s *scan) expects(ctx context.Context, named Named) bool {
	isExpected := func() bool { return slices.ContainsFunc(s.census.notFound(s.Filter), named.Names) }
	s.readExpectedParents(ctx, s.Filter)
	if s.ParentName == "" && !isExpected() {
		s.search(ctx)
	}
	return isExpected()
}
