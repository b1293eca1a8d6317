// Package rollout restarts a workload's pods when the content of its ConfigMaps or Secrets changes. It does no I/O.
//
// The workload notes a digest of each config in an annotation of its own, outside the pod template.
// Only when a digest differs from the one noted does the template get a new mark, which rolls the pods.
// So the first note rolls nothing, and the live workload is all the memory that is needed.
package rollout

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// The annotation that notes the digests is on the workload. That with the mark is on both the workload and its pod template.
const (
	noteSuffix = "/configs"
	markSuffix = "/rolled-on"
)

// Annotations returns the keys that RollOn keeps on the workload itself.
func Annotations(owner string) []string { return []string{owner + noteSuffix, owner + markSuffix} }

// CheckKinds returns an error unless a workload of one kind can roll on a config of the other.
func CheckKinds(workload, config schema.GroupVersionKind) error {
	switch {
	case !kinds.OfKind(workload).Rolls:
		return fmt.Errorf("it is for a Deployment, StatefulSet, DaemonSet or CronJob, not a %s", workload.Kind)
	case !IsConfig(config):
		return fmt.Errorf("it takes ConfigMaps and Secrets, not a %s", config.Kind)
	}
	return nil
}

// CheckRules returns an error if the target ignores an annotation that has to change for the pods to roll.
func CheckRules(t *target.Target) error {
	if len(t.Rules.Ignore) == 0 {
		return nil
	}
	for _, path := range []fieldpath.Path{
		fieldpath.Of("metadata", "annotations", t.Owner+noteSuffix),
		fieldpath.Of(annotationPath(t.GVK, t.Owner+markSuffix)...),
	} {
		if t.Rules.Ignore.CoversFields(path) {
			return fmt.Errorf("the option Ignore covers %s, which it has to write", path)
		}
	}
	return nil
}

// CheckKey returns an error if the workload would show both the digest of a Secret and its key.
func CheckKey(t *target.Target, c Config) error {
	if c.Stored == nil || !kinds.IsSecret(c.GVK) {
		return nil
	}
	showsKey := func(ref metav1.OwnerReference) bool { return ref.Kind == c.GVK.Kind && ref.UID == c.Stored.GetUID() }
	if slices.ContainsFunc(t.Object.GetOwnerReferences(), showsKey) {
		return fmt.Errorf("an owner reference shows the uid of Secret %s, with which anyone could test a guess at its content", c.Name)
	}
	return nil
}

// Annotate returns a copy of the desired workload with the note and the mark, and
// tells whether a config differs from the one noted. The live workload may be nil.
func Annotate(t *target.Target, live object.Object, configs []Config) (annotated object.Object, changed bool, err error) {
	noteKey, markKey := t.Owner+noteSuffix, t.Owner+markSuffix
	var note, mark string
	if live != nil {
		note, _ = object.Annotation(live, noteKey)
		mark = markOf(live, t.GVK, markKey)
	}
	if note, changed, err = update(note, configs, t.Owner); err != nil {
		return nil, false, err
	}
	if changed {
		sum := sha256.Sum256([]byte(note))
		mark = hex.EncodeToString(sum[:8])
	}
	if annotated, err = object.Editable(t.Object); err != nil {
		return nil, false, err
	}
	annotations := object.WithKey(annotated.GetAnnotations(), noteKey, note)
	if mark != "" {
		annotations[markKey] = mark
		err = setTemplateAnnotation(annotated, t, markKey, mark)
	}
	annotated.SetAnnotations(annotations)
	return annotated, changed, err
}

// markOf returns the mark of the last roll. The workload's own copy comes first, since "kubectl rollout undo"
// brings an older template back to a StatefulSet. That is an edit, and the mark in it is put back like any other value.
func markOf(live object.Object, gvk schema.GroupVersionKind, key string) string {
	if mark, ok := object.Annotation(live, key); ok {
		return mark
	}
	return templateAnnotation(live, gvk, key)
}

// update returns the note for these configs, such as "ConfigMap/a=<digest>,Secret/b=<digest>",
// and tells whether the old note has another digest for one of them.
func update(old string, configs []Config, owner string) (note string, changed bool, err error) {
	entries := make([]string, 0, len(configs))
	for _, config := range configs {
		prefix := config.GVK.Kind + "/" + config.Name + "="
		noted := digestIn(old, prefix)
		digest, err := config.digestToNote(noted, owner)
		if err != nil {
			return "", false, err
		}
		if noted != "" && digest != noted {
			changed = true
		}
		if digest != "" {
			entries = append(entries, prefix+digest)
		}
	}
	slices.Sort(entries)
	return strings.Join(slices.Compact(entries), ","), changed, nil
}

func digestIn(note, prefix string) string {
	for entry := range strings.SplitSeq(note, ",") {
		if digest, ok := strings.CutPrefix(entry, prefix); ok {
			return digest
		}
	}
	return ""
}
