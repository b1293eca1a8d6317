// Package family is about a parent and its children: how a child is tied to
// its parent, and whether a pass may trust its copy of the parent. It does no I/O.
package family

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Parent is a parent as one pass knows it: the caller's copy, and what the server has said since.
type Parent struct {
	Object object.Object
	GVK    schema.GroupVersionKind
	owner  string
	ref    metav1.OwnerReference
	label  string // once it has been asked for

	// generation and version are those that the children were built from. The
	// caller may refresh Object during the pass, as by a patch of its status.
	generation int64
	version    string
	digest     hash.Sum
	// shared is set if the children are not built from the parent, so that no change to it outdates them. All passes then
	// have the same Object.
	shared *LastCopy

	// ReadError is why the server's copy could not be read, if it could not.
	ReadError error
	standing  Standing
	// stored is the server's copy, once that has been found to be the same object.
	stored metav1.Object
}

// NewParent returns an error if obj cannot be a parent.
func NewParent(obj object.Object, gvk schema.GroupVersionKind, owner string) (*Parent, error) {
	if obj.GetName() == "" {
		return nil, fmt.Errorf("the parent %s has no name", gvk.Kind)
	}
	p := &Parent{
		Object: obj, GVK: gvk, owner: owner, ref: *metav1.NewControllerRef(obj, gvk),
		generation: obj.GetGeneration(), version: obj.GetResourceVersion(),
	}
	if p.version == "" { // No server has given out this copy, so there is none to compare it with.
		p.standing = Current
	}
	return p, nil
}

// OnlyOwns says that the children are not built from the parent. It may be the operator's own Deployment, read once at the start.
// That copy will never show a note, so the passes keep a later one among them.
func (p *Parent) OnlyOwns(last *LastCopy) { p.shared = last }

// LastCopy keeps the server's copy of a parent from one pass to the next. Its zero value is empty.
type LastCopy struct{ stored atomic.Pointer[metav1.Object] }

// Key returns the parent's namespace and name.
func (p *Parent) Key() types.NamespacedName {
	return types.NamespacedName{Namespace: p.Object.GetNamespace(), Name: p.Object.GetName()}
}

// ID tells the parent from any other, also from an earlier one of its name. That of one with no uid, as from the fake client, is its name.
func (p *Parent) ID() string {
	if p.ref.UID == "" {
		return p.Name()
	}
	return string(p.ref.UID)
}

// Is tells whether obj is a copy of the parent, of whatever age.
func (p *Parent) Is(obj metav1.Object) bool {
	return obj.GetUID() == p.ref.UID && obj.GetName() == p.ref.Name
}

// Version is a digest of what the parent asks for. It leaves out the status, which a fight between two controllers may keep changing.
func (p *Parent) Version() hash.Sum {
	if p.digest == (hash.Sum{}) {
		content, _ := canon.Form{}.Sum(p.Object, p.GVK) // If there is an error, the uid and the generation have to do.
		p.digest = sha256.Sum256(fmt.Append(content[:], p.ref.UID, p.generation))
	}
	return p.digest
}

// Pause says why the parent is paused, in either copy. It is empty if it is not.
func (p *Parent) Pause() string {
	paused := object.DescribePause(p.Object, p.owner)
	if p.stored != nil {
		paused = cmp.Or(paused, object.DescribePause(p.stored, p.owner))
	}
	if paused == "" {
		return ""
	}
	return "the parent is " + paused
}

// IsBeingDeleted tells whether the caller knows that the parent is.
func (p *Parent) IsBeingDeleted() bool { return p.Object.GetDeletionTimestamp() != nil }

// IsOrphaning tells whether the parent is being deleted as by "kubectl delete --cascade=orphan".
// Either copy may say so, since the garbage collector takes its finalizer off as soon as it is done.
func (p *Parent) IsOrphaning() bool {
	return p.IsBeingDeleted() && p.hasFinalizer(metav1.FinalizerOrphanDependents)
}

func (p *Parent) hasFinalizer(name string) bool {
	return slices.Contains(p.Object.GetFinalizers(), name) || (p.stored != nil && slices.Contains(p.stored.GetFinalizers(), name))
}
