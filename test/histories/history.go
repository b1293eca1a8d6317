package histories

import (
	"fmt"
	"slices"
	"strings"
)

// history is what happens to one object. A last Ensure always follows its steps.
type history struct {
	Kind string `json:"kind"`
	// Typed is set if the operator starts out with the kind's Go type.
	Typed bool `json:"typed,omitempty"`
	// Option is "ignore", "watch", "exact" or empty.
	Option string `json:"option,omitempty"`
	// Cache is laggingCache, strippedCache or empty.
	Cache string `json:"cache,omitempty"`
	Steps []step `json:"steps"`
}

const (
	// laggingCache shows our own writes only once someone else writes.
	laggingCache = "lagging"
	// strippedCache has no managedFields.
	strippedCache = "stripped"
)

// step does not depend on the steps before it, so any subset of a history is a history too.
type step struct {
	Op op `json:"op"`
	// Slot is the name of a slot, or the path of the list to reverse.
	Slot   string `json:"slot,omitempty"`
	Choice int    `json:"choice,omitempty"`
	// Via is how an edit or a restore is made, or whether a crash comes "before" or "after" its write.
	Via string `json:"via,omitempty"`
	// At is the number of the write that is cut off or raced, or how many settled states back a backup lies.
	At int `json:"at,omitempty"`
}

// op is a sort of step. The method describe says what each one does.
type op string

const (
	opWant       op = "want"
	opWantOrder  op = "want-order"
	opRollback   op = "rollback"
	opEnsure     op = "ensure"
	opStale      op = "stale"
	opCrash      op = "crash"
	opRace       op = "race"
	opOldReplica op = "old-replica"
	opRestart    op = "restart"
	opRetype     op = "retype"
	opEdit       op = "edit"
	opEditOrder  op = "edit-order"
	opReplace    op = "replace"
	opRestore    op = "restore"
	opDelete     op = "delete"
)

func (s step) describe(k *kind) string {
	switch s.Op {
	case opWant:
		return "Desired has " + s.describeChoice(k)
	case opWantOrder:
		return "Desired reverses " + s.Slot
	case opRollback:
		return "Desired rolls back"
	case opEnsure:
		return "Ensure"
	case opStale:
		return "Ensure on a stale cache"
	case opCrash:
		return fmt.Sprintf("Ensure, killed %s its write %d", s.Via, s.At)
	case opRace:
		return fmt.Sprintf("Ensure, and before its write %d another manager, by %s: %s", s.At, s.Via, s.describeChoice(k))
	case opOldReplica:
		return "An old replica ensures the previous desired"
	case opRestart:
		return "The operator restarts"
	case opRetype:
		return "The operator restarts, and switches between typed and unstructured"
	case opEdit:
		return fmt.Sprintf("Another manager, by %s: %s", s.Via, s.describeChoice(k))
	case opEditOrder:
		return fmt.Sprintf("Another manager, by %s, reverses %s", s.Via, s.Slot)
	case opReplace:
		return "kubectl replace with the last manifest, but " + s.describeChoice(k)
	case opRestore:
		return fmt.Sprintf("Restore (%s) of the object as it was %d settled states ago", s.Via, s.At)
	case opDelete:
		return "Someone deletes the object"
	}
	return string(s.Op)
}

func (s step) describeChoice(k *kind) string {
	choices := k.slotNamed(s.Slot).choices
	if s.Choice == noChoice {
		return "no " + strings.Join(sortedKeys(choices[0]), ", ")
	}
	return spell(choices[s.Choice])
}

// String tells the history, with a step on each line.
func (h history) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s typed=%t %s %s\n", h.Kind, h.Typed, h.Option, h.Cache)
	for _, s := range h.Steps {
		fmt.Fprintf(&text, "  %s\n", s.describe(kindNamed(h.Kind)))
	}
	return text.String() + "  Ensure\n"
}

func (h history) Len() int { return len(h.Steps) }

func (h history) Without(from, to int) history {
	h.Steps = slices.Concat(h.Steps[:from], h.Steps[to:])
	return h
}

func (h history) withPlainCache() (history, bool) {
	hadAnother := h.Cache != ""
	h.Cache = ""
	return h, hadAnother
}

func (h history) withoutOption() (history, bool) {
	hadOne := h.Option != ""
	h.Option = ""
	return h, hadOne
}
