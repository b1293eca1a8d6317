// Package rollon restarts a workload's pods when the content of its ConfigMaps or Secrets changes. It does no I/O.
//
// The workload notes a digest of each config in an annotation of its own, outside the pod template.
// Only when a digest differs from the one noted does the template get a new annotation, which rolls the pods.
// So the first note rolls nothing, and the live workload is all the memory that is needed.
package rollon

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/canon"
	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/shape"
	"github.com/hashdrift/hashdrift/internal/stamp"
	"github.com/hashdrift/hashdrift/internal/target"
)

// The workload's annotation that notes the digests, and the pod template's that changes with them.
const (
	notedSuffix  = "/configs"
	rolledSuffix = "/rolled-on"
)

// Config is a stored ConfigMap or Secret.
type Config struct {
	GVK    schema.GroupVersionKind
	Stored object.Object
}

// CheckKinds returns an error unless a workload of one kind can roll on a config of the other.
func CheckKinds(workload, config schema.GroupVersionKind) error {
	switch {
	case !kinds.OfKind(workload).Rolls:
		return fmt.Errorf("it is for a Deployment, StatefulSet, DaemonSet or CronJob, not a %s", workload.Kind)
	case config.Group != "" || (config.Kind != "ConfigMap" && config.Kind != "Secret"):
		return fmt.Errorf("it takes ConfigMaps and Secrets, not a %s", config.Kind)
	}
	return nil
}

// Annotate returns a copy of the desired workload with the two annotations. The live workload may be nil.
func Annotate(t *target.Target, live object.Object, configs []Config) (object.Object, error) {
	noted, rolled := map[string]string{}, ""
	if live != nil {
		text, _ := object.Annotation(live, t.Owner+notedSuffix)
		noted, rolled = parse(text), templateAnnotation(live, t.GVK, t.Owner+rolledSuffix)
	}
	var notes []string
	changed := false
	for _, config := range configs {
		name := config.GVK.Kind + "/" + config.Stored.GetName()
		digest, err := config.digest()
		if err != nil {
			return nil, err
		}
		if was, ok := noted[name]; ok && was != digest && config.awaitsRepair(t.Owner) {
			digest = was
		} else if ok && was != digest {
			changed = true
		}
		notes = append(notes, name+"="+digest)
	}
	slices.Sort(notes)
	note := strings.Join(slices.Compact(notes), ",")
	if changed {
		sum := sha256.Sum256([]byte(note))
		rolled = hex.EncodeToString(sum[:8])
	}

	annotated, err := object.Editable(t.Object)
	if err != nil {
		return nil, err
	}
	annotated.SetAnnotations(with(annotated.GetAnnotations(), t.Owner+notedSuffix, note))
	if rolled == "" {
		return annotated, nil
	}
	return annotated, setTemplateAnnotation(annotated, t, t.Owner+rolledSuffix, rolled)
}

func parse(note string) map[string]string {
	digests := map[string]string{}
	for part := range strings.SplitSeq(note, ",") {
		if name, digest, ok := strings.Cut(part, "="); ok {
			digests[name] = digest
		}
	}
	return digests
}

// digest covers the config's data and nothing else. That of a Secret is keyed by its uid, which
// someone who may read the workload but not the Secret does not know, and so cannot test a guess.
func (c Config) digest() (string, error) {
	var data object.Object
	switch stored := c.Stored.(type) {
	case *corev1.ConfigMap:
		data = &corev1.ConfigMap{Data: stored.Data, BinaryData: stored.BinaryData}
	case *corev1.Secret:
		data = &corev1.Secret{Data: stored.Data}
	case *unstructured.Unstructured:
		data = object.Wrap(map[string]any{"apiVersion": "v1", "kind": c.GVK.Kind, "data": stored.Object["data"], "binaryData": stored.Object["binaryData"]})
	default:
		return "", fmt.Errorf("a %T is neither a ConfigMap nor a Secret", stored)
	}
	sum, err := canon.Form{}.Sum(data, c.GVK)
	if kinds.IsSecret(c.GVK) {
		mac := hmac.New(sha256.New, []byte(c.Stored.GetUID()))
		mac.Write(sum[:])
		mac.Sum(sum[:0])
	}
	return hex.EncodeToString(sum[:8]), err
}

// awaitsRepair tells whether the config is ours and its data has been edited, so that the edit will be put back.
func (c Config) awaitsRepair(owner string) bool {
	if o, err := stamp.Open(c.Stored, c.GVK, owner); err == nil && o.Displaced() {
		return true
	}
	found := stamp.Verify(c.Stored, c.GVK, owner)
	for _, edit := range found.Edits {
		if !strings.HasPrefix(edit.Path, "metadata.") {
			return true
		}
	}
	return found.State == stamp.Edited && len(found.Edits) == 0
}

func with(others map[string]string, key, value string) map[string]string {
	all := make(map[string]string, len(others)+1)
	maps.Copy(all, others)
	all[key] = value
	return all
}

// typedTemplate returns the pod template inside a workload's Go struct, or nil if it is unstructured.
func typedTemplate(workload object.Object, gvk schema.GroupVersionKind) *corev1.PodTemplateSpec {
	v := reflect.ValueOf(workload).Elem()
	s := shape.OfKind(gvk).Shape
	if v.Type() != s.Type {
		return nil
	}
	for _, name := range kinds.OfKind(gvk).PodTemplate {
		field := s.Field(name)
		v, s = v.FieldByIndex(field.Index), field.Shape
	}
	return v.Addr().Interface().(*corev1.PodTemplateSpec)
}

func annotationPath(gvk schema.GroupVersionKind, key string) []string {
	return slices.Concat(kinds.OfKind(gvk).PodTemplate, []string{"metadata", "annotations", key})
}

func templateAnnotation(workload object.Object, gvk schema.GroupVersionKind, key string) string {
	if template := typedTemplate(workload, gvk); template != nil {
		return template.Annotations[key]
	}
	content, _ := object.Content(workload, gvk, "") // judging the workload reports the error
	value, _ := fieldpath.Of(annotationPath(gvk, key)...).Find(content).(string)
	return value
}

// setTemplateAnnotation changes a copy from [object.Editable], and nothing that it shares with the original.
func setTemplateAnnotation(workload object.Object, t *target.Target, key, value string) error {
	if template := typedTemplate(workload, t.GVK); template != nil {
		template.Annotations = with(template.Annotations, key, value)
		return nil
	}
	u, ok := workload.(*unstructured.Unstructured)
	if !ok {
		return fmt.Errorf("a %T has no pod template that can be set", workload)
	}
	body, err := object.Body(u, t.GVK, t.Owner)
	if err != nil {
		return err
	}
	u.Object["spec"] = body["spec"]
	return unstructured.SetNestedField(u.Object, value, annotationPath(t.GVK, key)...)
}
