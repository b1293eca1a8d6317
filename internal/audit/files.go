package audit

import (
	"errors"
	"io"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/hashdrift/hashdrift/internal/manifest"
	"github.com/hashdrift/hashdrift/internal/ownership"
)

// Files scans dumps of a cluster.
type Files struct {
	Filter
	Sink Sink
	// Namespace is empty for all.
	Namespace string
	Selector  labels.Selector
}

var errNoManagedFields = errors.New("it has no managedFields: dump it with kubectl get --show-managed-fields")

// Scan reports the stamped objects in a file or a folder, or in stdin if path is "-".
func (f *Files) Scan(path string, stdin io.Reader) {
	for file, err := range manifest.Files(path, stdin) {
		if err != nil {
			f.Sink.Missed(file.Name, err)
			continue
		}
		f.scanFile(file)
	}
}

func (f *Files) scanFile(file manifest.File) {
	f.Sink.Reading(file.Name)
	// One object of a List may have lost its managedFields. If all have, the flag was missing.
	var stamped []manifest.Object
	recorded := map[int]bool{}
	for obj, err := range manifest.Objects(file) {
		if err != nil {
			f.Sink.Missed(file.Name, err)
			continue
		}
		recorded[obj.Document] = recorded[obj.Document] || ownership.Recorded(obj.Unstructured)
		if f.report(obj.Unstructured) && !recorded[obj.Document] {
			stamped = append(stamped, manifest.Object{Document: obj.Document})
		}
	}
	if i := slices.IndexFunc(stamped, func(obj manifest.Object) bool { return !recorded[obj.Document] }); i >= 0 {
		f.Sink.Missed(file.Name, stamped[i].Locate(errNoManagedFields))
	}
}

func (f *Files) report(obj *unstructured.Unstructured) (stamped bool) {
	if f.Namespace != "" && f.Namespace != obj.GetNamespace() || !f.Selector.Matches(labels.Set(obj.GetLabels())) {
		return false
	}
	owners := f.owners(obj)
	for _, owner := range owners {
		f.Sink.Found(examine(obj, owner))
	}
	return owners != nil
}
