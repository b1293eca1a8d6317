package read

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Confirm reads a parent from the server, past every cache, and tells it what was found. An error is final for the pass.
func (all *Sources) Confirm(ctx context.Context, parent *family.Parent) error {
	if parent.ReadError == nil {
		parent.ReadError = all.confirm(ctx, parent)
	}
	return parent.ReadError
}

func (all *Sources) confirm(ctx context.Context, parent *family.Parent) error {
	c := all.server(parent.GVK, parent.Key(), all.metricsFor(parent.GVK))
	stored, err := c.Get(ctx)
	switch name := object.Name(parent.GVK.Kind, parent.Key()); {
	case apierrors.IsForbidden(err):
		return fmt.Errorf("the operator needs the verb get on the parent %s, which it reads before it writes: %w", name, err)
	case err != nil:
		return fmt.Errorf("read the parent %s: %w", name, err)
	case stored == nil:
		parent.Confirm(nil)
	default:
		parent.Confirm(stored)
	}
	return nil
}

// The lists below are for a parent that is being deleted. It gets no later pass to make up for a cache that lags.

// StoredChildrenByLabel returns the metadata of the children that the server has tied to parent by the label.
func (s *Source) StoredChildrenByLabel(ctx context.Context, parent *family.Parent) ([]client.Object, error) {
	if !s.informed {
		return nil, nil // Children has listed them from the server.
	}
	return s.listStored(ctx, s.labelOf(parent))
}

// StoredNeighbours returns the metadata of all objects of this kind that could have an owner reference to parent.
func (s *Source) StoredNeighbours(ctx context.Context, parent *family.Parent) ([]client.Object, error) {
	if s.isClusterScoped() && parent.Key().Namespace != "" {
		return nil, nil
	}
	return s.listStored(ctx, client.InNamespace(s.namespaceOf(parent)))
}

// listStored returns nothing where the operator may not list, since it can have no children there.
func (s *Source) listStored(ctx context.Context, query client.ListOption) (objects []client.Object, err error) {
	reader, list := client.Reader(s.sources.Client), client.ObjectList(&unstructured.UnstructuredList{})
	if cluster := s.sources.Cluster; cluster != nil {
		reader, list = cluster.GetAPIReader(), &metav1.PartialObjectMetadataList{}
	}
	list.GetObjectKind().SetGroupVersionKind(s.GVK.GroupVersion().WithKind(s.GVK.Kind + "List"))
	if err := reader.List(ctx, list, query, server.NoCacheWait{}); apierrors.IsForbidden(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("list %s: %w", s.GVK.Kind, err)
	}
	err = meta.EachListItem(list, func(item runtime.Object) error {
		objects = append(objects, item.(client.Object))
		return nil
	})
	return objects, err
}
