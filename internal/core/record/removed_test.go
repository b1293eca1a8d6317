package record

import (
	"fmt"
	"slices"
	"testing"
)

// recordAfter makes the writes in turn, and each of them reads the record of the one before.
func recordAfter(t *testing.T, writes ...Removals) (latest *Record) {
	t.Helper()
	for _, removals := range writes {
		w := writeOf(tree(t, `{apiVersion: apps/v1, kind: StatefulSet}`))
		w.Removals = removals
		w.Removals.Previous = latest
		latest = roundTrip(t, w, MaxLiveCheck)
	}
	return latest
}

// A noted value lets an undo be repaired, but its digest also confirms a guess. So it is kept for just as long as a revision can hold it.
func TestRemovalsLastAsLongAsTheirRevision(t *testing.T) {
	const password, command = `env="swordfish"`, `command=["old"]`
	revision := func(limit int, removed ...string) Removals {
		return Removals{Made: removed, NewRevision: true, HistoryLimit: limit}
	}
	scaling := Removals{HistoryLimit: 1}
	for _, test := range []struct {
		reason string
		writes []Removals
		want   []string
	}{
		{"the write that removes a value notes it", []Removals{revision(2, password)}, []string{password}},
		{"it is kept at an age that equals the limit", []Removals{revision(2, password), revision(2), revision(2)}, []string{password}},
		{"one more revision ends it", []Removals{revision(2, password), revision(2), revision(2), revision(2)}, nil},
		{"with no history, the revision that pods still run counts", []Removals{revision(0, password)}, []string{password}},
		{"with no history, the next revision ends it", []Removals{revision(0, password), revision(0)}, nil},
		{"a write that leaves the template alone ages nothing", []Removals{revision(1, password), scaling, scaling, scaling}, []string{password}},
		{"nor does such a write reset an age", []Removals{revision(1, password), revision(1), scaling, revision(1)}, nil},
		{"each value has its own age", []Removals{revision(1, password), revision(1, command), revision(1)}, []string{command}},
		{"a value that is removed again starts anew", []Removals{revision(1, password), revision(1, password), revision(1)}, []string{password}},
		{"a lower limit applies at once", []Removals{revision(5, password), revision(5), revision(5), scaling}, nil},
		{"a higher limit brings nothing back", []Removals{revision(0, password), revision(0), revision(10)}, nil},
		{"a value that a write could not take away would be an edit for ever",
			[]Removals{revision(5, password, command), {Stayed: []string{password}, HistoryLimit: 5}}, []string{command}},
	} {
		t.Run(test.reason, func(t *testing.T) {
			r := recordAfter(t, test.writes...)
			got := slices.DeleteFunc([]string{password, command}, func(field string) bool { return !r.HasRemoved(field) })
			if !slices.Equal(got, test.want) {
				t.Errorf("the record notes %q, want %q", got, test.want)
			}
		})
	}
}

// The record has little room, and an undo most often goes back by one revision.
func TestOldestRemovalMakesRoom(t *testing.T) {
	var many []string
	for i := range maxRemoved {
		many = append(many, fmt.Sprint("args=", i))
	}
	r := recordAfter(t, Removals{Made: []string{"oldest=1"}, HistoryLimit: 10}, Removals{Made: many, NewRevision: true, HistoryLimit: 10})
	if r.HasRemoved("oldest=1") {
		t.Errorf("the record notes more than %d values", maxRemoved)
	}
	for _, field := range many {
		if !r.HasRemoved(field) {
			t.Errorf("the record lacks %s", field)
		}
	}
}
