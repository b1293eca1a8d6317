package record

import (
	"iter"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// collapseLargest replaces one large subtree of masked by the digest of the same part of
// the original. It goes down for as long as one part makes up most of its parent, so a
// list of 600 steps is collapsed, and the small fields beside it stay. It returns false
// if there is nothing left to collapse.
func collapseLargest(masked, original map[string]any) bool {
	var parent, whole any = masked, original
	step, size := largestContainer(parent)
	if size == 0 {
		return false
	}
	for {
		subtree := partAt(parent, step)
		next, nextSize := largestContainer(subtree)
		if 2*nextSize <= size {
			break
		}
		parent, whole, step, size = subtree, partAt(whole, step), next, nextSize
	}
	collapsed := subtreeDigest(partAt(whole, step))
	if list, ok := parent.([]any); ok {
		list[step.Index] = collapsed
	} else {
		parent.(map[string]any)[step.Name] = collapsed
	}
	return true
}

func partAt(parent any, step fieldpath.Step) any { return fieldpath.Path{step}.Find(parent) }

// largestContainer returns the part that is the largest object or list. The size is zero if there is none.
func largestContainer(parent any) (largest fieldpath.Step, size int) {
	for step, part := range parts(parent) {
		if !object.IsContainer(part) {
			continue
		}
		partSize := sizeOf(part)
		winsATie := partSize == size && step.Name < largest.Name // so that the record is the same each time
		if partSize > size || winsATie {
			largest, size = step, partSize
		}
	}
	return largest, size
}

// sizeOf is about the length of a value's JSON.
func sizeOf(value any) int {
	const punctuation = 4
	text, _ := value.(string)
	size := len(text) + punctuation
	for step, part := range parts(value) {
		size += len(step.Name) + sizeOf(part)
	}
	return size
}

// parts yields the fields of an object in any order, or the items of a list.
func parts(value any) iter.Seq2[fieldpath.Step, any] {
	return func(yield func(fieldpath.Step, any) bool) {
		switch v := value.(type) {
		case map[string]any:
			for name, field := range v {
				if !yield(fieldpath.Step{Name: name}, field) {
					return
				}
			}
		case []any:
			for i, item := range v {
				if !yield(fieldpath.Step{Kind: fieldpath.Index, Index: i}, item) {
					return
				}
			}
		}
	}
}
