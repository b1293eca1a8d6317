package situations_test

import (
	"encoding/base64"
	"fmt"
	"net"
	"testing"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
)

// Manifests keep the place of a caBundle with a placeholder, and a tool such as cert-manager's cainjector fills it in.

// bundleHolder is a kind that has a caBundle. The server never calls its webhook.
type bundleHolder struct {
	kind     string
	build    func(*scene) *object
	bundleAt string
	// successors are the placeholders that the server lets follow a real bundle.
	successors []string
}

// placeholders are an empty text, a line break, and a backslash with an n, each in YAML.
var placeholders = []string{`""`, "Cg==", "XG4="}

var bundleHolders = []bundleHolder{
	{"a CRD", (*scene).convertedCRD, "/spec/conversion/webhook/clientConfig/caBundle", []string{`""`}},
	{"a webhook configuration", (*scene).idleWebhook, "/webhooks/0/clientConfig/caBundle", placeholders},
}

// loopbackClientConfig names the test cluster's own webhook server.
func (s *scene) loopbackClientConfig() string {
	own := s.cluster.Env.WebhookInstallOptions
	return `{url: "https://` + net.JoinHostPort(own.LocalServingHost, fmt.Sprint(own.LocalServingPort)) + `/unused"}`
}

// convertedCRD has a conversion webhook, and only one version.
func (s *scene) convertedCRD() *object {
	return s.set(s.openCRD(), fields{
		"/spec/conversion": `{strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: ` + s.loopbackClientConfig() + `}}`,
	})
}

// idleWebhook has one rule, for a resource that does not exist.
func (s *scene) idleWebhook() *object {
	return s.object(`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, webhooks: [{name: idle.lab.test,
		admissionReviewVersions: [v1], sideEffects: None, clientConfig: ` + s.loopbackClientConfig() + `,
		rules: [{apiGroups: [` + s.group() + `], apiVersions: [v1], operations: [CREATE], resources: [nothings]}]}]}`)
}

// realBundle is a certificate, because the server checks the bundle of a CRD.
func (s *scene) realBundle() string {
	return s.spell(base64.StdEncoding.EncodeToString(s.cluster.Env.WebhookInstallOptions.LocalServingCAData))
}

// run plays a story about this kind once for each of the placeholders.
func (holder bundleHolder) run(t *testing.T, placeholders []string, story func(s *scene, holder bundleHolder, placeholder string)) {
	for _, placeholder := range placeholders {
		t.Run(holder.kind+" with "+placeholder, func(t *testing.T) { story(newScene(t), holder, placeholder) })
	}
}

// If a write put the placeholder back, each call of the webhook would fail until the injector had noticed.
func TestPlaceholderBundleYieldsToTheInjectedOne(t *testing.T) {
	t.Parallel()
	story := func(s *scene, holder bundleHolder, placeholder string) {
		desired := s.set(holder.build(s), fields{holder.bundleAt: placeholder, "/metadata/labels/release": "one"})
		s.landsAs(drift.Created, desired)
		s.rests(desired)

		injected := fields{holder.bundleAt: s.realBundle()}
		s.edit(desired, "cainjector", injected)
		s.rests(desired)

		s.landsAs(drift.Updated, s.set(desired, fields{"/metadata/labels/release": "two"}))
		s.want(desired, injected)
		s.rests(desired)

		s.edit(desired, "kubectl-label", fields{"/metadata/labels/release": "edited"})
		s.landsAs(drift.Repaired, desired)
		s.want(desired, injected)
		s.rests(desired)
	}
	for _, holder := range bundleHolders {
		holder.run(t, placeholders, story)
	}
}

// An operator that hands its certificates over to an injector must not leave its old authority trusted.
func TestPlaceholderBundleReplacesOurOwn(t *testing.T) {
	t.Parallel()
	story := func(s *scene, holder bundleHolder, placeholder string) {
		desired := s.set(holder.build(s), fields{holder.bundleAt: s.realBundle()})
		s.lands(desired)
		s.landsAs(drift.Updated, s.set(desired, fields{holder.bundleAt: placeholder}))
		if got := s.stored(desired, holder.bundleAt); got == s.realBundle() {
			s.Error("our old bundle is still there")
		}
		s.rests(desired)

		s.edit(desired, "cainjector", fields{holder.bundleAt: s.realBundle()})
		s.rests(desired)
	}
	for _, holder := range bundleHolders {
		holder.run(t, holder.successors, story)
	}
}

// Once the injector applies the same bundle as we do, it is no longer ours to withdraw.
func TestPlaceholderBundleSparesOneThatTheInjectorShares(t *testing.T) {
	s := newScene(t)
	const bundleAt = "/webhooks/0/clientConfig/caBundle"
	desired := s.set(s.idleWebhook(), fields{bundleAt: s.realBundle()})
	s.lands(desired)
	s.apply(desired, "cainjector", fields{"/webhooks": `[{name: idle.lab.test, clientConfig: {caBundle: ` + s.realBundle() + `}}]`})
	s.lands(s.set(desired, fields{bundleAt: "Cg=="}))
	s.want(desired, fields{bundleAt: s.realBundle()})
}

// A record that annotate.Set made has the placeholder's digest, and nothing stamps such an object again.
func TestVerifyKnowsAPlaceholderByItsDigest(t *testing.T) {
	s := newScene(t)
	const bundleAt = "/webhooks/0/clientConfig/caBundle"
	stamped := s.set(s.idleWebhook(), fields{bundleAt: "Cg=="})
	must(t, annotate.Set(stamped, owner))
	s.create(stamped, "manager")
	s.edit(stamped, "cainjector", fields{bundleAt: s.realBundle()})
	s.wantState(stamped, drift.Intact)
}
