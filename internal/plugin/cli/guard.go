package cli

import (
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"text/template"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

//go:embed guard.yaml.tmpl
var guardTemplate string

// guard is what the template is filled with. Every text is validated first, so none needs escapes.
type guard struct {
	Owner, HashKey, LiveCheckKey, PauseKey string
	// Users are the operator's user names.
	Users []string
	Deny  bool
}

func newGuard(e *env) *cobra.Command {
	var g guard
	var operators []string
	cmd := &cobra.Command{
		Use:   "guard --owner OWNER --operator NAMESPACE/SERVICEACCOUNT",
		Short: "Print an admission policy that warns whoever edits an operator's fields",
		Long: `Print a ValidatingAdmissionPolicy and its binding. Once they are applied, kubectl warns at the moment
of an edit that the operator will put it back, and says how to pause. It needs Kubernetes 1.30 or later.

The policy lets the operator, the control plane and paused objects through, and so it does any request that it
fails to evaluate. It cannot see kubectl scale. It prevents accidents, and is no security boundary.`,
		Example: "  kubectl drift guard --owner apps.example.com --operator app-system/app-operator | kubectl apply -f -",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := g.complete(operators); err != nil {
				return err
			}
			return template.Must(template.New("guard").Parse(guardTemplate)).Execute(e.Out, g)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&g.Owner, "owner", "", "The owner whose objects to guard, such as apps.example.com (required)")
	flags.StringSliceVar(&operators, "operator", nil, "The operator's service account, as NAMESPACE/NAME (required; give it again for another)")
	flags.BoolVar(&g.Deny, "deny", false, "Refuse the edit instead of warning")
	return cmd
}

func (g *guard) complete(operators []string) error {
	if g.Owner == "" || len(operators) == 0 {
		return errors.New("give both --owner OWNER and --operator NAMESPACE/SERVICEACCOUNT")
	}
	if err := validateOwner(g.Owner); err != nil {
		return err
	}
	g.HashKey, g.LiveCheckKey, g.PauseKey = annotate.HashKey(g.Owner), annotate.LiveCheckKey(g.Owner), object.PauseKey(g.Owner)
	for _, operator := range operators {
		namespace, name, _ := strings.Cut(operator, "/")
		if validation.IsDNS1123Label(namespace) != nil || validation.IsDNS1123Subdomain(name) != nil {
			return fmt.Errorf("--operator: %q is not NAMESPACE/SERVICEACCOUNT", operator)
		}
		g.Users = append(g.Users, "system:serviceaccount:"+namespace+":"+name)
	}
	return nil
}
