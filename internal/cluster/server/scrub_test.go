package server

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	password = "hunter2"
	cutOff   = " (the rest quotes the object, and is not shown)"

	podIsFixed   = "pod updates may not change fields other than `spec.containers[*].image`,`spec.tolerations` (only additions to existing tolerations)"
	claimIsFixed = "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims"

	wholeObject = `{"apiVersion":"v1","data":{"password":"hunter2"},"extra":1,"kind":"ConfigMap"}`
)

// Kubernetes 1.30 spells values and diffs in Go's syntax, and 1.34 in JSON. Those that quote the password must lose it.
var messages = []struct {
	why  string
	err  error
	want string
}{{
	"1.30 quotes a struct",
	invalid("Job", badValue("spec.template", `Invalid value: core.PodTemplateSpec{ObjectMeta:v1.ObjectMeta{Name:""}, `+
		`Spec:core.PodSpec{Containers:[]core.Container{core.Container{Args:[]string{"hunter2"}}}}}: field is immutable`)),
	`Job "web" is invalid: spec.template: Invalid value: (not shown): field is immutable`,
}, {
	"1.34 quotes a struct",
	invalid("Job", badValue("spec.template", `Invalid value: {"Spec":{"Containers":[{"Args":["a}: b","hunter2"]}]}}: field is immutable`)),
	`Job "web" is invalid: spec.template: Invalid value: (not shown): field is immutable`,
}, {
	"1.30 quotes a map",
	invalid("Deployment", badValue("spec.template.metadata.labels", `Invalid value: map[string]string{"app":"hunter2"}: selector does not match`)),
	`Deployment "web" is invalid: spec.template.metadata.labels: Invalid value: (not shown): selector does not match`,
}, {
	"1.34 quotes a list",
	invalid("StatefulSet", badValue("spec.volumeClaimTemplates", `Invalid value: [{"name":"hunter2"}]: field is immutable`)),
	`StatefulSet "web" is invalid: spec.volumeClaimTemplates: Invalid value: (not shown): field is immutable`,
}, {
	"1.30 gives a Pod's diff",
	invalid("Pod", forbidden("spec", podIsFixed+"\n  core.PodSpec{\n  \tVolumes: nil,\n- \tHostname: \"hunter2\",\n+ \tHostname: \"web\",\n  }\n")),
	`Pod "web" is invalid: spec: Forbidden: ` + podIsFixed + cutOff,
}, {
	"1.34 gives a Pod's diff",
	invalid("Pod", forbidden("spec", podIsFixed+"\n@@ -120,7 +120,7 @@\n  \"ImagePullSecrets\": null,\n- \"Hostname\": \"hunter2\",\n+ \"Hostname\": \"web\",\n")),
	`Pod "web" is invalid: spec: Forbidden: ` + podIsFixed + cutOff,
}, {
	"1.30 gives a claim's diff, at times with spaces that do not break",
	invalid("PersistentVolumeClaim", forbidden("spec", claimIsFixed+"\n\u00a0\u00a0core.PersistentVolumeClaimSpec{\n-\u00a0\tVolumeName: \"hunter2\",\n\u00a0\u00a0}\n")),
	`PersistentVolumeClaim "web" is invalid: spec: Forbidden: ` + claimIsFixed + cutOff,
}, {
	"1.34 gives a claim's diff, and a second cause follows it",
	invalid("PersistentVolumeClaim", forbidden("spec", claimIsFixed+"\n@@ -9,7 +9,7 @@\n- \"VolumeName\": \"hunter2\",\n"),
		forbidden("spec.resources.requests.storage", "field can not be less than previous value")),
	`PersistentVolumeClaim "web" is invalid: [spec: Forbidden: ` + claimIsFixed + cutOff +
		`, spec.resources.requests.storage: Forbidden: field can not be less than previous value]`,
}, {
	"strict decoding quotes the whole object as text",
	invalid("ConfigMap", badValue("patch", "Invalid value: "+strconv.Quote(wholeObject)+`: strict decoding error: unknown field "extra"`)),
	`ConfigMap "web" is invalid: patch: Invalid value: (not shown): strict decoding error: unknown field "extra"`,
}, {
	"a long text may be a whole file",
	invalid("Widget", badValue("spec.script", `Invalid value: "`+strings.Repeat("x", 100)+`hunter2": must be shorter`)),
	`Widget "web" is invalid: spec.script: Invalid value: (not shown): must be shorter`,
}, {
	"a webhook quotes the object, and names no cause",
	answer(400, `admission webhook "policy.example.com" denied the request: cannot accept `+wholeObject),
	`admission webhook "policy.example.com" denied the request: cannot accept` + cutOff,
}, {
	"a short text helps to find the mistake",
	invalid("Service", badValue("spec.ports[0].name", `Invalid value: "HTTP": must be lower case, and match '[a-z]{1,15}'`)),
	`Service "web" is invalid: spec.ports[0].name: Invalid value: "HTTP": must be lower case, and match '[a-z]{1,15}'`,
}, {
	"so does a number",
	invalid("Deployment", badValue("spec.replicas", `Invalid value: -1: must be greater than or equal to 0`)),
	`Deployment "web" is invalid: spec.replicas: Invalid value: -1: must be greater than or equal to 0`,
}, {
	"a quota quotes nothing",
	apierrors.NewForbidden(pods, "web", errors.New(overQuota)),
	`pods "web" is forbidden: ` + overQuota,
}}

