package plan

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// These rules of removal recognise a list item of ours whose key someone has changed.

// renamedContainer finds a container that would run beside ours once that is put back. Ours was
// there and is gone, and this is the one new container that runs the same image in the same way.
func (r removal) renamedContainer(f *diff.Field) bool {
	if !f.Facts().IsContainer || !r.isNewItem(f) {
		return false
	}
	return slices.ContainsFunc(r.missingItems(f.Parent), func(ours any) bool {
		alike := slices.DeleteFunc(slices.Clone(f.Parent.Parts), func(other *diff.Field) bool {
			return !r.isNewItem(other) || !runsTheSame(other, ours)
		})
		return len(alike) == 1 && alike[0] == f
	})
}

func runsTheSame(container *diff.Field, ours any) bool {
	part := func(value any) map[string]any {
		fields, _ := value.(map[string]any)
		return map[string]any{"image": fields["image"], "command": fields["command"], "args": fields["args"]}
	}
	return container.Same(part(container.Live), part(ours))
}

// isNewItem tells whether an update has put f there since our last write. An apply cannot rename what is not its own.
func (r removal) isNewItem(f *diff.Field) bool {
	if f.Desired != nil || f.Live == nil || f.Sent != nil {
		return false
	}
	ours := r.Live.Applied
	return !f.HasManagedFields() || f.AddedBy(func(e *ownership.Entry) bool {
		return !e.Applied && (ours == nil || !e.Time.Before(ours.Time))
	})
}

// missingItems returns the desired items of a list that our last write stored and that are gone, as they were stored.
func (r removal) missingItems(list *diff.Field) (items []any) {
	for _, item := range list.Parts {
		switch {
		case item.Desired == nil || item.Live != nil || item.Ignored():
		case item.HasRecord && item.Stored != nil:
			items = append(items, item.Stored)
		case !item.HasRecord && r.stampIsForTarget:
			items = append(items, item.Desired)
		}
	}
	return items
}

// lostItsKey finds an item with no key that has nothing but what a missing item of ours had. An apply refuses such a list.
func (r removal) lostItsKey(f *diff.Field) bool {
	if !f.LacksItsKey() {
		return false
	}
	return slices.ContainsFunc(r.missingItems(f.Parent), func(ours any) bool {
		fields, _ := ours.(map[string]any)
		return !slices.ContainsFunc(f.Parts, func(part *diff.Field) bool {
			return part.HasLiveValue() && !part.Same(part.Live, fields[part.Step.Name])
		})
	})
}
