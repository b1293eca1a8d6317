package situations_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// Where a value of someone else's cannot stand beside ours, the least goes that lets our change in.
// Every pass of this package is held to the limit on dry runs; the tests here press on it.

// The values beside the clashing one are valid with ours, so they stay.
func TestClashCostsTheLeast(t *testing.T) {
	t.Parallel()
	tests := []struct {
		reason               string
		theirs, change, want fields
	}{
		{
			reason: "a limit under our request",
			theirs: fields{"$c/resources": `{limits: {memory: 1Gi, cpu: "2"}}`},
			change: fields{"$c/resources": `{requests: {memory: 2Gi}}`},
			want:   fields{"$c/resources": `{requests: {memory: 2Gi}, limits: {cpu: "2"}}`},
		},
		{
			reason: "the other arm of a probe",
			theirs: fields{"$c/livenessProbe": `{tcpSocket: {port: 80}, periodSeconds: 7}`},
			change: fields{"$c/livenessProbe": `{exec: {command: [check]}}`},
			want:   fields{"$c/livenessProbe/exec/command": `[check]`, "$c/livenessProbe/tcpSocket": "null", "$c/livenessProbe/periodSeconds": "7"},
		},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t)
			desired := s.deployment()
			s.lands(desired)
			s.edit(desired, "kubectl-edit", test.theirs)
			s.lands(s.set(desired, test.change))
			s.want(desired, test.want)
			s.rests(desired)
		})
	}
}

const sourceSchema = `{source: {type: object, additionalProperties: {type: string}}, note: {type: string}}`

// many returns sixty keys beneath a pointer.
func many(at string) fields {
	keys := fields{}
	for i := range 60 {
		keys[fmt.Sprintf("%s/key-%02d", at, i)] = "theirs"
	}
	return keys
}

// The refusal names no field and sixty siblings could be the cause, so trying each in turn would pass the limit.
func TestSearchAmongManySiblingsIsBounded(t *testing.T) {
	s := newScene(t)
	s.define(sourceSchema)
	desired := s.guard(s.thing(`{source: {ca: a}}`), http.StatusForbidden, func(obj, _ map[string]any) bool {
		return pointer.Get(obj, "/spec/source/ca") != nil && pointer.Get(obj, "/spec/source/key-37") != nil
	})
	s.lands(desired)
	theirs := many("/spec/source")
	theirs["/spec/source/ca"] = "null"
	s.edit(desired, "kubectl-edit", theirs)

	before := s.live(desired)
	if s.ensure(desired).err != nil {
		s.untouchedSince(before)
		return
	}
	theirs["/spec/source/ca"], theirs["/spec/source/key-37"] = "a", "null"
	s.want(desired, theirs)
}

// No removal helps, and the search must find that out without trying each.
func TestHopelessSearchIsBounded(t *testing.T) {
	s := newScene(t)
	s.define(sourceSchema)
	desired := s.guard(s.thing(`{source: {ca: a}}`), http.StatusUnprocessableEntity, func(obj, _ map[string]any) bool {
		return pointer.Get(obj, "/spec/source/ca") == "forbidden"
	})
	s.lands(desired)
	s.edit(desired, "another-team", many("/spec/source"))
	if err := s.refused(s.set(desired, fields{"/spec/source/ca": "forbidden"})).err; isImmutable(err) {
		t.Errorf("the server would not create it either, but the error is %v", err)
	}
}

// There are more clashes than dry runs. The search may give up, but not at the cost of a bystander.
func TestSearchOverManyClashesIsBounded(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"$pod/containers": `[]`})
	limits, requests, resolved := fields{}, fields{}, fields{}
	for i := range 25 {
		s.set(desired, fields{"$pod/containers/-": fmt.Sprintf(`{name: c%d, image: "c:%[1]d"}`, i)})
		at := fmt.Sprintf("$pod/containers/%d/resources", i)
		limits[at] = `{limits: {memory: 1Gi, cpu: "2"}}`
		requests[at] = `{requests: {memory: 2Gi}}`
		resolved[at] = `{requests: {memory: 2Gi}, limits: {cpu: "2"}}`
	}
	s.lands(desired)
	s.edit(desired, "kubectl-set", limits)

	before := s.live(desired)
	if s.ensure(s.set(desired, requests)).err != nil {
		s.untouchedSince(before)
		return
	}
	s.want(desired, resolved)
}

