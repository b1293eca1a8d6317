package main

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// operation is what a pass over one object has to do.
type operation string

const (
	create  operation = "create"
	change  operation = "change"  // Desired has a new image.
	repair  operation = "repair"  // Another manager has edited the image.
	settled operation = "settled" // This is the pass that a write triggers. It is not timed.
)

// operations is the life of each object. An object is repaired only once, so no repair is paced as part of a fight.
var operations = []operation{create, change, repair}

const (
	firstImage  = "example.com/app:1"
	secondImage = "example.com/app:2"
	editedImage = "example.com/app:edited"
)

// cost is what one turn took, for all its objects.
type cost struct {
	cpu       time.Duration
	allocated uint64
	counts
}

// turn is one operation of one operator on several objects.
type turn struct {
	*operator
	workload  workload
	operation operation
	names     []string
	// profiler is nil for a turn that is not profiled.
	profiler *profiler
}

// play prepares the turn, times it and checks its result.
func (t turn) play() (cost, error) {
	if t.operation == repair {
		if err := t.edit(); err != nil {
			return cost{}, err
		}
	}
	desired, err := t.build()
	if err != nil {
		return cost{}, err
	}
	spent, err := t.measure(desired)
	if err != nil {
		return cost{}, err
	}
	return spent, t.verify(spent.counts)
}

func (t turn) image() string {
	if t.operation == create {
		return firstImage
	}
	return secondImage
}

func (t turn) build() ([]client.Object, error) {
	objects := make([]client.Object, len(t.names))
	for i, name := range t.names {
		var err error
		if objects[i], err = t.desired(t.workload, name, t.image()); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// edit changes each image as another manager, and waits until the operator's informer has decoded the edits.
func (t turn) edit() error {
	t.activity.reset()
	patch := client.RawPatch(types.JSONPatchType,
		[]byte(`[{"op":"replace","path":"/spec/template/spec/containers/0/image","value":"`+editedImage+`"}]`))
	for _, name := range t.names {
		obj := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: t.parent.Namespace, Name: name}}
		if err := t.cluster.Admin.Patch(ctx, obj, patch, client.FieldOwner("editor")); err != nil {
			return err
		}
	}
	return t.activity.waitUntil(func(c counts) bool { return c.seen >= len(t.names) })
}

func (t turn) measure(desired []client.Object) (spent cost, err error) {
	t.activity.reset()
	runtime.GC()
	if t.profiler != nil {
		if err := t.profiler.resume(); err != nil {
			return cost{}, err
		}
	}
	var clock clock
	clock.start()
	err = t.write(desired)
	spent.cpu, spent.allocated = clock.stop()
	spent.counts = t.activity.current()
	if t.profiler != nil {
		err = errors.Join(err, t.profiler.pause())
	}
	spent.cpu += collectRemainder()
	return spent, err
}

// write returns when the informer has decoded every write, and the server has stored every event.
func (t turn) write(desired []client.Object) error {
	if err := t.pass(desired, t.operation); err != nil {
		return err
	}
	events := 0
	if t.isHashdrift {
		events = len(desired)
	}
	return t.activity.waitUntil(func(c counts) bool { return c.seen >= c.writes && c.events >= events })
}

func (t turn) pass(desired []client.Object, op operation) error {
	for _, obj := range desired {
		action, err := t.ensure(obj)
		if err != nil {
			return err
		}
		if action != t.actions[op] {
			return fmt.Errorf("the action on %s is %q, and should be %q", obj.GetName(), action, t.actions[op])
		}
	}
	return nil
}

// verify checks that the server has the image, that the next pass is quiet, and that nothing happened after the clock stopped.
func (t turn) verify(timed counts) error {
	for _, name := range t.names {
		var live appsv1.Deployment
		if err := t.cluster.Admin.Get(ctx, client.ObjectKey{Namespace: t.parent.Namespace, Name: name}, &live); err != nil {
			return err
		}
		if image := live.Spec.Template.Spec.Containers[0].Image; image != t.image() {
			return fmt.Errorf("the image of %s is %q, and should be %q", name, image, t.image())
		}
	}
	if _, hasSettledPass := t.actions[settled]; hasSettledPass {
		desired, err := t.build()
		if err != nil {
			return err
		}
		if err := t.pass(desired, settled); err != nil {
			return fmt.Errorf("the next pass: %w", err)
		}
	}
	if now := t.activity.current(); now != timed {
		return fmt.Errorf("the counts went from %+v to %+v after the clock stopped", timed, now)
	}
	return nil
}
