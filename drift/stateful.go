package drift

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/layer/recreate"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
)

// Recreate deletes and creates the object when a change under these paths is immutable, once a dry run has shown the
// replacement to be valid. If finalizers hold the old object, the action is [Terminating] until it is gone. If the server
// refuses the new one after all, the old one is created again. A path that is also ignored is an error.
//
// The new object keeps ignored values, and what other managers had added, such as an autoscaler's replica count. So that
// those outlive a restart, they are first noted on the parent, for which the operator needs the verb patch on it. More than labels,
// annotations and a count goes into a Secret, as does anything of a Secret. With no parent, they are kept in memory only.
//
// It never deletes a PersistentVolumeClaim, PersistentVolume, Namespace or CustomResourceDefinition, or a StatefulSet
// whose claims would go with it. With Orphan, it refuses a replacement that could not take over the old pods.
func Recreate(propagation metav1.DeletionPropagation, paths ...string) Option {
	parsed, err := fieldpath.ParseAll(paths)
	return option("Recreate", func(o *options) error {
		switch propagation {
		case metav1.DeletePropagationBackground, metav1.DeletePropagationForeground, metav1.DeletePropagationOrphan:
		default:
			return fmt.Errorf("propagation %q is not Background, Foreground or Orphan", propagation)
		}
		if len(paths) > 0 {
			o.recreate = recreate.Options{Propagation: propagation, Paths: slices.Concat(o.recreate.Paths, parsed)}
		}
		return err
	})
}

// GrowClaims lets the claim templates of a StatefulSet get larger. It grows each claim that is smaller, also those of replicas that
// were scaled away, and then replaces the StatefulSet around its running pods, as [Recreate] does with Orphan. It never shrinks or owns a claim.
//
// A size below that of a claim, another change to the templates, and a claim that cannot grow are errors that delete nothing. A child of a [Set]
// has failed while the resize of a claim has. The claims grow even while [RollWhen] holds back a roll.
//
// It needs the verbs get, list, watch and patch on claims, list and patch on pods, patch on the parent, and delete on the StatefulSet.
// Until the new StatefulSet has adopted the pods, the parent owns them too, so that they go with it.
// A cluster that enforces rights on owner references, as OpenShift does, asks for delete on pods for that.
func GrowClaims() Option {
	return option("GrowClaims", func(o *options) error {
		o.growClaims = true
		return nil
	})
}

// Once makes a Job run once for its name, as a migration must. The finished Job is the record
// of that, so it gets no ttlSecondsAfterFinished, and later changes to its spec are ignored.
//
// A Job with a new name is [Waiting] until the parent's other Jobs with this option have finished, unless they were ensured earlier in
// the same [Set]. One that has not finished is never pruned. One that has failed stays until it is no longer wanted. Delete it to run it again.
// The option needs the verb list on Jobs.
func Once() Option {
	return option("Once", func(o *options) error {
		o.once, o.rules.Ignore = true, append(slices.Clip(o.rules.Ignore), fieldpath.Of("spec"))
		return nil
	})
}
