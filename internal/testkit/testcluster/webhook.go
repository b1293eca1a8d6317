package testcluster

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// mutations are chosen by an object's "mutate" label.
var mutations = map[string]func(obj map[string]any){
	"mirror": func(obj map[string]any) {
		if image := pointer.Get(obj, "$c/image").(string); !strings.HasPrefix(image, "mirror/") {
			pointer.Set(obj, "$c/image", "mirror/"+image)
		}
	},
	"mirror-on-create": func(obj map[string]any) {
		if pointer.Get(obj, "/metadata/resourceVersion") == nil {
			pointer.Set(obj, "$c/image", "mirror/"+pointer.Get(obj, "$c/image").(string))
		}
	},
	"sidecar": func(obj map[string]any) {
		if len(pointer.Get(obj, "$pod/containers").([]any)) == 1 {
			pointer.Set(obj, "$pod/containers/-", map[string]any{"name": "proxy", "image": "proxy"})
		}
	},
	"toleration": func(obj map[string]any) {
		if len(pointer.Get(obj, "$pod/tolerations").([]any)) == 1 {
			pointer.Set(obj, "$pod/tolerations/-", map[string]any{"key": "injected", "operator": "Exists"})
		}
	},
	"resolve": func(obj map[string]any) { // "ref" becomes "resolved"
		if pointer.Get(obj, "/data/password") == "cmVm" {
			pointer.Set(obj, "/data/password", "cmVzb2x2ZWQ=")
		}
	},
	"omitempty": func(obj map[string]any) {
		if pointer.Get(obj, "/spec/balancer/enabled") == false {
			pointer.Set(obj, "/spec/balancer/enabled", nil)
		}
	},
	"drop-args": func(obj map[string]any) { pointer.Set(obj, "$c/args", nil) },
	"timestamp": func(obj map[string]any) {
		pointer.Set(obj, "/metadata/annotations/admitted-at", time.Now().Format(time.RFC3339Nano))
	},
}

// Hook is one test's own webhook. It may change obj, and old is nil on a create.
// It returns nil to admit the write, or else the status with which to refuse it.
type Hook func(obj, old map[string]any) *metav1.Status

var (
	hooks     sync.Map // the value of the "mutate" label to its Hook
	hookCount atomic.Int64
)

// AddHook serves hook until the test ends. It returns the value of the "mutate" label that chooses it.
func AddHook(t testing.TB, hook Hook) string {
	name := fmt.Sprint("hook-", hookCount.Add(1))
	hooks.Store(name, hook)
	t.Cleanup(func() { hooks.Delete(name) })
	return name
}

// hookNamed finds a test's own hook, or one of the mutations.
func hookNamed(name string) (Hook, bool) {
	if hook, ok := hooks.Load(name); ok {
		return hook.(Hook), true
	}
	mutation, ok := mutations[name]
	return func(obj, _ map[string]any) *metav1.Status {
		mutation(obj)
		return nil
	}, ok
}

func webhookOptions() envtest.WebhookInstallOptions {
	var config admissionv1.MutatingWebhookConfiguration
	utilruntime.Must(yaml.Unmarshal([]byte(`
metadata: {name: conformance}
webhooks:
- name: mutate.conformance.test
  admissionReviewVersions: [v1]
  sideEffects: None
  timeoutSeconds: 30
  clientConfig: {service: {name: local, namespace: default, path: mutate}}
  objectSelector: {matchExpressions: [{key: mutate, operator: Exists}]}
  rules: [{operations: [CREATE, UPDATE], apiGroups: ["*"], apiVersions: ["*"], resources: ["*"]}]
`), &config))
	return envtest.WebhookInstallOptions{
		LocalServingHost: "127.0.0.1",
		MutatingWebhooks: []*admissionv1.MutatingWebhookConfiguration{&config},
	}
}

func (c *Cluster) serveWebhook() error {
	o := c.Env.WebhookInstallOptions
	server := webhook.NewServer(webhook.Options{Host: o.LocalServingHost, Port: o.LocalServingPort, CertDir: o.LocalServingCertDir})
	server.Register("/mutate", &admission.Webhook{Handler: admission.HandlerFunc(mutate)})
	running, stop := context.WithCancel(context.Background())
	c.stops = append(c.stops, stop)
	failed := make(chan error, 1)
	go func() { failed <- server.Start(running) }()
	for server.StartedChecker()(nil) != nil {
		select {
		case err := <-failed:
			return fmt.Errorf("serve the webhook: %w", err)
		case <-time.After(20 * time.Millisecond):
		}
	}
	return nil
}

func mutate(_ context.Context, request admission.Request) admission.Response {
	var obj, old unstructured.Unstructured
	if err := obj.UnmarshalJSON(request.Object.Raw); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	if len(request.OldObject.Raw) > 0 {
		if err := old.UnmarshalJSON(request.OldObject.Raw); err != nil {
			return admission.Errored(http.StatusBadRequest, err)
		}
	}
	hook, ok := hookNamed(obj.GetLabels()["mutate"])
	if !ok {
		return admission.Denied("refused: " + string(request.Object.Raw)) // as careless webhooks do
	}
	if refusal := hook(obj.Object, old.Object); refusal != nil {
		response := admission.Denied("")
		response.Result = refusal
		return response
	}
	mutated, err := json.Marshal(obj.Object)
	if err != nil {
		return admission.Errored(http.StatusInternalServerError, err)
	}
	return admission.PatchResponseFromRaw(request.Object.Raw, mutated)
}
