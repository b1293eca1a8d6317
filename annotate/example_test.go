package annotate_test

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/hashdrift/hashdrift/annotate"
)

func ExampleSet() {
	desired := &corev1.ConfigMap{Data: map[string]string{"mode": "fast"}}
	if err := annotate.Set(desired, "widgets.example.com"); err != nil {
		fmt.Println(err)
	}
	fmt.Printf("%.11s\n", desired.Annotations["widgets.example.com/last-applied-hash"])
	// Output: v1:e81e6e96
}

func ExampleGet() {
	live := &corev1.ConfigMap{}
	live.Annotations = map[string]string{"widgets.example.com/paused": "debugging an outage"}
	stamp, _ := annotate.Get(live, "widgets.example.com")
	fmt.Println(stamp.Paused, stamp.PauseReason)
	// Output: true debugging an outage
}

func ExampleRemove() {
	obj := &corev1.ConfigMap{}
	_ = annotate.Set(obj, "widgets.example.com")
	_ = annotate.Remove(obj, "widgets.example.com")
	fmt.Println(len(obj.Annotations))
	// Output: 0
}

func ExampleHashKey() {
	fmt.Println(annotate.HashKey("widgets.example.com"))
	// Output: widgets.example.com/last-applied-hash
}

func ExampleLiveCheckKey() {
	fmt.Println(annotate.LiveCheckKey("widgets.example.com"))
	// Output: widgets.example.com/live-check
}

func ExamplePausedKey() {
	fmt.Println(annotate.PausedKey("widgets.example.com"))
	// Output: widgets.example.com/paused
}

func ExampleParentKey() {
	fmt.Println(annotate.ParentKey("widgets.example.com"))
	// Output: widgets.example.com/parent
}

func ExampleValidateOwner() {
	fmt.Println(annotate.ValidateOwner("widgets.example.com") == nil, annotate.ValidateOwner("My Operator") == nil)
	// Output: true false
}
