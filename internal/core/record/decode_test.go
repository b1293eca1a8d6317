package record_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// Whoever may write an object may put any record on it, with a checksum that holds.

var sum = hash.Sum{1, 2, 3}

func sealed(plain string) string { return record.Seal([]byte(plain), sum) }

func withChecksum(packed string) string { return packed + "." + record.Checksum(packed, sum) }

// widgetWith is the JSON of a record of a Widget with that spec.
func widgetWith(spec string) string {
	return `{"sent":{"apiVersion":"example.com/v1","kind":"Widget","spec":` + spec + `}}`
}

func nested(open, inner, end string, levels int) string {
	return strings.Repeat(open, levels) + inner + strings.Repeat(end, levels)
}

func TestDecodeRefuses(t *testing.T) {
	good := sealed(widgetWith(`{"size":1}`))
	_, err := record.Decode(good, sum)
	Must(t, err)
	packed, _, _ := strings.Cut(good, ".")
	for _, c := range []struct{ why, text, want string }{
		{"it is empty", "", "damaged"},
		{"it has no checksum", packed, "damaged"},
		{"its start is cut off", good[1:], "damaged"},
		{"it was made for another hash", record.Seal([]byte(widgetWith(`{}`)), hash.Sum{9}), "another hash"},
		{"it is not base64", withChecksum("!!!!"), "cannot be decompressed"},
		{"it is not compressed", withChecksum("________"), "cannot be decompressed"},
		{"its stream ends early", withChecksum(packed[:20]), "cannot be decompressed"},
		{"it is not JSON", sealed(`{"sent":`), "no object"},
		{"it is null", sealed(`null`), "no object"},
		{"what was sent is a list", sealed(`{"sent":[]}`), "no object"},
		{"what was sent has no kind", sealed(`{"sent":{"apiVersion":"v1"}}`), "no object"},
		{"it is oversized", sealed(widgetWith(`{}`) + strings.Repeat(" ", record.MaxInflated)), "more than 524288 bytes"},
		{"what was sent is nested too deep", sealed(widgetWith(nested("[", "", "]", 1001))), "levels deep"},
		{"what was stored is", sealed(`{"sent":{"kind":"Widget"},"stored":` + nested(`{"a":`, "0", "}", 1001) + `}`), "levels deep"},
		{"it has too many fields", sealed(widgetWith(listOf("1", 100_000))), "too many fields"},
		{"it is too deep even for the JSON parser", sealed(widgetWith(nested("[", "", "]", 100_000))), "no object"},
	} {
		if r, err := record.Decode(c.text, sum); r != nil || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got the error %v, want one with %q", c.why, err, c.want)
		}
	}
	for i := range good {
		damaged := []byte(good)
		damaged[i] ^= 1
		if record.Check(string(damaged), sum) == nil {
			t.Errorf("a flipped bit in byte %d goes unseen", i)
		}
	}
}

// withRecord returns a copy of an object that has another record.
func withRecord(live *unstructured.Unstructured, text string) *unstructured.Unstructured {
	live = live.DeepCopy()
	annotations := object.Annotations(live.Object)
	annotations[annotate.HashKey(Owner)] = sum.String()
	annotations[annotate.LiveCheckKey(Owner)] = `{"v":1,"record":"` + text + `"}`
	return live
}

// allocatedBy returns all the MiB that f allocates, which is more than it holds at any one time.
func allocatedBy(f func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / (1 << 20)
}

func listOf(item string, count int) string {
	return `{"list":[` + strings.Repeat(item+",", count-1) + item + `]}`
}

// binaryTree has 2^levels leaves, and compresses to almost nothing.
func binaryTree(levels int) string {
	text := "1"
	for range levels {
		text = `{"a":` + text + `,"b":` + text + `}`
	}
	return text
}

