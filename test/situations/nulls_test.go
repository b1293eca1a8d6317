package situations_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// A Go type with no omitempty spells a nil slice, map or pointer as null, and a rendered chart does the same for an empty block.

const keyedPorts = `{size: {type: integer}, ports: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name],
	items: {type: object, required: [name], properties: {name: {type: string}, port: {type: integer}}}}}`

// Our last item goes and the slice is nil. That drops our item, and says nothing about those of others.
func TestListThatBecomesNullKeepsOthersItems(t *testing.T) {
	s := newScene(t)
	s.define(keyedPorts)
	desired := s.thing(`{size: 1, ports: [{name: ours, port: 1}]}`)
	s.lands(desired)
	s.apply(desired, "other", fields{"/spec/ports": `[{name: theirs, port: 2}]`})
	s.lands(s.set(desired, fields{"/spec": `{size: 1, ports: null}`}))
	s.wantItems(desired, "/spec/ports", "theirs")
}

// The same holds for a map whose last key of ours goes.
func TestMapThatBecomesNullKeepsOthersKeys(t *testing.T) {
	s := newScene(t)
	s.define(`{size: {type: integer}, settings: {type: object, additionalProperties: {type: string}}}`)
	desired := s.thing(`{size: 1, settings: {ours: a}}`)
	s.lands(desired)
	s.apply(desired, "other", fields{"/spec/settings": `{theirs: b}`})
	s.lands(s.set(desired, fields{"/spec": `{size: 1, settings: null}`}))
	s.want(desired, fields{"/spec/settings": `{theirs: b}`})
}

// Turning autoscaling on makes the count nil. It is dropped like any other, so the autoscaler's count stays.
func TestCountThatBecomesNullStaysWithTheAutoscaler(t *testing.T) {
	s := newScene(t)
	s.define(`{size: {type: integer}, replicas: {type: integer, default: 1}}`)
	desired := s.thing(`{size: 1, replicas: 3}`)
	s.lands(desired)
	s.edit(desired, "autoscaler", fields{"/spec/replicas": "40"})
	s.lands(s.set(desired, fields{"/spec": `{size: 1, replicas: null}`}))
	s.want(desired, fields{"/spec/replicas": "40"})
}

// A chart renders "annotations:" with nothing under it once its last one goes, and restartedAt is not ours to take.
func TestBuiltInMapThatBecomesNullKeepsOthersKeys(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"/spec/template/metadata/annotations": `{ours: a}`})
	s.lands(desired)
	s.edit(desired, "kubectl-rollout", fields{"/spec/template/metadata/annotations/restartedAt": "now"})
	s.lands(s.set(desired, fields{"/spec/template/metadata": `{labels: {app: web}, annotations: null}`}))
	s.want(desired, fields{"/spec/template/metadata/annotations": `{restartedAt: now}`})
}

// The server stores no null here, before or after, so the field is no change.
func TestPrunedNullIsNoChange(t *testing.T) {
	s := newScene(t, adopt)
	s.define(keyedPorts)
	desired := s.thing(`{size: 1, ports: null}`)
	s.create(desired, oldCode)
	result := s.landsAs(drift.Updated, s.set(desired, fields{"/spec/size": "2"}))
	if got := pathsOf(result.Changes); !slices.Equal(got, []string{"spec.size"}) {
		t.Errorf("the changes are %q, want spec.size alone", got)
	}
	s.rests(desired)
}

// A nil slice in desired, from the first write on, leaves the list to others through every later write.
func TestNullFromTheStartKeepsOthersItems(t *testing.T) {
	s := newScene(t)
	s.define(keyedPorts)
	desired := s.thing(`{size: 1, ports: null}`)
	s.lands(desired)
	s.apply(desired, "other", fields{"/spec/ports": `[{name: theirs, port: 2}]`})
	for _, size := range []string{"2", "3", "4"} {
		s.lands(s.set(desired, fields{"/spec/size": size}))
		s.wantItems(desired, "/spec/ports", "theirs")
		s.rests(desired)
	}
}

