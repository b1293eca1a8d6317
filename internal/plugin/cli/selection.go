package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// selection is the flags and arguments that choose the objects for a report.
type selection struct {
	*env
	files, exclude          []string
	owner, selector, parent string
	allNamespaces           bool
}

// addSourceFlags adds the flags that make sense for a single object too.
func (s *selection) addSourceFlags(cmd *cobra.Command) {
	cmd.Args, cmd.ValidArgsFunction = cobra.MaximumNArgs(2), s.completeObjects
	flags := cmd.Flags()
	flags.StringVar(&s.owner, "owner", "", "Check only the objects of this owner, such as apps.example.com")
	flags.StringArrayVarP(&s.files, "filename", "f", nil, "Read a dump instead of a cluster: a file, a folder, or - for standard input")
}

func (s *selection) addFlags(cmd *cobra.Command) {
	s.addSourceFlags(cmd)
	flags := cmd.Flags()
	flags.BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "Check all namespaces, and the cluster-scoped kinds")
	flags.StringVarP(&s.selector, "selector", "l", "", "Check only the objects with these labels")
	flags.StringVar(&s.parent, "for", "", "Check only the children of this parent, given as TYPE/NAME. Add -A for those in other namespaces and the cluster-scoped ones")
	flags.StringSliceVar(&s.exclude, "exclude", nil, "Leave out these types, such as those that you may not list")
}

func validateOwner(owner string) error {
	if err := annotate.ValidateOwner(owner); err != nil && owner != "" {
		return fmt.Errorf("--owner: %w", err)
	}
	return nil
}

// scan sends the chosen objects to the report, and returns the report's exit code.
func (s *selection) scan(ctx context.Context, r *report, args []string) error {
	types, name, err := typeAndName(args)
	if err != nil {
		return err
	}
	if name != "" && (s.allNamespaces || s.selector != "") {
		return errors.New("a name cannot be given with -A or -l")
	}
	selector, err := labels.Parse(s.selector)
	if err != nil {
		return fmt.Errorf("--selector: %w", err)
	}
	filter, err := s.filter(r)
	if err != nil {
		return err
	}
	r.Excluded = s.exclude
	if name != "" {
		r.showInherited = true // to ask for an object by name is to ask to see it
	}
	if s.files != nil {
		err = s.scanFiles(r, &audit.Files{Filter: filter, Sink: r, Name: name, Selector: selector}, types)
	} else {
		err = s.scanCluster(ctx, r, filter, types, name)
	}
	if err != nil {
		return err
	}
	err = r.finish()
	switch {
	case !errors.Is(err, errNoStamp):
		return err
	case s.parent != "" && s.files == nil: // a dump of children need not hold their parent
		return cmp.Or(s.missingParent(ctx, r), err)
	case s.parent == "" && name != "":
		return fmt.Errorf("%w; to audit a parent's children, use kubectl drift audit --for %s/%s", err, types, name)
	}
	return err
}

// missingParent returns an error if the server says that the parent of --for does not exist.
// Only an empty scan asks, because children can outlive their parent.
func (s *selection) missingParent(ctx context.Context, r *report) error {
	defer r.clear()
	typ, name, _ := strings.Cut(s.parent, "/")
	resource, err := s.resolve(typ)
	if err != nil {
		return fmt.Errorf("--for: %w", err)
	}
	cluster, err := s.connect(r)
	if err != nil {
		return err
	}
	if s.allNamespaces || !resource.Namespaced {
		cluster.Namespace = ""
	}
	if cluster.Lacks(ctx, resource, name) {
		return fmt.Errorf("--for: the parent %s does not exist%s", s.parent, inNamespace(cluster.Namespace))
	}
	return nil
}

func (s *selection) filter(sink audit.Sink) (audit.Filter, error) {
	filter := audit.Filter{Owner: s.owner}
	if err := validateOwner(s.owner); err != nil {
		return filter, err
	}
	if s.parent != "" {
		typ, name, _ := strings.Cut(s.parent, "/")
		if typ == "" || name == "" {
			return filter, fmt.Errorf("--for: %q is not TYPE/NAME", s.parent)
		}
		filter.ParentType, _ = s.typeOf(typ) // children can outlive the definition of their parent's kind
		filter.ParentName = name
	}
	for _, name := range s.exclude {
		typ, err := s.typeOf(name)
		if errors.As(err, new(unknownType)) {
			sink.Note(fmt.Sprintf("--exclude: %v.", err)) // one command line may serve clusters of several versions
		}
		filter.Exclude = append(filter.Exclude, typ)
	}
	return filter, nil
}

// typeOf asks the server what a type's name means. With -f, or beside an error, it returns the name as it was typed.
func (s *selection) typeOf(name string) (audit.Type, error) {
	if s.files != nil {
		return audit.ParseType(name), nil
	}
	r, err := s.resolve(name)
	if err != nil {
		return audit.ParseType(name), err
	}
	return audit.TypeOf(r.GroupKind()), nil
}

func (s *selection) scanFiles(r *report, files *audit.Files, types string) error {
	if !s.allNamespaces {
		files.Namespace, r.namespace = *s.kube.Namespace, *s.kube.Namespace
	}
	if types != "" {
		for name := range strings.SplitSeq(types, ",") {
			files.Types = append(files.Types, audit.ParseType(name))
		}
	}
	return files.Scan(s.files, s.In)
}

func (s *selection) scanCluster(ctx context.Context, r *report, filter audit.Filter, types, name string) error {
	cluster, err := s.connect(r)
	if err != nil {
		return err
	}
	cluster.Filter, cluster.Selector = filter, s.selector
	if s.allNamespaces {
		cluster.Namespace = ""
	}
	if name != "" {
		resource, err := s.resolve(types)
		if err == nil {
			_, err = cluster.Get(ctx, resource, name)
		}
		return err
	}
	var resources []audit.Resource
	if types == "" {
		resources, err = cluster.Resources()
	} else {
		resources, err = s.resolveAll(types)
	}
	if err != nil {
		return err
	}
	for _, resource := range resources {
		if resource.Namespaced {
			r.namespace = cluster.Namespace
		}
	}
	return cluster.Scan(ctx, resources)
}
