package main

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// workload is a Deployment whose writes are timed.
type workload struct {
	// size is "small", "large", or the name of a Deployment from -manifests.
	size string
	// defaulted is the manifest with the server's defaults in its spec.
	manifest, defaulted *unstructured.Unstructured
	// Each contender has that many turns at an operation, and writes that many objects in each.
	rounds, objects int
}

// workloadsOf returns the Deployments among objects. Of the project's own, it returns one in two sizes.
func workloadsOf(admin client.Client, objects []*unstructured.Unstructured, own bool) ([]workload, error) {
	var workloads []workload
	for _, obj := range objects {
		if obj.GetKind() == "Deployment" {
			workloads = append(workloads, workload{size: obj.GetName(), manifest: obj, rounds: 5, objects: 12})
		}
	}
	if own && len(workloads) > 0 {
		small := workloads[0]
		small.size = "small"
		workloads = []workload{small, {size: "large", manifest: withVariables(small.manifest, 5000), rounds: 3, objects: 1}}
	}
	for i := range workloads {
		if err := workloads[i].readDefaults(admin); err != nil {
			return nil, fmt.Errorf("%s: %w", workloads[i].size, err)
		}
	}
	return workloads, nil
}

func (w *workload) readDefaults(admin client.Client) error {
	stored := w.manifest.DeepCopy()
	stored.SetNamespace("default")
	if err := admin.Create(ctx, stored, client.DryRunAll); err != nil {
		return err
	}
	w.defaulted = w.manifest.DeepCopy()
	w.defaulted.Object["spec"] = stored.Object["spec"]
	return nil
}

func withVariables(deployment *unstructured.Unstructured, count int) *unstructured.Unstructured {
	variables := make([]any, count)
	for i := range variables {
		variables[i] = map[string]any{"name": fmt.Sprint("VARIABLE_", i), "value": fmt.Sprint("value-", i)}
	}
	deployment = deployment.DeepCopy()
	firstContainer(deployment)["env"] = variables
	return deployment
}

// firstContainer returns a part of a valid Deployment, and not a copy.
func firstContainer(deployment *unstructured.Unstructured) map[string]any {
	containers, _, _ := unstructured.NestedFieldNoCopy(deployment.Object, "spec", "template", "spec", "containers")
	return containers.([]any)[0].(map[string]any)
}
