package main

import (
	"encoding/base64"
	"slices"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/test/conformance"
)

// lastDesired holds the content that was last wanted for each object. A mutate function that is written by hand also
// assigns the fields that desired has stopped setting. That knowledge is in its code, so it outlasts a restart.
var lastDesired sync.Map

// createOrUpdate is controllerutil.CreateOrUpdate with a careful mutate function. That sets and
// clears its own fields one by one, and leaves the server's defaults and others' labels.
func createOrUpdate(c client.Client, r conformance.Rules) conformance.Reconcile {
	return withLive(c, r, func(desired, _ client.Object) error {
		live := conformance.EmptyLike(desired)
		live.SetNamespace(desired.GetNamespace())
		live.SetName(desired.GetName())
		want := conformance.AsUnstructured(desired)
		delete(want.Object, "status")
		if want.GetKind() == "Secret" {
			foldStringData(want.Object)
		}
		key := [3]string{want.GetKind(), want.GetNamespace(), want.GetName()}
		last, _ := lastDesired.Load(key)
		_, err := controllerutil.CreateOrUpdate(ctx, c, live, func() error {
			have, gvk := conformance.AsUnstructured(live), live.GetObjectKind().GroupVersionKind()
			overlay(have.Object, want.Object, last)
			conformance.CopyInto(have, live)
			live.GetObjectKind().SetGroupVersionKind(gvk)
			return nil
		})
		if err == nil {
			lastDesired.Store(key, want.Object)
		}
		return err
	})
}

// foldStringData moves a Secret's stringData into its data. The server never returns the former, so it would always differ.
func foldStringData(secret map[string]any) {
	plain, _ := secret["stringData"].(map[string]any)
	delete(secret, "stringData")
	for key, value := range plain {
		text, _ := value.(string)
		secret["data"] = overlay(secret["data"], map[string]any{key: base64.StdEncoding.EncodeToString([]byte(text))}, nil)
	}
}

// assignedWhole names the maps that have no defaults inside, which an author therefore assigns in one statement.
var assignedWhole = []string{"data", "binaryData", "selector", "nodeSelector", "resources"}

// overlay returns live with the values of desired, and without those that only last had. It changes live's maps in place.
func overlay(live, desired, last any) any {
	switch want := desired.(type) {
	case map[string]any:
		have, _ := live.(map[string]any)
		if have == nil {
			have = map[string]any{}
		}
		had, _ := last.(map[string]any)
		for key := range had {
			switch {
			case had[key] == nil, want[key] != nil:
			case key == "labels", key == "annotations": // Others may have keys there.
				overlay(have[key], map[string]any{}, had[key])
			default:
				delete(have, key)
			}
		}
		for key, value := range want {
			switch {
			case value == nil, key == "targetPort" && value == int64(0): // That is how a Go struct spells an unset port.
			case slices.Contains(assignedWhole, key):
				have[key] = value
			default:
				have[key] = overlay(have[key], value, had[key])
			}
		}
		return have
	case []any:
		have, _ := live.([]any)
		had, _ := last.([]any)
		items := make([]any, len(want))
		for i, item := range want {
			items[i] = overlay(counterpart(have, item, i), item, counterpart(had, item, i))
		}
		return items
	}
	return desired
}

// counterpart returns the item with the same name or, for an item with no name, the one at the same index.
func counterpart(items []any, item any, index int) any {
	nameOf := func(item any) string {
		fields, _ := item.(map[string]any)
		name, _ := fields["name"].(string)
		return name
	}
	if name := nameOf(item); name != "" {
		index = slices.IndexFunc(items, func(other any) bool { return nameOf(other) == name })
	}
	if index < 0 || index >= len(items) {
		return nil
	}
	return items[index]
}
