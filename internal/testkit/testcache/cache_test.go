package testcache

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes/scheme"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
)

var configMaps = corev1.SchemeGroupVersion.WithKind("ConfigMap")

func configMap(name, value string) *corev1.ConfigMap {
	return &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: "home", Name: name},
		Data:       map[string]string{"value": value},
	}
}

func valueOf(obj any) string { return obj.(*corev1.ConfigMap).Data["value"] }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func listed(t *testing.T, reader client.Reader, opts ...client.ListOption) (values []string) {
	t.Helper()
	var list corev1.ConfigMapList
	must(t, reader.List(t.Context(), &list, opts...))
	for _, item := range list.Items {
		values = append(values, valueOf(&item))
	}
	return values
}

// A real informer that falls behind loses no event, and a wake-up may rest on any of them.
func TestAFrozenInformerCatchesUpInOrder(t *testing.T) {
	c := New(scheme.Scheme, configMaps)
	c.Put(configMaps, configMap("a", "first"))
	var events []string
	i, err := c.GetInformer(t.Context(), &corev1.ConfigMap{})
	must(t, err)
	_, err = i.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		UpdateFunc: func(before, after any) { events = append(events, valueOf(before)+" to "+valueOf(after)) },
		DeleteFunc: func(last any) { events = append(events, valueOf(last)+" is gone") },
	})
	must(t, err)

	c.Freeze(configMaps)
	c.Put(configMaps, configMap("a", "second"))
	c.Replace(configMaps, configMap("b", "other"))
	if got := listed(t, c); !slices.Equal(got, []string{"first"}) || events != nil {
		t.Errorf("while frozen, the cache shows %q and has told of %q", got, events)
	}
	c.Thaw()
	if got := listed(t, c); !slices.Equal(got, []string{"other"}) {
		t.Errorf("after the thaw, the cache shows %q", got)
	}
	if want := []string{"first to second", "second is gone"}; !slices.Equal(events, want) {
		t.Errorf("got the events %q, want %q", events, want)
	}
}

// The library finds a parent's children by an index, and falls back on a plain list if that is missing.
func TestListGoesByAnIndex(t *testing.T) {
	c := New(scheme.Scheme, configMaps)
	c.Replace(configMaps, configMap("a", "wanted"), configMap("b", "other"))
	query := client.MatchingFields{"value": "wanted"}
	if err := c.List(t.Context(), &corev1.ConfigMapList{}, query); err == nil {
		t.Error("a missing index is no error")
	}
	index := func(obj client.Object) []string { return []string{valueOf(obj)} }
	must(t, c.IndexField(t.Context(), &corev1.ConfigMap{}, "value", index))
	if got := listed(t, c, query); !slices.Equal(got, []string{"wanted"}) {
		t.Errorf("got %q", got)
	}
}

// The library reads an object as unstructured in order to get past the cache.
func TestOnlyTypedReadsComeFromTheCache(t *testing.T) {
	c := Client{Cache: New(scheme.Scheme, configMaps)}
	c.Client = fake.NewClientBuilder().WithObjects(configMap("a", "stored")).Build()
	c.Cache.Put(configMaps, configMap("a", "cached"))
	if got := listed(t, c); !slices.Equal(got, []string{"cached"}) {
		t.Errorf("a typed list has %q", got)
	}
	for want, cachesUnstructured := range map[string]bool{"stored": false, "cached": true} {
		c.Unstructured = cachesUnstructured
		obj := &unstructured.Unstructured{}
		obj.SetGroupVersionKind(configMaps)
		must(t, c.Get(t.Context(), client.ObjectKey{Namespace: "home", Name: "a"}, obj))
		if got, _, _ := unstructured.NestedString(obj.Object, "data", "value"); got != want {
			t.Errorf("an unstructured read has %q, want %q", got, want)
		}
	}
}
