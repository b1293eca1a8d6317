package target_test

import (
	"testing"

	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// frozenExtra is in clusters: were it to change, an upgrade would write every object that has one.
// It is the first half of the SHA-256 of these lines, each with a newline before it:
//
//	extra metadata.annotations["other.io/last-applied-hash"] "12345"
//	extra spec.limit
//	extra spec.list[1]
const frozenExtra = "28c1f4b918aae635b7f8d71ae0e00205"

func TestExtraIsFrozen(t *testing.T) {
	const otherHash = `other.io/last-applied-hash: "12345"`
	widget := func(annotations, spec string) string {
		return `kind: Widget, metadata: {annotations: {` + annotations + `}}, spec: {` + spec + `}`
	}
	for _, c := range []struct {
		why, desired string
		options      []Option
		want         string
	}{
		{"two nulls and another tool's hash", widget(otherHash, `limit: null, list: [1, null]`), nil, frozenExtra},
		{"other values are the hash's business", widget(otherHash+`, note: a`, `limit: null, list: [2, null], size: 0`), nil, frozenExtra},
		{"our own stamp is no extra", widget(otherHash+`, `+Owner+`/last-applied-hash: old`, `limit: null, list: [1, null]`), nil, frozenExtra},
		{"nor is an ignored null", widget(otherHash, `limit: null, list: [1, null], more: null`), []Option{Ignore("spec.more")}, frozenExtra},
		{"there is nothing to cover", widget(`note: a`, `size: 0`), nil, ""},
		{"all that there is to cover is ignored", widget(otherHash, `limit: null`), []Option{Ignore("spec.limit", "metadata.annotations")}, ""},
		{"a null means nothing in a built-in kind", `kind: Deployment, spec: {replicas: null}`, nil, ""},
	} {
		if got, err := Target(t, c.desired, c.options...).Digests(); err != nil || got.Extra != c.want {
			t.Errorf("%s: got %q, %v, want %q", c.why, got.Extra, err, c.want)
		}
	}
}

// A release that kept no record sent no extras, and an upgrade from it must write nothing.
func TestExtraCountsOnlyBesideARecord(t *testing.T) {
	stamped, err := Target(t, `kind: Widget, spec: {size: 1}`).Digests()
	Must(t, err)
	for _, hasRecord := range []bool{false, true} {
		if matches, err := Target(t, `kind: Widget, spec: {size: 1, limit: null}`).Matches(stamped, hasRecord); err != nil || matches == hasRecord {
			t.Errorf("with a record %t: got %t, %v", hasRecord, matches, err)
		}
	}
}
