// Package fromlive is the layer for the option FromLive.
package fromlive

import (
	"context"
	"errors"
	"reflect"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Options are the caller's functions, in the order in which they were given.
type Options []func(live, desired client.Object) error

// Layer lets the caller change desired in the light of the live object.
type Layer struct {
	engine.Base
	Options
	// Like has the Go type that the caller's functions expect.
	Like client.Object
}

// Want implements [engine.Layer].
func (l *Layer) Want(_ context.Context, _ *engine.Object, w *engine.Want) error {
	w.DependsOnLive = true
	if w.Live == nil {
		return nil
	}
	adjusted, err := l.Adjust(w.Target(), w.Live, l.Like)
	if err == nil {
		w.Desire(adjusted)
	}
	return err
}

// Adjust returns desired after the functions. They work on copies, in the Go type of like.
func (functions Options) Adjust(t *target.Target, live, like client.Object) (client.Object, error) {
	if mayBeCyclic(t) { // A deep copy would not survive that, and hashing reports it.
		if _, err := t.Fingerprint(target.Fingerprint{}); err != nil {
			return nil, err
		}
	}
	desired, current := object.Empty(like, t.GVK), object.Empty(like, t.GVK)
	if err := errors.Join(object.Copy(desired, t.Object, t.GVK), object.Copy(current, live, t.GVK)); err != nil {
		return nil, err
	}
	for _, adjust := range functions {
		if err := adjust(current, desired); err != nil {
			return nil, err
		}
	}
	return object.Normalize(desired)
}

// mayBeCyclic is false of a built-in Go type, since only that of a CRD's schema contains itself.
func mayBeCyclic(t *target.Target) bool {
	if object.IsUnstructured(t.Object) || kinds.IsDefinition(t.GVK) {
		return true
	}
	return !shape.OfType(reflect.TypeOf(t.Object).Elem()).BuiltIn
}
