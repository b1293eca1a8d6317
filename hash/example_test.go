package hash_test

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/hashdrift/hashdrift/hash"
)

func quota(memory string) *corev1.ResourceQuota {
	return &corev1.ResourceQuota{Spec: corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{"memory": resource.MustParse(memory)}}}
}

func ExampleOf() {
	a, _ := hash.Of(quota("1Gi"))
	b, _ := hash.Of(quota("1024Mi"))
	c, _ := hash.Of(quota("8Gi"))
	fmt.Println(a == b, a == c)
	// Output: true false
}

func ExampleCanonical() {
	text, _ := hash.Canonical(quota("1Gi"))
	fmt.Printf("%s\n", text)
	// Output: {"apiVersion":"v1","kind":"ResourceQuota","spec":{"hard":{"memory":"1073741824"}}}
}

func ExampleManifest() {
	sum, _ := hash.Manifest([]byte(`
apiVersion: v1
kind: ResourceQuota
spec:
  hard: {memory: 1024Mi}
`))
	fmt.Println(sum)
	// Output: v1:e0243146deb4e529c3a3bff804dc8fd9a367d94f8e3709f193129ca64519e1be
}

func ExampleStructure() {
	// hashstructure cannot see a quantity's value.
	a, _ := hash.Structure(quota("1Gi"))
	b, _ := hash.Structure(quota("8Gi"))
	fmt.Println(a == b)
	// Output: true
}