// allOf spells an answer with its causes, which a caller may log too.
func allOf(err error) string { return fmt.Sprintf("%v %+v", err, causesOf(err)) }

func TestWithoutDumps(t *testing.T) {
	for _, c := range messages {
		before := allOf(c.err)
		got := withoutDumps(c.err)
		if got.Error() != c.want || strings.Contains(allOf(got), password) {
			t.Errorf("%s: got\n%s, want\n%s", c.why, allOf(got), c.want)
		}
		if allOf(c.err) != before || !slices.Equal(NamedFields(got), NamedFields(c.err)) {
			t.Errorf("%s: the first error was changed, or the fields are now %q", c.why, NamedFields(got))
		}
	}
}

func TestWithoutValues(t *testing.T) {
	const withheld = " (its message is withheld, as it may quote a value)"
	const noRights = `User "system:serviceaccount:shop:operator" cannot patch resource "pods" in API group "" in the namespace "shop"`
	for _, c := range []struct {
		why  string
		err  error
		want string
	}{
		{"even a short value goes", invalid("Secret", badValue("data[key]", `Invalid value: "hunter2": too short`), forbidden("type", password)),
			"the server answered 422 Invalid: FieldValueInvalid data[key]: FieldValueForbidden type" + withheld},
		{"a webhook may say anything", answer(403, "hunter2 is too weak"), "the server answered 403" + withheld},
		{"so may a policy", apierrors.NewForbidden(pods, "web", errors.New("ValidatingAdmissionPolicy 'p' denied request: hunter2")),
			"the server answered 403 Forbidden" + withheld},
		{"a webhook may use a quota's words", answer(403, `admission webhook "a" denied the request: pods "web" is forbidden: exceeded quota: hunter2`),
			"the server answered 403" + withheld},
		{"what was wrapped around the answer goes too", fmt.Errorf("hunter2: %w", answer(500, "failed")), "the server answered 500" + withheld},
		{"of a failed apply, only the fixed words stay", answer(500, "failed to create typed patch object: .data.key: expected string, got hunter2"),
			"the server answered 500: failed to create typed patch object" + withheld},
		{"of a refused version, only that fact stays", answer(500, "ResourceVersion is set on hunter2"),
			"the server answered 500: it mentions the resourceVersion" + withheld},
		{"a quota quotes no value", apierrors.NewForbidden(pods, "web", errors.New(overQuota)), `pods "web" is forbidden: ` + overQuota},
		{"nor does a lack of rights", apierrors.NewForbidden(pods, "web", errors.New(noRights)), `pods "web" is forbidden: ` + noRights},
		{"an error that is no answer stays", context.Canceled, "context canceled"},
	} {
		if got := WithoutValues(c.err); got.Error() != c.want || strings.Contains(allOf(got), password) {
			t.Errorf("%s: got\n%s, want\n%s", c.why, allOf(got), c.want)
		}
	}
	for _, c := range messages {
		if got := WithoutValues(c.err); strings.Contains(allOf(got), password) || !slices.Equal(NamedFields(got), NamedFields(c.err)) {
			t.Errorf("%s: got %s", c.why, allOf(got))
		}
	}
}

func TestWithoutValuesKeepsWhatCallersGoBy(t *testing.T) {
	if seconds, _ := apierrors.SuggestsClientDelay(WithoutValues(apierrors.NewTooManyRequests("busy", 7))); seconds != 7 {
		t.Errorf("the server asked for 7 seconds, and the error says %d", seconds)
	}
	if !IsTooLarge(WithoutValues(invalid("Secret", metav1.StatusCause{Type: metav1.CauseTypeTooLong, Field: "data"}))) {
		t.Error("a Secret that is too large would pass for a clash")
	}
}
