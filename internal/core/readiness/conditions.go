package readiness

import (
	"fmt"
	"slices"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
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

// decidingConditions returns those of a custom resource that must all be true: Ready, or else any of Available, Programmed and Accepted.
func (s subject) decidingConditions() conditions {
	if !kinds.IsCustom(s.gvk) {
		return nil
	}
	all := s.conditions()
	if ready := all.ofKind("Ready"); ready != nil {
		return ready
	}
	// A route of the Gateway API has a list of conditions for each Gateway that it is attached to.
	for _, gateway := range object.Items(s.Object, "status", "parents") {
		all = append(all, conditionsAt(gateway, "conditions")...)
	}
	return all.ofKind("Available", "Programmed", "Accepted")
}
