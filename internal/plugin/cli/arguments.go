package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// arguments are the types, or else the objects, that a command line names. Both are empty for all.
type arguments struct {
	types   []string
	objects []objectName
}

type objectName struct{ typ, name string }

func (o objectName) String() string { return o.typ + "/" + o.name }

var errNameOneObject = errors.New("name one object, as TYPE/NAME")

// parseArguments reads the forms of kubectl get: TYPE[,TYPE...], TYPE NAME..., and TYPE/NAME...
func parseArguments(args []string) (a arguments, err error) {
	if len(args) == 0 {
		return a, nil
	}
	startsWithType := !strings.Contains(args[0], "/")
	if startsWithType && len(args) == 1 {
		return arguments{types: strings.Split(args[0], ",")}, nil
	}
	prefix := ""
	if startsWithType {
		prefix, args = args[0]+"/", args[1:]
	}
	for _, arg := range args {
		typ, name, _ := strings.Cut(prefix+arg, "/")
		oneType := typ != "" && !strings.Contains(typ, ",")
		oneName := name != "" && !strings.Contains(name, "/")
		if !oneType || !oneName {
			return arguments{}, fmt.Errorf("%q is not TYPE/NAME", prefix+arg)
		}
		if object := (objectName{typ, name}); !slices.Contains(a.objects, object) {
			a.objects = append(a.objects, object)
		}
	}
	return a, nil
}
