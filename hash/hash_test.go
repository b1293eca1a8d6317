package hash_test

import (
	"crypto/sha256"
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/mitchellh/hashstructure/v2"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

var (
	scheme = testcluster.NewScheme()
	must   = testcluster.Must
)

func parsed(t testing.TB, manifest string) *unstructured.Unstructured {
	t.Helper()
	obj := &unstructured.Unstructured{}
	must(t, yaml.Unmarshal([]byte(manifest), obj))
	return obj
}

// typed returns obj as a Go struct, or nil if its kind has none.
func typed(t testing.TB, obj *unstructured.Unstructured) runtime.Object {
	t.Helper()
	out, err := scheme.New(obj.GroupVersionKind())
	if err != nil {
		return nil
	}
	text, err := json.Marshal(obj)
	must(t, err)
	must(t, json.Unmarshal(text, out))
	return out
}

func sum(t testing.TB, obj runtime.Object) hash.Sum {
	t.Helper()
	s, err := hash.Of(obj)
	must(t, err)
	return s
}

// These forms and digests are stored in clusters. A failure here is never fixed by editing the expectation.
func TestV1IsFrozen(t *testing.T) {
	tests := []struct{ reason, manifest, canonical string }{{
		"identity, status, server-set metadata and stamps are left out",
		`{apiVersion: v1, kind: Namespace, status: {phase: Active}, metadata: {name: a, uid: u, generation: 3, labels: {b: "", a: x}, finalizers: [],
		  annotations: {x.io/last-applied-hash: "1", y.io/live-check: "{}"}, ownerReferences: [{apiVersion: v1, kind: K, name: o, uid: "1", controller: false}]}}`,
		`{"apiVersion":"v1","kind":"Namespace","metadata":{"labels":{"a":"x","b":""},"ownerReferences":[{"apiVersion":"v1","controller":false,"kind":"K","name":"o","uid":"1"}]}}`,
	}, {
		"plain zeros mean nothing; those behind pointers and in lists do",
		`{apiVersion: v1, kind: Pod, spec: {hostPID: false, tolerations: [], nodeName: "", priority: 0, securityContext: {},
		  volumes: [{name: v, emptyDir: {}}], containers: [{name: c, resources: {}, args: [""], workingDir: null}]}}`,
		`{"apiVersion":"v1","kind":"Pod","spec":{"containers":[{"args":[""],"name":"c"}],"priority":0,"securityContext":{},"volumes":[{"emptyDir":{},"name":"v"}]}}`,
	}, {
		"quantities are plain decimals",
		`{apiVersion: v1, kind: ResourceQuota, spec: {hard: {a: 200m, b: 1024Mi, c: 1.5Gi, d: 0, e: 1e3, f: -1500m, g: 1n, h: 100E, i: 0.2}}}`,
		`{"apiVersion":"v1","kind":"ResourceQuota","spec":{"hard":{"a":"0.2","b":"1073741824","c":"1610612736","d":"0","e":"1000","f":"-1.5","g":"0.000000001","h":"100000000000000000000","i":"0.2"}}}`,
	}, {
		"a port's zero target means nothing",
		`{apiVersion: v1, kind: Service, spec: {ports: [{port: 80, targetPort: 0}, {port: 81, targetPort: "81"}]}}`,
		`{"apiVersion":"v1","kind":"Service","spec":{"ports":[{"port":80},{"port":81,"targetPort":"81"}]}}`,
	}, {
		"a selector that the Go type always has selects everything, given or not",
		`{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy}`,
		`{"apiVersion":"networking.k8s.io/v1","kind":"NetworkPolicy","spec":{"podSelector":{}}}`,
	}, {
		"an embedded object loses its type",
		`{apiVersion: apps/v1, kind: StatefulSet, spec: {volumeClaimTemplates: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: d}, spec: {storageClassName: ""}}]}}`,
		`{"apiVersion":"apps/v1","kind":"StatefulSet","spec":{"volumeClaimTemplates":[{"metadata":{"name":"d"},"spec":{"storageClassName":""}}]}}`,
	}, {
		"only quotes, backslashes and control characters are escaped, and base64 has one spelling",
		`{apiVersion: v1, kind: ConfigMap, data: {k: "<é\"\\\n\t\e\x7f\u009b€"}, binaryData: {b: "aGVs\nbG8="}}`,
		`{"apiVersion":"v1","binaryData":{"b":"aGVsbG8="},"data":{"k":"<é\"\\\n\t\u001b\u007f\u009b€"},"kind":"ConfigMap"}`,
	}, {
		"times are in UTC",
		`{apiVersion: coordination.k8s.io/v1, kind: Lease, spec: {renewTime: "2020-01-01T02:00:00.000000+02:00"}}`,
		`{"apiVersion":"coordination.k8s.io/v1","kind":"Lease","spec":{"renewTime":"2020-01-01T00:00:00.000000Z"}}`,
	}, {
		"the rules reach into a definition's schema",
		`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {versions: [{name: v1, storage: false, schema: {openAPIV3Schema:
		  {additionalProperties: false, items: {nullable: false, minimum: 0, default: {b: false, a: 1.0}}}}}]}}`,
		`{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","spec":{"versions":[{"name":"v1","schema":{"openAPIV3Schema":{"additionalProperties":false,"items":{"default":{"a":1,"b":false},"minimum":0}}}}]}}`,
	}, {
		"a custom resource is the JSON that is sent, less its nulls",
		`{apiVersion: x.io/v1, kind: X, metadata: {labels: {}}, spec: {cpu: 1000m, v: "1.10", enabled: false, l: [], m: {}, r: 2.0, f: 0.5, big: 1.0e+21, gone: null, i: [null]}}`,
		`{"apiVersion":"x.io/v1","kind":"X","spec":{"big":1e+21,"cpu":"1000m","enabled":false,"f":0.5,"i":[null],"l":[],"m":{},"r":2,"v":"1.10"}}`,
	}}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			obj := parsed(t, strings.ReplaceAll(test.manifest, "\t\t", ""))
			for _, form := range []runtime.Object{obj, typed(t, obj)} {
				if form == nil {
					continue
				}
				text, err := hash.Canonical(form)
				must(t, err)
				if string(text) != test.canonical || sum(t, form) != sha256.Sum256(text) {
					t.Errorf("%T:\n got %s\nwant %s", form, text, test.canonical)
				}
			}
		})
	}
}

