package record

import (
	"encoding/json"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// A misspelt row would keep nothing, in silence. One that names a struct would look as if it kept all that is inside.
func TestEachKeptFieldIsTextOfABuiltInKind(t *testing.T) {
	holdsText, seen := map[string]bool{}, map[*shape.Shape]bool{}
	var visit func(*shape.Shape)
	visit = func(s *shape.Shape) {
		if s == nil || seen[s] {
			return
		}
		seen[s] = true
		visit(s.Elem)
		for _, field := range s.Fields {
			if value := field.Shape.Value(); value.Is(shape.String) || (value != nil && value.Elem.Is(shape.String)) {
				holdsText[s.Type.Name()+"."+field.Name] = true
			}
			visit(field.Shape)
		}
	}
	for gvk := range clientgoscheme.Scheme.AllKnownTypes() {
		visit(shape.OfKind(gvk).Shape)
	}
	visit(shape.OfKind(schema.GroupVersionKind{}).Shape)
	for goType, fields := range keptText {
		for _, field := range fields {
			if !holdsText[goType+"."+field] {
				t.Errorf("no built-in kind has text in %s.%s", goType, field)
			}
		}
	}
}

// In these objects, each text that starts with "kept" must be in the record, and none that starts with "secret".
func TestNamesSelectorsAndPathsAreKept(t *testing.T) {
	for _, manifest := range []string{
		`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, rules: [{apiGroups: [kept1], resources: [kept2], resourceNames: [kept3], verbs: [kept4]}]}`,
		`{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: kept1, name: kept2}, subjects: [{kind: kept3, name: kept4, namespace: kept5}]}`,
		`{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: {podSelector: {matchLabels: {a: kept1}, matchExpressions: [{key: kept2, values: [kept3]}]},
		  ingress: [{from: [{ipBlock: {cidr: kept4}}]}]}}`,
		`{apiVersion: v1, kind: ConfigMap, metadata: {annotations: {a.io/parent: kept1, b.io/parent: secret1, name: secret2}}, data: {name: secret3, path: secret4}}`,
		`{apiVersion: v1, kind: Pod, spec: {serviceAccountName: kept1, nodeSelector: {a: kept2},
		  volumes: [{name: a, secret: {secretName: kept3}}, {name: b, csi: {volumeAttributes: {name: secret1}}}, {name: c, hostPath: {path: kept4}}],
		  containers: [{name: a, command: [secret2], args: [secret3], envFrom: [{secretRef: {name: kept5}}],
		    env: [{name: A, value: secret4}, {name: B, valueFrom: {secretKeyRef: {name: kept6, key: kept7}}}],
		    livenessProbe: {httpGet: {path: "secret5?token=a", httpHeaders: [{name: a, value: secret6}]}, exec: {command: [secret7]}}}]}}`,
		`{apiVersion: example.com/v1, kind: Role, metadata: {ownerReferences: [{kind: kept1, name: kept2}]},
		  rules: [{verbs: [secret1]}], spec: {selector: {matchLabels: {a: secret2}}, secretName: secret3}}`,
	} {
		w := writeOf(tree(t, strings.ReplaceAll(manifest, "\t", "")))
		w.ParentKey = "a.io/parent"
		text, err := json.Marshal(roundTrip(t, w, MaxLiveCheck).body)
		must(t, err)
		if strings.Count(string(text), `"kept`) != strings.Count(manifest, "kept") || strings.Contains(string(text), `:"secret`) || strings.Contains(string(text), `["secret`) {
			t.Errorf("the record of %s is %s", manifest, text)
		}
	}
}

func TestWildcardIsKnownAlthoughItLooksLikeAMark(t *testing.T) {
	role := tree(t, `{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{verbs: ["*"]}]}`)
	if sent, _ := roundTrip(t, writeOf(role), MaxLiveCheck).Resolve(); at(t, sent, "rules[0].verbs[0]") != "*" {
		t.Errorf("got %v", sent)
	}
}
