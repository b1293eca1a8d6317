package cli

import (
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
	// explains is set for explain, which asks all about single objects, their events too.
	explains bool
}

func (s *selection) addFlags(cmd *cobra.Command) {
	cmd.Args, cmd.ValidArgsFunction = cobra.ArbitraryArgs, s.completeObjects
	flags := cmd.Flags()
	flags.StringVar(&s.owner, "owner", "", "Check only the objects of this owner, such as apps.example.com")
	flags.StringArrayVarP(&s.files, "filename", "f", nil, "Read a dump instead of a cluster: a file, an archive, a folder, or - for standard input")
	if s.explains {
		return
	}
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
func (s *selection) scan(ctx context.Context, r *report, named arguments) error {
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
	baseline, covers, err := s.readBaseline()
	if err != nil {
		return err
	}
	census := audit.NewCensus(baseline)
	s.describe(r, named)
	r.baselineCovers = covers
	r.named, r.wasFound = filter.Named, make([]bool, len(filter.Named))
	if s.files != nil {
		err = s.scanFiles(r, &audit.Files{Filter: filter, Sink: r, Labels: selector, Census: census})
	} else {
		err = s.scanCluster(ctx, r, filter, census, named)
	}
	if apierrors.IsNotFound(err) && named.objects != nil {
		return fmt.Errorf("%w; %s", err, howToFindMissing)
	} else if err != nil {
		return err
	}
	err = r.finish(census.Reach)
	switch {
	case !errors.Is(err, errNoStamp):
		return err
	case census.ParentIsAbsent: // This is an error only for an empty scan, because children can outlive their parent.
		return s.errNoParent(r.namespace)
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

func (s *selection) errNoParent(namespace string) error {
	typ, _, _ := strings.Cut(s.parent, "/")
	resource, err := s.resolve(typ)
	if err != nil {
		return fmt.Errorf("--for: %w", err)
	}
	if !resource.Namespaced {
		namespace = ""
	}
	return fmt.Errorf("--for: the parent %s does not exist%s", s.parent, inNamespace(namespace))
}
