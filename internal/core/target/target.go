// Package target is a desired object together with the options of one call: what an object is compared with.
package target

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Target is a desired object with the options of one call.
type Target struct {
	// Object is what is wanted. Given is the same before a parent was tied to it, if one was.
	Object, Given object.Object
	GVK           schema.GroupVersionKind
	Key           types.NamespacedName
	Owner         string
	Rules         fieldpath.Rules
	// Adopt names the managers whose fields become ours.
	Adopt []string
	// Disposable is set if the stamp is to say that the object may be pruned, although it has data.
	Disposable bool
	// UntiedFrom is the uid of a parent that the object must have no owner reference to, whoever wrote that.
	UntiedFrom types.UID
	// View has the Go type through which the operator reads live objects.
	View object.Object
	// KeptDigests is set if Object stands in for the desired object of the live stamp. A write of it keeps that stamp.
	KeptDigests *Digests

	// scan is made when first needed, since a settled object needs none.
	scan *scan
	// converted is the last object that was given to [Target.AsCached], and asCached is the result.
	converted, asCached object.Object
}

// With returns the same target for another desired object.
func (t Target) With(desired object.Object) Target {
	t.Object, t.scan = desired, nil
	return t
}

// AsCached returns a stored object in the Go type of the operator's cache. If it has to be converted, it loses its managedFields.
func (t *Target) AsCached(stored object.Object) (object.Object, error) {
	if !object.IsUnstructured(stored) || object.IsUnstructured(t.View) {
		return stored, nil
	}
	if t.converted != stored {
		typed, err := object.Typed(stored, t.View, t.GVK)
		if err != nil {
			return nil, err
		}
		t.converted, t.asCached = stored, typed
	}
	return t.asCached, nil
}

// CheckPaths returns an error if the object's Go type cannot have one of the paths.
// Otherwise it returns them together with the paths of their aliases.
func (t *Target) CheckPaths(paths fieldpath.Set) (fieldpath.Set, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	root, isUnstructured := shape.OfKind(t.GVK), object.IsUnstructured(t.Object)
	if !isUnstructured {
		root = shape.OfType(reflect.TypeOf(t.Object).Elem())
	}
	for _, path := range paths {
		err := path.Fits(root.Shape, isUnstructured && !root.BuiltIn)
		// An unstructured object may have a field that is newer than the Go type.
		if err != nil && (!isUnstructured || !t.sets(path)) {
			return nil, err
		}
	}
	return kinds.WithAliases(slices.Clip(paths), t.shape(), t.sets), nil
}

func (t *Target) sets(path fieldpath.Path) bool {
	body, _ := object.Body(t.Object, t.GVK, "") // hashing reports the error
	return canon.HasValueAt(body, path)
}

func (t *Target) shape() *shape.Shape { return shape.OfKind(t.GVK).Shape }

// IsBuiltIn tells a kind of Kubernetes itself from a custom resource.
func (t *Target) IsBuiltIn() bool { return t.shape().BuiltIn }

// IsSecret tells whether the object's values must not get out.
func (t *Target) IsSecret() bool { return kinds.IsSecret(t.GVK) }

// Tree returns the desired object as a plain Create or Update would have it stored.
func (t *Target) Tree() (map[string]any, error) {
	tree, err := object.Body(t.Object, t.GVK, t.Owner)
	if err != nil {
		return nil, err
	}
	// An operator that copies its parent's labels or annotations must not pause the child beyond its own reach.
	for _, path := range object.PausePaths(t.Owner) {
		marks, _ := path[:2].Find(tree).(map[string]any)
		delete(marks, path[2].Name)
	}
	return tree, kinds.Normalize(tree, t.shape())
}

// WithoutRepeats returns a copy of a [Target.Tree] in which list items that share a key are merged, so that it can be
// applied. It returns nil if there are none, or if some mean more than one item can, as one port under two names does.
func (t *Target) WithoutRepeats(tree map[string]any) map[string]any {
	if !kinds.HasRepeats(tree, t.shape()) {
		return nil
	}
	merged := runtime.DeepCopyJSON(tree)
	kinds.MergeRepeats(merged, t.shape())
	if kinds.HasRepeats(merged, t.shape()) {
		return nil
	}
	return merged
}
