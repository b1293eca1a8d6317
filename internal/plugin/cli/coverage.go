package cli

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"k8s.io/client-go/rest"
)

// coverage says what a report is about, so that it can stand as evidence by itself.
type coverage struct {
	// Time is when the scan began.
	Time    time.Time `json:"time"`
	Version string    `json:"version"`
	// Either Cluster or Files is set.
	Cluster  *clusterName `json:"cluster,omitempty"`
	Files    []string     `json:"files,omitempty"`
	Scope    scope        `json:"scope"`
	Baseline string       `json:"baseline,omitempty"`
}

type clusterName struct {
	Server  string `json:"server"`
	Context string `json:"context,omitempty"`
}

// scope has the flags and arguments that chose the objects, as they were typed. Each is empty for all.
type scope struct {
	Namespace string   `json:"namespace,omitempty"`
	Types     []string `json:"types,omitempty"`
	Objects   []string `json:"objects,omitempty"`
	Selector  string   `json:"selector,omitempty"`
	Owner     string   `json:"owner,omitempty"`
	For       string   `json:"for,omitempty"`
}

// clusterName names the cluster that the flags choose.
func (e *env) clusterName() (*clusterName, error) {
	config, err := e.kube.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, err
	}
	kubeconfig, err := e.kube.ToRawKubeConfigLoader().RawConfig()
	withoutPassword := url.URL{Scheme: server.Scheme, Host: server.Host, Path: strings.TrimSuffix(server.Path, "/")}
	return &clusterName{Server: withoutPassword.String(), Context: cmp.Or(*e.kube.Context, kubeconfig.CurrentContext)}, err
}

// String is the coverage in a sentence.
func (c *coverage) String() string {
	return fmt.Sprintf("This report covers %s, as read from %s at %s by kubectl drift %s.", c.Scope, c.source(), c.Time.Format(time.RFC3339), c.Version)
}

func (c *coverage) source() string {
	switch {
	case c.Cluster == nil:
		return strings.Join(c.Files, ", ")
	case c.Cluster.Context == "":
		return c.Cluster.Server
	}
	return fmt.Sprintf("%s (context %s)", c.Cluster.Server, c.Cluster.Context)
}

func (s scope) String() string {
	text := cmp.Or(strings.Join(slices.Concat(s.Types, s.Objects), ", "), "every kind") + cmp.Or(inNamespace(s.Namespace), " in all namespaces")
	for _, part := range [][2]string{{" with the labels ", s.Selector}, {" of the owner ", s.Owner}, {" under the parent ", s.For}} {
		if part[1] != "" {
			text += part[0] + part[1]
		}
	}
	return text
}
