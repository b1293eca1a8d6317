package write

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/hashdrift/hashdrift/internal/compare"
)

// causes returns the fields that a rejection names.
func causes(err error) (fields []string) {
	var answer apierrors.APIStatus
	if errors.As(err, &answer) && answer.Status().Details != nil {
		for _, cause := range answer.Status().Details.Causes {
			fields = append(fields, cause.Field)
		}
	}
	return fields
}

// locate follows a field of a rejection, such as spec.ports[1].name, through the merged object as far as it leads.
func locate(n *compare.Node, field string) *compare.Node {
	for i, child := range n.Survivors() {
		name := child.Step.Name
		if child.IsItem() {
			name = strconv.Itoa(i)
		}
		for _, spelling := range []string{"[" + name + "]", name} {
			if rest, ok := strings.CutPrefix(field, spelling); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
				return locate(child, strings.TrimPrefix(rest, "."))
			}
		}
	}
	return n
}

func locateAll(root *compare.Node, fields []string) (nodes []*compare.Node) {
	for _, field := range fields {
		nodes = append(nodes, locate(root, field))
	}
	return nodes
}

// unmendable is a rejection, with the fields that mending did not get past.
type unmendable struct {
	error
	fields []string
}

func (e unmendable) Unwrap() error { return e.error }

// lasting keeps the first rejection, which is about the user's change and not about our trials.
func lasting(first, last error) error {
	fields := slices.DeleteFunc(causes(first), func(field string) bool { return !slices.Contains(causes(last), field) })
	if len(fields) == 0 {
		return first
	}
	return unmendable{first, fields}
}
