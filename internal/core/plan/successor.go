package plan

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
)

// An object that succeeds the live one is what an update would have left, less what the server made for the old object.

// Replacement plans our own part of that object: desired, with the values that ignored fields have now.
func (p Plan) Replacement() Plan {
	desired, _ := withIgnoredValues(p.Root).(map[string]any)
	return create(p.Target, desired)
}

// Successor returns the whole content of that object: the [Plan.Replacement] and the fields that are [Plan.OwnedByOthers].
func (p Plan) Successor() map[string]any {
	carried, isCarried := p.OwnedByOthers(), map[*diff.Field]bool{}
	for _, f := range carried {
		isCarried[f] = true
	}
	leadsToCarried := diff.Above(carried)
	var valueOf func(f *diff.Field) any
	valueOf = func(f *diff.Field) any {
		switch {
		case isCarried[f], f.IsKey() && f.Desired == nil:
			return f.Live
		case !leadsToCarried[f] && f != p.Root:
			return withIgnoredValues(f)
		}
		value, _ := f.Assemble(p.mergedOrder(f), valueOf)
		return value
	}
	return valueOf(p.Root).(map[string]any)
}

// OwnedByOthers returns the values that desired lacks, that someone else has put there, and that an update would leave.
func (p Plan) OwnedByOthers() (fields []*diff.Field) {
	p.Root.Walk(func(f *diff.Field) bool {
		if f.Live == nil || f.Ignored() || p.removes(f) || endsWithTheObject(f) {
			return false
		}
		if f.IsUnit() && f.Desired == nil && (isSomeonesChoice(f) || p.isPartOfThePods[f]) {
			fields = append(fields, f)
		}
		return !f.IsUnit()
	})
	return fields
}

// endsWithTheObject is true of what controllers keep about one object, and write again for the next.
// It is also true of the field with which someone has frozen a ConfigMap or a Secret, since that is what clashed with our change.
func endsWithTheObject(f *diff.Field) bool {
	if f.Parent != nil && f.Parent.Is("metadata", "annotations") {
		return kinds.IsControllersAnnotation(f.Step.Name)
	}
	return f.Is("metadata", "finalizers") || f.Is("immutable")
}

// isSomeonesChoice tells a value from a default, and from what a webhook has added and will add again.
func isSomeonesChoice(f *diff.Field) bool {
	switch {
	case f.HasOtherManager():
		return true
	case f.IsReplicaCount(): // The server records no manager for a write to the subresource scale, if the count had none before.
		return f.Live != any(int64(1))
	case f.HasManagedFields():
		return false
	}
	return !f.CanBeDefault() || isInAddedItem(f)
}

func isInAddedItem(f *diff.Field) bool {
	return f.Desired == nil && (f.IsItem() || isInAddedItem(f.Parent))
}

// KeepingThePodTemplate returns the plan whose successor also gets those values of the pod template that no manager owns, and that a new
// object would lack. A webhook may have added them that has changed since, and the orphaned pods would restart without them.
func (p Plan) KeepingThePodTemplate(created map[string]any) Plan {
	template, newObject := p.podTemplate(), diff.In(created)
	if template == nil || created == nil {
		return p
	}
	p.isPartOfThePods = map[*diff.Field]bool{}
	template.Walk(func(f *diff.Field) bool {
		p.isPartOfThePods[f] = f.IsUnit() && f.HasLiveValue() && !newObject.HasLiveValueOf(f)
		return !f.IsUnit()
	})
	return p
}

// CarriedOver returns the values that the successor needs from the live object, and would not get from desired.
// It can do without kubectl's copy of a manifest, which would be the only reason to store many an object.
func (p Plan) CarriedOver() []*diff.Field {
	fields := slices.DeleteFunc(p.OwnedByOthers(), func(f *diff.Field) bool {
		return f.Is("metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	})
	p.Root.Walk(func(f *diff.Field) bool {
		if f.Live == nil || f.IsOthersBookkeeping() {
			return false
		}
		if f.Ignored() && !f.Same(f.Desired, f.Live) {
			fields = append(fields, f)
		}
		return !f.Ignored()
	})
	return fields
}

// OthersValuesNamed returns the adjustments that leave out of the successor those values of others which a refusal of it names.
func (p Plan) OthersValuesNamed(named []string) []Adjustment {
	isTooWide := func(cause *diff.Field) bool { return cause.Parent == p.Root && !cause.IsUnit() } // as all of spec is
	causes := slices.DeleteFunc(p.Locate(named), isTooWide)
	return removing(slices.DeleteFunc(p.OwnedByOthers(), func(f *diff.Field) bool {
		return !slices.ContainsFunc(causes, func(cause *diff.Field) bool { return f.Within(cause) || cause.Within(f) })
	}))
}
