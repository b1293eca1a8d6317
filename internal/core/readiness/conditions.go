package readiness

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// condition is one of an object's. A custom resource may put any JSON into its fields.
type condition struct {
	kind, status, reason, message string
	generation                    any
}

func (c condition) isTrue() bool { return c.status == "True" }

// longestWord bounds the reason of a condition, which is meant to be one word.
const longestWord = 64

// asReason returns the verdict for a condition that should be true and is not.
func (c condition) asReason() Verdict {
	reason := "its condition " + c.kind + " is " + c.status
	if c.reason != "" {
		reason += fmt.Sprintf(" with %.*s", longestWord, c.reason)
	}
	return Verdict{Status: NotReady, Reason: object.Escape(reason), Message: c.message}
}

type conditions []condition

func conditionsAt(tree map[string]any, path ...string) (all conditions) {
	for _, item := range object.Items(tree, path...) {
		all = append(all, condition{
			kind: object.Text(item, "type"), status: statusOf(item),
			reason: object.Text(item, "reason"), message: object.Text(item, "message"),
			generation: item["observedGeneration"],
		})
	}
	return all
}

// statusOf also reads a status that a controller has written as a boolean.
func statusOf(condition map[string]any) string {
	switch condition["status"] {
	case "True", true:
		return "True"
	case "False", false:
		return "False"
	}
	return "Unknown"
}

func (all conditions) where(keep func(condition) bool) (kept conditions) {
	for _, c := range all {
		if keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (all conditions) thatAreTrue() conditions { return all.where(condition.isTrue) }

func (all conditions) thatAreNotTrue() conditions {
	return all.where(func(c condition) bool { return !c.isTrue() })
}

func (all conditions) ofKind(names ...string) conditions {
	return all.where(func(c condition) bool { return slices.Contains(names, c.kind) })
}

func (s subject) conditions() conditions { return conditionsAt(s.Object, "status", "conditions") }

// decidingConditions returns those of a custom resource that must all be true. That is Ready, if it has one.
//
// Otherwise an Argo Rollout is Available throughout a canary, and only Healthy or Completed once that is over. A resource
// of Crossplane has only Synced until it was created. A route or a policy has its conditions for each Gateway.
func (s subject) decidingConditions() conditions {
	if !kinds.IsCustom(s.gvk) {
		return nil
	}
	all := s.conditions()
	if ready := all.ofKind("Ready"); ready != nil {
		return ready
	}
	for _, entry := range s.gatewaysEntries() {
		all = append(all, conditionsAt(entry, "conditions")...)
	}
	deciding := all.ofKind("Available", "Healthy", "Synced", "Programmed", "Accepted", "ResolvedRefs")
	if workload.Of(s.Unstructured, s.gvk) != nil {
		deciding = append(deciding, all.ofKind("Completed")...)
	}
	return deciding
}

// gatewaysEntries leaves out the Gateways that the object has left, since their controllers leave their entries behind.
// A route names its Gateways. A policy does not, so only the generation can show an entry to be over.
func (s subject) gatewaysEntries() (entries []map[string]any) {
	named := object.Items(s.Object, "spec", "parentRefs")
	for _, entry := range object.Items(s.Object, "status", "parents") {
		gateway, _ := entry["parentRef"].(map[string]any)
		isIt := func(ref map[string]any) bool { return s.gatewayOf(ref) == s.gatewayOf(gateway) }
		if named == nil || slices.ContainsFunc(named, isIt) {
			entries = append(entries, entry)
		}
	}
	ancestors := object.Items(s.Object, "status", "ancestors")
	current := slices.DeleteFunc(slices.Clone(ancestors), func(entry map[string]any) bool {
		return slices.ContainsFunc(conditionsAt(entry, "conditions"), func(c condition) bool { return s.isEarlier(c.generation) })
	})
	if len(current) == 0 {
		current = ancestors
	}
	return append(entries, current...)
}

func (s subject) gatewayOf(ref map[string]any) string {
	text := func(field, byDefault string) string { return cmp.Or(object.Text(ref, field), byDefault) + "/" }
	return fmt.Sprint(text("kind", "Gateway"), text("namespace", s.GetNamespace()), text("name", ""), text("sectionName", ""), ref["port"])
}
