package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/fluxcd/pkg/ssa"
	"github.com/fluxcd/pkg/ssa/jsondiff"
	"github.com/fluxcd/pkg/ssa/normalize"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/conformance"
)

var ctx = context.Background()

var strategies = []conformance.Strategy{
	conformance.Hashdrift,
	{Name: "deep-equal", Start: compareThenUpdate(equality.Semantic.DeepEqual)},
	{Name: "deep-derivative", Start: compareThenUpdate(equality.Semantic.DeepDerivative)},
	{Name: "create-or-update", Start: createOrUpdate},
	{Name: "hash-only", Start: hashOnly},
	{Name: "hash+derivative", Start: hashAndDerivative},
	{Name: "always-apply", Start: alwaysApply},
	{Name: "flux-ssa", Start: fluxSSA},
}

// withLive reads the live object, or nil, and carries its ignored values over, as a careful operator does by hand.
func withLive(c client.Client, r conformance.Rules, next func(desired, live client.Object) error) conformance.Reconcile {
	return func(desired client.Object) (string, error) {
		live := conformance.EmptyLike(desired)
		if err := c.Get(ctx, client.ObjectKeyFromObject(desired), live); apierrors.IsNotFound(err) {
			return "", next(desired, nil)
		} else if err != nil {
			return "", err
		}
		for _, at := range r.Ignore {
			merged := conformance.AsUnstructured(desired)
			pointer.Set(merged.Object, at, pointer.Get(conformance.AsUnstructured(live).Object, at))
			conformance.CopyInto(merged, desired)
		}
		return "", next(desired, live)
	}
}

// update writes desired's content over live, keeping the metadata that others set.
func update(c client.Client, desired, live client.Object) error {
	merge := func(into, from map[string]string) map[string]string {
		out := map[string]string{}
		maps.Copy(out, into)
		maps.Copy(out, from)
		return out
	}
	desired.SetLabels(merge(live.GetLabels(), desired.GetLabels()))
	desired.SetAnnotations(merge(live.GetAnnotations(), desired.GetAnnotations()))
	desired.SetFinalizers(live.GetFinalizers())
	desired.SetResourceVersion(live.GetResourceVersion())
	return c.Update(ctx, desired)
}

func agrees(same func(desired, live any) bool, desired, live client.Object) bool {
	return same(conformance.Content(desired), conformance.Content(live)) && equality.Semantic.DeepDerivative(desired.GetLabels(), live.GetLabels())
}

func compareThenUpdate(same func(desired, live any) bool) func(client.Client, conformance.Rules) conformance.Reconcile {
	return func(c client.Client, r conformance.Rules) conformance.Reconcile {
		return withLive(c, r, func(desired, live client.Object) error {
			switch {
			case live == nil:
				return c.Create(ctx, desired)
			case agrees(same, desired, live):
				return nil
			}
			return update(c, desired, live)
		})
	}
}

func hashOnly(c client.Client, r conformance.Rules) conformance.Reconcile {
	return func(desired client.Object) (string, error) {
		sum := conformance.StampRecipe(desired)
		return withLive(c, r, func(desired, live client.Object) error {
			switch {
			case live == nil:
				return c.Create(ctx, desired)
			case live.GetAnnotations()[conformance.HashKey] == sum:
				return nil
			}
			return update(c, desired, live)
		})(desired)
	}
}

// hashAndDerivative pairs a SHA-256 annotation with a subset comparison, as HyperShift does.
func hashAndDerivative(c client.Client, r conformance.Rules) conformance.Reconcile {
	return withLive(c, r, func(desired, live client.Object) error {
		text, err := json.Marshal(desired)
		if err != nil {
			return err
		}
		sum := fmt.Sprintf("%x", sha256.Sum256(text))
		conformance.Annotate(desired, sum)
		switch {
		case live == nil:
			return c.Create(ctx, desired)
		case live.GetAnnotations()[conformance.HashKey] == sum && agrees(equality.Semantic.DeepDerivative, desired, live):
			return nil
		}
		return update(c, desired, live)
	})
}

func alwaysApply(c client.Client, r conformance.Rules) conformance.Reconcile {
	return withLive(c, r, func(desired, _ client.Object) error {
		return c.Apply(ctx, client.ApplyConfigurationFromUnstructured(conformance.AsUnstructured(desired)), client.FieldOwner(conformance.Owner), client.ForceOwnership)
	})
}

func fluxSSA(c client.Client, r conformance.Rules) conformance.Reconcile {
	manager := ssa.NewResourceManager(c, nil, ssa.Owner{Field: conformance.Owner, Group: conformance.Owner})
	options := ssa.DefaultApplyOptions()
	options.Cleanup.FieldManagers = []ssa.FieldManager{{Name: "manager", OperationType: "Update"}}
	if len(r.Ignore) > 0 {
		options.DriftIgnoreRules = []jsondiff.IgnoreRule{{Paths: r.Ignore}}
	}
	return func(desired client.Object) (string, error) {
		obj := conformance.AsUnstructured(desired)
		if err := normalize.Unstructured(obj); err != nil {
			return "", err
		}
		_, err := manager.Apply(ctx, obj, options)
		return "", err
	}
}
