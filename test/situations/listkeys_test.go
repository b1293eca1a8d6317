package situations_test

import "testing"

// A custom resource's list may have a key that desired leaves to the schema's default, as protocol is here. Only the
// server knows whether our {port: 81} is the same item as another manager's {port: 81, protocol: TCP}.
const portsSchema = `{note: {type: string}, ports: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [port, protocol],
  items: {type: object, required: [port], properties: {port: {type: integer}, protocol: {type: string, default: TCP}, name: {type: string}, team: {type: string}}}}}`

func TestItemThatLeavesAKeyToItsDefault(t *testing.T) {
	t.Parallel()
	const http = `{port: 80, protocol: TCP}`
	tests := []struct {
		reason       string
		first, then  string
		edited, want string
		restored     bool
	}{
		{
			reason: "their item has the default, so ours is merged into it",
			first:  `[{port: 80}]`, edited: `[` + http + `, {port: 81, protocol: TCP, team: red}]`, then: `[{port: 80}, {port: 81, name: ours}]`,
			want: `[` + http + `, {port: 81, protocol: TCP, team: red, name: ours}]`,
		},
		{
			reason: "their item has another value, so ours is added beside it",
			first:  `[{port: 80}]`, edited: `[` + http + `, {port: 81, protocol: UDP}]`, then: `[{port: 80}, {port: 81, name: ours}]`,
			want: `[` + http + `, {port: 81, protocol: UDP}, {port: 81, protocol: TCP, name: ours}]`,
		},
		{
			reason: "an item that gives all its keys is not taken for one that differs in them",
			first:  `[{port: 80}]`, edited: `[{port: 80, protocol: TCP, team: red}]`, then: `[{port: 80, protocol: UDP}, {port: 80}]`,
			want: `[{port: 80, protocol: UDP}, {port: 80, protocol: TCP, team: red}]`,
		},
		{
			reason: "after a restore, a change goes to our item and not to theirs", restored: true,
			first: `[{port: 80, name: old}]`, edited: `[{port: 80, protocol: UDP}, {port: 80, protocol: TCP, name: old}]`, then: `[{port: 80, name: new}]`,
			want: `[{port: 80, protocol: UDP}, {port: 80, protocol: TCP, name: new}]`,
		},
		{
			reason: "after a restore, our item is dropped and not theirs", restored: true,
			first: `[{port: 80}, {port: 81}]`, edited: `[` + http + `, {port: 81, protocol: UDP}, {port: 81, protocol: TCP}]`, then: `[{port: 80}]`,
			want: `[` + http + `, {port: 81, protocol: UDP}]`,
		},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t)
			s.define(portsSchema)
			desired := s.thing(`{note: ours, ports: ` + test.first + `}`)
			s.lands(desired)
			// An edited field that desired drops needs a patch, which leaves the pairing of items to us.
			s.edit(desired, "kubectl-edit", fields{"/spec/note": "edited", "/spec/ports": test.edited})
			if test.restored {
				s.restore(desired, "backup-tool", nil)
			}
			s.lands(s.set(desired, fields{"/spec/note": "null", "/spec/ports": test.then}))
			s.want(desired, fields{"/spec/note": "null", "/spec/ports": test.want})
			s.rests(desired)
		})
	}
}
