package situations_test

import (
	"fmt"
	"testing"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// A CRD may change a field's form in either direction, and desired follows.
func TestFieldChangesItsForm(t *testing.T) {
	t.Parallel()
	const item = `items: {type: object, required: [name], properties: {name: {type: string}, zone: {type: string, default: z}, port: {type: integer}}}`
	type form struct{ schema, value, stored string }
	forms := map[string]form{
		"text":     {`{type: string}`, `a`, `a`},
		"map":      {`{type: object, additionalProperties: {type: string}}`, `{k: v}`, `{k: v}`},
		"atomic":   {`{type: array, ` + item + `}`, `[{name: a, port: 1}]`, `[{name: a, port: 1, zone: z}]`},
		"keyed":    {`{type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], ` + item + `}`, `[{name: b, port: 1}, {name: c}]`, `[{name: b, port: 1, zone: z}, {name: c, zone: z}]`},
		"two keys": {`{type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name, zone], ` + item + `}`, `[{name: b}, {name: b, zone: w}]`, `[{name: b, zone: z}, {name: b, zone: w}]`},
	}
	for was, first := range forms {
		for is, second := range forms {
			if was == is {
				continue
			}
			t.Run(fmt.Sprint(was, " to ", is), func(t *testing.T) {
				s := newScene(t)
				s.define(`{field: ` + first.schema + `}`)
				desired := s.thing(`{field: ` + first.value + `}`)
				s.lands(desired)
				s.define(`{field: ` + second.schema + `}`)
				s.lands(s.set(desired, fields{"/spec/field": second.value}))
				s.want(desired, fields{"/spec/field": second.stored})
				s.rests(desired)
				s.lands(s.set(desired, fields{"/spec/field": "null"}))
				s.want(desired, fields{"/spec/field": "null"})
			})
		}
	}
}

// Free-form values, as of a chart, may turn from any JSON type into any other, by desired or by an edit.
func TestFreeFormValueChangesItsType(t *testing.T) {
	s := newScene(t)
	s.define(`{values: {type: object, x-kubernetes-preserve-unknown-fields: true}}`)
	values := []string{`a`, `{k: {l: v}}`, `[{k: v}]`, `{}`, `[]`}
	for _, was := range values {
		for _, is := range values {
			for _, history := range []string{"plain", "restored", "edited"} {
				if was == is {
					continue
				}
				t.Run(fmt.Sprint(was, " to ", is, ", ", history), func(t *testing.T) {
					sub := *s
					sub.T, s.objects = t, s.objects+1
					desired := sub.thing(`{values: {other: 1, x: ` + was + `}}`)
					sub.lands(desired)
					switch history {
					case "edited":
						sub.edit(desired, "other", fields{"/spec/values/x": is})
						if was == `{}` && is == `{k: {l: v}}` {
							return // an addition
						}
					case "restored":
						sub.restore(desired, "backup-tool", nil)
						fallthrough
					default:
						sub.set(desired, fields{"/spec/values/x": is})
					}
					sub.lands(desired)
					sub.want(desired, fields{"/spec/values/x": sub.spell(pointer.Get(desired.Object, "/spec/values/x"))})
					sub.rests(desired)
				})
			}
		}
	}
}
