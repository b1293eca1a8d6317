package diff_test

import (
	"fmt"
	"testing"

	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// An injector writes its bundle again whenever it is gone, so a placeholder that we enforced would be a fight.
func TestPlaceholderBundleIsSpared(t *testing.T) {
	const (
		crd          = "CustomResourceDefinition"
		ours, theirs = "b3Vycw==", "dGhlaXJz"
	)
	spec := func(bundle string) string {
		return fmt.Sprintf(`spec: {conversion: {webhook: {clientConfig: {caBundle: %q}}}}`, bundle)
	}
	applied := func(kind, bundle string) Step { return Apply(Owner, "kind: "+kind+", "+spec(bundle)) }
	injected := Edit("cainjector", spec(theirs))
	for _, test := range []struct {
		reason  string
		history History
		desired string
		spared  bool
	}{
		{"an empty text yields", History{applied(crd, ""), injected}, "", true},
		{"a line break yields", History{applied(crd, "Cg=="), injected}, "Cg==", true},
		{"a backslash and an n yield", History{applied(crd, "XG4="), injected}, "XG4=", true},
		{"one placeholder is no reason to replace another", History{applied(crd, "Cg==")}, "XG4=", true},
		{"a restore does not make the injected bundle ours", History{applied(crd, "Cg=="), injected, Restore()}, "Cg==", true},
		{"the injector has taken over from a real bundle of ours", History{applied(crd, ours), injected}, "Cg==", true},
		{"a real bundle that we applied is ours to withdraw", History{applied(crd, ours)}, "Cg==", false},
		{"a real bundle in desired is kept like any value", History{applied(crd, ours), injected}, ours, false},
		{"a text that is not base64 is no placeholder", History{applied(crd, ""), injected}, "?", false},
		{"in another kind, the name means nothing", History{applied("Widget", "Cg=="), injected}, "Cg==", false},
	} {
		t.Run(test.reason, func(t *testing.T) {
			root := input{history: test.history, desired: spec(test.desired)}.compare(t)
			if got := at(t, root, "spec.conversion.webhook.clientConfig.caBundle").Ignored(); got != test.spared {
				t.Errorf("spared is %t, want %t", got, test.spared)
			}
		})
	}
}

// Exact must not remove what a controller or another operator writes again at once, and must spare nothing else.
func TestOthersBookkeepingIsSpared(t *testing.T) {
	const revision = "deployment.kubernetes.io/revision"
	for _, test := range []struct {
		reason, place, key string
		isDesired, spared  bool
	}{
		{"the Deployment controller counts its revisions", "annotations", revision, false, true},
		{"the volume controller notes a binding", "annotations", "pv.kubernetes.io/bind-completed", false, true},
		{"another operator has stamped the object", "annotations", "other.example.com/last-applied-hash", false, true},
		{"a person's note is an addition", "annotations", "example.com/note", false, false},
		{"so is an annotation of Kubernetes that no controller writes again", "annotations", "kubernetes.io/change-cause", false, false},
		{"a key that desired sets is ours", "annotations", revision, true, false},
		{"a label of that name is no controller's", "labels", revision, false, false},
	} {
		t.Run(test.reason, func(t *testing.T) {
			metadata := fmt.Sprintf(`metadata: {%s: {%q: "1"}}`, test.place, test.key)
			in := input{kind: "Deployment", live: metadata, exact: []string{"metadata"}}
			if test.isDesired {
				in.desired = metadata
			}
			if got := at(t, in.compare(t), fmt.Sprintf("metadata.%s[%q]", test.place, test.key)).Ignored(); got != test.spared {
				t.Errorf("spared is %t, want %t", got, test.spared)
			}
		})
	}
}
