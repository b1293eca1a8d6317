package situations_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

type object = unstructured.Unstructured

// fields maps a JSON pointer to a value in YAML.
type fields map[string]string

const (
	podTemplate = `selector: {matchLabels: {app: web}},
		template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "web:1"}]}}`
	jobTemplate   = `template: {spec: {restartPolicy: Never, containers: [{name: run, image: "run:1"}]}}`
	claimTemplate = `[{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]`

	// nodeName is a variable whose atomic source the server adds a default to, so that what is stored is not what was sent.
	nodeName = `{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}`

	// app is the path of a workload's container, as results spell it.
	app = "spec.template.spec.containers[name=app]"

	// The pointers of our annotations.
	hashAt      = "/metadata/annotations/" + owner + "~1last-applied-hash"
	liveCheckAt = "/metadata/annotations/" + owner + "~1live-check"
	pausedAt    = "/metadata/annotations/" + owner + "~1paused"
)

func (s *scene) parse(text string) (value any) {
	s.Helper()
	raw, err := yaml.YAMLToJSON([]byte(text))
	must(s, err)
	must(s, kjson.Unmarshal(raw, &value))
	return value
}

// spell returns a value in JSON, which is also YAML.
func (s *scene) spell(value any) string {
	s.Helper()
	raw, err := json.Marshal(value)
	must(s, err)
	return string(raw)
}

// set changes obj in memory, in the order of the pointers, and returns it.
func (s *scene) set(obj *object, changes fields) *object {
	s.Helper()
	for _, at := range slices.Sorted(maps.Keys(changes)) {
		pointer.Set(obj.Object, at, s.parse(changes[at]))
	}
	return obj
}

// object parses a manifest into the scene's namespace. One with no name gets a name that no other test has.
func (s *scene) object(manifest string) *object {
	s.Helper()
	obj := &object{Object: s.parse(manifest).(map[string]any)}
	if obj.GetName() == "" {
		s.objects++
		obj.SetName(fmt.Sprint(s.namespace, "-", s.objects))
	}
	namespaced, err := s.cluster.Admin.IsObjectNamespaced(obj)
	must(s, err)
	if namespaced {
		obj.SetNamespace(s.namespace)
	}
	return obj
}

func (s *scene) configMap(data string) *object {
	return s.object(`{apiVersion: v1, kind: ConfigMap, data: ` + data + `}`)
}

func (s *scene) secret(stringData string) *object {
	return s.object(`{apiVersion: v1, kind: Secret, stringData: ` + stringData + `}`)
}

func (s *scene) service(spec string) *object {
	return s.object(`{apiVersion: v1, kind: Service, spec: ` + spec + `}`)
}

// workload returns a Deployment, StatefulSet or DaemonSet with one container.
func (s *scene) workload(kind string) *object {
	return s.object(`{apiVersion: apps/v1, kind: ` + kind + `, spec: {` + podTemplate + `}}`)
}

func (s *scene) deployment() *object { return s.workload("Deployment") }

func (s *scene) job() *object {
	return s.object(`{apiVersion: batch/v1, kind: Job, spec: {` + jobTemplate + `}}`)
}

// typed returns a copy of obj, which is of a built-in kind, in its Go type.
func (s *scene) typed(obj *object) client.Object {
	s.Helper()
	typed, err := s.cluster.Scheme.New(obj.GroupVersionKind())
	must(s, err)
	must(s, runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, typed))
	return typed.(client.Object)
}

// blank returns an object with nothing but obj's kind and name. The kind of a typed object may be left to its Go type.
func blank(obj client.Object) *object {
	gvk := obj.GetObjectKind().GroupVersionKind()
	if gvk.Empty() {
		var err error
		gvk, err = cluster.Admin.GroupVersionKindFor(obj)
		utilruntime.Must(err)
	}
	empty := &object{}
	empty.SetGroupVersionKind(gvk)
	empty.SetNamespace(obj.GetNamespace())
	empty.SetName(obj.GetName())
	return empty
}

func (s *scene) pod(image string) *object {
	return s.object(`{apiVersion: v1, kind: Pod, spec: {containers: [{name: app, image: "` + image + `"}]}}`)
}

func (s *scene) numberedKeys(n int, prefix string) *object {
	obj, data := s.configMap(`{}`), map[string]any{}
	for i := range n {
		data[fmt.Sprint(prefix, "-", i)] = fmt.Sprint(i)
	}
	obj.Object["data"] = data
	return obj
}

// The manifests of objects that have a field which cannot change.
const (
	deploymentManifest = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {replicas: 0, ` + podTemplate + `}}`
	statefulManifest   = `{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
		spec: {replicas: 0, serviceName: a, ` + podTemplate + `, volumeClaimTemplates: ` + claimTemplate + `}}`
	jobManifest     = `{apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {` + jobTemplate + `}}`
	serviceManifest = `{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}]}}`
	claimManifest   = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`
	frozenManifest  = `{apiVersion: v1, kind: Secret, metadata: {name: a}, immutable: true, stringData: {user: a, password: first}}`

	claimSizeAt = "/spec/volumeClaimTemplates/0/spec/resources/requests/storage"
)