func TestFieldsThatTheGoTypeLacksAreKept(t *testing.T) {
	text, err := hash.Canonical(parsed(t, `{apiVersion: v1, kind: Pod, spec: {hostPID: false, novel: {enabled: false}}}`))
	must(t, err)
	if want := `{"apiVersion":"v1","kind":"Pod","spec":{"novel":{"enabled":false}}}`; string(text) != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestUnstructuredMayContainAnyGoValue(t *testing.T) {
	obj := parsed(t, `{apiVersion: v1, kind: Service}`)
	obj.Object["spec"] = map[string]any{"selector": map[string]string{"a": "b"}, "ports": []map[string]any{{"port": 80, "nodePort": int32(0)}}}
	if sum(t, obj) != sum(t, parsed(t, `{apiVersion: v1, kind: Service, spec: {selector: {a: b}, ports: [{port: 80}]}}`)) {
		t.Error("the digests differ")
	}
}

// Operators pass their parents' annotations on, also into the values of a custom resource.
func TestParentsNotesAreLeftOut(t *testing.T) {
	const note = `example.com/hashdrift-inventory: "{}"`
	for with, without := range map[string]string{
		`{apiVersion: example.com/v1, kind: Chart, spec: {pod: {a: b, ` + note + `}}}`:                         `{apiVersion: example.com/v1, kind: Chart, spec: {pod: {a: b}}}`,
		`{apiVersion: example.com/v1, kind: Chart, spec: {a: b, pod: {` + note + `}}}`:                         `{apiVersion: example.com/v1, kind: Chart, spec: {a: b}}`,
		`{apiVersion: apps/v1, kind: Deployment, spec: {template: {metadata: {annotations: {` + note + `}}}}}`: `{apiVersion: apps/v1, kind: Deployment, spec: {template: {metadata: {}}}}`,
	} {
		if sum(t, parsed(t, with)) != sum(t, parsed(t, without)) {
			t.Errorf("the note counts in %s", with)
		}
	}
}

func TestInvalidUTF8IsHashedAsItIsSent(t *testing.T) {
	if sum(t, &corev1.ConfigMap{Data: map[string]string{"k": "a\xffb"}}) != sum(t, &corev1.ConfigMap{Data: map[string]string{"k": "a\ufffdb"}}) {
		t.Error("the digests differ")
	}
}

func TestBadInput(t *testing.T) {
	with := func(spec any) runtime.Object {
		return &unstructured.Unstructured{Object: map[string]any{"apiVersion": "x.io/v1", "kind": "X", "spec": spec}}
	}
	cycle := map[string]any{}
	cycle["a"], cycle["b"] = cycle, []any{cycle}
	schema := &apiextensionsv1.JSONSchemaProps{}
	schema.Not = schema
	typedCycle := &apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: schema}}},
	}}
	tests := map[string]runtime.Object{
		"the object is nil":                      (*corev1.Pod)(nil),
		"no apiVersion or no kind":               &unstructured.Unstructured{},
		"*hash_test.Gadget is not registered":    &Gadget{},
		"a.a: the value is cyclic":               with(cycle),
		"not.not: the value is cyclic":           typedCycle,
		"spec: JSON has no number NaN":           with(math.NaN()),
		"unsupported type: func()":               with(func() {}),
		`hard.cpu: "lots" is not a quantity`:     parsed(t, `{apiVersion: v1, kind: ResourceQuota, spec: {hard: {cpu: lots}}}`),
		`"1e-999999999" is not a quantity`:       parsed(t, `{apiVersion: v1, kind: ResourceQuota, spec: {hard: {cpu: "1e-999999999"}}}`),
		"data.password: the value is not base64": parsed(t, `{apiVersion: v1, kind: Secret, data: {password: "hunter2!"}}`),
	}
	for want, obj := range tests {
		if _, err := hash.Of(obj); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
	for _, obj := range []runtime.Object{nil, with(cycle), typedCycle} {
		if _, err := hash.Structure(obj); err == nil {
			t.Errorf("Structure took a bad %T", obj)
		}
	}
}

func TestStructureIsTheCommonRecipe(t *testing.T) {
	obj := &corev1.ConfigMap{Data: map[string]string{"a": "1"}}
	want, err := hashstructure.Hash(obj, hashstructure.FormatV2, nil)
	must(t, err)
	if got, err := hash.Structure(obj); got != want || err != nil {
		t.Errorf("got %d, %v, want %d", got, err, want)
	}
}

func TestManifestTakesOneObject(t *testing.T) {
	const one = "apiVersion: v1\nkind: ConfigMap\ndata: {a: '1'}\n"
	if got, err := hash.Manifest([]byte("---\n" + one + "---\n")); err != nil || got != sum(t, &corev1.ConfigMap{Data: map[string]string{"a": "1"}}) {
		t.Errorf("got %s, %v", got, err)
	}
	for text, want := range map[string]string{"# nothing": "no object", one + "---\n" + one: "more than one", "a: [": "document 1"} {
		if _, err := hash.Manifest([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got error %v, want one with %q", text, err, want)
		}
	}
}
