package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
	"github.com/hashdrift/hashdrift/internal/plugin/manifest"
)

// selection is the flags and arguments that choose the objects for a report.
type selection struct {
	*env
	files, exclude          []string
	owner, selector, parent string
	baseline                string
	allNamespaces           bool
}

// addSourceFlags adds the flags that make sense for a single object too.
func (s *selection) addSourceFlags(cmd *cobra.Command) {
	cmd.Args, cmd.ValidArgsFunction = cobra.ArbitraryArgs, s.completeObjects
	flags := cmd.Flags()
	flags.StringVar(&s.owner, "owner", "", "Check only the objects of this owner, such as apps.example.com")
	flags.StringArrayVarP(&s.files, "filename", "f", nil, "Read a dump instead of a cluster: a file, an archive, a folder, or - for standard input")
}

func (s *selection) addFlags(cmd *cobra.Command) {
	s.addSourceFlags(cmd)
	flags := cmd.Flags()
	flags.BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "Check all namespaces, and the cluster-scoped kinds")
	flags.StringVarP(&s.selector, "selector", "l", "", "Check only the objects with these labels")
	flags.StringVar(&s.parent, "for", "", "Check only the children of this parent, given as TYPE/NAME. Add -A for those in other namespaces and the cluster-scoped ones")
	flags.StringVar(&s.baseline, "baseline", "", "Report as Missing the objects that are gone since this earlier output of audit -o json")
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
	named, err := parseArguments(args)
	if err != nil {
		return err
	}
	if named.objects != nil && (s.allNamespaces || s.selector != "") {
		return errors.New("a name cannot be given with -A or -l")
	}
	selector, err := labels.Parse(s.selector)
	if err != nil {
		return fmt.Errorf("--selector: %w", err)
	}
	filter, err := s.filter(r, named)
	if err != nil {
		return err
	}
	baseline, err := s.readBaseline()
	if err != nil {
		return err
	}
	census := audit.NewCensus(baseline)
	s.describe(r, named)
	r.expect(filter.Named)
	if s.files != nil {
		err = s.scanFiles(r, &audit.Files{Filter: filter, Sink: r, Selector: selector, Census: census})
	} else {
		err = s.scanCluster(ctx, r, filter, census, named)
	}
	if apierrors.IsNotFound(err) && named.objects != nil {
		return fmt.Errorf("%w; %s", err, howToFindMissing)
	} else if err != nil {
		return err
	}
	r.describeDeletions(census)
	err = r.finish()
	switch {
	case !errors.Is(err, errNoStamp):
		return err
	case s.parent != "" && s.files == nil: // a dump of children need not hold their parent
		return cmp.Or(s.missingParent(ctx, r), err)
	case s.parent == "" && named.objects != nil:
		return fmt.Errorf("%w; if it is a parent, use kubectl drift audit --for %s; %s", err, named.objects[0], howToFindMissing)
	}
	return err
}

// howToFindMissing is for a named object that has no stamp or does not exist, and that no inventory within reach lists.
const howToFindMissing = "if it is a child that was deleted or replaced, use kubectl drift audit with -A, which reads every inventory, or with --baseline"

// describe tells the report what it covers. The scan adds the namespace and the cluster.
func (s *selection) describe(r *report, named arguments) {
	r.Excluded = s.exclude
	r.coverage = coverage{
		Time: time.Now().UTC().Truncate(time.Second), Version: version(), Files: slices.Clone(s.files), Baseline: s.baseline,
		Scope: scope{Types: named.types, Selector: s.selector, Owner: s.owner, For: s.parent},
	}
	if i := slices.Index(s.files, "-"); i >= 0 {
		r.coverage.Files[i] = manifest.StandardInput
	}
	for _, object := range named.objects {
		r.coverage.Scope.Objects = append(r.coverage.Scope.Objects, object.String())
	}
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
