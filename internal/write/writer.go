// Package write carries out a plan: it makes all of hashdrift's API calls about one object.
//
// Every write to an object that exists is made on the condition that the object
// is still the one that was judged. The new hash is written by the last write
// that changes content, so a crash at any point leaves an object that the next pass finishes.
package write

import (
	"context"
	"encoding/json"
	"maps"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/show"
)

// Writer talks to the server about one object.
type Writer struct {
	Client client.Client
	// Direct, if set, is a reader that is known to bypass every cache.
	Direct client.Reader
	GVK    schema.GroupVersionKind
	Key    client.ObjectKey
	Owner  string
	// Count is told the verb of each call.
	Count func(verb string)

	// Versions are the resourceVersions that the writes so far have produced.
	Versions []string
}

// Get reads the object as unstructured, so that no field is lost to a Go type.
// It returns nil if there is none. The answer may come from a cache.
func (w *Writer) Get(ctx context.Context) (*unstructured.Unstructured, error) {
	reader, live := w.Direct, w.named(nil)
	if reader == nil {
		reader = w.Client
	}
	if err := w.called("get", reader.Get(ctx, w.Key, live)); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return live, nil
}

// Fresh is Get for when a cache's answer will not do: one that misses the
// object, lacks its managedFields, or is known to be stale.
func (w *Writer) Fresh(ctx context.Context, stale func(version string) bool) (*unstructured.Unstructured, error) {
	live, err := w.Get(ctx)
	if err != nil || w.Direct != nil || live != nil && !Stripped(live) && !stale(live.GetResourceVersion()) {
		return live, err
	}
	// Any client sends a patch to the server, and an empty dry run returns the whole object.
	echo, err := w.patch(ctx, map[string]any{}, client.DryRunAll)
	switch {
	case err != nil:
		return nil, client.IgnoreNotFound(err)
	case echo.GetResourceVersion() == "": // the fake client answers no dry run
		return live, nil
	}
	return echo, nil
}

// Stripped tells whether obj lacks managedFields that the server may have.
// An object with no uid is the fake client's, which has no server to ask.
func Stripped(obj metav1.Object) bool { return !ownership.Recorded(obj) && obj.GetUID() != "" }

// Delete deletes live, unless it has changed or been replaced since it was read.
func (w *Writer) Delete(ctx context.Context, live metav1.Object, propagation metav1.DeletionPropagation) error {
	uid, version := live.GetUID(), live.GetResourceVersion()
	return w.called("delete", w.Client.Delete(ctx, w.named(nil),
		client.Preconditions{UID: &uid, ResourceVersion: &version}, client.PropagationPolicy(propagation)))
}

// applyPatch is what Client.Apply sends, but escaped. The server reads an apply as YAML,
// which refuses some characters that JSON leaves raw, and turns U+0085 into a space.
type applyPatch struct{}

func (applyPatch) Type() types.PatchType { return types.ApplyPatchType }

func (applyPatch) Data(obj client.Object) ([]byte, error) {
	text, err := json.Marshal(obj)
	return show.JSON(text), err
}

func (w *Writer) apply(ctx context.Context, config *unstructured.Unstructured, opts ...client.PatchOption) (*unstructured.Unstructured, error) {
	err := w.Client.Patch(ctx, config, applyPatch{}, append(opts, client.FieldOwner(w.Owner))...)
	if err = w.called("apply", err); err != nil {
		return nil, err
	}
	w.Versions = append(w.Versions, config.GetResourceVersion())
	return config, nil
}

func (w *Writer) patch(ctx context.Context, patch map[string]any, opts ...client.PatchOption) (*unstructured.Unstructured, error) {
	text, err := json.Marshal(patch)
	if err != nil {
		return nil, err
	}
	verb, stored := "patch", w.named(nil)
	if len(opts) > 0 {
		verb = "dry-run"
	}
	err = w.Client.Patch(ctx, stored, client.RawPatch(types.MergePatchType, text), append(opts, client.FieldOwner(w.Owner))...)
	if err = w.called(verb, err); err != nil {
		return nil, err
	}
	if len(opts) == 0 {
		w.Versions = append(w.Versions, stored.GetResourceVersion())
	}
	return stored, nil
}

// called is where every answer of the server passes.
func (w *Writer) called(verb string, err error) error {
	w.Count(verb)
	if kinds.IsSecret(w.GVK) {
		return kinds.Scrub(err)
	}
	return err
}

// named returns body as an object with this one's name. Its metadata and annotations are copies.
func (w *Writer) named(body map[string]any) *unstructured.Unstructured {
	content := map[string]any{}
	maps.Copy(content, body)
	content["metadata"] = maps.Clone(object.Map(content, "metadata"))
	object.Map(content, "metadata")["annotations"] = maps.Clone(object.Annotations(content))
	obj := object.Wrap(content)
	obj.SetGroupVersionKind(w.GVK)
	obj.SetName(w.Key.Name)
	obj.SetNamespace(w.Key.Namespace)
	return obj
}

// Raced tells whether a write failed because the object was not as it was read.
func Raced(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
