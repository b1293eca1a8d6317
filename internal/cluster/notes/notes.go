// Package notes writes the annotations that hashdrift keeps for itself beside the stamp, on a parent or on a workload.
package notes

import (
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

// ErrParentForbids means that the server's copy of the parent has turned out to be paused, gone, or newer than the children were built from.
var ErrParentForbids = errors.New("the parent has changed, and allows no write in this pass")

// OnParent sets an annotation of the parent to what revise makes of the server's copy. An empty text removes the annotation.
func OnParent(ctx context.Context, sources *read.Sources, parent *family.Parent, key string, revise func(stored metav1.Object) (string, error)) error {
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
	stored, err := setAnnotation(ctx, sources.ServerOf(parent), parent.Latest(), key, text, false)
	if err == nil {
		parent.TakeOwnPatch(stored, key)
	}
	return err
}

// ErrCannotAnnotate means that the server would not store an annotation, or not without other changes.
var ErrCannotAnnotate = errors.New("the server did not store the annotation as it was sent")

// OnWorkload adds an annotation to a workload and leaves its pods alone. Any write runs the mutating webhooks again,
// so a dry run first shows that they leave the pod template as it is. It fails as a race if the workload has changed since live was read.
func OnWorkload(ctx context.Context, api *server.Client, live metav1.Object, key, text string) (*unstructured.Unstructured, error) {
	if live.GetUID() == "" { // The fake client answers no dry run, and has no webhook.
		return setAnnotation(ctx, api, live, key, text, false)
	}
	before, err := api.Fresh(ctx, func(version string) bool { return object.IsOlder(version, live.GetResourceVersion()) })
	if err != nil {
		return nil, err
	}
	after, err := setAnnotation(ctx, api, live, key, text, true)
	if server.IsRefusal(err) {
		return nil, ErrCannotAnnotate
	} else if err != nil {
		return nil, err
	}
	template := fieldpath.Of(kinds.OfKind(api.GVK).PodTemplate...)
	if before == nil || !reflect.DeepEqual(template.Find(before.Object), template.Find(after.Object)) {
		return nil, ErrCannotAnnotate
	}
	return setAnnotation(ctx, api, live, key, text, false)
}

// Set sets one annotation of an object, whatever else has changed in it. An empty text removes the annotation.
func Set(ctx context.Context, api *server.Client, live metav1.Object, key, text string) error {
	_, err := setAnnotation(ctx, api, &metav1.ObjectMeta{UID: live.GetUID()}, key, text, false)
	return err
}

// setAnnotation sets one annotation, unless the object has changed since that copy of it was read. An empty text removes the annotation.
func setAnnotation(ctx context.Context, api *server.Client, copyRead metav1.Object, key, text string, dryRun bool) (*unstructured.Unstructured, error) {
	annotations := map[string]any{key: nil}
	if text != "" {
		annotations[key] = text
	}
	metadata := map[string]any{"uid": copyRead.GetUID(), "annotations": annotations}
	if version := copyRead.GetResourceVersion(); version != "" {
		metadata = map[string]any{"resourceVersion": version, "annotations": annotations}
	}
	patch := map[string]any{"metadata": metadata}
	stored, err := api.Patch(ctx, types.MergePatchType, patch, server.How{Manager: ownership.NotesManager, DryRun: dryRun})
	if err != nil {
		return nil, err
	}
	if is, _ := object.Annotation(stored, key); is != text {
		return nil, fmt.Errorf("%s: %w", key, ErrCannotAnnotate)
	}
	return stored, nil
}
