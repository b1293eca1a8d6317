package annotate_test

import (
	"maps"
	"reflect"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
)

const owner = "widgets.example.com"

var validHash = "v1:" + strings.Repeat("ab", 32)

func stamped(t *testing.T, obj annotate.Object) annotate.Stamp {
	t.Helper()
	if err := annotate.Set(obj, owner); err != nil {
		t.Fatal(err)
	}
	stamp, err := annotate.Get(obj, owner)
	if err != nil {
		t.Fatal(err)
	}
	return stamp
}

func TestSetAndRemoveTouchOnlyTheStamp(t *testing.T) {
	shared := map[string]string{"note": "x", "other.io/last-applied-hash": "1", owner + "/paused": "why"}
	obj := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Annotations: shared}}
	want, _ := hash.Of(obj)
	for range 2 {
		if stamp := stamped(t, obj); stamp.Hash != want || stamp.PauseReason != "why" {
			t.Errorf("got %+v, want hash %s", stamp, want)
		}
	}
	if err := annotate.Remove(obj, owner); err != nil || len(shared) != 3 || !maps.Equal(obj.Annotations, shared) {
		t.Errorf("got %v, %v, want %v", obj.Annotations, err, shared)
	}
}

func TestSetLosesNoAnnotationOfAnUnstructuredObject(t *testing.T) {
	with := func(annotations any) *unstructured.Unstructured {
		return &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "metadata": map[string]any{"annotations": annotations}}}
	}
	obj := with(map[string]string{"note": "x"})
	if stamped(t, obj); obj.GetAnnotations()["note"] != "x" {
		t.Errorf("got %v", obj.GetAnnotations())
	}
	if err := annotate.Set(with(map[string]any{"port": int64(80)}), owner); err == nil {
		t.Error("a number passed for an annotation")
	}
}

func TestSecretIsStampedByItsKeys(t *testing.T) {
	secret := func(key, value string) *corev1.Secret {
		return &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{corev1.LastAppliedConfigAnnotation: value}},
			Data:       map[string][]byte{key: []byte(value)},
		}
	}
	folded := secret("a", "three")
	folded.Data, folded.StringData = nil, map[string]string{"a": "three"}
	want := stamped(t, secret("a", "one")).Hash
	if stamped(t, secret("a", "two")).Hash != want || stamped(t, folded).Hash != want {
		t.Error("the stamp depends on a value")
	}
	if stamped(t, secret("b", "one")).Hash == want {
		t.Error("the stamp does not depend on a key")
	}
}

func TestOwnerIsADNSSubdomain(t *testing.T) {
	for _, owner := range []string{"a", "a.b-c.d0", "", ".", "a.", "-a", "a-", "a..b", "A", "a_b", "a/b", "é", "a b"} {
		if err := annotate.Set(&corev1.ConfigMap{}, owner); (err == nil) != (len(validation.IsDNS1123Subdomain(owner)) == 0) {
			t.Errorf("%q: got error %v", owner, err)
		}
	}
	if err := annotate.Set(&corev1.ConfigMap{}, strings.Repeat("a", 129)); err == nil {
		t.Error("an owner passed that is too long for a field manager")
	}
}

func annotated(sum, check string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{annotate.HashKey(owner): sum, annotate.LiveCheckKey(owner): check}}}
}

var unreadable = []struct{ sum, check, want string }{
	{"v1:zz", `{"v":1}`, "last-applied-hash: corrupt"},
	{"", `{"v":1}`, "last-applied-hash: corrupt"},
	{strings.Repeat("9", 300), `{"v":1}`, "last-applied-hash: corrupt"},
	{"v2:anything", `{"v":1}`, "newer format version 2"},
	{validHash, `{"v":3,"live":{}}`, "newer format version 3"},
	{validHash, `{`, "live-check: corrupt"},
	{validHash, `null`, "live-check: corrupt"},
	{validHash, `{"v":1,"live":"x"}`, "live-check: corrupt"},
	{validHash, `{"v":1,"record":"AAAA.0"}`, "the record is damaged"},
	{validHash, strings.Repeat("[", 20_000), "oversized"},
}

func TestGetNamesWhatIsWrong(t *testing.T) {
	for _, test := range unreadable {
		if _, err := annotate.Get(annotated(test.sum, test.check), owner); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.20q, %.20q: got error %v, want one with %q", test.sum, test.check, err, test.want)
		}
	}
}

// everything is version 1 of the live check, with each of its fields.
var everything = `{"v":1,"intent":"00ff","extra":"11ee","live":"` + validHash + `","view":"` + validHash + `","watch":["a"],"ignore":["b"],"exact":["c"],` +
	`"whole":["d"],"open":["e"],"absent":["f"],"truncated":true,"repair":{"time":"2026-01-02T03:04:05Z","manager":"kubectl-edit","paths":["g"]},` +
	`"adopted":["manager"],"disposable":true,"record":"AAAA.fd20430e"}`

func TestVersion1OpensWhole(t *testing.T) {
	stamp, err := annotate.Get(annotated(validHash, everything), owner)
	if text, _ := stamp.Encode(); err != nil || text != everything {
		t.Errorf("got %s, %v", text, err)
	}
	for field, value := range reflect.ValueOf(stamp.LiveCheck).Fields() {
		if value.IsZero() {
			t.Errorf("everything has no value for %s", field.Name)
		}
	}
}

func FuzzGet(f *testing.F) {
	f.Add(validHash, everything)
	f.Add("12345", "")
	for _, test := range unreadable {
		f.Add(test.sum, test.check)
	}
	f.Fuzz(func(t *testing.T, sum, check string) {
		stamp, err := annotate.Get(annotated(sum, check), owner)
		if err != nil {
			return
		}
		text, err := stamp.Encode()
		if err != nil || text == "" {
			return
		}
		again, err := annotate.Get(annotated(sum, text), owner)
		if textAgain, _ := again.Encode(); err != nil || textAgain != text && !reflect.ValueOf(again.LiveCheck).IsZero() {
			t.Errorf("%q was written as %q, and then as %q (%v)", check, text, textAgain, err)
		}
	})
}
