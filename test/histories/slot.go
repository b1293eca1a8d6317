package histories

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// kind is a family of objects: a base, and any choice in each slot.
type kind struct {
	name, apiVersion string
	// base is the YAML that every object of the family starts from.
	base  string
	slots []slot
	// keys holds the key of each list that is not atomic, by the list's field name. That of a set is "".
	keys map[string]string
	// lists are the paths of the lists that may be reordered.
	lists []string
	// These are the paths that the options of the same names are given.
	ignore, watch, exact string
}

// slot is one thing that a person would change.
type slot struct {
	// name is the first path that the slot sets.
	name string
	// Each choice maps paths to their values. Choice 0 is the usual one.
	choices []tree
	// required is set if desired always has one of the choices, and theirs if only other managers set it.
	required, theirs bool
}

// noChoice leaves a slot empty.
const noChoice = -1

// optional is a slot that desired may leave empty. Its choices are given in YAML.
func optional(path string, values ...string) slot {
	s := slot{name: path}
	for _, value := range values {
		s.choices = append(s.choices, tree{path: parse(value)})
	}
	return s
}

func required(path string, values ...string) slot {
	s := optional(path, values...)
	s.required = true
	return s
}

func theirs(path string, values ...string) slot {
	s := optional(path, values...)
	s.theirs = true
	return s
}

// combined is an optional slot whose choices set several paths, each written as "path := value; path := value".
func combined(choices ...string) slot {
	var s slot
	s.name, _, _ = strings.Cut(choices[0], " := ")
	for _, text := range choices {
		choice := tree{}
		for part := range strings.SplitSeq(text, "; ") {
			path, value, _ := strings.Cut(part, " := ")
			choice[path] = parse(value)
		}
		s.choices = append(s.choices, choice)
	}
	return s
}

// set puts a choice into obj, and takes out what only the other choices set. See put for grow.
func (s slot) set(obj tree, choice int, grow bool) {
	chosen := tree{}
	if choice != noChoice {
		chosen = s.choices[choice]
	}
	for _, other := range s.choices {
		for path := range other {
			if chosen[path] == nil {
				put(obj, path, nil, false)
			}
		}
	}
	for _, path := range sortedKeys(chosen) {
		put(obj, path, chosen[path], grow)
	}
}

func kindNamed(name string) *kind {
	i := slices.IndexFunc(kinds, func(k *kind) bool { return k.name == name })
	if i < 0 {
		panic(fmt.Sprintf("there is no kind %q", name))
	}
	return kinds[i]
}

func (k *kind) slotNamed(name string) slot {
	i := slices.IndexFunc(k.slots, func(s slot) bool { return s.name == name })
	if i < 0 {
		panic(fmt.Sprintf("a %s has no slot %q", k.name, name))
	}
	return k.slots[i]
}

// goType returns an empty object of the kind's Go type, or nil for a custom resource.
func (k *kind) goType() client.Object {
	obj, _ := scheme.Scheme.New(schema.FromAPIVersionAndKind(k.apiVersion, k.name))
	typed, _ := obj.(client.Object)
	return typed
}
