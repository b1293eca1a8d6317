// Package inventory reads and writes the annotation in which a parent lists its children. It does no I/O.
//
// A child is listed before it is created. It stays listed for as long as the parent wants it, and after that until it is gone or
// no longer the parent's. So a listed child that does not exist has been deleted by someone else, or could not be created.
package inventory

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/validation/path"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/parentnote"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// MostChildren is the most children that one inventory lists.
const MostChildren = 10_000

// Key returns the key of the annotation.
func Key(owner string) string { return owner + canon.InventorySuffix }

// List has, for each child, the version of its API group in which it was first written, such as "v1".
type List map[memory.Key]string

// stored is the form that docs/reference/format.md specifies.
type stored struct {
	Parent   string  `json:"parent"`
	Children []group `json:"children"`
}

type group struct {
	APIVersion string   `json:"apiVersion"`
	Kind       string   `json:"kind"`
	Namespace  string   `json:"namespace,omitempty"`
	Names      []string `json:"names"`
}

// Read returns the inventory of a parent of that kind. It is nil if the parent has none, or has only a copy of another parent's.
func Read(parent metav1.Object, kind schema.GroupKind, owner string) (List, error) {
	text, ok := object.Annotation(parent, Key(owner))
	if !ok {
		return nil, nil
	}
	list, err := decode(text, parentnote.NameOf(parent, kind))
	if err != nil {
		return nil, fmt.Errorf("the annotation %s is damaged: %w", Key(owner), err)
	}
	return list, nil
}

func decode(text, parent string) (List, error) {
	s, err := parentnote.Decode[stored](text)
	switch {
	case err != nil:
		return nil, err
	case s.Parent == "":
		return nil, errors.New("it names no parent")
	case s.Parent != parent:
		return nil, nil
	}
	list := List{}
	for _, g := range s.Children {
		gvk := schema.FromAPIVersionAndKind(g.APIVersion, g.Kind)
		for _, name := range g.Names {
			child := memory.Key{GroupKind: gvk.GroupKind(), NamespacedName: types.NamespacedName{Namespace: g.Namespace, Name: name}}
			if err := checkName(child, gvk.Version); err != nil {
				return nil, err
			}
			list[child] = gvk.Version
		}
	}
	return list, list.checkLength()
}

// checkName returns an error unless the child's parts make the URL of one object.
func checkName(c memory.Key, version string) error {
	const longestPart = 1024 // Some kinds have names that are longer than a DNS subdomain.
	isNoSegment := func(part string) bool { return len(part) > longestPart || len(path.IsValidPathSegmentName(part)) > 0 }
	lacksAPart := slices.Contains([]string{version, c.Kind, c.Name}, "")
	if lacksAPart || slices.ContainsFunc([]string{c.Group, version, c.Kind, c.Namespace, c.Name}, isNoSegment) {
		return fmt.Errorf("no object can be the %.63q named %.253q in the namespace %.63q at the version %.63q",
			c.GroupKind, c.Name, c.Namespace, version)
	}
	return nil
}

func (l List) checkLength() error {
	if len(l) > MostChildren {
		return fmt.Errorf("it would list %d children, and the limit is %d", len(l), MostChildren)
	}
	return nil
}

// Encode returns the value of the annotation for a parent of that kind. The same list always gives the same text.
func (l List) Encode(parent metav1.Object, kind schema.GroupKind) (string, error) {
	if err := l.checkLength(); err != nil {
		return "", err
	}
	s := stored{Parent: parentnote.NameOf(parent, kind), Children: []group{}}
	var last *group
	for _, child := range l.Sorted() {
		if err := checkName(child, l[child]); err != nil { // The whole list would read as damaged.
			return "", err
		}
		next := group{APIVersion: child.WithVersion(l[child]).GroupVersion().String(), Kind: child.Kind, Namespace: child.Namespace}
		if last == nil || !last.isLike(next) {
			s.Children = append(s.Children, next)
			last = &s.Children[len(s.Children)-1]
		}
		last.Names = append(last.Names, child.Name)
	}
	return parentnote.Encode(s)
}

func (g *group) isLike(other group) bool {
	return g.APIVersion == other.APIVersion && g.Kind == other.Kind && g.Namespace == other.Namespace
}

// Sorted returns the children by group, kind, namespace and name.
func (l List) Sorted() []memory.Key {
	return slices.SortedFunc(maps.Keys(l), memory.Key.Compare)
}
