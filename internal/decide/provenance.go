package decide

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/shape"
)

// Stamped tells whether live carries a stamp that owner put there itself, and not a copy.
func Stamped(live object.Object, gvk schema.GroupVersionKind, owner string, adopt []string) bool {
	if _, ok := object.Annotation(live, annotate.HashKey(owner)); !ok {
		return false
	}
	entries, err := ownership.Entries(live)
	switch {
	case err != nil:
		return false
	case slices.ContainsFunc(entries, func(e *ownership.Entry) bool { return e.Of(owner) }):
		return true
	case inherited(live, gvk, owner):
		return false
	case len(entries) == 0:
		return true
	}
	// The operator's earlier code is known by its name, or by the decimal digest that only it wrote.
	writer := stampWriter(entries, owner)
	stamp, _ := annotate.Get(live, owner)
	return writer != nil && !copies(writer) && (stamp.Foreign != "" || writer.Manager == owner || slices.Contains(adopt, writer.Manager))
}

// inherited tells whether a built-in controller copied the stamp from another object.
func inherited(live object.Object, gvk schema.GroupVersionKind, owner string) bool {
	if parent := metav1.GetControllerOfNoCopy(live); parent != nil && slices.Contains(kinds.Of(shape.OfKind(gvk).Shape).CopiedFrom, parent.Kind) {
		return true
	}
	entries, _ := ownership.Entries(live) // without them, there is no writer
	writer := stampWriter(entries, owner)
	return writer != nil && writer.Manager == "kube-controller-manager"
}