func TestABombTakesBoundedMemory(t *testing.T) {
	// The bounds are in MiB. Verify decodes the record, compares it, and names each field that differs.
	const decodeBound, verifyBound = 64, 256
	live := Play(t, Ensure(`kind: Widget, spec: {list: [1]}`))
	for _, c := range []struct {
		why, spec string
		want      stamp.State
	}{
		{"as much text as fits into the annotation", strings.Repeat(" ", 11<<20), stamp.Unverifiable},
		{"as many numbers as fit into the JSON", listOf("1", 262_000), stamp.Unverifiable},
		{"as many maps as fit into the JSON", listOf(nested(`{"":`, "1", "}", 900), 116), stamp.Unverifiable},
		{"a long name above many fields", `{"` + strings.Repeat("a", 20_000) + `":` + binaryTree(10) + `}`, stamp.Unverifiable},
		{"many levels above many fields", nested(`{"a":`, binaryTree(10), "}", 900), stamp.Unverifiable},

		{"as many numbers as are accepted", listOf("1", 52_000), stamp.Edited},
		{"as many maps as are accepted", listOf(`{"":1}`, 25_000), stamp.Edited},
		{"as deep a list as is accepted", `{"list":[` + nested(`[`, "1", "]", 990) + `]}`, stamp.Edited},
		{"as many levels as are accepted", nested(`{"":`, binaryTree(9), "}", 690), stamp.Edited},
		{"as long a name as is accepted, of characters that a path escapes",
			`{"` + strings.Repeat(`\u0001`, 8000) + `":` + manyFields(1000) + `}`, stamp.Edited},
	} {
		text := sealed(widgetWith(c.spec))
		var finding stamp.Finding
		decoding := allocatedBy(func() { _, _ = record.Decode(text, sum) })
		verifying := allocatedBy(func() { finding = stamp.Verify(withRecord(live, text), live.GroupVersionKind(), Owner) })
		t.Logf("%s: %d bytes take %.0f MiB to decode, and %.0f MiB to verify", c.why, len(text), decoding, verifying)
		if len(text) > record.MaxLiveCheck || finding.State != c.want {
			t.Errorf("%s: got %s (%s), want %s", c.why, finding.State, finding.Reason, c.want)
		}
		if decoding > decodeBound || verifying > verifyBound {
			t.Errorf("%s: that is past the bounds of %d and %d MiB", c.why, decodeBound, verifyBound)
		}
	}
}

func manyFields(count int) string {
	var fields []string
	for i := range count {
		fields = append(fields, fmt.Sprintf(`"%d":1`, i))
	}
	return "{" + strings.Join(fields, ",") + "}"
}

// FuzzDecode takes its input both as the compressed text and as the JSON inside, each with a checksum that holds.
func FuzzDecode(f *testing.F) {
	const pod = `kind: Pod, spec: {containers: [{name: web, image: "web:1", args: [serve], env: [{name: A, value: b}]}], nodeSelector: {a: b}}`
	desired := map[string]string{"Pod": pod, "Secret": `kind: Secret, data: {a: eA==}`, "Widget": `kind: Widget, spec: {list: [1, {a: b}]}`}
	objects := map[string][]*unstructured.Unstructured{}
	for kind, text := range desired {
		ensure := Ensure(text)
		objects[kind] = append(objects[kind], Play(f, ensure), Play(f, ensure, Restore()), Play(f, ensure, WithoutManagedFields()))
	}
	f.Add(widgetWith(`{"list":[null,"#AAAAAA","+AAAAAA","*",1.5,[],{}]}`))
	f.Add(`{"sent":{"apiVersion":"v1","kind":"Secret","data":{"a":"*","b":"*"}},"stored":{"data":"+AAAAAA"},"unconfirmed":true}`)
	f.Add(`{"sent":{"apiVersion":"v1","kind":"Pod","metadata":{"annotations":{}},"spec":{"containers":[{"name":"web","args":["#AAAAAA"]},` +
		`{"name":"#AAAAAA"}]}},"stored":{"spec":{"containers":[{"name":"old","image":"web:1"}],"nodeSelector":{"c":1}}},"untracked":true}`)
	packed, _, _ := strings.Cut(sealed(widgetWith(`{"size":1}`)), ".")
	f.Add(packed)

	f.Fuzz(func(t *testing.T, input string) {
		for _, text := range []string{withChecksum(input), sealed(input)} {
			r, err := record.Decode(text, sum)
			if err != nil {
				continue
			}
			sent, stored := r.Resolve()
			if _, err := json.Marshal([]any{sent, stored}); err != nil || sent == nil || stored == nil {
				t.Fatalf("the record resolves to %v and %v: %v", sent, stored, err)
			}
			for _, live := range objects[r.GVK().Kind] {
				compareWith(t, withRecord(live, text), desired[r.GVK().Kind])
			}
		}
	})
}

// compareWith audits an object and plans a write to it. Whatever its record says, the write must send what is desired.
func compareWith(t *testing.T, live *unstructured.Unstructured, desired string) {
	before := live.DeepCopy()
	if finding := stamp.Verify(live, live.GroupVersionKind(), Owner); finding.State == stamp.Intact && len(finding.Edits) > 0 {
		t.Errorf("an intact object has the edits %v", finding.Edits)
	}
	p, err := plan.Update(Target(t, desired), Open(t, live), plan.Everything)
	Must(t, err)
	for name, want := range Tree(t, desired) {
		if got := p.Body()[name]; !reflect.DeepEqual(got, want) {
			t.Errorf("the write sends %v, want %v", got, want)
		}
	}
	if _, err := json.Marshal([]any{p.Changes(), p.Merged(), p.NeedsPatch()}); err != nil || !reflect.DeepEqual(live, before) {
		t.Errorf("the plan is no JSON (%v), or the object was changed", err)
	}
}
