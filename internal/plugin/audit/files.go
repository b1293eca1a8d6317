package audit

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/hashdrift/hashdrift/internal/plugin/manifest"
)

// Files scans dumps of a cluster.
type Files struct {
	Filter
	Sink Sink
	// Namespace, Name and Types choose objects. Each is empty for all.
	Namespace, Name string
	Types           Types
	Selector        labels.Selector

	known     knownOwners
	pauses    pauses
	backlog   backlog
	copies    int
	unrelated []string
}

var errNoManagedFields = errors.New("it has no managedFields: dump it with kubectl get --show-managed-fields")

// Scan reports the stamped objects in the files and folders at paths, of which "-" is stdin.
// It reads them all first, since a paused parent or a newer copy of an object may come last.
func (f *Files) Scan(paths []string, stdin io.Reader) error {
	f.known, f.pauses = knownOwners{f.Owner: true}, pauses{}
	for _, path := range paths {
		for file, err := range manifest.Files(path, stdin) {
			if err != nil {
				f.Sink.Missed(file.Name, err)
				continue
			}
			f.scanFile(file)
		}
	}
	for _, name := range slices.Compact(f.unrelated) {
		f.Sink.Note(fmt.Sprintf("Passed over what is not a Kubernetes object in %s.", name))
	}
	if f.copies > 0 {
		f.Sink.Note("Some objects are in the files more than once. Each counts once, by its newest copy that can be checked.")
	}
	return f.backlog.drain(func(finding *Finding) {
		if !finding.Stamp.Removed || f.known[finding.Owner] {
			f.pauses.mark(finding)
			f.Sink.Found(finding)
		}
	})
}

func (f *Files) scanFile(file manifest.File) {
	// One object of a List may have lost its managedFields. If all have, the flag was missing.
	hasStamp, hasManagedFields := map[int]bool{}, map[int]bool{}
	for obj, err := range manifest.Objects(file) {
		f.Sink.Reading(file.Name)
		switch {
		case file.InFolder && errors.As(err, new(manifest.UnrelatedError)):
			f.unrelated = append(f.unrelated, file.Name)
		case err != nil:
			f.Sink.Missed(file.Name, err)
		default:
			if entries, _ := metadataField(obj.Unstructured, "managedFields").([]any); len(entries) > 0 {
				hasManagedFields[obj.Document] = true
			}
			if f.visit(obj.Unstructured) {
				hasStamp[obj.Document] = true
			}
		}
	}
	for _, document := range slices.Sorted(maps.Keys(hasStamp)) {
		if !hasManagedFields[document] {
			f.Sink.Missed(file.Name, manifest.Object{Document: document}.Locate(errNoManagedFields))
			return
		}
	}
}

// visit tells whether obj has a stamp that the scan chooses.
func (f *Files) visit(obj *unstructured.Unstructured) bool {
	f.known.learn(obj)
	f.pauses.learn(obj)
	if !f.selects(obj) {
		return false
	}
	owners := f.owners(obj)
	for _, owner := range owners {
		if f.backlog.add(obj, examine(obj, owner)) {
			f.copies++
		}
	}
	for _, finding := range f.removedStamps(obj) {
		f.backlog.add(obj, finding)
	}
	return len(owners) > 0
}

func (f *Files) selects(obj *unstructured.Unstructured) bool {
	kind := obj.GroupVersionKind().GroupKind()
	switch {
	case f.Namespace != "" && f.Namespace != obj.GetNamespace(),
		f.Name != "" && f.Name != obj.GetName(),
		f.Types != nil && !f.Types.match(kind),
		f.Exclude.match(kind):
		return false
	}
	return f.Selector.Matches(labels.Set(obj.GetLabels()))
}
