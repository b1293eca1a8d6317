package drift_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

func looseOf(kind string, content map[string]any) *unstructured.Unstructured {
	content["apiVersion"], content["kind"], content["metadata"] = "v1", kind, map[string]any{"namespace": "shop", "name": "x"}
	return &unstructured.Unstructured{Object: content}
}

func TestEnsureRefusesBadInput(t *testing.T) {
	cycle := map[string]any{}
	cycle["again"] = cycle
	var many []string
	for i := range 2000 {
		many = append(many, fmt.Sprint("data.key", i))
	}
	tests := []struct {
		want    string
		desired client.Object
		opt     drift.Option
	}{
		{"the object is nil", nil, drift.Watch()},
		{"the object is nil", (*corev1.Pod)(nil), drift.Watch()},
		{"the ConfigMap has no name", &corev1.ConfigMap{}, drift.Watch()},
		{"no apiVersion or no kind", &unstructured.Unstructured{}, drift.Watch()},
		{"*testcluster.Widget is not registered", &testcluster.Widget{}, drift.Watch()},
		{"not a whole object", &metav1.PartialObjectMetadata{}, drift.Watch()},
		{"cyclic", looseOf("Pod", map[string]any{"spec": cycle}), drift.ControlledBy(web("a"))},
		{`"1 GB" is not a quantity`, looseOf("ResourceQuota", map[string]any{"spec": map[string]any{"hard": map[string]any{"memory": "1 GB"}}}), drift.Watch()},
		{"stringData.pin is not a string", looseOf("Secret", map[string]any{"stringData": map[string]any{"pin": 1234}}), drift.Watch()},
		{"an option is nil", settings("a"), nil},
		{`option Ignore: path "data[": expected`, settings("a"), drift.Ignore("data[")},
		{`spec has no field "replica"`, web("a"), drift.Watch("spec.replica")},
		{`spec has no field "selecter"`, web("a"), drift.Recreate(metav1.DeletePropagationOrphan, "spec.selecter")},
		{`the object has no field "spec"`, looseOf("ConfigMap", map[string]any{}), drift.Exact("/spec")},
		{"would pass its limit", settings("a"), drift.Ignore(many...)},
		{`propagation "Now"`, settings("a"), drift.Recreate("Now", "data")},
		{"option ControlledBy: the object is nil", settings("a"), drift.ControlledBy(nil)},
		{"the parent ConfigMap has no name", settings("a"), drift.ControlledBy(&corev1.ConfigMap{})},
		{"a *v1.Secret cannot take it", settings("a"), drift.Into(&corev1.Secret{})},
		{"the function is nil", settings("a"), drift.FromLive(nil)},
	}
	for _, test := range tests {
		c := fake.NewClientBuilder().Build()
		_, err := newTracker(t, c).Ensure(t.Context(), test.desired, test.opt)
		wantError(t, err, test.want)
		var stored corev1.ConfigMapList
		if must(t, c.List(t.Context(), &stored)); len(stored.Items) > 0 {
			t.Errorf("%s: an object was written", test.want)
		}
	}
}

func TestOtherCallsRefuseBadInput(t *testing.T) {
	c := fake.NewClientBuilder().Build()
	_, err := drift.New(nil, owner)
	wantError(t, err, "the client is nil")
	_, err = drift.NewForManager(nil, owner)
	wantError(t, err, "the manager is nil")
	_, err = drift.New(c, "My Operator")
	wantError(t, err, "RFC 1123 subdomain")
	_, err = drift.New(c, owner, drift.Recreate(metav1.DeletePropagationBackground, "spec"))
	wantError(t, err, "option Recreate: it is for Tracker.Ensure or Set.Ensure, and not for New")
	_, err = drift.Check(settings("a"), settings("a"), owner, drift.ReportOnly())
	wantError(t, err, "option ReportOnly: it is for New or Tracker.Ensure or Set.Ensure, and not for Check")

	report, err := drift.Check(settings("a"), nil, owner)
	if wantError(t, err, "live: the object is nil"); report.InSync() {
		t.Error("a failed check is in sync")
	}
	_, err = drift.Check(settings("a"), web("a"), owner)
	wantError(t, err, "desired is a v1 ConfigMap, but live is a apps/v1 Deployment")
	_, err = drift.Verify(nil, owner)
	wantError(t, err, "the object is nil")

	_, err = newTracker(t, c).Prune(t.Context(), nil, nil)
	wantError(t, err, "the parent: the object is nil")
	_, err = newTracker(t, c).Prune(t.Context(), web("a"), []client.Object{&corev1.ConfigMap{}}, &corev1.ConfigMap{})
	wantError(t, err, "keep: the ConfigMap has no name")
}

func TestCancelledContextReturnsAtOnce(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	tracker := newTracker(t, struct{ client.Client }{}) // which panics if it is used
	_, ensureErr := tracker.Ensure(ctx, settings("a"))
	_, pruneErr := tracker.Prune(ctx, web("a"), nil, &corev1.ConfigMap{})
	if !errors.Is(ensureErr, context.Canceled) || !errors.Is(pruneErr, context.Canceled) {
		t.Errorf("got %v and %v", ensureErr, pruneErr)
	}
}

func TestVerifySaysWhyItCannotTell(t *testing.T) {
	valid := "v1:" + strings.Repeat("0", 63) + "1"
	notes := func(apiVersion, fields string) []metav1.ManagedFieldsEntry {
		return []metav1.ManagedFieldsEntry{{Manager: owner, Operation: "Apply", APIVersion: apiVersion, FieldsV1: &metav1.FieldsV1{Raw: []byte(fields)}}}
	}
	for _, test := range []struct {
		want, hash string
		entries    []metav1.ManagedFieldsEntry
	}{
		{"Foreign", "12345", nil},
		{"Unverifiable (annotation widgets.example.com/last-applied-hash: written in the newer format version 2", "v2:x", nil},
		{"Unverifiable (the object has no managedFields)", valid, nil},
		{"Unverifiable (written as v2 but read as v1)", valid, notes("v2", `{"f:data":{}}`)},
		{"is not in the FieldsV1 format", valid, notes("v1", `{"data":{}}`)},
	} {
		live := settings("a")
		live.Annotations, live.ManagedFields = map[string]string{owner + "/last-applied-hash": test.hash}, test.entries
		if verdict, err := drift.Verify(live, owner); err != nil || !strings.Contains(verdict.String(), test.want) {
			t.Errorf("got %s, %v, want %s", verdict, err, test.want)
		}
	}
}

func TestResultStaysOnOneLine(t *testing.T) {
	result := drift.Result{Action: drift.Skipped, Kind: "Role", Key: client.ObjectKey{Name: "a\nb"}, Reason: "\x1b[2J",
		Changes: []drift.Change{{Path: "x", Live: "\r", Desired: map[string]any{"\u009b": 1}, Manager: "\a"}}}
	if got, want := result.String(), `Skipped Role a\nb (\x1b[2J): x: "\r" -> {"\u009b":1} (set by \a)`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
