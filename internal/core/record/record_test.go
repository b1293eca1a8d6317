package record

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

var (
	testSum = hash.Sum{1, 2, 3}
	testKey = types.NamespacedName{Namespace: "shop", Name: "web"}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tree(t testing.TB, text string) (tree map[string]any) {
	t.Helper()
	asJSON, err := yaml.YAMLToJSON([]byte(text))
	must(t, err)
	must(t, utiljson.Unmarshal(asJSON, &tree))
	return tree
}

func writeOf(sent map[string]any) Write {
	return Write{GVK: object.Wrap(sent).GroupVersionKind(), Key: testKey, Sent: sent}
}

func roundTrip(t *testing.T, w Write, room int) *Record {
	t.Helper()
	text := w.Encode(testSum, room)
	if len(text) > room {
		t.Errorf("the record has %d bytes, and room for %d", len(text), room)
	}
	r, err := Decode(text, testSum)
	must(t, err)
	return r
}

func at(t *testing.T, tree map[string]any, path string) any {
	t.Helper()
	parsed, err := fieldpath.Parse(path)
	must(t, err)
	return parsed.Find(tree)
}

const pod = `
apiVersion: v1
kind: Pod
metadata: {labels: {app: shop}, finalizers: [example.com/keep]}
spec:
  priority: 7
  hostPID: true
  hostname: ""
  restartPolicy: Never
  unknown: {image: "private:1", policy: Never}
  containers:
  - name: web
    image: web:1
    args: [--token=abc]
    env: [{name: PASSWORD, value: hunter2}, {name: "#odd"}]
    resources: {limits: {memory: 1Gi}}
    readinessProbe: {httpGet: {port: http, path: /ready}}
    livenessProbe: {httpGet: {port: http, path: "/live?token=abc"}}
`

const widget = `
apiVersion: example.com/v1
kind: Widget
spec: {image: "web:1", size: 9007199254740993, ratio: 0.5, limit: null, none: [], empty: {}, marks: ["#a", "+b", "*", é], grid: [[1], [null]]}
`

func TestRoundTrip(t *testing.T) {
	altered := strings.Replace(pod, "hunter2", "injected", 1)
	for _, c := range []struct {
		why, sent, stored      string
		unconfirmed, untracked bool
	}{
		{why: "a built-in kind", sent: pod},
		{why: "nulls, empty values, a large integer and text that starts with a mark", sent: widget},
		{why: "the server stored something else", sent: pod, stored: altered},
		{why: "annotate.Set made it", sent: pod, unconfirmed: true},
		{why: "the server kept no managedFields", sent: pod, untracked: true},
	} {
		t.Run(c.why, func(t *testing.T) {
			w := writeOf(tree(t, c.sent))
			w.Stored, w.Unconfirmed, w.Untracked = tree(t, c.stored), c.unconfirmed, c.untracked
			r := roundTrip(t, w, MaxLiveCheck)
			wantSent, wantStored := tree(t, c.sent), tree(t, c.stored)
			if wantStored == nil {
				wantStored = wantSent
			}
			if sent, stored := r.Resolve(w.Sent, w.Stored); !reflect.DeepEqual(sent, wantSent) || !reflect.DeepEqual(stored, wantStored) {
				t.Errorf("got\n%v\n%v, want\n%v\n%v", sent, stored, wantSent, wantStored)
			}
			if r.GVK() != w.GVK || r.Unconfirmed() != c.unconfirmed || r.Untracked() != c.untracked {
				t.Errorf("got %s, unconfirmed %t, untracked %t", r.GVK(), r.Unconfirmed(), r.Untracked())
			}
			if !r.IsFor(testKey) || r.IsFor(types.NamespacedName{Namespace: "other", Name: "web"}) {
				t.Error("the record does not tell its object from a copy")
			}
		})
	}
}

// Otherwise every write would need a second one, to confirm the record.
func TestStoringWhatWasSentLeavesTheRecordAsPredicted(t *testing.T) {
	predicted, confirmed := writeOf(tree(t, pod)), writeOf(tree(t, pod))
	confirmed.Stored = tree(t, pod)
	if a, b := predicted.Encode(testSum, MaxLiveCheck), confirmed.Encode(testSum, MaxLiveCheck); a != b {
		t.Errorf("got %s and %s", a, b)
	}
}

func TestOnlyWhatCannotBeACredentialIsKept(t *testing.T) {
	for _, c := range []struct {
		why, object, path string
		want              any
	}{
		{"a number", pod, "spec.priority", int64(7)},
		{"a boolean", pod, "spec.hostPID", true},
		{"empty text", pod, "spec.hostname", ""},
		{"an enum", pod, "spec.restartPolicy", "Never"},
		{"a quantity", pod, "spec.containers[0].resources.limits.memory", "1Gi"},
		{"a port's name", pod, "spec.containers[0].readinessProbe.httpGet.port", "http"},
		{"a container's image", pod, "spec.containers[0].image", "web:1"},
		{"a URL's path", pod, "spec.containers[0].readinessProbe.httpGet.path", "/ready"},
		{"a list key", pod, "spec.containers[0].env[0].name", "PASSWORD"},
		{"an item that is its own key", pod, "metadata.finalizers[0]", "example.com/keep"},
		{"a number in a custom resource", widget, "spec.ratio", 0.5},

		{"a variable's value", pod, "spec.containers[0].env[0].value", OtherText},
		{"an argument", pod, "spec.containers[0].args[0]", OtherText},
		{"a label", pod, "metadata.labels.app", OtherText},
		{"a URL's path with a query", pod, "spec.containers[0].livenessProbe.httpGet.path", OtherText},
		{"a key that would pass for a digest", pod, "spec.containers[0].env[1].name", OtherText},
		{"a field named image that the Go type lacks", pod, "spec.unknown.image", OtherText},
		{"any text in a custom resource", widget, "spec.image", OtherText},
		{"text that would pass for a Secret's value", widget, "spec.marks[2]", OtherText},
	} {
		// With no object to look texts up in, Resolve shows what the record itself holds.
		sent, _ := roundTrip(t, writeOf(tree(t, c.object)), MaxLiveCheck).Resolve()
		if got := at(t, sent, c.path); got != c.want {
			t.Errorf("%s: got %#v, want %#v", c.why, got, c.want)
		}
	}
}

func TestNothingDependsOnASecretsValues(t *testing.T) {
	secret := func(value string) map[string]any {
		s := tree(t, strings.ReplaceAll(`
apiVersion: v1
kind: Secret
type: Opaque
metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: VALUE}}
data: {password: VALUE}
stringData: {token: VALUE}
stringdata: {misspelt: VALUE, nested: [{deep: VALUE}]}
stray: VALUE`, "VALUE", value))
		for i := range 100 {
			object.Map(s, "data")[digest(fmt.Sprint(i))] = value
		}
		return s
	}
	for why, room := range map[string]int{"whole": MaxLiveCheck, "collapsed": 400} {
		want := writeOf(secret("hunter2")).Encode(testSum, room)
		if want == "" {
			t.Fatalf("%s: there is no record", why)
		}
		for _, value := range []string{"hunter3", `""`, "1234", "true", strings.Repeat("long", 100)} {
			w := writeOf(secret(value))
			if w.Encode(testSum, room) != want {
				t.Errorf("%s: the record depends on the value %.10s", why, value)
			}
			if w.Stored = secret("rewritten"); w.Encode(testSum, room) != want {
				t.Errorf("%s: the record shows that the value %.10s was rewritten", why, value)
			}
			if !reflect.DeepEqual(w.Sent, secret(value)) {
				t.Errorf("%s: Encode changed the Secret", why)
			}
		}
	}
	sent, _ := roundTrip(t, writeOf(secret("hunter2")), MaxLiveCheck).Resolve(secret("hunter2"))
	if got := at(t, sent, "data.password"); got != SecretValue {
		t.Errorf("the key resolves to %#v, want a placeholder even with the Secret at hand", got)
	}
}

// pipeline has one large list, a smaller one and a few small fields.
func pipeline(t *testing.T) map[string]any {
	texts := func(prefix string, count int) (list []any) {
		for i := range count {
			list = append(list, map[string]any{"run": fmt.Sprint(prefix, i)})
		}
		return list
	}
	obj := tree(t, `{apiVersion: example.com/v1, kind: Pipeline, metadata: {labels: {app: shop}}, spec: {retries: 3}}`)
	object.Map(obj, "spec")["steps"], object.Map(obj, "spec")["hooks"] = texts("step", 600), texts("hook", 100)
	return obj
}

func TestTheLargestSubtreesCollapseUntilItFits(t *testing.T) {
	for _, c := range []struct {
		why             string
		room            int
		collapsed, kept string
	}{
		{"the largest list goes first", 2000, "spec.steps", "spec.hooks[99].run"},
		{"the small field beside the lists stays", 300, "spec.hooks", "spec.retries"},
	} {
		w := writeOf(pipeline(t))
		r := roundTrip(t, w, c.room)
		if bare, _ := r.Resolve(); at(t, bare, c.collapsed) != Collapsed || at(t, bare, c.kept) == nil {
			t.Errorf("%s: got %.300v", c.why, fmt.Sprint(bare))
		}
		if sent, _ := r.Resolve(pipeline(t)); !reflect.DeepEqual(sent, pipeline(t)) {
			t.Errorf("%s: the object does not give back what was collapsed", c.why)
		}
		edited := pipeline(t)
		at(t, edited, c.collapsed+"[50]").(map[string]any)["run"] = "edited"
		if sent, _ := r.Resolve(edited); at(t, sent, c.collapsed) != Collapsed {
			t.Errorf("%s: an edited list passes for the recorded one", c.why)
		}
		if !reflect.DeepEqual(w.Sent, pipeline(t)) {
			t.Errorf("%s: Encode changed the object", c.why)
		}
	}
	if text := writeOf(pipeline(t)).Encode(testSum, 20); text != "" {
		t.Errorf("got %q where no record fits", text)
	}
}

// Repetition compresses so well that the room in the annotation is not the limit.
func TestEncodeWritesNothingThatDecodeRefuses(t *testing.T) {
	for why, value := range map[string]any{
		"much JSON":   slices.Repeat([]any{int64(1e18)}, MaxInflated/16),
		"many values": slices.Repeat([]any{int64(1)}, 100_000),
		"long paths":  map[string]any{strings.Repeat("a", 10_000): make([]any, 1000)},
	} {
		obj := tree(t, `{apiVersion: example.com/v1, kind: Widget, spec: {size: 1}}`)
		object.Map(obj, "spec")["large"] = value
		if sent, _ := roundTrip(t, writeOf(obj), MaxLiveCheck).Resolve(runtime.DeepCopyJSON(obj)); !reflect.DeepEqual(sent, obj) {
			t.Errorf("%s: the record does not resolve to the object", why)
		}
	}
}

func TestRoom(t *testing.T) {
	const reserve = 3 << 10
	if got, want := Room("12345", nil), MaxLiveCheck-reserve-5; got != want {
		t.Errorf("beside the rest of the live check: got %d, want %d", got, want)
	}
	if got, want := Room("", map[string]any{"a": strings.Repeat("x", 250<<10-1)}), 6<<10-reserve; got != want {
		t.Errorf("near the server's limit of 256 KiB for all annotations: got %d, want %d", got, want)
	}
}

// frozenRecord is in clusters, so it must decode for ever. It has each key of the body, and each mark.
const frozenRecord = "vI6xTkMxDEX_5bJBFtjICmJFAglG5L4YiPriBNtpRav-O7JQdyZGn2v7niOEGiNjPZTXJ0WCsTjyETTqC6vVLsjYXSOhkFMkg8z2XQsyLnFKqK" +
	"1Np83KyK6TE7ZVInzmRdmR0NjpfEwi3clrF4tRukf7hX7sTEZ8W2nDqyHjqn3e3D-8BfPvEVuPg74mBzDvyuX_NeX2ruwPf9acsnR5r9rC9bd0" +
	"iist2zM4_QQAAP__.70d4d677"

func frozenObjects(t *testing.T) (sent, stored map[string]any) {
	const text = `{apiVersion: v1, kind: Secret, type: Opaque, immutable: true, data: {password: eA==}, metadata: {annotations: {note: NOTE}}}`
	sent, stored = tree(t, strings.Replace(text, "NOTE", "ours", 1)), tree(t, strings.Replace(text, "NOTE", "webhook", 1))
	for _, obj := range []map[string]any{sent, stored} {
		for i := range 100 {
			object.Map(object.Map(obj, "metadata"), "labels")[fmt.Sprint("label", i)] = fmt.Sprint("<", i, ">")
		}
	}
	return sent, stored
}

func TestAFrozenRecordDecodes(t *testing.T) {
	r, err := Decode(frozenRecord, testSum)
	must(t, err)
	if !r.IsFor(testKey) || !r.Unconfirmed() || !r.Untracked() {
		t.Errorf("got %+v", r.body)
	}
	bare, _ := r.Resolve()
	const wantBare = `{"apiVersion":"v1","data":{"password":"(hidden)"},"immutable":true,"kind":"Secret",` +
		`"metadata":{"annotations":{"note":"(not recorded)"},"labels":"(not recorded)"},"type":"Opaque"}`
	if text, _ := json.Marshal(bare); string(text) != wantBare {
		t.Errorf("the record alone gives %s", text)
	}
	wantSent, wantStored := frozenObjects(t)
	sent, stored := r.Resolve(wantSent, wantStored)
	object.Map(wantSent, "data")["password"], object.Map(wantStored, "data")["password"] = SecretValue, SecretValue
	if !reflect.DeepEqual(sent, wantSent) || !reflect.DeepEqual(stored, wantStored) {
		t.Errorf("its digests no longer find their values:\n%v\n%v", sent, stored)
	}
}
