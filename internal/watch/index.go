// Package watch knows which parents to wake when something happens to an object. It does no I/O.
package watch

import (
	"slices"
	"sync"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/core/memory"
)

// Parent is one parent. Another object of the same name is another parent.
type Parent struct {
	memory.Key
	UID types.UID
}

// Role is what an object is to a parent.
type Role uint8

const (
	// Child is an object that the parent ensures.
	Child Role = iota
	// Used is one that a child depends on, such as a config of RollOn.
	Used
	// MissingKind is no object, but a kind that the cluster lacks. Its key has the version instead of a name.
	MissingKind
)

// Subject is something that a parent is to be woken for.
type Subject struct {
	memory.Key
	Role Role
}

// Kind returns the subject for a kind that the cluster lacks.
func Kind(gvk schema.GroupVersionKind) Subject {
	return Subject{memory.Key{GroupKind: gvk.GroupKind(), NamespacedName: types.NamespacedName{Name: gvk.Version}}, MissingKind}
}

// Pass identifies a call of Reconcile. An interest with the empty one lasts for as long as both the subject and the parent do.
type Pass string

// Controller is one that has the tracker as a source.
type Controller struct {
	// Of is the kind of its parents.
	Of schema.GroupKind
	// Wake puts a parent into its queue, and Has tells whether its cache has that parent.
	Wake func(types.NamespacedName)
	Has  func(Parent) bool
}

// Index is safe for concurrent use. Its zero value is empty.
type Index struct {
	// controllers is replaced and never changed, so that a tracker with no source takes no lock.
	controllers atomic.Pointer[[]*Controller]

	mu       sync.RWMutex
	byParent map[Parent]*watcher
	// bySubject has pointers, because even a map of one parent has room for eight.
	bySubject map[Subject]map[*watcher]struct{}
}

// watcher is a parent with its interests, and the pass that last added each.
type watcher struct {
	Parent
	interests map[Subject]Pass
}

// Start has a controller woken from now on, until it calls the function that is returned.
func (x *Index) Start(c *Controller) (stop func()) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.byParent == nil {
		x.byParent, x.bySubject = map[Parent]*watcher{}, map[Subject]map[*watcher]struct{}{}
	}
	x.controllers.Store(new(append(slices.Clone(x.running()), c)))
	return func() {
		x.mu.Lock()
		defer x.mu.Unlock()
		x.controllers.Store(new(slices.DeleteFunc(slices.Clone(x.running()), func(other *Controller) bool { return other == c })))
	}
}

func (x *Index) running() []*Controller {
	if controllers := x.controllers.Load(); controllers != nil {
		return *controllers
	}
	return nil
}

// Serves tells whether any controller is woken for parents of this kind.
func (x *Index) Serves(kind schema.GroupKind) bool {
	return slices.ContainsFunc(x.running(), func(c *Controller) bool { return c.Of == kind })
}

// Add has a parent woken for a subject. It must come before the subject is read, or a change in between would be lost.
func (x *Index) Add(parent Parent, subject Subject, pass Pass) {
	if isNewParent := x.add(parent, subject, pass); !isNewParent {
		return
	}
	// A pass may still be at work on a parent whose deletion has been seen. No other event would come for that.
	if !slices.ContainsFunc(x.running(), func(c *Controller) bool { return c.Of == parent.GroupKind && c.Has(parent) }) {
		x.ForgetParent(parent)
	}
}

func (x *Index) add(parent Parent, subject Subject, pass Pass) (isNewParent bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	w := x.byParent[parent]
	if isNewParent = w == nil; isNewParent {
		w = &watcher{parent, map[Subject]Pass{}}
		x.byParent[parent] = w
	}
	known := len(w.interests)
	w.interests[subject] = pass
	if len(w.interests) == known {
		return false
	}
	if x.bySubject[subject] == nil {
		x.bySubject[subject] = map[*watcher]struct{}{}
	}
	x.bySubject[subject][w] = struct{}{}
	return isNewParent
}

// Remove undoes [Index.Add].
func (x *Index) Remove(parent Parent, subject Subject) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if w := x.byParent[parent]; w != nil {
		x.remove(w, subject)
	}
}

func (x *Index) remove(w *watcher, subject Subject) {
	delete(w.interests, subject)
	delete(x.bySubject[subject], w)
	if len(x.bySubject[subject]) == 0 {
		delete(x.bySubject, subject)
	}
}

// EndPass drops what earlier passes have added for a parent, and this one has not.
// If two controllers reconcile the parent, it drops nothing, since it cannot tell whose pass has added what.
func (x *Index) EndPass(parent Parent, pass Pass) {
	controllers := 0
	for _, c := range x.running() {
		if c.Of == parent.GroupKind {
			controllers++
		}
	}
	if controllers != 1 {
		return
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	w := x.byParent[parent]
	if w == nil {
		return
	}
	for subject, addedIn := range w.interests {
		if addedIn != "" && addedIn != pass {
			x.remove(w, subject)
		}
	}
}

// ForgetParent is told of a parent that is gone.
func (x *Index) ForgetParent(parent Parent) {
	x.mu.Lock()
	defer x.mu.Unlock()
	w := x.byParent[parent]
	if w == nil {
		return
	}
	for subject := range w.interests {
		x.remove(w, subject)
	}
	delete(x.byParent, parent)
}

// IsWatched tells whether any parent would be woken for a subject.
func (x *Index) IsWatched(subject Subject) bool {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return len(x.bySubject[subject]) > 0
}

// Wake wakes the subject's parents.
func (x *Index) Wake(subject Subject) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	for w := range x.bySubject[subject] {
		x.wake(w.Parent)
	}
}

// WakeAndForget is Wake for a subject that has ended. The pass of each parent that still has an interest in it adds that again.
func (x *Index) WakeAndForget(subject Subject) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for w := range x.bySubject[subject] {
		x.remove(w, subject)
		x.wake(w.Parent)
	}
}

func (x *Index) wake(parent Parent) {
	for _, c := range x.running() {
		if c.Of == parent.GroupKind {
			c.Wake(parent.NamespacedName)
		}
	}
}

// MissingKinds returns the kinds that some parent waits for.
func (x *Index) MissingKinds() (kinds []schema.GroupVersionKind) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	for subject := range x.bySubject {
		if subject.Role == MissingKind {
			kinds = append(kinds, subject.WithVersion(subject.Name))
		}
	}
	return kinds
}
