package audit

import (
	"errors"
	"io"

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
		f.Sink.Reading(file.Name)
		var stamped, recorded bool
		for obj, err := range manifest.Objects(file) {
			if err != nil {
				f.Sink.Missed(file.Name, err)
				continue
			}
			recorded = recorded || ownership.Recorded(obj.Unstructured)
			stamped = f.report(obj.Unstructured) || stamped
		}
		if stamped && !recorded {
			f.Sink.Missed(file.Name, errNoManagedFields)
		}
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
