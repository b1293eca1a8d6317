package audit

import (
	"io"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/manifest"
)

// Files scans dumps of a cluster.
type Files struct {
	Filter
	Sink Sink
	// Namespace is empty for all.
	Namespace string
	Selector  labels.Selector
	Census    *Census

	known     knownOwners
	pauses    pauses
	backlog   backlog
	contents  contents
	revisions revisions
	// undone has the Deployments that an undo has given an older stamp. Their ReplicaSets may come later in the files.
	undone    map[reference]*unstructured.Unstructured
	copies    int
	unrelated []string
}

// Scan reports the stamped objects in the files and folders at paths, of which "-" is stdin.
// It reads them all first, since a paused parent or a newer copy of an object may come last.
func (f *Files) Scan(paths []string, stdin io.Reader) error {
	f.known, f.pauses, f.contents = knownOwners{f.Owner: true}, pauses{}, newContents()
	f.revisions, f.undone = revisions{}, map[reference]*unstructured.Unstructured{}
	for _, path := range paths {
		for file, err := range manifest.Files(path, stdin) {
			if err != nil {
				f.missed(file.Name, err)
				continue
			}
			f.scanFile(file)
		}
	}
	for _, name := range slices.Compact(f.unrelated) {
		f.Sink.Note(manifest.PassedOver(name))
	}
	if f.copies > 0 {
		f.Sink.Note("Some objects are in the files more than once. Each counts once, by its newest copy that can be checked.")
	}
	f.Census.teach(f.known)
	if err := f.backlog.drain(f.report); err != nil {
		return err
	}
	f.reportMissing()
	return nil
}

func (f *Files) missed(file string, why error) {
	f.contents.isIncomplete = true
	f.Sink.Missed(file, why)
}

func (f *Files) report(finding *Finding) {
	if finding.Stamp.Removed && !f.known[finding.Owner] {
		return
	}
	if finding.isUndone() {
		finding = f.revisions.examineUndone(f.undone[finding.reference()], finding)
	}
	if f.Census.nameParent(finding) && !f.choosesParent(finding.Parent) {
		return
	}
	f.pauses.mark(finding)
	f.Census.count(finding)
	f.Sink.Found(finding)
}

func (f *Files) scanFile(file manifest.File) {
	// One object of a List may have lost its managedFields. If all have, the flag was missing.
	isStamped, hasManagedFields := map[int]bool{}, map[int]bool{}
	for obj, err := range manifest.Objects(file) {
		f.Sink.Reading(file.Name)
		switch {
		case file.MayPassOver(err):
			f.unrelated = append(f.unrelated, file.Name)
		case err != nil:
			f.missed(file.Name, err)
		default:
			if entries, _ := metadataField(obj.Unstructured, "managedFields").([]any); len(entries) > 0 {
				hasManagedFields[obj.Document] = true
			}
			if f.visit(obj.Unstructured) {
				isStamped[obj.Document] = true
			}
		}
	}
	for document := range isStamped {
		if !hasManagedFields[document] {
			f.Sink.LacksManagedFields(file.Name)
			return
		}
	}
}

// visit tells whether obj has a stamp that the scan chooses.
func (f *Files) visit(obj *unstructured.Unstructured) bool {
	f.known.learn(obj)
	f.pauses.learn(obj)
	if isNewest := f.contents.learn(obj); isNewest {
		f.Census.learn(obj)
	}
	f.revisions.learn(obj)
	if !f.coversNamespace(obj.GetNamespace()) || !f.choosesName(obj.GroupVersionKind().GroupKind(), obj.GetName()) {
		return false
	}
	hasLabels := f.Selector.Matches(labels.Set(obj.GetLabels()))
	owners := slices.DeleteFunc(ownersIn(annotationsOf(obj), annotate.HashKey), func(owner string) bool {
		isChosen := hasLabels && f.chooses(obj, owner)
		return !isChosen && !f.wasChosen(referenceTo(obj, owner))
	})
	for _, owner := range owners {
		f.add(obj, f.examineDumped(obj, owner))
	}
	if hasLabels {
		for _, finding := range f.removedStamps(obj) {
			f.backlog.add(obj, finding)
		}
	}
	return len(owners) > 0
}

// wasChosen tells whether the scan would choose an object as the baseline has it. Its labels or its parent may have changed since.
func (f *Files) wasChosen(ref reference) bool {
	item, inBaseline := f.Census.baseline[ref]
	return inBaseline && f.scope().covers(item.asMissing())
}

// examineDumped does not blame a Secret for the managedFields that kubectl leaves out of a dump.
func (f *Files) examineDumped(obj *unstructured.Unstructured, owner string) *Finding {
	finding := f.examine(obj, owner)
	needsEntry := finding.State == drift.Unverifiable && strings.Contains(finding.Reason, "managedFields")
	if needsEntry && kinds.IsSecret(obj.GroupVersionKind()) && len(entriesOf(obj)) == 0 {
		finding.Reason = "only managedFields show an edit to a Secret's values, and the dump has none for it; kubectl get needs --show-managed-fields"
	}
	return finding
}

func (f *Files) add(obj *unstructured.Unstructured, finding *Finding) {
	if f.backlog.add(obj, finding) {
		f.copies++
	}
	earlier := f.undone[finding.reference()]
	if isNewest := earlier == nil || object.IsOlder(earlier.GetResourceVersion(), obj.GetResourceVersion()); isNewest && finding.isUndone() {
		f.undone[finding.reference()] = obj
	}
}

func (f *Files) coversNamespace(namespace string) bool {
	return f.Namespace == "" || f.Namespace == namespace
}
