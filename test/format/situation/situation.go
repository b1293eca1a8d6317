// Package situation brings an object into a known state, and reports what the library makes of it.
//
// The rollback test also compiles this package against commit d187d76, so it
// may use only what that commit has.
package situation

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testcluster"
)

// Owner is the operator that writes every object.
const Owner = "format.example.com"

// Situation is what an operator wants of one object, and what has happened to that object.
type Situation struct {
	// Desired is given to the library as its Go type if Typed is set, and otherwise as it is spelled.
	Desired *unstructured.Unstructured `json:"desired"`
	Typed   bool                       `json:"typed,omitempty"`
	Options Options                    `json:"options,omitzero"`
	Steps   []Step                     `json:"steps"`
}

// Options are the arguments of the library's options of the same names.
type Options struct {
	Watch        []string                   `json:"watch,omitempty"`
	Ignore       []string                   `json:"ignore,omitempty"`
	Exact        []string                   `json:"exact,omitempty"`
	Adopt        []string                   `json:"adopt,omitempty"`
	ControlledBy *unstructured.Unstructured `json:"controlledBy,omitempty"`
}

// Scheme has the built-in kinds, and a Go type for Widget that lacks most of its fields.
var Scheme = newScheme()

func newScheme() *runtime.Scheme {
	scheme := testcluster.NewScheme()
	utilruntime.Must(testcluster.AddWidget(scheme))
	return scheme
}

// desired returns a copy of the desired object, in the form that the operator gives it.
func (s Situation) desired() (client.Object, error) {
	if s.Typed {
		return typed(s.Desired)
	}
	return s.Desired.DeepCopy(), nil
}

// typed returns a copy of obj in its Go type.
func typed(obj *unstructured.Unstructured) (client.Object, error) {
	out, err := Scheme.New(obj.GroupVersionKind())
	if err != nil {
		return nil, err
	}
	return out.(client.Object), runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, out)
}

// get reads the object from the server, unstructured.
func (s Situation) get(ctx context.Context, c client.Client) (*unstructured.Unstructured, error) {
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(s.Desired.GroupVersionKind())
	return live, c.Get(ctx, client.ObjectKeyFromObject(s.Desired), live)
}

// ensure calls Ensure on a new tracker, as an operator does that has just started.
func (s Situation) ensure(ctx context.Context, c client.Client, more ...drift.Option) (drift.Result, error) {
	desired, err := s.desired()
	if err != nil {
		return drift.Result{}, err
	}
	tracker, err := drift.New(c, Owner, more...)
	if err != nil {
		return drift.Result{}, err
	}
	return tracker.Ensure(ctx, desired, s.Options.forEnsure()...)
}

// forCheck returns all options but ControlledBy, which needs a tracker.
func (o Options) forCheck() []drift.Option {
	return []drift.Option{drift.Watch(o.Watch...), drift.Ignore(o.Ignore...), drift.Exact(o.Exact...), drift.Adopt(o.Adopt...)}
}

func (o Options) forEnsure() []drift.Option {
	if o.ControlledBy == nil {
		return o.forCheck()
	}
	return append(o.forCheck(), drift.ControlledBy(o.ControlledBy))
}
