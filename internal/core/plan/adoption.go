package plan

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Adoption makes the fields of the operator's earlier code ours, once for each object. The stamp
// names the managers that it has been done for: what one of them writes afterwards is another program's.

// stillToAdopt returns the managers of Adopt that the object's stamp does not name.
func stillToAdopt(t *target.Target, live *stamp.Live) []string {
	return slices.DeleteFunc(slices.Clone(t.Adopt), func(manager string) bool { return slices.Contains(live.Stamp.Adopted, manager) })
}

// AdoptionDue tells whether adoption alone calls for a write to an object that we have applied.
func AdoptionDue(t *target.Target, live *stamp.Live) bool {
	managers := stillToAdopt(t, live)
	if len(managers) == 0 || live.Applied == nil {
		return false
	}
	if live.Stamp.Record != "" {
		return true
	}
	// A stamp without a record names none either. It is done if nothing is left to take.
	entries, _ := ownership.Entries(live.Object) // decoding the object reports the error
	return slices.ContainsFunc(entries, func(e *ownership.Entry) bool { return isAdoptable(e, managers, t.Owner) && e.Set.OwnsContent() })
}

func isAdoptable(e *ownership.Entry, managers []string, owner string) bool {
	return slices.ContainsFunc(managers, e.ManagedBy) && !e.AppliedBy(owner)
}

// managersToAdopt is empty if our stamp was removed or damaged, because their names may have gone with it.
// The new stamp names them as adopted all the same, so that what they own stays for good.
func (p Plan) managersToAdopt() []string {
	noteMayBeLost := p.Live.LostOurStamp() || p.Live.StrippedOnWrite() || p.Live.Damage != nil
	if noteMayBeLost {
		return nil
	}
	return stillToAdopt(p.Target, &p.Live.Live)
}

// adoptedEntries returns the entries whose fields this write takes over.
func (p Plan) adoptedEntries() []*ownership.Entry {
	managers, hashstructureWriter := p.managersToAdopt(), p.Live.HashstructureWriter()
	return slices.DeleteFunc(slices.Clone(p.Live.Entries), func(e *ownership.Entry) bool {
		return e != hashstructureWriter && !isAdoptable(e, managers, p.Target.Owner)
	})
}

// mayBeAdoptedDefault tells whether a value that adoption removes may come straight back.
// The earlier code owns the server's defaults too.
func (p Plan) mayBeAdoptedDefault(f *diff.Field) bool {
	if !f.CanBeDefault() {
		return false
	}
	for ; f != nil; f = f.Parent {
		if p.removed[f] == LeftByAdoptedManager {
			return true
		}
	}
	return false
}

// AdoptedInTemplate returns the values of that sort in the pod template. Only the server can show whether their removal
// would restart the pods.
func (p Plan) AdoptedInTemplate() []*diff.Field {
	template := p.podTemplate()
	if template == nil {
		return nil
	}
	return slices.DeleteFunc(p.possibleDifferences(), func(f *diff.Field) bool {
		isRemovedFromTemplate := f.Desired == nil && f.Within(template)
		return !isRemovedFromTemplate || !p.mayBeAdoptedDefault(f)
	})
}

func (p Plan) adoptsKubectl() bool {
	managers := p.managersToAdopt()
	return slices.Contains(managers, "kubectl-client-side-apply") || slices.Contains(managers, "kubectl")
}
