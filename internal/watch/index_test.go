package watch

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/core/memory"
)

var app = schema.GroupKind{Kind: "App"}

func parent(name string, uid types.UID) Parent {
	return Parent{memory.Key{GroupKind: app, NamespacedName: types.NamespacedName{Name: name}}, uid}
}

func secret(name string) Subject {
	return Subject{memory.Key{GroupKind: schema.GroupKind{Kind: "Secret"}, NamespacedName: types.NamespacedName{Name: name}}, Used}
}

// controller has an index to itself. Its cache has every parent but those that are gone.
type controller struct {
	*testing.T
	Index
	woken []string
	gone  []Parent
	stop  func()
}

func newController(t *testing.T) *controller {
	c := &controller{T: t}
	c.stop = c.Start(&Controller{
		Of:   app,
		Wake: func(key types.NamespacedName) { c.woken = append(c.woken, key.Name) },
		Has:  func(p Parent) bool { return !slices.Contains(c.gone, p) },
	})
	return c
}

func (c *controller) wakes(subject Subject, want ...string) {
	c.Helper()
	c.woken = nil
	c.Wake(subject)
	if slices.Sort(c.woken); !slices.Equal(c.woken, want) {
		c.Errorf("%s wakes %q, want %q", subject.Name, c.woken, want)
	}
}

func TestNothingIsKeptOfADeletedParent(t *testing.T) {
	c, a := newController(t), parent("a", "1")
	c.Add(a, secret("x"), "")
	c.Add(a, Kind(schema.GroupVersionKind{Version: "v1", Kind: "Thing"}), "first")
	c.gone = append(c.gone, a)
	c.ForgetParent(a)
	c.Add(a, secret("y"), "") // from a pass that was still at work
	if len(c.byParent) > 0 || len(c.bySubject) > 0 {
		t.Errorf("it keeps %v and %v", c.byParent, c.bySubject)
	}
}

func TestLateDeletionSparesTheNextParentOfThatName(t *testing.T) {
	c := newController(t)
	c.Add(parent("a", "1"), secret("x"), "")
	c.Add(parent("a", "2"), secret("x"), "")
	c.ForgetParent(parent("a", "1"))
	c.wakes(secret("x"), "a")
}

func TestPassEndsTheInterestsOfEarlierOnes(t *testing.T) {
	c, a, b := newController(t), parent("a", "1"), parent("b", "2")
	c.Add(a, secret("lasting"), "")
	c.Add(a, secret("dropped"), "first")
	c.Add(a, secret("kept"), "first")
	c.Add(b, secret("dropped"), "other")
	c.Add(a, secret("kept"), "second")
	c.EndPass(a, "second")
	c.wakes(secret("lasting"), "a")
	c.wakes(secret("kept"), "a")
	c.wakes(secret("dropped"), "b")
}

// Configs whose names have a digest in them would otherwise pile up.
func TestDeletedSubjectIsForgotten(t *testing.T) {
	c := newController(t)
	c.Add(parent("a", "1"), secret("x"), "")
	if c.WakeAndForget(secret("x")); len(c.woken) != 1 || c.IsWatched(secret("x")) {
		t.Errorf("it has woken %q, and is still watched: %t", c.woken, c.IsWatched(secret("x")))
	}
}

func TestStoppedControllerIsNotWoken(t *testing.T) {
	c := newController(t)
	c.Add(parent("a", "1"), secret("x"), "")
	c.stop()
	if c.wakes(secret("x")); c.Serves(app) {
		t.Error("its kind is still served")
	}
}
