package testobject

import (
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/util/managedfields/managedfieldstest"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// server stores one object.
type server struct {
	t    testing.TB
	live *unstructured.Unstructured
	// revisions are the object as each Ensure left it.
	revisions []*unstructured.Unstructured
	// webhook is a patch that is made to every write.
	webhook string
	writes  int
}

// start is the time of a history's first write. Each later one comes a minute after the last.
var start = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)

var builtInSchemas = sync.OnceValue(func() managedfields.TypeConverter { return applyconfigurations.NewTypeConverter(scheme.Scheme) })

func fieldManager(gvk schema.GroupVersionKind) *managedfields.FieldManager {
	if scheme.Scheme.Recognizes(gvk) {
		return managedfieldstest.NewFakeFieldManager(builtInSchemas(), gvk)
	}
	return managedfieldstest.NewFakeFieldManager(managedfields.NewDeducedTypeConverter(), gvk)
}

// current returns what a write starts from, which for a create is an empty object.
func (s *server) current(gvk schema.GroupVersionKind) *unstructured.Unstructured {
	if s.live != nil {
		return s.live.DeepCopy()
	}
	empty := object.Wrap(map[string]any{"metadata": map[string]any{}})
	empty.SetGroupVersionKind(gvk)
	return s.decoded(empty)
}

// apply is a forced server-side apply. Defaults come after it, so nobody holds them.
func (s *server) apply(manager string, config *unstructured.Unstructured) {
	gvk := config.GroupVersionKind()
	merged, err := fieldManager(gvk).Apply(s.current(gvk), config, manager, true)
	Must(s.t, err)
	s.store(s.decoded(merged.(*unstructured.Unstructured)))
}

// update is a create, an update or a patch. Defaults come before it, so its manager holds them.
func (s *server) update(manager string, obj *unstructured.Unstructured) {
	gvk := obj.GroupVersionKind()
	updated, err := fieldManager(gvk).Update(s.current(gvk), s.decoded(obj), manager)
	Must(s.t, err)
	s.store(updated.(*unstructured.Unstructured))
}

// decoded returns an object as the server reads it: through its Go type, and with defaults.
func (s *server) decoded(obj *unstructured.Unstructured) *unstructured.Unstructured {
	if !scheme.Scheme.Recognizes(obj.GroupVersionKind()) {
		return obj.DeepCopy()
	}
	tree, err := runtime.DefaultUnstructuredConverter.ToUnstructured(Typed(s.t, obj))
	Must(s.t, err)
	for _, path := range []fieldpath.Path{fieldpath.Of("spec", "containers"), fieldpath.Of("spec", "template", "spec", "containers")} {
		containers, _ := path.Find(tree).([]any)
		for _, container := range containers {
			setDefaults(container.(map[string]any))
		}
	}
	return object.Wrap(tree)
}

// setDefaults gives a container one default that depends on another field, and one that lies inside a struct.
func setDefaults(container map[string]any) {
	if container["imagePullPolicy"] == nil {
		container["imagePullPolicy"] = "IfNotPresent"
		if strings.HasSuffix(fieldpath.Text(container["image"]), ":latest") {
			container["imagePullPolicy"] = "Always"
		}
	}
	if probe, ok := container["readinessProbe"].(map[string]any); ok && probe["periodSeconds"] == nil {
		probe["periodSeconds"] = int64(10)
	}
}

func (s *server) store(obj *unstructured.Unstructured) {
	if s.webhook != "" {
		obj = s.patched(obj, s.webhook)
	}
	now := metav1.NewTime(start.Add(time.Duration(s.writes) * time.Minute))
	s.writes++
	entries := obj.GetManagedFields()
	for i, entry := range entries {
		if entry.Time == nil || entry.Time.After(now.Time) { // the field manager goes by the real clock
			entries[i].Time = &now
		}
	}
	obj.SetManagedFields(entries)
	obj.SetResourceVersion(strconv.Itoa(100 + s.writes))
	if s.live == nil {
		obj.SetUID(types.UID("uid-" + strconv.Itoa(s.writes)))
	} else {
		obj.SetUID(s.live.GetUID())
	}
	s.live = obj
}
