package situation

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
)

// The keys of the annotations of RollOn and Once.
const (
	ConfigsKey  = Owner + "/configs"
	RolledOnKey = Owner + "/rolled-on"
	RunsOnceKey = Owner + "/runs-once"
)

// check calls Check. That does not take ControlledBy, RollOn or Once, so what they add to desired
// is copied from live. Ensure does take them, and so tests what they add.
func (s Situation) check(live client.Object) (drift.Report, error) {
	completed := s.Desired.DeepCopy()
	if s.Options.ControlledBy != nil {
		copyParent(live, completed)
	}
	if len(s.Options.RollOn) > 0 {
		if err := copyRollOn(live, completed); err != nil {
			return drift.Report{}, err
		}
	}
	options := s.Options.forCheck()
	if s.Options.Once {
		completed.SetAnnotations(with(completed.GetAnnotations(), RunsOnceKey, live.GetAnnotations()[RunsOnceKey]))
		options = append(options, drift.Ignore("spec"))
		if s.Options.Retain {
			options = append(options, drift.Ignore(`metadata.annotations["`+RunsOnceKey+`"]`))
		}
	}
	desired, err := s.asGiven(completed)
	if err != nil {
		return drift.Report{}, err
	}
	return drift.Check(desired, live, Owner, options...)
}

// copyParent makes desired name the parent as live does.
func copyParent(live client.Object, desired *unstructured.Unstructured) {
	desired.SetOwnerReferences(live.GetOwnerReferences())
	key := annotate.ParentKey(Owner)
	if label, ok := live.GetLabels()[key]; ok {
		desired.SetLabels(with(desired.GetLabels(), key, label))
		desired.SetAnnotations(with(desired.GetAnnotations(), key, live.GetAnnotations()[key]))
	}
}

// copyRollOn gives the desired workload and its pod template the annotations of RollOn that live has.
func copyRollOn(live client.Object, desired *unstructured.Unstructured) error {
	desired.SetAnnotations(with(desired.GetAnnotations(), ConfigsKey, live.GetAnnotations()[ConfigsKey]))
	rolledOn, ok := live.GetAnnotations()[RolledOnKey]
	if !ok {
		return nil
	}
	desired.SetAnnotations(with(desired.GetAnnotations(), RolledOnKey, rolledOn))
	path := []string{"spec", "template", "metadata", "annotations", RolledOnKey}
	if desired.GetKind() == "CronJob" {
		path = append([]string{"spec", "jobTemplate"}, path...)
	}
	return unstructured.SetNestedField(desired.Object, rolledOn, path...)
}

func with(entries map[string]string, key, value string) map[string]string {
	if entries == nil {
		entries = map[string]string{}
	}
	entries[key] = value
	return entries
}
