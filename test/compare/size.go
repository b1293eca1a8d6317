package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/test/conformance"
)

// printSizes shows how much larger each object is when hashdrift creates it than after a plain create.
// Both sizes include managedFields.
func printSizes(suite *conformance.Suite, objects []*unstructured.Unstructured) error {
	var asJSON, asStored []float64
	var failure error
	measuring := func(c client.Client, rules conformance.Rules) conformance.Reconcile {
		ensure := conformance.Hashdrift.Start(c, rules)
		return func(desired client.Object) (string, error) {
			plain, stamped := conformance.AsUnstructured(desired), conformance.AsUnstructured(desired)
			if err := suite.Admin.Create(ctx, plain, client.DryRunAll, client.FieldOwner(conformance.Owner)); err != nil {
				failure = errors.Join(failure, client.IgnoreAlreadyExists(err)) // Only the first pass is measured.
				return "", nil
			}
			action, err := ensure(desired)
			failure = errors.Join(failure, err, suite.Admin.Get(ctx, client.ObjectKeyFromObject(desired), stamped))
			plain.SetResourceVersion(stamped.GetResourceVersion()) // A dry run has none.
			asJSON = append(asJSON, jsonSize(stamped)/jsonSize(plain))
			asStored = append(asStored, storedSize(stamped)/storedSize(plain))
			return action, err
		}
	}
	suite.Manifests(conformance.Strategy{Name: "size", Start: measuring}, objects, *seed, 0)
	if failure != nil {
		return failure
	}
	if len(asJSON) == 0 {
		return errors.New("the server accepts none of the manifests")
	}
	fmt.Println("| Size with the stamp, over that without | Objects | Least | Median | Most |\n|---|---|---|---|---|")
	printRatios("As JSON", asJSON)
	printRatios("As stored", asStored)
	return nil
}

func printRatios(name string, ratios []float64) {
	least, most := slices.Min(ratios), slices.Max(ratios)
	fmt.Printf("| %s | %d | %.2f | %.2f | %.2f |\n", name, len(ratios), least, median(ratios), most)
}

func jsonSize(obj *unstructured.Unstructured) float64 {
	text, _ := json.Marshal(obj) // It has come from JSON.
	return float64(len(text))
}

// storedSize is that of protobuf for a built-in kind, and that of JSON for a custom resource or its definition.
func storedSize(obj *unstructured.Unstructured) float64 {
	message, isBuiltIn := conformance.InForm(obj, true).(interface{ Size() int })
	if isBuiltIn && obj.GetKind() != "CustomResourceDefinition" {
		return float64(message.Size())
	}
	return jsonSize(obj)
}
