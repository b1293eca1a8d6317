package inventory

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/parentnote"
)

const owner = "example.com"

var app = schema.GroupKind{Group: "example.com", Kind: "App"}

func parentWith(text string) *metav1.ObjectMeta {
	return &metav1.ObjectMeta{Namespace: "shop", Name: "web", Annotations: map[string]string{Key(owner): text}}
}

func child(group, kind, namespace, name string) memory.Key {
	return memory.Key{GroupKind: schema.GroupKind{Group: group, Kind: kind}, NamespacedName: types.NamespacedName{Namespace: namespace, Name: name}}
}

// hashedNames returns ConfigMaps whose names end in that many hexadecimal digits, which hardly compress.
func hashedNames(n, digits int) List {
	list := List{}
	for i := range n {
		list[child("", "ConfigMap", "shop", fmt.Sprintf("web-%.*x", digits/2, sha256.Sum256(fmt.Append(nil, i))))] = "v1"
	}
	return list
}

// Clusters store this text, so every later release has to read it.
func TestStoredForm(t *testing.T) {
	const text = `{"parent":"App.example.com/shop/web","children":[{"apiVersion":"v1","kind":"Service","namespace":"shop","names":["web-0","web-1"]},` +
		`{"apiVersion":"rbac.authorization.k8s.io/v1","kind":"ClusterRole","names":["shop:web"]}]}`
	list := List{
		child("", "Service", "shop", "web-1"): "v1", child("", "Service", "shop", "web-0"): "v1",
		child("rbac.authorization.k8s.io", "ClusterRole", "", "shop:web"): "v1",
	}
	if got, err := list.Encode(parentWith(""), app); got != text {
		t.Errorf("got %s, %v", got, err)
	}
	if got, err := Read(parentWith(text), app, owner); !maps.Equal(got, list) {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := Read(parentWith(text), schema.GroupKind{Kind: "Service"}, owner); got != nil || err != nil {
		t.Errorf("a copy on an object of the same name gives %v, %v", got, err)
	}
}

func TestFiveThousandChildrenFit(t *testing.T) {
	list := hashedNames(5000, 40)
	text, err := list.Encode(parentWith(""), app)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Read(parentWith(text), app, owner); !maps.Equal(got, list) {
		t.Errorf("got %d children, %v", len(got), err)
	}
}

func TestLimits(t *testing.T) {
	for want, list := range map[string]List{"the limit is 10000": hashedNames(MostChildren+1, 12), "the limit is 200 KiB": hashedNames(6000, 64)} {
		if _, err := list.Encode(parentWith(""), app); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDamage(t *testing.T) {
	listing := func(group string) string { return `{"parent":"App.example.com/shop/web","children":[` + group + `]}` }
	for reason, text := range map[string]string{
		"it is empty":             "",
		"it is cut short":         listing("")[:30],
		"it has no parent":        "{}",
		"a name leaves its URL":   listing(`{"apiVersion":"v1","kind":"Secret","names":["../x"]}`),
		"a name is empty":         listing(`{"apiVersion":"v1","kind":"Secret","names":[""]}`),
		"a group has no kind":     listing(`{"apiVersion":"v1","names":["x"]}`),
		"it expands without end":  parentnote.Compress([]byte(listing(strings.Repeat(" ", 5<<20)))),
		"its version has a slash": listing(`{"apiVersion":"a/b/c","kind":"Secret","names":["x"]}`),
	} {
		if list, err := Read(parentWith(text), app, owner); err == nil || list != nil {
			t.Errorf("%s: got %v, %v", reason, list, err)
		}
	}
}
