package situations_test

import (
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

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

func TestDefaultedKeyOfOurOnlyItemIsEdited(t *testing.T) {
	s := newScene(t)
	s.define(portsSchema)
	desired := s.thing(`{ports: [{port: 80}]}`)
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"/spec/ports/0/protocol": "UDP"})
	s.wantState(desired, drift.Edited)
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{"/spec/ports": `[{port: 80, protocol: UDP}, {port: 80, protocol: TCP}]`})
	s.rests(desired)
}

// After a restore, either item could be ours. The one that looks like ours is theirs, and ours has been edited.
func TestTwoCandidatesAfterARestore(t *testing.T) {
	s := newScene(t)
	s.define(portsSchema)
	desired := s.thing(`{ports: [{port: 53, name: dns}]}`)
	s.lands(desired)
	s.restore(desired, "backup-tool", fields{"/spec/ports": `[{port: 53, protocol: UDP, name: dns}, {port: 53, protocol: TCP, name: edited}]`})
	s.wantState(desired, drift.Unverifiable)
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{"/spec/ports": `[{port: 53, protocol: UDP, name: dns}, {port: 53, protocol: TCP, name: dns}]`})
	s.rests(desired)
}

// An unknown field keeps the object from being applied. The entry of our patches then says which item is ours.
func TestDefaultedKeyInAnObjectThatIsPatched(t *testing.T) {
	s := newScene(t)
	s.define(portsSchema)
	desired := s.thing(`{future: 1, ports: [{port: 80, name: old}]}`)
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"/spec/ports": `[{port: 80, protocol: UDP, name: theirs}, {port: 80, protocol: TCP, name: old}]`})
	s.wantState(desired, drift.Intact)
	s.lands(s.set(desired, fields{"/spec/ports/0/name": "new"}))
	s.want(desired, fields{"/spec/ports/0/name": "theirs", "/spec/ports/1/name": "new"})
}

func TestUnusualKeyDefaults(t *testing.T) {
	t.Parallel()
	list := func(keys, name, group string) string {
		return `{note: {type: string}, refs: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: ` + keys + `,
  items: {type: object, properties: {name: {type: string, default: ` + name + `}, group: {type: string, default: ` + group + `}, weight: {type: integer}}}}}`
	}
	t.Run("an empty default", func(t *testing.T) {
		s := newScene(t)
		s.define(list(`[name, group]`, `a`, `""`))
		desired := s.thing(`{note: ours}`)
		s.lands(desired)
		s.edit(desired, "kubectl-edit", fields{"/spec/note": "edited", "/spec/refs": `[{name: a, group: apps, weight: 9}]`})
		s.lands(s.set(desired, fields{"/spec/note": "null", "/spec/refs": `[{name: a, weight: 1}]`}))
		s.want(desired, fields{"/spec/refs": `[{name: a, group: apps, weight: 9}, {name: a, group: "", weight: 1}]`})
		s.rests(desired)
	})
	t.Run("a default for the only key", func(t *testing.T) {
		s := newScene(t)
		s.define(list(`[name]`, `main`, `core`))
		desired := s.thing(`{refs: [{weight: 1}]}`)
		s.lands(desired)
		s.rests(desired)
		s.edit(desired, "kubectl-edit", fields{"/spec/refs/0/weight": "5"})
		s.landsAs(drift.Repaired, desired)
		s.want(desired, fields{"/spec/refs": `[{name: main, group: core, weight: 1}]`})
	})
}

