package plan

import (
	"github.com/hashdrift/hashdrift/internal/core/diff"
)

// Body returns what to apply, less its name and its stamp. It is the desired object, except
// that the fields which the plan leaves alone are sent so that they stay as they are. It must not be changed.
func (p Plan) Body() map[string]any {
	if p.known.body == nil {
		p.known.body = p.assembleBody()
	}
	return p.known.body
}

func (p Plan) assembleBody() map[string]any {
	var value any
	if p.Live == nil {
		value = p.created(p.Root)
	} else {
		value, _ = p.Root.Assemble(p.Root.Parts, p.body)
	}
	body := value.(map[string]any)
	body["apiVersion"], body["kind"] = p.Target.GVK.ToAPIVersionAndKind()
	return body
}

func (p Plan) body(f *diff.Field) any {
	switch {
	case p.removed[f] == Clash:
		return nil
	case p.replacesWithNull(f):
		return diff.Null{}
	case f.IsKey():
		return f.Desired
	case p.leavesAlone(f):
		return asItIs(f)
	case f.Desired == nil:
		return p.ignoredRemains(f)
	case f.IsLeaf():
		return f.Desired
	}
	body, empty := f.Assemble(f.Parts, p.body)
	switch {
	case f.Live != nil:
		return body
	case empty && (f.ContainsIgnored() || !f.Rules.Watch.Covers()):
		return nil // nothing in it is ours to put back
	case f.IsMap() && !f.ContainsIgnored():
		return body
	}
	return p.created(f)
}

// replacesWithNull tells whether the write removes f and leaves desired's null instead. An ignored value in f keeps it from that.
func (p Plan) replacesWithNull(f *diff.Field) bool {
	return f.NullOnceRemoved && p.removes(f) && p.ignoredRemains(f) == nil
}

// created returns the value of a part that is being created. It gets all its fields, the ignored ones too.
func (p Plan) created(f *diff.Field) any {
	switch {
	case p.removed[f] == Clash:
		return nil
	case f.IsLeaf():
		return f.Desired
	}
	value, _ := f.Assemble(f.Parts, p.created)
	return value
}

// ignoredRemains returns what must still be sent of a field that desired lacks, for the ignored values in it to stay.
func (p Plan) ignoredRemains(f *diff.Field) any {
	switch {
	case f.Atomic && p.removes(f):
		return withIgnoredValues(f)
	case f.IsUnit(), f.IsItem(), p.removes(f):
		return nil
	case !f.InAtomic && f.HasManagedFields() && !f.AppliedByUs():
		return nil
	}
	if remains, empty := f.Assemble(f.Parts, p.body); !empty {
		return remains
	}
	return nil
}

// asItIs returns as much of the live value as must be sent for none of it to change.
// What is ours would be reset if it were left out. What is not, we must not come to own.
func asItIs(f *diff.Field) any {
	switch {
	case f.Live == nil, f.InAtomic, f.IsKey(), !f.HasManagedFields():
		return f.Live
	case !f.AppliedByUs():
		return nil
	case f.IsUnit():
		return f.Live
	}
	ours, _ := f.Assemble(diff.InLiveOrder(f.Parts), asItIs)
	return ours
}

// withIgnoredValues returns the desired value with the live one at each ignored field.
func withIgnoredValues(f *diff.Field) any {
	switch {
	case f.Ignored() && f.Live != nil && !f.IsOthersBookkeeping():
		return f.Live
	case !f.ContainsIgnored(), f.IsLeaf(), f.Desired == nil && f.IsItem():
		return f.Desired
	}
	if value, empty := f.Assemble(f.Parts, withIgnoredValues); !empty {
		return value
	}
	return f.Desired
}
