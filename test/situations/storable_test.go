package situations_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// What a plain Create or Update can store, Ensure can store.

// The operator is newer than the cluster. When the cluster catches up, the field lands.
func TestFieldThatTheServerLacks(t *testing.T) {
	s := newScene(t)
	s.define(`{size: {type: integer}}`)
	desired := s.thing(`{size: 1, tier: gold}`)
	s.lands(desired)
	s.want(desired, fields{"/spec": `{size: 1}`})
	s.staysStill(desired)

	s.define(`{size: {type: integer}, tier: {type: string}}`)
	s.restart()
	s.lands(desired)
	s.want(desired, fields{"/spec/tier": "gold"})
	s.rests(desired)
}

const onePortTwice = `[{name: http, containerPort: 80}, {name: metrics, containerPort: 80}]`

// The two ports have the same key, which an apply refuses and a Create does not.
func TestOnePortUnderTwoNames(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"$c/ports": onePortTwice, "$c/args": `[debug]`})
	s.lands(desired)
	s.want(desired, fields{"$c/ports/1/name": "metrics"})
	s.rests(desired)

	s.edit(desired, "kubectl-edit", fields{"$c/image": "other", "/metadata/labels/theirs": "x"})
	s.lands(s.set(desired, fields{"$c/args": "null"}))
	s.want(desired, fields{"$c/image": "web:1", "$c/args": "null", "/metadata/labels/theirs": "x"})
	s.rests(desired)
}

// The server refuses every apply to an object that has a list item without its key.
func TestItemLosesItsKey(t *testing.T) {
	s := newScene(t)
	desired := s.object(`{apiVersion: v1, kind: ServiceAccount, secrets: [{name: cache}]}`)
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"/secrets/0/name": "null"})
	s.lands(desired)
	s.want(desired, fields{"/secrets": `[{name: cache}]`})
	s.rests(desired)
}

// manyKeys returns a ConfigMap that fits in etcd only without managedFields, which repeat each key.
func (s *scene) manyKeys() *object {
	desired := s.configMap(`{}`)
	for i := range 9000 {
		pointer.Set(desired.Object, fmt.Sprintf("/data/%s-%05d.json", strings.Repeat("k", 40), i), strings.Repeat("v", 80))
	}
	return desired
}

// A Create drops managedFields to make an object fit, and an apply cannot.
func TestTooLargeWithManagedFields(t *testing.T) {
	s := newScene(t)
	desired := s.manyKeys()
	s.lands(desired)
	s.want(desired, fields{"/data": s.spell(desired.Object["data"])})
	s.staysStill(desired)
}

// The live check has a limit of 16 KiB, which must not limit how many structs the server may fill.
func TestManyDefaultedStructs(t *testing.T) {
	s := newScene(t)
	s.define(`{steps: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], items: {type: object, required: [name],
		properties: {name: {type: string}, retry: {type: object, properties: {times: {type: integer, default: 3}}}}}}}`)
	desired := s.thing(`{steps: []}`)
	for i := range 600 {
		s.set(desired, fields{"/spec/steps/-": fmt.Sprintf(`{name: step-%04d, retry: {}}`, i)})
	}
	s.lands(desired)
	s.rests(desired)
}

const freeFormValues = `{values: {x-kubernetes-preserve-unknown-fields: true}}`

// In a chart's values, a null deletes the chart's default, so it is a value like any other.
func TestNullInFreeFormValues(t *testing.T) {
	s := newScene(t)
	s.define(freeFormValues)
	desired, withNull := s.thing(`{values: {image: a}}`), fields{"/spec/values": `{image: a, securityContext: null}`}
	s.lands(desired)
	s.lands(s.set(desired, withNull))
	s.want(desired, withNull)
	s.rests(desired)
}

// The server chose the pull policy for the old tag, and a new object would get another.
func TestPullPolicyFollowsTheTag(t *testing.T) {
	s := newScene(t)
	desired := s.deployment()
	s.lands(desired)
	s.lands(s.set(desired, fields{"$c/image": "web:latest"}))
	s.want(desired, fields{"$c/imagePullPolicy": "Always"})
	s.rests(desired)
}

