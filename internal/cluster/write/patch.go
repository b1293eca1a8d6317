package write

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// patchToPlan sends the plan's whole change as one patch, with the stamp.
func (w *Writer) patchToPlan(
	ctx context.Context, p plan.Plan, s stamp.Prediction, edits ownership.Edits, how server.How,
) (*unstructured.Unstructured, error) {
	content, err := w.stamped(p.Merged(), s.Stamp)
	if err != nil {
		return nil, err
	}
	var managedFields []any
	if !edits.Empty() {
		if managedFields, err = edits.Apply(unstructuredOf(p.Live)); err != nil {
			return nil, err
		}
	}
	return w.patchTo(ctx, unstructuredOf(p.Live), content, managedFields, how)
}

// withStampOf returns content with the stamp that live has, for a patch that leaves that alone.
func (w *Writer) withStampOf(live *stamp.Decoded, content any) *unstructured.Unstructured {
	obj := w.Server.Named(content.(map[string]any))
	for _, key := range []string{annotate.HashKey(w.Server.Owner), annotate.LiveCheckKey(w.Server.Owner)} {
		if value, ok := object.Annotation(live.Object, key); ok {
			object.Annotations(obj.Object)[key] = value
		}
	}
	return obj
}

// patchTo gives live that content, and those managedFields if there are any, unless it has changed since it was read.
func (w *Writer) patchTo(
	ctx context.Context, live object.Object, content *unstructured.Unstructured, managedFields []any, how server.How,
) (*unstructured.Unstructured, error) {
	before, err := object.Content(live, w.Server.GVK, "")
	if err != nil {
		return nil, err
	}
	from, to := w.Server.Named(before).Object, w.Server.Named(content.Object).Object
	object.Wrap(to).SetResourceVersion(live.GetResourceVersion())
	if managedFields != nil {
		object.Map(to, "metadata")["managedFields"] = managedFields
	}
	// A merge patch is the smaller, but in it a null removes a field.
	if !shape.OfKind(w.Server.GVK).BuiltIn && hasNull(to) {
		return w.Server.Patch(ctx, types.JSONPatchType, jsonPatch(from, to), how)
	}
	patch, err := mergePatch(from, to)
	if err != nil {
		return nil, err
	}
	return w.Server.Patch(ctx, types.MergePatchType, patch, how)
}

func hasNull(value any) bool {
	switch v := value.(type) {
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(v)), hasNull)
	case []any:
		return slices.ContainsFunc(v, hasNull)
	}
	return value == nil
}

// mergePatch returns the patch as a tree. The library's text has every <, > and & escaped, which can make it too large.
func mergePatch(from, to map[string]any) (patch map[string]any, err error) {
	before, errBefore := json.Marshal(from)
	after, errAfter := json.Marshal(to)
	if err := errors.Join(errBefore, errAfter); err != nil {
		return nil, err
	}
	text, err := jsonpatch.CreateMergePatch(before, after)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, &patch)
	return patch, err
}

// operation is one step of a JSON patch.
type operation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}

func pointer(names ...string) (path string) {
	for _, name := range names {
		path += "/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(name)
	}
	return path
}

// jsonPatch replaces whole top-level fields, and whole fields of the metadata. No step of it can
// fail on an object that has changed meanwhile, so the server gets as far as reporting the conflict.
func jsonPatch(from, to map[string]any, at ...string) (patch []operation) {
	for name := range from {
		if _, stays := to[name]; !stays {
			path := pointer(append(at, name)...)
			patch = append(patch, operation{Op: "add", Path: path}, operation{Op: "remove", Path: path})
		}
	}
	for name, value := range to {
		switch {
		case name == "metadata" && at == nil:
			patch = append(patch, jsonPatch(object.Map(from, name), object.Map(to, name), name)...)
		case !object.Equal(from[name], value):
			patch = append(patch, operation{"add", pointer(append(at, name)...), value})
		}
	}
	return patch
}
