package cli

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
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
	return &audit.Cluster{Sink: sink, Discovery: client, Mapper: mapper, Namespace: namespace}, err
}

// unknownType is the error for the name of a type that the server does not have.
type unknownType string

func (t unknownType) Error() string {
	return fmt.Sprintf("the server has no resource type %q", string(t))
}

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
		return audit.Resource{}, unknownType(name)
	} else if err != nil {
		return audit.Resource{}, err
	}
	return audit.ResourceOf(mapper, gvk.GroupKind(), gvk.Version)
}

// resolveAll is resolve for a list, which may hold categories such as "all". Each type comes once.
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
