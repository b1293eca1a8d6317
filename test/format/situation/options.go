package situation

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// Options are the arguments of the library's options of the same names.
type Options struct {
	Watch        []string                   `json:"watch,omitempty"`
	Ignore       []string                   `json:"ignore,omitempty"`
	Exact        []string                   `json:"exact,omitempty"`
	Adopt        []string                   `json:"adopt,omitempty"`
	ControlledBy *unstructured.Unstructured `json:"controlledBy,omitempty"`
	Disposable   bool                       `json:"disposable,omitempty"`
	Retain       bool                       `json:"retain,omitempty"`
	Once         bool                       `json:"once,omitempty"`
	GrowClaims   bool                       `json:"growClaims,omitempty"`
	Recreate     *Recreate                  `json:"recreate,omitempty"`
	// RollOn has whole ConfigMaps and Secrets, so that a step can create them.
	RollOn []*unstructured.Unstructured `json:"rollOn,omitempty"`
	// Parts names those of them that go to RollOnPart instead, each with the key whose value is the part.
	Parts map[string]string `json:"parts,omitempty"`
	// HoldRolls gives RollWhen a function that always says no.
	HoldRolls bool `json:"holdRolls,omitempty"`
}

// Recreate has the arguments of that option.
type Recreate struct {
	Propagation metav1.DeletionPropagation `json:"propagation"`
	Paths       []string                   `json:"paths"`
}

// forCheck returns the options that need no tracker.
func (o Options) forCheck() []drift.Option {
	options := []drift.Option{
		drift.Watch(o.Watch...), drift.Ignore(o.Ignore...), drift.Exact(o.Exact...), drift.Adopt(o.Adopt...),
	}
	if o.Disposable {
		options = append(options, drift.Disposable())
	}
	return options
}

// forEnsure returns all options but those that take an object.
func (o Options) forEnsure() []drift.Option {
	options := o.forCheck()
	if o.Retain {
		options = append(options, drift.Retain())
	}
	if o.Once {
		options = append(options, drift.Once())
	}
	if o.GrowClaims {
		options = append(options, drift.GrowClaims())
	}
	if o.Recreate != nil {
		options = append(options, drift.Recreate(o.Recreate.Propagation, o.Recreate.Paths...))
	}
	if o.HoldRolls {
		options = append(options, drift.RollWhen(func(drift.Roll) bool { return false }))
	}
	return options
}

// rollOn returns the option for one config.
func (o Options) rollOn(config client.Object) drift.Option {
	if key, hasPart := o.Parts[config.GetName()]; hasPart {
		return drift.RollOnPart(config, func(data map[string][]byte) []byte { return data[key] })
	}
	return drift.RollOn(config)
}