// The dry run that asks for a default sends only a part of desired, which the schema may not allow by itself.
func TestAskingForAKeyDefaultUnderRules(t *testing.T) {
	t.Parallel()
	const schema = `{note: {type: string}, net: {type: object, properties: {main: {type: string, maxLength: 9},
  ports: {type: array, maxItems: 9, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [port, protocol], items: {type: object, required: [port, name],
  properties: {port: {type: integer}, protocol: {type: string, default: TCP}, name: {type: string, maxLength: 9}}}}},
  x-kubernetes-validations: [{rule: "self.ports.exists(p, p.name == self.main)"}]}}`
	t.Run("the keys alone change nothing", func(t *testing.T) {
		s := newScene(t)
		s.define(schema)
		desired := s.thing(`{net: {main: old, ports: [{port: 80, name: old}, {port: 81, name: other}]}}`)
		s.lands(desired)
		s.restore(desired, "backup-tool", nil)
		s.lands(s.set(desired, fields{"/spec/net": `{main: new, ports: [{port: 80, name: new}]}`}))
		s.want(desired, fields{"/spec/net/ports": `[{port: 80, protocol: TCP, name: new}]`})
		s.rests(desired)
	})
	t.Run("a new item needs its required fields", func(t *testing.T) {
		s := newScene(t)
		s.define(schema)
		desired := s.thing(`{note: ours, net: {main: web, ports: [{port: 80, name: web}]}}`)
		s.lands(desired)
		s.edit(desired, "kubectl-edit", fields{"/spec/note": "edited", "/spec/net/ports/-": `{port: 53, protocol: UDP, name: theirs}`})
		s.lands(s.set(desired, fields{"/spec/note": "null", "/spec/net/ports/-": `{port: 53, name: dns}`}))
		s.wantItems(desired, "/spec/net/ports", "web", "theirs", "dns")
		s.rests(desired)
	})
	t.Run("if neither is allowed, nothing is written", func(t *testing.T) {
		s := newScene(t)
		s.define(schema)
		desired := s.thing(`{net: {main: old, ports: [{port: 80, name: old}]}}`)
		s.lands(desired)
		s.restore(desired, "backup-tool", fields{"/spec/net/ports/-": `{port: 53, protocol: UDP, name: theirs}`})
		s.edit(desired, "kubectl-edit", fields{"/spec/note": "theirs"})
		s.upgrade(drift.Exact("spec.note"))
		p := s.refused(s.set(desired, fields{"/spec/net": `{main: new, ports: [{port: 80, name: new}, {port: 53, name: dns}]}`}))
		s.wantMention(p.err, "set that key in desired")
	})
}

// Without managedFields the list looks atomic, and the default in our item like someone's addition to it.
func TestDefaultInAListOfUnknownFormIsNoEdit(t *testing.T) {
	s := newScene(t)
	s.define(portsSchema)
	desired := s.thing(`{ports: [{port: 80}]}`)
	s.lands(desired)
	s.edit(desired, "cleaner", fields{"/metadata/managedFields": "[{}]"})
	s.wantState(desired, drift.Unverifiable)
	s.landsAs(drift.Stamped, desired)
	s.rests(desired)
}

// Our item that gives its protocol is no candidate for the one that does not.
func TestOurOwnTwinsAfterARestore(t *testing.T) {
	s := newScene(t)
	s.define(portsSchema)
	desired := s.thing(`{ports: [{port: 53}, {port: 53, protocol: UDP}]}`)
	s.lands(desired)
	s.restore(desired, "backup-tool", nil)
	s.rests(desired)
}

// No dry run of an apply can work until a patch has brought the old code's entry to a version that is served.
func TestDefaultedKeyInAnEntryAtADroppedVersion(t *testing.T) {
	s := newScene(t, drift.Adopt("old-code"))
	s.define(portsSchema, "v1beta1")
	desired := s.thing(`{ports: [{port: 80, name: web}]}`)
	s.create(s.set(desired.DeepCopy(), fields{"/apiVersion": s.group() + "/v1beta1", "/spec/note": "old"}), "old-code")
	s.define(portsSchema)
	s.lands(desired)
	s.want(desired, fields{"/spec": `{ports: [{port: 80, protocol: TCP, name: web}]}`})
	s.rests(desired)
}

// The list has the same keys before and after, and the pods restart all the same.
func TestDroppingARepeatedItemIsAChange(t *testing.T) {
	s := newScene(t, drift.Adopt("old-code"))
	const variable = `{name: PORT, value: "9"}`
	web := s.set(s.deployment(), fields{"$c/env": "[" + variable + ", " + variable + "]"})
	s.create(web.DeepCopy(), "old-code")
	s.lands(web)
	result := s.landsAs(drift.Updated, s.set(web, fields{"$c/env": "[" + variable + "]"}))
	if len(result.Changes) == 0 || !result.Rolls || strings.Contains(result.String(), "config") {
		t.Errorf("got %s", result)
	}
}
