package hash_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/test/conformance"
)

func configMap(size int) runtime.Object {
	const line = "  \"title\": \"Requests per second, by route\",\n"
	return &corev1.ConfigMap{Data: map[string]string{"dashboard.json": strings.Repeat(line, size/len(line))}}
}

func definition(properties int) runtime.Object {
	root := apiextensionsv1.JSONSchemaProps{Type: "object", Properties: map[string]apiextensionsv1.JSONSchemaProps{}}
	for i := range properties {
		item := apiextensionsv1.JSONSchemaProps{Type: "object", Properties: map[string]apiextensionsv1.JSONSchemaProps{
			"name": {Type: "string", Description: "The name of the item."},
			"mode": {Type: "string", Default: &apiextensionsv1.JSON{Raw: []byte(`"fast"`)}},
		}}
		root.Properties[fmt.Sprint("field", i)] = apiextensionsv1.JSONSchemaProps{Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &item}}
	}
	return &apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{Name: "v1", Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &root}}},
	}}
}

// ordinary returns the project's own manifests as Go structs.
func ordinary(t testing.TB, only string) (objects []runtime.Object) {
	manifests, err := conformance.Load(conformance.OwnManifests(), only)
	must(t, err)
	for _, manifest := range manifests {
		if obj := typed(t, manifest); obj != nil {
			objects = append(objects, obj)
		}
	}
	return objects
}

func TestTypedObjectsAllocateAtMostFourTimes(t *testing.T) {
	for _, obj := range append(ordinary(t, ""), configMap(1<<20), definition(100)) {
		if n := testing.AllocsPerRun(50, func() { sum(t, obj) }); n > 4 {
			t.Errorf("%T: %v allocations", obj, n)
		}
	}
}

func BenchmarkOf(b *testing.B) {
	for _, test := range []struct {
		name string
		obj  runtime.Object
	}{
		{"Deployment", ordinary(b, "Deployment/")[0]},
		{"ConfigMap/10KiB", configMap(10 << 10)}, {"ConfigMap/100KiB", configMap(100 << 10)}, {"ConfigMap/1MiB", configMap(1 << 20)},
		{"CRD/100", definition(100)}, {"CRD/1000", definition(1000)}, {"CRD/10000", definition(10000)},
	} {
		b.Run(test.name+"/hash.Of", func(b *testing.B) {
			for b.Loop() {
				if _, err := hash.Of(test.obj); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(test.name+"/json+sha256", func(b *testing.B) {
			for b.Loop() {
				text, err := json.Marshal(test.obj)
				if sha256.Sum256(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