// Rendered charts spell this empty list, and some platforms fill it.
func TestInjectedPullSecretsStay(t *testing.T) {
	s := newScene(t)
	desired := s.object(`{apiVersion: v1, kind: ServiceAccount, imagePullSecrets: []}`)
	injected := fields{"/imagePullSecrets": `[{name: registry}]`}
	s.lands(desired)
	s.edit(desired, "injector", injected)
	s.rests(desired)
	s.want(desired, injected)
}

const otherHashAt = "/metadata/annotations/other.test~1last-applied-hash"

// Our digests leave such an annotation out, but it is still a part of desired.
func TestAnotherToolsHashIsStored(t *testing.T) {
	s := newScene(t)
	theirs := fields{otherHashAt: `"12345"`}
	desired := s.set(s.configMap(`{a: "1"}`), theirs)
	s.lands(desired)
	s.want(desired, theirs)
	s.rests(desired)
}

// The cluster is rolled back under a running operator, whose next change must land without the field.
func TestFieldThatTheServerLoses(t *testing.T) {
	s := newScene(t)
	s.define(`{size: {type: integer}, tier: {type: string}}`)
	desired := s.thing(`{size: 1, tier: gold}`)
	s.lands(desired)
	s.define(`{size: {type: integer}}`)
	s.lands(s.set(desired, fields{"/spec/size": "2"}))
	s.want(desired, fields{"/spec": `{size: 2}`})
	s.staysStill(desired)
}

// The second name arrives in an update, and a port that another manager added stays beside the two.
func TestPortGainsASecondName(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.workload("StatefulSet"), fields{"$c/ports": `[{name: http, containerPort: 80}]`})
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"$c/ports/-": `{name: debug, containerPort: 6060}`})
	s.lands(s.set(desired, fields{"$c/ports": onePortTwice}))
	s.wantItems(desired, "$c/ports", "http", "metrics", "debug")
	s.rests(desired)
}

// A null is stored at creation too, and goes when desired drops it, although the hash is the same either way.
func TestNullIsCreatedAndRemoved(t *testing.T) {
	s := newScene(t)
	s.define(freeFormValues)
	desired := s.thing(`{values: {image: a, probes: {liveness: null, port: 80}}}`)
	s.lands(desired)
	s.want(desired, fields{"/spec/values/probes": `{liveness: null, port: 80}`})
	s.rests(desired)
	s.lands(s.set(desired, fields{"/spec/values/probes": `{port: 80}`}))
	s.want(desired, fields{"/spec/values/probes": `{port: 80}`})
	s.rests(desired)
}

// The default follows the tag the other way too, and in an init container. A policy that someone chose is no default.
func TestPullPolicyFollowsAPinnedTag(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"$pod/initContainers": `[{name: init, image: "init:latest"}]`, "$c/image": "web:latest"})
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"$c/imagePullPolicy": "Never"})
	s.lands(s.set(desired, fields{"$pod/initContainers/0/image": "init:1", "$c/image": "web:1"}))
	s.want(desired, fields{"$pod/initContainers/0/imagePullPolicy": "IfNotPresent", "$c/imagePullPolicy": "Never"})
	s.rests(desired)
}

// A change of ours sends the empty list again, which must not empty what the platform filled.
func TestInjectedPullSecretsOutliveAChange(t *testing.T) {
	s := newScene(t)
	desired := s.object(`{apiVersion: v1, kind: ServiceAccount, imagePullSecrets: []}`)
	injected := fields{"/imagePullSecrets": `[{name: registry}]`}
	s.lands(desired)
	s.edit(desired, "injector", injected)
	s.landsAs(drift.Updated, s.set(desired, fields{"/automountServiceAccountToken": "false"}))
	s.want(desired, injected)
	s.rests(desired)
}

// Our hash is the same whatever that annotation holds, so something else must show that it has changed or gone.
func TestAnotherToolsHashChangesAndGoes(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{a: "1"}`)
	for _, value := range []string{`"1"`, `"2"`, "null"} {
		s.restart()
		s.lands(s.set(desired, fields{otherHashAt: value}))
		s.want(desired, fields{otherHashAt: value})
		s.rests(desired)
	}
}
