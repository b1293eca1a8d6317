package histories

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// leaves maps a path to the JSON of a scalar, an atomic value or an empty object.
// A path that is absent reads as "", which no JSON is.
type leaves map[string]string

const emptyObject = "{}"

// content is an object's leaves, and the order of the items in each of its keyed lists.
type content struct {
	leaves leaves
	order  map[string][]string
}

// atomicMaps are the fields whose objects the server replaces whole.
var atomicMaps = []string{"selector", "podSelector", "nodeSelector", "match", "fieldRef", "secretKeyRef", "configMapKeyRef", "roleRef"}

// flatten returns the content of obj. That leaves out the status, the stamp, and the metadata that the server keeps.
func (k *kind) flatten(obj tree) content {
	c := content{leaves: leaves{}, order: map[string][]string{}}
	for name, value := range obj {
		if !slices.Contains([]string{"apiVersion", "kind", "metadata", "status"}, name) {
			c.add(k, name, name, value)
		}
	}
	for _, name := range []string{"labels", "annotations", "finalizers"} {
		c.add(k, "metadata."+name, name, find(obj, "metadata."+name))
	}
	return c
}

func (c content) add(k *kind, path, field string, value any) {
	if value == nil || strings.HasPrefix(field, owner+"/") {
		return
	}
	fields, _ := value.(tree)
	list, isList := value.([]any)
	key, keyed := k.keys[field]
	switch {
	case len(fields) > 0 && !slices.Contains(atomicMaps, field):
		for name, child := range fields {
			c.add(k, path+"."+name, name, child)
		}
	case isList && keyed:
		for _, item := range list {
			itemPath := fmt.Sprintf("%s[%s=%s]", path, key, idOf(item, key))
			c.order[path] = append(c.order[path], itemPath)
			c.add(k, itemPath, "", item)
		}
	default:
		c.leaves[path] = spell(value)
	}
}

// at tells whether path is a leaf.
func (l leaves) at(path string) bool { return l[path] != "" }

// within tells whether there is a leaf at or beneath path.
func (l leaves) within(path string) bool {
	for leaf := range l {
		if under(leaf, path) {
			return true
		}
	}
	return false
}

// changed lists the paths at which two sets of leaves differ.
func changed(a, b leaves) []string {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return slices.DeleteFunc(sortedKeys(all), func(path string) bool { return a[path] == b[path] })
}

// among keeps the items of list that are also in other.
func among(list, other []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return !slices.Contains(other, item) })
}