// After a restore or an edit the write is a patch, in which a null must take no more than it does in an apply.
func TestNullInAPatchKeepsOthersValues(t *testing.T) {
	t.Parallel()
	t.Run("a list, after a restore", func(t *testing.T) {
		s := newScene(t)
		s.define(keyedPorts)
		desired := s.thing(`{size: 1, ports: [{name: ours, port: 1}]}`)
		desired.SetLabels(map[string]string{"tier": "a"})
		s.lands(desired)
		s.restore(desired, "backup-tool", nil)
		s.apply(desired, "other", fields{"/spec/ports": `[{name: theirs, port: 2}]`})
		s.lands(s.set(desired, fields{"/spec": `{size: 1, ports: null}`, "/metadata/labels": "null"}))
		s.wantItems(desired, "/spec/ports", "theirs")
	})
	t.Run("a Deployment's containers' variables, with an edited label dropped", func(t *testing.T) {
		s := newScene(t)
		desired := s.set(s.deployment(), fields{"$c/env": `[{name: OURS, value: a}]`, "/metadata/labels/tier": "a"})
		s.lands(desired)
		s.edit(desired, "other", fields{"$c/env/-": `{name: THEIRS, value: b}`, "/metadata/labels/tier": "b"})
		s.lands(s.set(desired, fields{"$c": `{name: app, image: "web:1", env: null}`, "/metadata/labels": "null"}))
		s.wantItems(desired, "$c/env", "THEIRS")
	})
}

// An apply of null takes only what our entry holds alone, and a restore has given our item to another.
func TestListThatBecomesNullAfterARestoreLosesOurItemAlone(t *testing.T) {
	s := newScene(t)
	s.define(keyedPorts)
	desired := s.thing(`{size: 1, ports: [{name: ours, port: 1}]}`)
	s.lands(desired)
	s.restore(desired, "backup-tool", nil)
	s.apply(desired, "other", fields{"/spec/ports": `[{name: theirs, port: 2}]`})
	s.lands(s.set(desired, fields{"/spec": `{size: 1, ports: null}`}))
	s.wantItems(desired, "/spec/ports", "theirs")
}

// A chart renders "replicas:" with no value once autoscaling is on.
func TestDeploymentsCountThatBecomesNullStays(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"/spec/replicas": "3"})
	s.lands(desired)
	s.edit(desired, "autoscaler", fields{"/spec/replicas": "40"})
	s.lands(s.set(desired, fields{"/spec": `{replicas: null, ` + podTemplate + `}`}))
	s.want(desired, fields{"/spec/replicas": "40"})
}

func TestNullKeepsAnIgnoredValueInAnAtomicMap(t *testing.T) {
	t.Parallel()
	for name, rest := range map[string]string{"dropped": "", "null": ", nodeSelector: null"} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, drift.Ignore("spec.template.spec.nodeSelector.zone"))
			desired := s.set(s.deployment(), fields{"$pod/nodeSelector": "{disk: ssd}"})
			s.lands(desired)
			s.edit(desired, "placer", fields{"$pod/nodeSelector/zone": "b"})
			s.lands(s.set(desired, fields{"$pod": `{containers: [{name: app, image: "web:1"}]` + rest + `}`}))
			s.want(desired, fields{"$pod/nodeSelector": "{zone: b}"})
		})
	}
}

func TestNullKeepsAnIgnoredValueInACustomAtomicMap(t *testing.T) {
	t.Parallel()
	for name, rest := range map[string]string{"dropped": "", "null": ", place: null"} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, drift.Ignore("spec.place.zone"))
			s.define(`{size: {type: integer}, place: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}}`)
			desired := s.thing(`{size: 1, place: {disk: ssd}}`)
			s.lands(desired)
			s.edit(desired, "placer", fields{"/spec/place/zone": "b"})
			s.lands(s.set(desired, fields{"/spec": `{size: 1` + rest + `}`}))
			s.want(desired, fields{"/spec/place": "{zone: b}"})
		})
	}
}

