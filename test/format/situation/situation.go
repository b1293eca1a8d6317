// Package situation brings an object or a family into a known state, and reports what the library makes of it.
//
// The rollback test also compiles this package against v0.3, so it
// may use only what that commit has.
package situation

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Owner is the operator that writes every object.
const Owner = "format.example.com"

// Situation is what an operator wants of one object, and what has happened to that object.
type Situation struct {
	// Desired is given to the library as its Go type if Typed is set, and otherwise as it is spelled.
	Desired *unstructured.Unstructured `json:"desired"`
	Typed   bool                       `json:"typed,omitempty"`
	// InSet makes the operator write through the Set of the parent in ControlledBy, which also prunes the object's kind.
	InSet   bool    `json:"inSet,omitempty"`
	Options Options `json:"options,omitzero"`
	Steps   []Step  `json:"steps"`
}

// Scheme has the built-in kinds, and a Go type for Widget that lacks most of its fields.
var Scheme = newScheme()

func newScheme() *runtime.Scheme {
	scheme := testcluster.NewScheme()
	utilruntime.Must(testcluster.AddWidget(scheme))
	return scheme
}

// ofConfig returns the situation of one config of RollOn, which has the same parent as its workload.
func (s Situation) ofConfig(name string) (Situation, error) {
	for _, config := range s.Options.RollOn {
		if config.GetName() == name {
			return Situation{Desired: config, Typed: s.Typed, InSet: s.InSet, Options: Options{ControlledBy: s.Options.ControlledBy}}, nil
		}
	}
	return Situation{}, fmt.Errorf("RollOn has no config %q", name)
}

// asGiven returns a copy of obj, in the form in which the operator gives it to the library.
func (s Situation) asGiven(obj *unstructured.Unstructured) (client.Object, error) {
	if s.Typed {
		return typed(obj)
	}
	return obj.DeepCopy(), nil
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
