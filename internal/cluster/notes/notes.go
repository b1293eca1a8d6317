// Package notes writes the annotations that hashdrift keeps for itself beside the stamp, on a parent or on a workload.
package notes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// ErrParentForbids means that the server's copy of the parent has turned out to be paused, gone, or newer than the
// children were built from.
var ErrParentForbids = errors.New("the parent has changed, and allows no write in this pass")

// OnParent sets an annotation of the parent to what revise makes of the server's copy. An empty text removes the annotation.
func OnParent(
	ctx context.Context, sources *read.Sources, parent *family.Parent, key string, revise func(stored metav1.Object) (string, error),
) error {
	if !parent.CanBeConfirmed() { // No server has this parent, as in a unit test.
		return nil
	}
	if err := sources.ConfirmOnce(ctx, parent); err != nil {
		return err
	}
	for attempt := 1; ; attempt++ {
		if !parent.AllowsWritesNow() {
			return ErrParentForbids
		}
		text, err := revise(parent.Latest())
		if was, _ := object.Annotation(parent.Latest(), key); err != nil || text == was {
			return err
		}
		if err = patchNote(ctx, sources, parent, key, text); err == nil {
			return nil
		}
		if hasChanged := server.IsRace(err) || apierrors.IsNotFound(err); !hasChanged || attempt == server.MaxAttempts {
			return fmt.Errorf("patch the parent %w", sources.ServerOf(parent).AboutAnother(err))
		}
		if err := sources.Confirm(ctx, parent); err != nil {
			return err
		}
	}
}

func patchNote(ctx context.Context, sources *read.Sources, parent *family.Parent, key, text string) error {
	stored, err := setAnnotation(ctx, sources.ServerOf(parent), parent.Latest(), key, text)
	if err == nil {
		parent.TakeOwnPatch(stored, key)
	}
	return err
}

// ErrCannotAnnotate means that the server would not store an annotation, or not without other changes.
var ErrCannotAnnotate = errors.New("the server did not store the annotation as it was sent")

// OnWorkload adds an annotation to a workload and leaves its pods alone. It fails as a race if the workload has changed
// since live was read.
func OnWorkload(ctx context.Context, api *server.Client, live metav1.Object, key, text string) (*unstructured.Unstructured, error) {
	if spares, err := SparesPods(ctx, api, live, map[string]any{"annotations": map[string]any{key: text}}); !spares {
		return nil, cmp.Or(err, ErrCannotAnnotate)
	}
	return setAnnotation(ctx, api, live, key, text)
}

// SparesPods tells whether the server would take a patch of the metadata, and leave the pod template as it is. Any
// write runs the mutating webhooks again, so only a dry run shows that.
func SparesPods(ctx context.Context, api *server.Client, live metav1.Object, metadata map[string]any) (bool, error) {
	facts := kinds.OfKind(api.GVK)
	if isFake := live.GetUID() == ""; isFake || !facts.Rolls { // The fake client answers no dry run, and has no webhook.
		return true, nil
	}
	before, err := api.Fresh(ctx, func(version string) bool { return object.IsOlder(version, live.GetResourceVersion()) })
	if before == nil {
		return false, err
	}
	how := server.How{Manager: ownership.NotesManager, DryRun: true}
	after, err := api.Patch(ctx, types.MergePatchType, map[string]any{"metadata": metadata}, how)
	if server.IsRefusal(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	annotations, _ := metadata["annotations"].(map[string]any)
	for key, text := range annotations {
		if stored, _ := object.Annotation(after, key); stored != text { // A webhook removes it.
			return false, nil
		}
	}
	template := fieldpath.Of(facts.PodTemplate...)
	return reflect.DeepEqual(template.Find(before.Object), template.Find(after.Object)), nil
}

// Set sets one annotation of an object, whatever else has changed in it. An empty text removes the annotation.
func Set(ctx context.Context, api *server.Client, live metav1.Object, key, text string) (*unstructured.Unstructured, error) {
	return setAnnotation(ctx, api, &metav1.ObjectMeta{UID: live.GetUID()}, key, text)
}

// setAnnotation sets one annotation, unless the object has changed since that copy of it was read. An empty text removes the annotation.
func setAnnotation(ctx context.Context, api *server.Client, copyRead metav1.Object, key, text string) (*unstructured.Unstructured, error) {
	annotations := map[string]any{key: nil}
	if text != "" {
		annotations[key] = text
	}
	metadata := map[string]any{"uid": copyRead.GetUID(), "annotations": annotations}
	if version := copyRead.GetResourceVersion(); version != "" {
		metadata = map[string]any{"resourceVersion": version, "annotations": annotations}
	}
	patch := map[string]any{"metadata": metadata}
	stored, err := api.Patch(ctx, types.MergePatchType, patch, server.How{Manager: ownership.NotesManager})
	if err != nil {
		return nil, err
	}
	if is, _ := object.Annotation(stored, key); is != text {
		return nil, fmt.Errorf("%s: %w", key, ErrCannotAnnotate)
	}
	return stored, nil
}