func TestNullResetsTheIPFamilyPolicy(t *testing.T) {
	s := newScene(t)
	desired := s.service(`{ports: [{port: 80}], ipFamilyPolicy: PreferDualStack}`)
	s.lands(desired)
	s.lands(s.set(desired, fields{"/spec": `{ports: [{port: 80}], ipFamilyPolicy: null}`}))
	s.want(desired, fields{"/spec/ipFamilyPolicy": "SingleStack"})
}

func TestNullAndEditedKeys(t *testing.T) {
	t.Parallel()
	for _, nullable := range []string{"true", "false"} {
		for name, first := range map[string]string{"null from the start": "null", "null later": "{ours: a}"} {
			t.Run(name+", nullable "+nullable, func(t *testing.T) {
				s := newScene(t)
				s.define(`{size: {type: integer}, settings: {type: object, nullable: ` + nullable + `, additionalProperties: {type: string}}}`)
				desired := s.thing(`{size: 1, settings: ` + first + `}`)
				s.lands(desired)
				theirs := "{theirs: b}"
				if first != "null" {
					theirs = "{ours: a, theirs: b}"
				}
				s.edit(desired, "other", fields{"/spec/settings": theirs})
				for _, size := range []string{"2", "3", "4"} {
					s.lands(s.set(desired, fields{"/spec": `{size: ` + size + `, settings: null}`}))
					s.want(desired, fields{"/spec/settings": "{theirs: b}"})
					s.rests(desired)
				}
			})
		}
	}
}

func TestStoredNullRestsBesideOthersItems(t *testing.T) {
	s := newScene(t)
	s.define(strings.Replace(keyedPorts, "type: array", "type: array, nullable: true", 1))
	desired := s.thing(`{size: 1, ports: null}`)
	s.lands(desired)
	s.edit(desired, "other", fields{"/spec/ports": `[{name: theirs, port: 2}]`})
	s.lands(desired)
	s.wantItems(desired, "/spec/ports", "theirs")
	s.rests(desired)
	s.lands(s.set(desired, fields{"/spec/size": "2"}))
	s.wantItems(desired, "/spec/ports", "theirs")
	s.rests(desired)
}

func TestStoredNullInAPatch(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ schema, theirs string }{
		"map":        {"type: object, additionalProperties: {type: string}", "{theirs: b}"},
		"keyed list": {"type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], items: {type: object, required: [name], properties: {name: {type: string}}}", "[{name: theirs}]"},
	} {
		for _, patch := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", patch ", patch), func(t *testing.T) {
				s := newScene(t)
				s.define(`{size: {type: integer}, settings: {nullable: true, ` + c.schema + `}}`)
				desired := s.set(s.thing(`{size: 1, settings: null}`), newLabel)
				s.lands(desired)
				s.edit(desired, "other", fields{"/spec/settings": c.theirs})
				s.lands(desired)
				s.want(desired, fields{"/spec/settings": c.theirs})
				s.rests(desired)
				if patch {
					s.edit(desired, "kubectl-label", fields{"/metadata/labels/tier": "b"})
				}
				s.lands(s.set(desired, fields{"/metadata/labels": "null"}))
				s.want(desired, fields{"/spec/settings": c.theirs})
				s.rests(desired)
			})
		}
	}
}

func TestEditOfAStoredNullIsRepaired(t *testing.T) {
	s := newScene(t)
	s.define(`{size: {type: integer}, mode: {type: string, nullable: true}}`)
	desired := s.thing(`{size: 1, mode: null}`)
	s.lands(desired)
	s.edit(desired, "other", fields{"/spec/mode": "theirs"})
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{"/spec/mode": "null"})
	s.rests(desired)
}

func TestNullsOfAServiceInItsGoShape(t *testing.T) {
	s := newScene(t)
	desired := s.service(`{ports: [{port: 80}], clusterIP: None}`)
	s.lands(desired)
	s.refused(s.set(desired, fields{"/spec": `{ports: [{port: 80}], clusterIP: null}`}))
}
