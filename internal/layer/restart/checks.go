package restart

import (
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
)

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

// CheckRules returns an error if the target has no pod template, or ignores an annotation that has to change for a roll.
func CheckRules(t *target.Target) error {
	if !hasTemplate(t) {
		return errors.New("desired has no pod template to roll")
	}
	if len(t.Rules.Ignore) == 0 {
		return nil
	}
	for _, path := range []fieldpath.Path{
		fieldpath.Of("metadata", "annotations", t.Owner+noteSuffix),
		fieldpath.Of(annotationPath(t.GVK, t.Owner+markSuffix)...),
	} {
		if t.Rules.Ignore.CoversPath(path) {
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

// CheckRepeats returns an error if two parts of one config are given. The note has room for one.
func CheckRepeats(configs []Config) error {
	for i, c := range configs {
		isPartOfIt := func(other Config) bool { return other.Part != nil && other.GVK == c.GVK && other.Name == c.Name }
		if c.Part != nil && slices.ContainsFunc(configs[:i], isPartOfIt) {
			return fmt.Errorf("%s is given twice: return both parts from one function", c)
		}
	}
	return nil
}
