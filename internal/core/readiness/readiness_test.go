package readiness_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hashdrift/hashdrift/internal/core/readiness"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func judge(t *testing.T, text string) readiness.Verdict {
	t.Helper()
	stored := Stored(t, text)
	return readiness.Judge(stored, stored.GroupVersionKind(), noon)
}

// The reason goes into events and logs, and the message may quote a value.
func TestOnlyWhyHasTheControllersMessage(t *testing.T) {
	for _, c := range []struct{ object, reason string }{
		{widget + conditions(`{type: Ready, status: "False", message: bad password}`), "its condition Ready is False"},
		{widget + conditions(`{type: Stalled, status: "True", message: bad password}`), "it has failed"},
		{widget + conditions(`{type: Reconciling, status: "True", message: bad password}`), "it is in progress"},
		{`kind: Job, ` + conditions(`{type: Failed, status: "True", message: bad password}`), "it has failed, so delete it to run it again"},
		{`kind: Pod, status: {phase: Failed, message: bad password}`, "it has failed"},
	} {
		if got := judge(t, c.object); got.Reason != c.reason || got.Why() != c.reason+": bad password" {
			t.Errorf("%s: the reason is %q, and Why is %q", c.object, got.Reason, got.Why())
		}
	}
}

// A verdict that changed with each pod would rewrite the parent's status each time.
func TestAVerdictStaysTheSameThroughoutARollout(t *testing.T) {
	for _, kind := range []string{"Deployment", "StatefulSet", "ReplicaSet"} {
		for pods := range 3 {
			got := judge(t, fmt.Sprintf(`kind: %s, spec: {replicas: 3}, status: {replicas: %d, updatedReplicas: %[2]d, readyReplicas: %[2]d}`, kind, pods))
			if got != rollingOut || got.Why() != rollingOut.Reason {
				t.Errorf("a %s with %d pods: got %+v", kind, pods, got)
			}
		}
	}
}

func TestAfterCallersNo(t *testing.T) {
	saysNo := notReady("ReadyWhen says that it is not ready")
	for _, c := range []struct {
		why           string
		builtIn, want readiness.Verdict
	}{
		{"the caller's rule overrules ours", ready, saysNo},
		{"our reason may not be the caller's", rollingOut, saysNo},
		{"time does not make it ready", awaitsStatus, saysNo},
		{"a failure is still reported", failed("it has failed"), failed("it has failed")},
		{"an unbound claim must still not hold back its first pod", readiness.Unbound, readiness.Unbound},
	} {
		if got := c.builtIn.AfterCallersNo(); got != c.want {
			t.Errorf("%s: got %+v", c.why, got)
		}
	}
}

// replacements returns copies of a JSON value, in each of which one part, or the whole, is replaced.
func replacements(value, with any) []any {
	all := []any{with}
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			for _, replaced := range replacements(field, with) {
				changed := runtime.DeepCopyJSON(value)
				changed[name] = replaced
				all = append(all, changed)
			}
		}
	case []any:
		for i, item := range value {
			for _, replaced := range replacements(item, with) {
				changed := runtime.DeepCopyJSONValue(value).([]any)
				changed[i] = replaced
				all = append(all, changed)
			}
		}
	}
	return all
}

func TestAnyStatusOfACustomResourceGivesAShortPrintableVerdict(t *testing.T) {
	const rest = `reason: Busy, message: later, observedGeneration: 2}`
	values := []any{
		nil, true, int64(-1), int64(math.MaxInt64), 1e300, "", []any{}, []any{nil, []any{"a"}}, map[string]any{"a": map[string]any{"b": true}},
		"\x1b[2J\r\n\x00\u202e%s\xff", strings.Repeat("é", 1<<18), strings.Repeat("\U000e0001", 1<<10),
	}
	for _, text := range []string{
		`observedGeneration: 2, conditions: [{type: Ready, status: "False", ` + rest + `]`,
		`conditions: [{type: Stalled, status: "True", ` + rest + `]`,
		`conditions: [{type: Reconciling, status: "True", ` + rest + `]`,
		`parents: [{conditions: [{type: Accepted, status: "False", ` + rest + `]}]`,
	} {
		for _, value := range values {
			for _, status := range replacements(Tree(t, text), value) {
				stored := Stored(t, widget+`spec: {}`)
				stored.Object["status"] = status
				if fault := faultOf(readiness.Judge(stored, stored.GroupVersionKind(), noon)); fault != "" {
					t.Errorf("%s, for the status %.40q", fault, status)
				}
			}
		}
	}
}

// faultOf says what makes a verdict unfit for a condition or a terminal. It is empty if nothing does.
func faultOf(v readiness.Verdict) string {
	switch why := v.Why(); {
	case (v.Status == readiness.Ready) != (v.Reason == ""):
		return "the state and the reason disagree"
	case len(v.Reason) > 1<<10, len(why) > 4<<10:
		return "the text is too long"
	case !utf8.ValidString(why), strings.ContainsFunc(why, func(r rune) bool { return !unicode.IsPrint(r) }):
		return "the text is not printable"
	}
	return ""
}
