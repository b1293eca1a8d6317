package audit

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
)

// In a list that has no keys, a verdict pairs the items in their order. So two rules of a Role that are
// swapped look as if each had been given the other's verbs. This file finds such moves, and names them as one change.

// withMoves returns the suspects of an edited object, with one change for each list whose items were moved.
func withMoves(obj *unstructured.Unstructured, owner string, suspects []drift.Change) []drift.Change {
	lists, r := listsAround(suspects), recordOf(obj, owner)
	if lists == nil || r == nil {
		return suspects
	}
	_, stored := r.Resolve(obj.Object)
	obj = obj.DeepCopy()
	var moves []drift.Change
	for _, path := range lists {
		old, _ := path.Find(stored).([]any)
		live, _ := path.Find(obj.Object).([]any)
		isInside := func(c drift.Change) bool { return strings.HasPrefix(c.Path, path.String()+"[") }
		inside, asFound := slices.IndexFunc(suspects, isInside), slices.Clone(live)
		oldOrder, liveOrder := moveBack(old, live)
		if inside < 0 || slices.Equal(oldOrder, liveOrder) {
			continue
		}
		verdict, _ := drift.Verify(obj, owner) // Its arguments have passed before.
		if explainsEdits := verdict.State != drift.Unverifiable && len(verdict.Suspects) < len(suspects); !explainsEdits {
			copy(live, asFound)
			continue
		}
		move := suspects[inside] // It has the manager, who wrote the list as a whole.
		move.Path, move.Desired, move.Live = path.String(), oldOrder, liveOrder
		moves, suspects = append(moves, move), verdict.Suspects
	}
	return append(suspects, moves...)
}

// listsAround returns the paths of the lists with no keys in which the changes lie, each before those inside it.
func listsAround(changes []drift.Change) (lists []fieldpath.Path) {
	seen := map[string]bool{}
	for _, change := range changes {
		path, _ := fieldpath.Parse(change.Path) // One that is too long has no steps.
		for i, step := range path {
			if step.Kind == fieldpath.Index && !seen[path[:i].String()] {
				seen[path[:i].String()], lists = true, append(lists, path[:i])
			}
		}
	}
	return lists
}

// moveBack puts the live items that the old list has too into their old order, and leaves the others where they are.
// It returns their old indexes, in the old order and in the one that they had in live.
func moveBack(old, live []any) (oldOrder, liveOrder []any) {
	oldIndexes := map[string][]int{}
	for i, item := range old {
		text := fieldpath.Text(item)
		oldIndexes[text] = append(oldIndexes[text], i)
	}
	var from, at []int
	for i, item := range live {
		if text := fieldpath.Text(item); len(oldIndexes[text]) > 0 {
			from, at, oldIndexes[text] = append(from, oldIndexes[text][0]), append(at, i), oldIndexes[text][1:]
		}
	}
	for n, index := range slices.Sorted(slices.Values(from)) {
		live[at[n]] = old[index]
		oldOrder, liveOrder = append(oldOrder, fmt.Sprintf("[%d]", index)), append(liveOrder, fmt.Sprintf("[%d]", from[n]))
	}
	return oldOrder, liveOrder
}

// IsMove tells whether a change is one of a list's order. Its values then name the items, as a path does.
func IsMove(c drift.Change) bool {
	old, _ := c.Desired.([]any)
	live, _ := c.Live.([]any)
	return len(old) > 1 && len(old) == len(live) && !slices.ContainsFunc(live, func(item any) bool {
		name, _ := item.(string)
		return !strings.HasPrefix(name, "[")
	})
}
