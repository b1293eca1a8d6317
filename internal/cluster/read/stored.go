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

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// These lists go to the server. They come before what no later pass can make up for: the end of a parent, the deletion
// of a Namespace, or the start of a Job.

// StoredChildrenByLabel returns the metadata of the children that are tied to parent by the label.
func (s *Source) StoredChildrenByLabel(ctx context.Context, parent *family.Parent) ([]client.Object, error) {
	if !s.informed {
		return nil, nil // Children has listed them from the server.
	}
	return s.listStored(ctx, false, s.labelOf(parent))
}

// StoredWithStamp returns the objects in a namespace, or in all, that have our stamp. Unless whole is set, it may
// return only their metadata.
func (s *Source) StoredWithStamp(ctx context.Context, namespace string, whole bool) ([]client.Object, error) {
	if s.isClusterScoped() && namespace != "" {
		return nil, nil
	}
	return s.listStored(ctx, whole, client.InNamespace(namespace))
}

// listStored returns the objects that have our stamp or a tie by label. It returns none where the operator may not
// list, since it has made none there.
func (s *Source) listStored(ctx context.Context, whole bool, query client.ListOption) ([]client.Object, error) {
	isOurs := func(obj client.Object) bool {
		return s.hasStamp(obj) || obj.GetLabels()[annotate.ParentKey(s.sources.Owner)] != ""
	}
	objects, err := s.Stored(ctx, whole, isOurs, query)
	if apierrors.IsForbidden(err) {
		return nil, nil
	}
	return objects, err
}

// Stored returns the objects that pass the test. Unless whole is set, it may return only their metadata.
func (s *Source) Stored(
	ctx context.Context, whole bool, matches func(client.Object) bool, query ...client.ListOption,
) (objects []client.Object, err error) {
	all := s.sources
	reader, list := client.Reader(all.Client), client.ObjectList(&unstructured.UnstructuredList{})
	if all.Cluster != nil {
		reader = all.Cluster.GetAPIReader()
	}
	if all.Cluster != nil && !whole {
		list = &metav1.PartialObjectMetadataList{}
	}
	list.GetObjectKind().SetGroupVersionKind(s.GVK.GroupVersion().WithKind(s.GVK.Kind + "List"))
	read := func(ctx context.Context) error { return reader.List(ctx, list, append(query, server.NoCacheWait{})...) }
	// Such a client has no way past its cache for a list. Each object that it shows is read again instead.
	isFromCache := all.Cluster == nil && cachesUnstructured(all.Client) && !cacheIsDisabled(all.Client, s.GVK)
	if isFromCache {
		err = s.awaitSync(ctx, read)
	} else {
		err = read(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("list %s: %w", s.GVK.Kind, err)
	}
	err = meta.EachListItem(list, func(item runtime.Object) error {
		obj := item.(client.Object)
		switch {
		case !matches(obj):
		case !isFromCache:
			objects = append(objects, obj)
		default:
			stored, err := s.Server(client.ObjectKeyFromObject(obj)).Get(ctx)
			if stored != nil {
				objects = append(objects, stored)
			}
			return err
		}
		return nil
	})
	return objects, err
}

func (s *Source) hasStamp(obj client.Object) bool {
	_, stamped := object.Annotation(obj, annotate.HashKey(s.sources.Owner))
	return stamped
}
