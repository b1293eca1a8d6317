package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/audit"
)

type auditCommand struct {
	*env
	reportFlags
	files            []string
	selector, parent string
	allNamespaces    bool
}

func newAudit(e *env) *cobra.Command {
	a := &auditCommand{env: e}
	cmd := &cobra.Command{
		Use:   "audit [TYPE[,TYPE...] | TYPE/NAME]",
		Short: "List stamped objects and what was changed on them",
		Long: `List stamped objects and what was changed on them.
With no type it scans every kind in the namespace; -A adds the other namespaces and the cluster-scoped kinds.`,
		Example: `  kubectl drift audit -A
  kubectl drift audit deploy,svc -n shop --fail-on edited,added
  kubectl drift audit --for app/shop
  kubectl get deploy -o yaml --show-managed-fields | kubectl drift audit -f -`,
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: e.completeObjects,
		RunE:              func(cmd *cobra.Command, args []string) error { return a.run(cmd.Context(), args) },
	}
	a.addTo(cmd, "wide", "json", "yaml", "name")
	flags := cmd.Flags()
	flags.BoolVarP(&a.allNamespaces, "all-namespaces", "A", false, "Scan all namespaces, and the cluster-scoped kinds")
	flags.StringVarP(&a.selector, "selector", "l", "", "Only objects with these labels")
	flags.StringVar(&a.parent, "for", "", "Only the children of this parent, as KIND/NAME")
	flags.BoolVar(&a.inherited, "show-inherited", false, "Also list objects whose annotation a controller copied, such as ReplicaSets")
	flags.StringArrayVarP(&a.files, "filename", "f", nil, "Audit a dump instead of a cluster: a file, a folder, or - for standard input")
	return cmd
}

func (a *auditCommand) run(ctx context.Context, args []string) error {
	selector, err := labels.Parse(a.selector)
	if err != nil {
		return fmt.Errorf("--selector: %w", err)
	}
	r, err := a.newReport(a.IOStreams, func(p palette) printer { return newTable(a.Out, p, a.output == "wide") })
	if err != nil {
		return err
	}
	filter := audit.Filter{Owner: a.owner}
	if filter.Parent, err = a.parseParent(); err != nil {
		return err
	}
	switch {
	case a.files == nil:
		err = a.scanCluster(ctx, r, filter, args)
	case len(args) > 0:
		err = errors.New("give either a type or -f, not both")
	default:
		scan := audit.Files{Filter: filter, Sink: r, Selector: selector}
		if !a.allNamespaces {
			scan.Namespace = *a.kube.Namespace
		}
		for _, path := range a.files {
			scan.Scan(path, a.In)
		}
	}
	if err != nil {
		return err
	}
	return r.finish()
}

func (a *auditCommand) parseParent() (*audit.Parent, error) {
	if a.parent == "" {
		return nil, nil
	}
	kind, name, _ := strings.Cut(a.parent, "/")
	if kind == "" || name == "" {
		return nil, fmt.Errorf("--for: %q is not KIND/NAME", a.parent)
	}
	// The kind may be a short name, or one whose definition is gone.
	if a.files == nil {
		if r, err := a.resolve(kind); err == nil {
			return &audit.Parent{Group: r.Group, Kind: r.Kind, Name: name}, nil
		}
	}
	gk := schema.ParseGroupKind(kind)
	return &audit.Parent{Group: gk.Group, Kind: gk.Kind, Name: name}, nil
}

func (a *auditCommand) scanCluster(ctx context.Context, r *report, filter audit.Filter, args []string) error {
	types, name, err := typeAndName(args)
	if err != nil {
		return err
	}
	if name != "" && (a.allNamespaces || a.selector != "") {
		return errors.New("a name cannot be given with -A or -l")
	}
	cluster, err := a.connect(r)
	if err != nil {
		return err
	}
	cluster.Filter, cluster.Selector = filter, a.selector
	if a.allNamespaces {
		cluster.Namespace = ""
	}
	var resources []audit.Resource
	switch {
	case name != "":
		return a.getOne(ctx, cluster, r, types, name)
	case len(args) == 0:
		resources, err = cluster.Resources()
	default:
		resources, err = a.resolveAll(types)
	}
	for _, resource := range resources {
		if resource.Namespaced {
			r.namespace = cluster.Namespace
		}
		cluster.Scan(ctx, resource)
	}
	return err
}

// getOne reports one object. Asking for it by name is asking to see it, even if its stamp is inherited.
func (e *env) getOne(ctx context.Context, cluster *audit.Cluster, r *report, typ, name string) error {
	resource, err := e.resolve(typ)
	if err != nil {
		return err
	}
	r.inherited = true
	return cluster.Get(ctx, resource, name)
}
