package cli

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"k8s.io/client-go/rest"

	"github.com/hashdrift/hashdrift/internal/model/object"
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
	// Kinds are those of which the files have an object, and PassedOver the files that have something else.
	Kinds      []string `json:"kinds,omitempty"`
	PassedOver []string `json:"passedOver,omitempty"`
	// Statement is what [summary.describeCoverage] says.
	Statement []string `json:"statement"`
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

// describeCoverage says, for every format and source, what a report does not cover, and last what it does.
// That last sentence names its own exceptions, so that it is true when it is quoted alone.
func (s *summary) describeCoverage() (sentences []string) {
	c, say := &s.coverage, func(applies bool, format string, args ...any) {
		if applies {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	var missed []string
	for _, m := range s.NotChecked {
		missed = append(missed, m.What)
	}
	missed = slices.Compact(missed)
	say(s.Inherited > 0 && !s.showInherited,
		"Left out %s with a copy of another object's stamp.", counted(s.Inherited, "object"))
	say(s.Excluded != nil, "Left out these types: %s.", strings.Join(s.Excluded, ", "))
	say(s.leavesOutChildren(), "Left out any children in other namespaces, and cluster-scoped ones. Add -A to check them.")
	say(c.PassedOver != nil, "Passed over what is not a Kubernetes object in %s.", object.Enumerate(c.PassedOver, 3))
	say(missed != nil, "Could not check %s.", strings.Join(missed, ", "))
	say(s.unverified() > 0, "Could not verify %s. kubectl drift audit --findings says why.", counted(s.unverified(), "object"))
	say(s.Deletions.ForbiddenParents != nil,
		"May not read the parents of kind %s, so their pauses and inventories were not checked.",
		strings.Join(s.Deletions.ForbiddenParents, ", "))
	say(s.WithoutManagedFields != nil, "Without --show-managed-fields, %s cannot show managers, additions, "+
		"an undo of a Deployment or an edit to a Secret's values.", object.Enumerate(s.WithoutManagedFields, 3))

	exceptions := slices.Concat(s.Excluded, missed)
	if s.unverified() > 0 {
		exceptions = append(exceptions, counted(s.unverified(), "unverified object"))
	}
	last := fmt.Sprintf("This report covers %s, as read from %s at %s by kubectl drift %s.",
		c.subject(exceptions), c.source(), c.Time.Format(time.RFC3339), c.Version)
	return append(sentences, s.deletionsSentence(), last)
}

// leavesOutChildren tells whether a scan of one namespace may have passed over children that the reader has in mind.
func (s *summary) leavesOutChildren() bool {
	scope := s.coverage.Scope
	return scope.Objects == nil && scope.Namespace != "" && (scope.For != "" || s.Deletions.Elsewhere > 0)
}

func (s *summary) deletionsSentence() string {
	d := s.Deletions
	if d.Incomplete {
		return "Deletions were not checked where the scan is incomplete: an object that was not read is not listed as missing."
	}
	if !d.Checked {
		return "Deletions were not checked. That takes --baseline, or an inventory on the parent."
	}
	var sources []string
	if s.coverage.Baseline != "" {
		sources = append(sources, fmt.Sprintf("the baseline %s (which covers %s)", s.coverage.Baseline, s.baselineCovers))
	}
	if d.Inventories > 0 {
		sources = append(sources, "the inventory of "+counted(d.Inventories, "parent"))
	}
	text := "Deletions were checked against " + strings.Join(sources, " and ") + "."
	if d.Unlisted > 0 {
		text += fmt.Sprintf(" That leaves out %d of the objects found, and any like them that are gone.", d.Unlisted)
	}
	if d.NotDumped != nil {
		text += " The files contain no " + object.Enumerate(d.NotDumped, 3) + ", so those were not checked." +
			" To have them count as missing, name their types."
	}
	return text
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

// subject names the objects that were checked. It says "every kind" only of a cluster that was read with no exception.
func (c *coverage) subject(exceptions []string) string {
	s, all := c.Scope, "the objects"
	if c.Cluster != nil && len(exceptions) == 0 {
		all = "every kind"
	}
	text := cmp.Or(strings.Join(slices.Concat(s.Types, s.Objects), ", "), all)
	text += cmp.Or(inNamespace(s.Namespace), " in all namespaces")
	for _, part := range [][2]string{
		{" with the labels ", s.Selector}, {" of the owner ", s.Owner}, {" under the parent ", s.For},
		{", in files that contain only ", object.Enumerate(c.Kinds, 10)}, {", except ", object.Enumerate(exceptions, 10)},
	} {
		if part[1] != "" {
			text += part[0] + part[1]
		}
	}
	return text
}
