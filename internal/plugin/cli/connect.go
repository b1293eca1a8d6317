package cli

import (
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"

	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// connect returns a scanner of the cluster and the namespace that the flags choose.
func (e *env) connect(sink audit.Sink) (*audit.Cluster, error) {
	config, err := e.kube.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	namespace, _, err := e.kube.ToRawKubeConfigLoader().Namespace()
	if err != nil {
		return nil, err
	}
	// Not kubectl's cached discovery: a kind that was installed an hour ago must not be passed over.
	config.QPS = -1 // requests go one at a time
	// Left to make its own HTTP client, discovery would end every request after 32 seconds.
	config.UserAgent = rest.DefaultKubernetesUserAgent()
	transport, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	client, err := discovery.NewDiscoveryClientForConfigAndClient(config, transport)
	if err != nil {
		return nil, err
	}
	mapper, err := e.kube.ToRESTMapper()
	return &audit.Cluster{Sink: sink, Discovery: client, Mapper: mapper, Filter: audit.Filter{Namespace: namespace}}, err
}

var errUnknownType = errors.New("the server has no resource type")

// resolve reads a type as kubectl does: deploy, deployments, Deployment or deployments.v1.apps.
func (e *env) resolve(name string) (audit.Resource, error) {
	mapper, err := e.kube.ToRESTMapper()
	if err != nil {
		return audit.Resource{}, err
	}
	var gvk schema.GroupVersionKind
	versioned, plain := schema.ParseResourceArg(strings.ToLower(name))
	if versioned != nil {
		gvk, _ = mapper.KindFor(*versioned) // what looks like a version may be part of the group
	}
	if gvk.Empty() {
		gvk, err = mapper.KindFor(plain.WithVersion(""))
	}
	if meta.IsNoMatchError(err) || name == "" {
		return audit.Resource{}, fmt.Errorf("%w %q", errUnknownType, name)
	} else if err != nil {
		return audit.Resource{}, err
	}
	return audit.ResourceOf(mapper, gvk.GroupKind(), gvk.Version)
}

// resolveAll is resolve for a list, which may contain categories such as "all". Each type comes once.
func (e *env) resolveAll(names []string) (resources []audit.Resource, err error) {
	client, err := e.kube.ToDiscoveryClient()
	if err != nil {
		return nil, err
	}
	seen := map[schema.GroupResource]bool{}
	for _, name := range names {
		members := []string{name}
		if category, ok := restmapper.NewDiscoveryCategoryExpander(client).Expand(name); ok {
			members = nil
			for _, member := range category {
				members = append(members, member.String())
			}
		}
		for _, member := range members {
			r, err := e.resolve(member)
			if err != nil {
				return nil, err
			}
			if !seen[r.GroupResource()] {
				seen[r.GroupResource()], resources = true, append(resources, r)
			}
		}
	}
	return resources, nil
}

// metadataClient returns a client for the metadata of the objects in a namespace. It ignores that for a cluster-scoped kind.
func (e *env) metadataClient(r audit.Resource, namespace string) (metadata.ResourceInterface, error) {
	config, err := e.kube.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	client, err := metadata.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	if !r.Namespaced {
		namespace = ""
	}
	return client.Resource(r.GroupVersionResource).Namespace(namespace), nil
}
