package conformance

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

var escape = strings.NewReplacer("/", "~1", "~", "~0")

// exercise creates the object, lets it rest, then changes or removes its fields one at a time.
func (t *trial) exercise(sum *Tally, random *rand.Rand, edits int) {
	sum.Objects++
	t.scene = "new"
	t.restart()
	var err error
	sum.CreateCalls += t.callsDuring(func() { _, err = t.pass() })
	if err != nil {
		t.note(&t.wrong, "create: %v", err)
		return
	}
	if t.desired.GetKind() == "CustomResourceDefinition" {
		time.Sleep(500 * time.Millisecond) // the server writes its status
	}
	t.audit(t.live(t.desired), "Intact")
	t.rest(nil)
	sum.Quiet += count(t.noisy == nil && t.wrong == nil)

	fields := leaves(Content(t.desired), "")
	fields = append(fields, leaves(pointer.Get(t.desired.Object, "/metadata/labels"), "/metadata/labels")...)
	random.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	if t.desired.GetKind() == "CustomResourceDefinition" {
		fields = fields[:1] // each write of a large definition takes seconds
	}
	for _, at := range fields[:min(edits, len(fields))] {
		before := t.live(t.desired)
		change := pointer.Changes{at: altered(pointer.Get(before.Object, at))}
		if random.IntN(3) == 0 {
			change[at] = nil
		}
		if pointer.Get(before.Object, at) == nil || t.edit(change, "kubectl-edit") != nil || contains(essence(t.live(t.desired)), essence(before)) {
			continue // the server refused the edit, or it changed nothing
		}
		sum.Edits++
		t.scene = text(change)
		t.audit(t.live(t.desired), "Edited")
		_, err := t.pass()
		after := t.live(t.desired)
		if err == nil && contains(essence(after), essence(before)) {
			sum.Repaired++
		} else {
			t.note(&t.wrong, "not put back (error: %v)", err)
		}
		if text(essence(after)) != text(essence(before)) { // start each edit from the same object
			before.SetResourceVersion(after.GetResourceVersion())
			must(t.Admin.Update(ctx, before))
		}
		t.restart() // separate edits are not a fight
	}
	for _, at := range fields[:min(edits/2, len(fields))] {
		t.drop(at, sum)
	}
}

// drop removes one field from the desired object. The field must end as replacing the whole object would leave it.
func (t *trial) drop(at string, sum *Tally) {
	before, smaller := t.live(t.desired), t.desired.DeepCopy()
	if pointer.Get(smaller.Object, at) == nil {
		return
	}
	pointer.Set(smaller.Object, at, nil)
	replaced := InForm(smaller, t.form == "typed")
	replaced.SetResourceVersion(before.GetResourceVersion())
	if t.Admin.Update(ctx, replaced, client.DryRunAll) != nil {
		return
	}
	want := text(pointer.Get(AsUnstructured(replaced).Object, at))
	if want == text(pointer.Get(before.Object, at)) {
		return
	}
	sum.Removals++
	t.desired, t.scene = smaller, "without "+at
	_, err := t.pass()
	if got := text(pointer.Get(AsUnstructured(InForm(t.live(t.desired), t.form == "typed")).Object, at)); err != nil || got != want {
		t.note(&t.wrong, "is %.80s, want %.80s (error: %v)", got, want, err)
		return
	}
	sum.Landed++
}

func essence(obj *unstructured.Unstructured) map[string]any {
	out := Content(obj)
	out["labels"] = pointer.Get(obj.Object, "/metadata/labels")
	return out
}

func leaves(node any, at string) (out []string) {
	switch n := node.(type) {
	case nil:
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(n)) {
			out = append(out, leaves(n[key], at+"/"+escape.Replace(key))...)
		}
	case []any:
		for i, item := range n {
			out = append(out, leaves(item, fmt.Sprint(at, "/", i))...)
		}
	default:
		out = []string{at}
	}
	return out
}

func altered(value any) any {
	switch v := value.(type) {
	case bool:
		return !v
	case int64:
		return v + 1
	case string:
		if v != "" && v[0] >= '1' && v[0] <= '9' {
			return "1" + v
		}
		return v + "x"
	}
	return nil
}

// contains tells whether have holds all of want, with list items in order; it may hold more.
func contains(have, want any) bool {
	switch w := want.(type) {
	case nil:
		return true
	case map[string]any:
		h, ok := have.(map[string]any)
		for key := range w {
			ok = ok && contains(h[key], w[key])
		}
		return ok
	case []any:
		h, _ := have.([]any)
		for _, item := range h {
			if len(w) > 0 && contains(item, w[0]) {
				w = w[1:]
			}
		}
		return len(w) == 0
	}
	return have == want
}
