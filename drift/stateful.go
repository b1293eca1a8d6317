package drift

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/layer/claims"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
)

// Recreate deletes and creates the object when a change under these paths is immutable, once a dry run has shown the
// replacement to be valid. If finalizers keep the old object, the action is [Terminating] until it is gone. If the server
// refuses the new one after all, the old one is created again. A path that is also ignored is an error.
//
// The new object keeps ignored values, and what other managers had added, such as an autoscaler's replica count. So that
// those outlive a restart, a copy of the old object is first stored beside it. That takes the verbs get, create and delete
// on ControllerRevisions, or on Secrets for a Secret. With no parent or no namespace, the copy is only in memory.
//
// It never deletes a PersistentVolumeClaim, PersistentVolume, Namespace or CustomResourceDefinition, or a StatefulSet
// whose claims would go with it. With Orphan, it refuses a replacement that could not take over the old pods: one with a
// selector that misses them, a new serviceName, a partition, or a new or smaller claim template. All paths of one call
// must have the same propagation.
func Recreate(propagation metav1.DeletionPropagation, paths ...string) Option {
	parsed, err := fieldpath.ParseAll(paths)
	return option("Recreate", func(o *options) error {
		switch propagation {
		case metav1.DeletePropagationBackground, metav1.DeletePropagationForeground, metav1.DeletePropagationOrphan:
		default:
			return fmt.Errorf("propagation %q is not Background, Foreground or Orphan", propagation)
		}
		if err != nil || len(paths) == 0 {
			return err
		}
		var conflict error
		o.recreate, conflict = o.recreate.With(propagation, parsed)
		return conflict
	})
}

// GrowClaims lets the claim templates of a StatefulSet get larger. It grows each claim that is smaller at once, also
// those of replicas that were scaled away. It never shrinks or owns a claim.
//
// It then replaces the StatefulSet around its running pods, as [Recreate] does with Orphan. While there is a partition,
// or a roll is due or unfinished, that would do harm. The templates then keep their sizes, the rest of desired lands, and
// the result is settled, with a reason.
//
// A size below that of a claim and a claim that cannot grow are errors that hold up no other change. A child of a [Set]
// has failed while the resize of a claim has.
//
// It needs the verbs get, list, watch and patch on claims, delete on the StatefulSet, and those of Recreate.
func GrowClaims() Option {
	return option("GrowClaims", func(o *options) (err error) {
		o.recreate, err = o.recreate.With(metav1.DeletePropagationOrphan, fieldpath.Set{claims.SizePath})
		o.growClaims, o.recreate.SizesAreChecked = true, true
		return err
	})
}

// Once makes a Job run once for its name, as a migration must. The finished Job is the record
// of that, so it gets no ttlSecondsAfterFinished, and later changes to its spec are ignored.
//
// A Job with a new name is [Waiting] until the parent's other Jobs with this option have finished, unless they were
// ensured earlier in the same [Set]. One that has not finished is never pruned. One that has failed stays until it is
// no longer wanted. Delete it to run it again. The option needs the verb list on Jobs.
func Once() Option {
	return option("Once", func(o *options) error {
		o.once, o.rules.Ignore = true, append(slices.Clip(o.rules.Ignore), fieldpath.Of("spec"))
		return nil
	})
}
