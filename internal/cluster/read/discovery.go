package read

import (
	"context"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
)

// LacksKind asks discovery whether the cluster does not serve a kind. Nothing else can say so:
// a 404 may be about a namespace, or about the role that a binding names. If discovery fails, the answer is no.
func (all *Sources) LacksKind(gvk schema.GroupVersionKind) bool {
	mapper := all.Client.RESTMapper()
	if mapper == nil {
		return false
	}
	_, err := mapper.RESTMapping(gvk.GroupKind(), gvk.Version)
	if err == nil {
		// A mapper remembers a kind for good. It reads an API version again only when it is asked for a kind that it does not know.
		_, _ = mapper.RESTMapping(schema.GroupKind{Group: gvk.Group, Kind: "-"}, gvk.Version)
		_, err = mapper.RESTMapping(gvk.GroupKind(), gvk.Version)
	}
	if !meta.IsNoMatchError(err) {
		all.SetServed(gvk)
		return false
	}
	for other, at := range all.unserved.Range { // Whoever may edit a parent can list any kind in its inventory.
		if time.Since(at.(time.Time)) > time.Minute {
			all.unserved.Delete(other)
		}
	}
	all.unserved.Store(gvk, time.Now())
	return true
}

// unservedFor is how long a kind is taken to be missing once it was found to be. Each look costs a request.
const unservedFor = 5 * time.Second

// StillLacksKind tells whether the cluster lacks a kind that it has been found to lack before. For any other, it asks nobody.
func (all *Sources) StillLacksKind(gvk schema.GroupVersionKind) bool {
	at, wasMissing := all.unserved.Load(gvk)
	return wasMissing && (time.Since(at.(time.Time)) < unservedFor || all.LacksKind(gvk))
}

// SetServed is told of a kind that the cluster has turned out to serve.
func (all *Sources) SetServed(gvk schema.GroupVersionKind) { all.unserved.Delete(gvk) }

// MayBeForLackOfKind tells whether an error is one that a request gets for a kind which the cluster does not serve.
func MayBeForLackOfKind(err error) bool { return meta.IsNoMatchError(err) || apierrors.IsNotFound(err) }

// answer is a yes or no of the server, which is valid for a while.
type answer struct {
	yes bool
	at  time.Time
}

// MayHaveStatus is false if the kind is known to have no status subresource. The key names any object of the kind that exists.
func (s *Source) MayHaveStatus(ctx context.Context, key types.NamespacedName, now time.Time) bool {
	const lastsFor = 10 * time.Minute // A new release of a CRD may add the subresource.
	known := s.statusSubresource.Load()
	if known == nil || now.Sub(known.at) > lastsFor {
		known = &answer{!s.lacksStatus(ctx, key), now}
		s.statusSubresource.Store(known)
	}
	return known.yes
}

// lacksStatus prefers discovery, which needs no rights. A client alone has no way to it, and can only try the subresource.
func (s *Source) lacksStatus(ctx context.Context, key types.NamespacedName) bool {
	cluster := s.sources.Cluster
	if cluster == nil {
		obj := s.Server(key).Named(nil)
		return apierrors.IsNotFound(s.sources.Client.SubResource("status").Get(ctx, obj, obj.DeepCopy()))
	}
	mapping, err := s.sources.Client.RESTMapper().RESTMapping(s.GVK.GroupKind(), s.GVK.Version)
	if err != nil {
		return false
	}
	server, err := discovery.NewDiscoveryClientForConfigAndClient(cluster.GetConfig(), cluster.GetHTTPClient())
	if err != nil {
		return false
	}
	var served metav1.APIResourceList
	if err := server.RESTClient().Get().AbsPath("/apis", s.GVK.Group, s.GVK.Version).Do(ctx).Into(&served); err != nil {
		return false
	}
	return !slices.ContainsFunc(served.APIResources, func(r metav1.APIResource) bool { return r.Name == mapping.Resource.Resource+"/status" })
}
