package audit

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"

	"github.com/hashdrift/hashdrift/internal/ownership"
)

// Resource is a kind of object that a server lists.
type Resource struct {
	schema.GroupVersionResource
	Kind       string
	Namespaced bool
}

// Cluster scans an API server. It holds one object at a time.
type Cluster struct {
	Filter
	Sink      Sink
	Discovery discovery.DiscoveryInterface
	// Namespace is empty for all, and Selector is a label selector.
	Namespace, Selector string
}

// Resources returns every kind that could hold a stamp in the scan's namespace. A group that fails is named, and left out.
func (c *Cluster) Resources() (resources []Resource, err error) {
	lists, err := discovery.ServerPreferredResources(c.Discovery)
	if failed, ok := errors.AsType[*discovery.ErrGroupDiscoveryFailed](err); ok {
		for _, group := range slices.SortedFunc(maps.Keys(failed.Groups), byString) {
			c.Sink.Missed("API group "+group.String(), failed.Groups[group])
		}
	} else if err != nil {
		return nil, err
	}
	for _, list := range lists {
		version, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil {
			c.Sink.Missed("API group "+list.GroupVersion, err)
			continue
		}
		for _, r := range list.APIResources {
			writable := slices.Contains(r.Verbs, "patch") || slices.Contains(r.Verbs, "update")
			if slices.Contains(r.Verbs, "list") && writable && (r.Namespaced || c.Namespace == "") {
				resources = append(resources, Resource{version.WithResource(r.Name), r.Kind, r.Namespaced})
			}
		}
	}
	slices.SortFunc(resources, func(a, b Resource) int { return byString(a.GroupResource(), b.GroupResource()) })
	return resources, nil
}

func byString[T fmt.Stringer](a, b T) int { return strings.Compare(a.String(), b.String()) }

// Scan reports the stamped objects of one kind. It reads metadata until it sees
// a stamp, and then whole objects, once for each API version that a stamp was written at.
func (c *Cluster) Scan(ctx context.Context, r Resource) {
	var versions []string
	err := c.list(ctx, r, metadataOnly, func(obj *unstructured.Unstructured) bool {
		if owners := c.owners(obj); len(owners) > 0 {
			versions = append(versions, writtenAt(obj, owners[0], r))
		}
		return versions == nil
	})
	for i := 0; i < len(versions) && err == nil; i++ {
		visit := func(obj *unstructured.Unstructured) bool {
			for _, owner := range c.owners(obj) {
				if version := writtenAt(obj, owner, r); version == versions[i] {
					c.Sink.Found(examine(obj, owner))
				} else if !slices.Contains(versions, version) {
					versions = append(versions, version)
				}
			}
			return true
		}
		if err = c.list(ctx, r.at(versions[i]), whole, visit); apierrors.IsNotFound(err) {
			err = c.list(ctx, r, whole, visit) // that version is no longer served, which the verdicts will say
		}
	}
	if err != nil {
		c.Sink.Missed(r.GroupResource().String(), err)
	}
}

// Get reports the stamps of one object.
func (c *Cluster) Get(ctx context.Context, r Resource, name string) error {
	obj, err := c.get(ctx, r, name)
	if err != nil {
		return err
	}
	for _, owner := range c.owners(obj) {
		as := obj
		if version := writtenAt(obj, owner, r); version != r.Version {
			if as, err = c.get(ctx, r.at(version), name); apierrors.IsNotFound(err) {
				as = obj
			} else if err != nil {
				return err
			}
		}
		c.Sink.Found(examine(as, owner))
	}
	return nil
}

// writtenAt returns the API version of the owner's entry, since its paths hold at no other.
func writtenAt(obj metav1.Object, owner string, r Resource) string {
	if entry, _ := ownership.Applied(obj, owner); entry != nil {
		if version, err := schema.ParseGroupVersion(entry.APIVersion); err == nil && len(rest.IsValidPathSegmentName(version.Version)) == 0 && version.Version != "" {
			return version.Version
		}
	}
	return r.Version
}

func (r Resource) at(version string) Resource {
	r.Version = version
	return r
}
