// Package decide answers "does this object need a write, and which?". It does no I/O.
package decide

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/shape"
)

// Target is a desired object with the options of one call.
type Target struct {
	// Object is what is wanted. Given is the same before a parent was tied to it, if one was.
	Object, Given object.Object
	GVK           schema.GroupVersionKind
	Owner         string
	Rules         fieldpath.Rules
	// Adopt names the managers whose fields become ours.
	Adopt []string
	// View has the Go type through which the operator reads live objects.
	View object.Object

	// Set for a plan: see [compare.Scene].
	whole, forsaken fieldpath.Set

	// Computed when first needed: a settled object needs neither.
	desired map[string]any
	digests digests
}

// CheckPaths returns an error if the object's Go type cannot have a path of the
// rules, or one of the others. Call it before any other method: it adds the paths' aliases.
func (t *Target) CheckPaths(others *fieldpath.Set) error {
	if t.Rules.Empty() && *others == nil {
		return nil
	}
	root, loose := shape.OfKind(t.GVK), object.Loose(t.Object)
	if !loose {
		root = shape.OfType(reflect.TypeOf(t.Object).Elem())
	}
	for _, path := range slices.Concat(t.Rules.Watch, t.Rules.Ignore, t.Rules.Exact, *others) {
		// An unstructured object may have a field that is newer than the Go type.
		if err := path.Fits(root.Shape, loose && !root.BuiltIn); err != nil && (!loose || !t.sets(path)) {
			return err
		}
	}
	for _, paths := range []*fieldpath.Set{&t.Rules.Watch, &t.Rules.Ignore, &t.Rules.Exact, others} {
		*paths = kinds.WithAliases(*paths, t.shape(), t.sets)
	}
	return nil
}

func (t *Target) sets(path fieldpath.Path) bool {
	body, _ := object.Body(t.Object, t.GVK) // hashing reports the error
	l := lens{whole: fieldpath.All, rules: fieldpath.Rules{Watch: fieldpath.Set{path}}}
	return l.see(body) != nil
}

func (t *Target) shape() *shape.Shape { return shape.OfKind(t.GVK).Shape }

// Secret tells whether the object's values must not get out.
func (t *Target) Secret() bool { return kinds.IsSecret(t.GVK) }

// tree returns the desired object as it is sent, for reading only.
func (t *Target) tree() (map[string]any, error) {
	if t.desired != nil {
		return t.desired, nil
	}
	body, err := object.Body(t.Object, t.GVK)
	if err != nil {
		return nil, err
	}
	// An operator that copies its parent's annotations must not pause the child beyond its own reach.
	delete(object.Annotations(body), annotate.PausedKey(t.Owner))
	if err := kinds.Normalize(body, t.shape()); err != nil {
		return nil, err
	}
	t.desired = body
	return body, nil
}
