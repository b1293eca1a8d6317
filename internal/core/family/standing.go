package family

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Standing is how the caller's copy of a parent compares with the server's.
type Standing uint8

const (
	// Unconfirmed means that the server has not been asked.
	Unconfirmed Standing = iota
	// Current means that the copies are the same.
	Current
	// NewerVersion means that the parent has changed, but not its generation. Writes go on.
	// Pruning waits, since a status or an annotation may say which children are wanted.
	NewerVersion
	// NewerGeneration means that the children were built from an old spec. From here on, nothing is written.
	NewerGeneration
	// DeletionUnseen means that the parent is being deleted, and the caller's copy does not show that.
	DeletionUnseen
	// Replaced means that another object has the parent's name.
	Replaced
	// Gone means that none has.
	Gone
)

// AllowsWrites tells whether a child may be created or changed.
func (s Standing) AllowsWrites() bool { return s == Current || s == NewerVersion }

// Doubt says why the caller's copy is not to be trusted. It is empty if nothing is known against it.
func (s Standing) Doubt() string {
	switch s {
	case NewerVersion, NewerGeneration:
		return "the parent has changed since this pass read it"
	case DeletionUnseen:
		return "the parent is being deleted"
	case Replaced:
		return "the parent has been replaced by another of the same name"
	case Gone:
		return "the parent no longer exists"
	}
	return ""
}

// Standing returns what [Parent.Confirm] has found.
func (p *Parent) Standing() Standing { return p.standing }

// CanBeConfirmed is false for a parent with no resourceVersion, as in a unit test. That one is taken as it is.
func (p *Parent) CanBeConfirmed() bool { return p.version != "" }

// Confirm takes the server's copy of the parent, which is nil if there is none.
func (p *Parent) Confirm(stored metav1.Object) {
	p.standing, p.stored = p.compare(stored), nil
	if p.standing != Replaced {
		p.keep(stored)
	}
}

func (p *Parent) keep(stored metav1.Object) {
	p.stored = stored
	if p.shared != nil && stored != nil {
		p.shared.stored.Store(&stored)
	}
}

// AllowsWritesNow tells whether the parent's standing allows writes, and it is not paused.
func (p *Parent) AllowsWritesNow() bool { return p.standing.AllowsWrites() && p.Pause() == "" }

// Latest returns the server's copy if this pass has read that, and otherwise the caller's.
func (p *Parent) Latest() metav1.Object {
	if p.stored != nil {
		return p.stored
	}
	if p.shared != nil {
		if last := p.shared.stored.Load(); last != nil {
			return *last
		}
	}
	return p.Object
}

// TakeOwnPatch takes the server's answer to our own patch of an annotation. That patch must not outdate this pass, nor the caller's
// copy, which is about to have its status updated. But a copy that was out of date before stays so, for its update to be refused.
func (p *Parent) TakeOwnPatch(stored metav1.Object, key string) {
	before := p.Latest().GetResourceVersion()
	if stored.GetResourceVersion() == before { // The client has made a dry run of the patch.
		return
	}
	p.keep(stored)
	p.generation = stored.GetGeneration() // An annotation counts towards a Deployment's generation.
	if p.version == before {
		p.version = stored.GetResourceVersion()
	}
	if p.shared != nil || p.Object.GetResourceVersion() != before {
		return
	}
	text, isSet := object.Annotation(stored, key)
	annotations := object.WithKey(p.Object.GetAnnotations(), key, text)
	if !isSet {
		delete(annotations, key)
	}
	p.Object.SetAnnotations(annotations)
	p.Object.SetGeneration(stored.GetGeneration())
	p.Object.SetResourceVersion(stored.GetResourceVersion())
}

func (p *Parent) compare(stored metav1.Object) Standing {
	switch {
	case stored == nil:
		return Gone
	case stored.GetUID() != p.ref.UID:
		return Replaced
	case stored.GetDeletionTimestamp() != nil && !p.IsBeingDeleted():
		return DeletionUnseen
	case p.shared != nil:
		return Current
	case stored.GetGeneration() > p.generation:
		return NewerGeneration
	case stored.GetResourceVersion() != p.version:
		return NewerVersion
	}
	return Current
}
