package write

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// noObjectsVersion is a resourceVersion that no object has. The server ignores it when an apply creates.
const noObjectsVersion = "1"

// Create is the write of an object that does not exist.
type Create struct {
	Plan plan.Plan
	// An apply has no precondition for absence. With IsExclusive it carries a resourceVersion that no object has, and so
	// fails with a conflict whenever the object exists. But webhooks see that version, and some tell a create by its
	// absence. Without, it fails only if it would overwrite another manager's value.
	IsExclusive bool
	// Deletion is the evidence for the stamp, if someone has deleted the object.
	Deletion *annotate.Repair
}

// Create creates the object, by an apply if it can, so that we own what we send.
func (w *Writer) Create(ctx context.Context, c Create) (Written, error) {
	p, exclusive := c.Plan, c.IsExclusive
	s, err := p.Draft().Predict()
	if err != nil {
		return Written{}, err
	}
	s.Repair = c.Deletion
	stored, err := w.create(ctx, p, s, exclusive)
	if nulls := p.UnstorableNulls(server.NamedFields(err)); len(nulls) > 0 {
		p = p.With(nulls)
		stored, err = w.create(ctx, p, s, exclusive)
	}
	if err != nil {
		return Written{}, err
	}
	return w.confirm(ctx, p, s, Written{
		Stored: stored, Discarded: w.Rehearse || wasNotCreated(stored), OthersMayHaveWritten: w.existedBefore(stored),
	})
}

// existedBefore recognises an object that was there before the apply which was to create it.
// What other managers have added to it must not be recorded as the server's doing.
func (w *Writer) existedBefore(stored *unstructured.Unstructured) bool {
	return ownership.Has(stored, func(e *ownership.Entry) bool { return e.Manager != w.Server.Owner })
}

// wasNotCreated recognises the answer to a dry run. The fake client, which gives no uid, does number its objects from 1.
func wasNotCreated(stored *unstructured.Unstructured) bool {
	version := stored.GetResourceVersion()
	return version == "" || (version == noObjectsVersion && stored.GetUID() != "")
}

func (w *Writer) create(
	ctx context.Context, p plan.Plan, s stamp.Prediction, exclusive bool,
) (*unstructured.Unstructured, error) {
	config, err := w.stamped(p.Body(), s.Stamp)
	if err != nil {
		return nil, err
	}
	if p.CanBeApplied() {
		stored, err := w.createByApply(ctx, config, exclusive)
		if !server.ApplyIsTheObstacle(err) {
			return stored, err
		}
	}
	return w.plainCreate(ctx, config, server.How{DryRun: w.Rehearse})
}

func (w *Writer) createByApply(ctx context.Context, config *unstructured.Unstructured, exclusive bool) (*unstructured.Unstructured, error) {
	how := server.How{DryRun: w.Rehearse}
	if !exclusive {
		return w.Server.Apply(ctx, config, how)
	}
	guarded := w.Server.Named(config.Object)
	guarded.SetResourceVersion(noObjectsVersion)
	stored, err := w.Server.Apply(ctx, guarded, how)
	if !server.MayRefuseTheVersion(err) {
		return stored, err
	}
	existing, err := w.Server.Fresh(ctx, func(string) bool { return false })
	if err != nil {
		return nil, err
	}
	if existing != nil {
		return nil, apierrors.NewAlreadyExists(schema.GroupResource{Group: w.Server.GVK.Group, Resource: w.Server.GVK.Kind}, w.Server.Key.Name)
	}
	return w.Server.Apply(ctx, config, how)
}

// plainCreate sends a Create. If the request is too large as JSON, it sends the Go type, which goes as protobuf.
func (w *Writer) plainCreate(ctx context.Context, obj *unstructured.Unstructured, how server.How) (*unstructured.Unstructured, error) {
	stored := w.Server.Named(obj.Object)
	stored.SetName(obj.GetName()) // A dry run may use another name than the object's.
	err := w.Server.Create(ctx, stored, how)
	if !apierrors.IsRequestEntityTooLargeError(err) {
		return stored, err
	}
	empty, _ := w.Server.Client.Scheme().New(w.Server.GVK) // a kind with no Go type has no protobuf either
	typed, ok := empty.(client.Object)
	if !ok || runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(obj.Object, typed, true) != nil {
		return nil, err
	}
	if err := w.Server.Create(ctx, typed, how); err != nil {
		return nil, err
	}
	return stored, object.Copy(stored, typed, w.Server.GVK)
}
