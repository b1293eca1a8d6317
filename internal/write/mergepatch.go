package write

import (
	"reflect"

	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/object"
)

// mergePatch returns the whole change as a JSON merge patch. It leaves the stamp alone.
func (m *mender) mergePatch(revert func(*compare.Node) bool) map[string]any {
	patch := m.patchTo(m.plan.Root.Merged(revert))
	if m.released != nil {
		object.Map(patch, "metadata")["managedFields"] = m.released
	}
	return patch
}

// patchTo returns the merge patch that gives live this content, unless it has changed since it was read.
func (m *mender) patchTo(content any) map[string]any {
	from, _ := m.plan.Root.Have.(map[string]any)
	to, _ := content.(map[string]any)
	patch := difference(from, m.named(to).Object)
	object.Wrap(patch).SetResourceVersion(m.live.GetResourceVersion())
	return patch
}

func difference(from, to map[string]any) map[string]any {
	patch := map[string]any{}
	for name, was := range from {
		if was != nil && to[name] == nil {
			patch[name] = nil
		}
	}
	for name, value := range to {
		was, wasMap := from[name].(map[string]any)
		switch fields, isMap := value.(map[string]any); {
		case reflect.DeepEqual(from[name], value):
		case isMap && wasMap:
			patch[name] = difference(was, fields)
		default:
			patch[name] = value
		}
	}
	return patch
}
