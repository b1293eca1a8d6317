package audit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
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

// served is what the server's discovery says. Unlike the mapper, which has kubectl's cache, it is not out of date.
type served struct {
	// resources are the kinds that could have a stamp, sorted.
	resources []Resource
	// failures are the API groups whose kinds the server has failed to tell.
	failures map[schema.GroupVersion]error
}

// Resources returns every kind that could have a stamp in the scan's namespace. A group that fails is named, and left out.
func (c *Cluster) Resources() ([]Resource, error) {
	all, err := c.discover()
	if err != nil {
		return nil, err
	}
	for _, group := range slices.SortedFunc(maps.Keys(all.failures), byString) {
		c.Sink.Missed("API group "+group.String(), all.failures[group])
	}
	isOutOfScope := func(r Resource) bool { return !r.Namespaced && c.Namespace != "" }
	return slices.DeleteFunc(slices.Clone(all.resources), isOutOfScope), nil
}

// discover asks the server only the first time.
func (c *Cluster) discover() (*served, error) {
	if c.served != nil {
		return c.served, nil
	}
	all := &served{failures: map[schema.GroupVersion]error{}}
	lists, err := discovery.ServerPreferredResources(c.Discovery)
	if failed, ok := errors.AsType[*discovery.ErrGroupDiscoveryFailed](err); ok {
		maps.Copy(all.failures, failed.Groups)
	} else if err != nil {
		return nil, err
	}
	for _, list := range lists {
		version, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil {
			all.failures[schema.GroupVersion{Version: list.GroupVersion}] = err
			continue
		}
		for _, r := range list.APIResources {
			if canHaveStamp(version.Group, r) {
				all.resources = append(all.resources, Resource{version.WithResource(r.Name), r.Kind, r.Namespaced})
			}
		}
	}
	slices.SortFunc(all.resources, func(a, b Resource) int { return byString(a.GroupResource(), b.GroupResource()) })
	c.served = all
	return all, nil
}

// readKind calls read with the resource of a kind, at the given version if that is served, and otherwise at the preferred one.
// If the kind is gone, as after the deletion of its CRD, there is nothing to read and no error.
// A kind whose API group is failing is unknown too, but that is an error, since its objects may still exist.
func (c *Cluster) readKind(kind schema.GroupVersionKind, read func(Resource) error) error {
	r, err := ResourceOf(c.Mapper, kind.GroupKind(), kind.Version)
	if err == nil {
		err = read(r)
	}
	if !meta.IsNoMatchError(err) && !apierrors.IsNotFound(err) {
		return err
	}
	all, err := c.discover()
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(all.resources, func(r Resource) bool { return r.GroupKind() == kind.GroupKind() }); i >= 0 {
		return read(all.resources[i])
	}
	for group, why := range all.failures {
		if group.Group == kind.Group {
			return why
		}
	}
	return nil
}

func canHaveStamp(group string, r metav1.APIResource) bool {
	if group == eventsv1.GroupName {
		return false // the core group serves the same Events
	}
	writable := slices.Contains(r.Verbs, "patch") || slices.Contains(r.Verbs, "update")
	return writable && slices.Contains(r.Verbs, "list")
}

func byString[T fmt.Stringer](a, b T) int { return strings.Compare(a.String(), b.String()) }