// A field that is valid only with one that we drop has to go with it, even if a webhook names neither.
func TestWebhookTiesASiblingToWhatWeDrop(t *testing.T) {
	s := newScene(t)
	s.define(sourceSchema)
	desired := s.guard(s.thing(`{source: {vault: a, url: a}}`), http.StatusBadRequest, func(obj, _ map[string]any) bool {
		return pointer.Get(obj, "/spec/source/role") != nil && pointer.Get(obj, "/spec/source/vault") == nil
	})
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"/spec/source/role": "reader", "/spec/source/comment": "theirs", "/spec/note": "theirs"})
	s.lands(s.set(desired, fields{"/spec/source/vault": "null"}))
	s.want(desired, fields{"/spec": `{source: {url: a, comment: theirs}, note: theirs}`})
	s.rests(desired)
}

// The webhook would let our change in if their sidecar went, but a refusal that names no field never costs a list item.
func TestRefusalWithNoFieldCostsNoListItem(t *testing.T) {
	s := newScene(t)
	desired := s.guard(s.deployment(), http.StatusForbidden, func(obj, _ map[string]any) bool {
		return pointer.Get(obj, "$pod/containers/2") != nil
	})
	s.lands(desired)
	s.apply(desired, "mesh", fields{"$pod/containers": `[{name: proxy, image: "proxy:1"}]`})
	s.refused(s.set(desired, fields{"$pod/containers/-": `{name: exporter, image: "exporter:1"}`}))
}

// Their field is in the way, but it is no sibling of what we change, and the refusal does not name it.
func TestRefusalWithNoFieldCostsNoDistantField(t *testing.T) {
	s := newScene(t)
	s.define(sourceSchema)
	desired := s.guard(s.thing(`{source: {ca: a}}`), http.StatusForbidden, func(obj, _ map[string]any) bool {
		return pointer.Get(obj, "/spec/source/ca") == "b" && pointer.Get(obj, "/spec/note") != nil
	})
	s.lands(desired)
	s.edit(desired, "another-team", fields{"/spec/note": "theirs"})
	s.refused(s.set(desired, fields{"/spec/source/ca": "b"}))
}

// Only the limit on cpu is in our way. A custom resource has no Go type to say that limits is a map.
func TestClashInACustomResourceCostsOneKey(t *testing.T) {
	s := newScene(t)
	s.define(`{resources: {type: object,
		x-kubernetes-validations: [{rule: "!has(self.limits) || !('cpu' in self.limits) || self.requests.cpu <= self.limits.cpu"}],
		properties: {requests: {type: object, additionalProperties: {type: integer}}, limits: {type: object, additionalProperties: {type: integer}}}}}`)
	desired := s.thing(`{resources: {requests: {cpu: 1}}}`)
	s.lands(desired)
	s.edit(desired, "other", fields{"/spec/resources/limits": `{cpu: 2, memory: 512}`})
	s.lands(s.set(desired, fields{"/spec/resources/requests/cpu": "4"}))
	s.want(desired, fields{"/spec/resources/limits": `{memory: 512}`})
}

// The server lets a stored value break a new rule until its surroundings change. The rule is a new policy: it has nothing to do with our change.
func TestRatchetedRuleCostsNobodyTheirItem(t *testing.T) {
	s := newScene(t)
	schema := func(rules string) string {
		return `{ports: {type: array, maxItems: 10, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], x-kubernetes-validations: ` + rules + `,
			items: {type: object, required: [name], properties: {name: {type: string}, port: {type: integer}}}}}`
	}
	s.define(schema(`[]`))
	desired := s.thing(`{ports: [{name: ours, port: 8080}]}`)
	s.lands(desired)
	s.apply(desired, "other", fields{"/spec/ports": `[{name: theirs, port: 80}]`})
	s.define(schema(`[{rule: "self.all(p, p.port > 1024)"}]`))
	s.ensure(s.set(desired, fields{"/spec/ports/0/port": "8081"}))
	s.wantItems(desired, "/spec/ports", "ours", "theirs")
}

// The server clears these when a Service becomes an ExternalName, and leaves them in our entry. That is no webhook's doing.
func TestValueThatTheServerClearedForAnEditIsPutBack(t *testing.T) {
	t.Parallel()
	for name, value := range map[string]string{"ipFamilyPolicy": "PreferDualStack", "clusterIP": "10.0.0.213"} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			desired := s.service(`{ports: [{port: 80}], ` + name + `: ` + value + `}`)
			s.lands(desired)
			s.edit(desired, "kubectl-edit", fields{"/spec/type": "ExternalName", "/spec/externalName": "db.invalid"})
			s.want(desired, fields{"/spec/" + name: "null"})
			s.lands(desired)
			s.want(desired, fields{"/spec/" + name: value, "/spec/type": "ClusterIP"})
			s.rests(desired)
		})
	}
}
