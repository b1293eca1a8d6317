package audit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	eventsv1 "k8s.io/api/events/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
)

// Resource is a kind of object that a server lists.
type Resource struct {
	schema.GroupVersionResource
	Kind       string
	Namespaced bool
}

// ResourceOf returns the resource of a kind, at the given version or else the preferred one.
func ResourceOf(mapper meta.RESTMapper, kind schema.GroupKind, version ...string) (Resource, error) {
	mapping, err := mapper.RESTMapping(kind, version...)
	if err != nil {
		return Resource{}, err
	}
	return Resource{mapping.Resource, mapping.GroupVersionKind.Kind, mapping.Scope.Name() == meta.RESTScopeNameNamespace}, nil
}

// GroupKind returns the resource's group and kind.
func (r Resource) GroupKind() schema.GroupKind { return schema.GroupKind{Group: r.Group, Kind: r.Kind} }

// Name names an object of the resource as kubectl takes it.
func (r Resource) Name(name string) string { return nameOf(r.GroupKind(), name) }

func (r Resource) at(version string) Resource {
	r.Version = version
	return r
}

// Resources returns every kind that could hold a stamp in the scan's namespace. A group that fails is named, and left out.
func (c *Cluster) Resources() ([]Resource, error) { return c.discover(c.Sink.Missed) }

func (c *Cluster) discover(missed func(what string, why error)) (resources []Resource, err error) {
	lists, err := discovery.ServerPreferredResources(c.Discovery)
	if failed, ok := errors.AsType[*discovery.ErrGroupDiscoveryFailed](err); ok {
		for _, group := range slices.SortedFunc(maps.Keys(failed.Groups), byString) {
			missed("API group "+group.String(), failed.Groups[group])
			c.undiscovered = append(c.undiscovered, group.Group)
		}
	} else if err != nil {
		return nil, err
	}
	for _, list := range lists {
		version, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil {
			missed("API group "+list.GroupVersion, err)
			continue
		}
		for _, r := range list.APIResources {
			inScope := r.Namespaced || c.Namespace == ""
			if inScope && canHoldStamp(version.Group, r) {
				resources = append(resources, Resource{version.WithResource(r.Name), r.Kind, r.Namespaced})
			}
		}
	}
	slices.SortFunc(resources, func(a, b Resource) int { return byString(a.GroupResource(), b.GroupResource()) })
	return resources, nil
}

func canHoldStamp(group string, r metav1.APIResource) bool {
	if group == eventsv1.GroupName {
		return false // the core group serves the same Events
	}
	writable := slices.Contains(r.Verbs, "patch") || slices.Contains(r.Verbs, "update")
	return writable && slices.Contains(r.Verbs, "list")
}

func byString[T fmt.Stringer](a, b T) int { return strings.Compare(a.String(), b.String()) }
