// Package annotate reads and writes hashdrift's annotations.
//
// An operator that keeps its own Create and Update calls [Set] on the object
// that it is about to write, and asks drift.Check whether to write at all.
// drift.Tracker keeps the annotations by itself.
//
// Every key starts with the owner, a DNS subdomain that names the operator.
// The annotations are no signature: whoever may write the object may forge them.
package annotate

import (
	"fmt"
	"maps"
	"strings"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Object is a typed or unstructured object: the same as controller-runtime's client.Object.
type Object = object.Object

// HashKey returns the key of the annotation that contains the digest of the desired object.
func HashKey(owner string) string { return owner + canon.HashSuffix }

// LiveCheckKey returns the key of the annotation that contains a [LiveCheck].
func LiveCheckKey(owner string) string { return owner + canon.CheckSuffix }

// PausedKey returns the key of the label, or the annotation, with which a person stops all writes to an object.
func PausedKey(owner string) string { return object.PauseKey(owner) }

// ParentKey returns the key of the label and the annotation that name an object's parent where no owner reference can.
func ParentKey(owner string) string { return owner + "/parent" }

// Set stamps obj with its own digest and with the record of its fields, from which
// drift.Verify names any that are edited later. Of a Secret, they cover its keys but not its values.
func Set(obj Object, owner string) error {
	if err := usable(obj, owner); err != nil {
		return err
	}
	gvk, err := object.Kind(obj)
	if err != nil {
		return err
	}
	desired := target.Target{Object: obj, GVK: gvk, Owner: owner}
	digests, err := desired.Digests()
	if err != nil {
		return err
	}
	tree, err := desired.Tree()
	if err != nil {
		return err
	}
	key := types.NamespacedName{Namespace: obj.GetNamespace(), Name: obj.GetName()}
	write := record.Write{GVK: gvk, Key: key, Sent: tree, Unconfirmed: true}
	check, err := LiveCheck{Record: write.Encode(digests.Hash, record.Room("", object.Annotations(tree)))}.Encode()
	if err != nil {
		return err
	}
	stamp := map[string]string{HashKey(owner): digests.Hash.String()}
	if check != "" {
		stamp[LiveCheckKey(owner)] = check
	}
	return restamp(obj, owner, stamp)
}

// Get returns what owner's annotations say. For an object that has none, that is
// the zero Stamp. An annotation that is corrupt, or in a newer format, is an
// error; the Stamp then has what could be read.
func Get(obj Object, owner string) (stamp Stamp, err error) {
	if err := usable(obj, owner); err != nil {
		return stamp, err
	}
	stamp.PauseReason, stamp.Paused = object.PauseOf(obj, owner)
	text, ok := object.Annotation(obj, HashKey(owner))
	if !ok {
		return stamp, nil
	}
	if err := stamp.readHash(text); err != nil {
		return stamp, fmt.Errorf("annotation %s: %w", HashKey(owner), err)
	}
	if text, ok := object.Annotation(obj, LiveCheckKey(owner)); ok && stamp.Foreign == "" {
		stamp.LiveCheck, err = readLiveCheck(text, stamp.Hash)
		if err != nil {
			return stamp, fmt.Errorf("annotation %s: %w", LiveCheckKey(owner), err)
		}
	}
	return stamp, nil
}

// Remove takes owner's stamp off obj. The paused annotation is a person's, and stays.
func Remove(obj Object, owner string) error {
	if err := usable(obj, owner); err != nil {
		return err
	}
	return restamp(obj, owner, nil)
}

// restamp makes a new map, because programs share one between an object and its pod template.
func restamp(obj Object, owner string, stamp map[string]string) error {
	editable, err := object.Normalize(obj)
	if err == nil {
		editable, err = object.Editable(editable)
	}
	if err != nil {
		return err
	}
	annotations := map[string]string{}
	maps.Copy(annotations, editable.GetAnnotations())
	delete(annotations, HashKey(owner))
	delete(annotations, LiveCheckKey(owner))
	maps.Copy(annotations, stamp)
	if len(annotations) == 0 {
		annotations = nil
	}
	obj.SetAnnotations(annotations)
	return nil
}

func usable(obj Object, owner string) error {
	if err := object.Usable(obj); err != nil {
		return err
	}
	return ValidateOwner(owner)
}

// lastValidOwner saves a regular expression on every call, since most programs have one owner.
var lastValidOwner atomic.Pointer[string]

// ValidateOwner returns an error unless owner is a DNS subdomain that is short enough for a field manager.
func ValidateOwner(owner string) error {
	if last := lastValidOwner.Load(); last != nil && *last == owner {
		return nil
	}
	const longest = 128
	if len(owner) > longest {
		return fmt.Errorf("owner %.40q... is longer than %d characters", owner, longest)
	}
	if problems := validation.IsDNS1123Subdomain(owner); len(problems) > 0 {
		return fmt.Errorf("owner %q: %s", owner, strings.Join(problems, "; "))
	}
	lastValidOwner.Store(new(owner))
	return nil
}
