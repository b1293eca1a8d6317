package audit

import (
	"fmt"
	"io"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/plugin/manifest"
)

// Files scans dumps of a cluster.
type Files struct {
	Filter
	Sink   Sink
	Labels labels.Selector // the filter's selector, parsed
	Census *Census
	// These name the files that have something other than Kubernetes objects, and the dumps that lack managedFields.
	PassedOver, WithoutManagedFields []string

	backlog   backlog
	contents  contents
	revisions revisions
	// undone has the Deployments that an undo has given an older stamp. Their ReplicaSets may come later in the files.
	undone    map[reference]*unstructured.Unstructured
	hasCopies bool
}

// Scan reports the stamped objects in the files and folders at paths, of which "-" is stdin.
// It reads them all first, since a paused parent or a newer copy of an object may come last.
func (f *Files) Scan(paths []string, stdin io.Reader) error {
	f.Census.known[f.Owner], f.contents = true, newContents()
	f.revisions, f.undone = revisions{}, map[reference]*unstructured.Unstructured{}
	f.readAll(paths, stdin)
	if f.hasCopies {
		f.Sink.Remark("Some objects are in the files more than once. Each counts once, by its newest copy that can be checked.")
	}
	if err := f.backlog.drain(f.report); err != nil {
		return err
	}
	f.reportMissing()
	return nil
}

func (f *Files) report(finding *Finding) {
	if finding.Stamp.Removed && !f.Census.known[finding.Owner] {
		return
	}
	if finding.isUndone() {
		finding = f.revisions.examineUndone(f.undone[finding.reference()], finding)
	}
	if f.Census.nameParent(finding) && !f.choosesParent(finding.Parent) {
		return
	}
	if f.lacksParentOf(finding) {
		finding.markOrphan("its parent no longer exists, or is not in the files")
	}
	f.Census.count(finding)
	f.Sink.Found(finding)
}

func (f *Files) readAll(paths []string, stdin io.Reader) {
	// One object of a List may have lost its managedFields. If all have, the flag was missing.
	type document struct {
		file   string
		number int
	}
	isStamped, hasManagedFields := map[document]bool{}, map[document]bool{}
	for obj, err := range manifest.Read(paths, stdin) {
		f.Sink.Reading(obj.File.Name)
		switch in := (document{obj.File.Name, obj.Document}); {
		case obj.File.MayPassOver(err):
			f.PassedOver = append(f.PassedOver, in.file)
		case err != nil:
			f.contents.isIncomplete = true
			f.Sink.Missed(in.file, err)
		default:
			isStamped[in] = f.visit(obj.Unstructured) || isStamped[in]
			hasManagedFields[in] = hasManagedFields[in] || ownership.HasManagedFields(obj.Unstructured)
		}
	}
	for in, stamped := range isStamped {
		if stamped && !hasManagedFields[in] {
			f.WithoutManagedFields = append(f.WithoutManagedFields, in.file)
		}
	}
	slices.Sort(f.WithoutManagedFields)
	f.PassedOver, f.WithoutManagedFields = slices.Compact(f.PassedOver), slices.Compact(f.WithoutManagedFields)
}

// visit tells whether obj has a stamp that the scan chooses.
func (f *Files) visit(obj *unstructured.Unstructured) bool {
	restoreKind(obj)
	f.Census.known.learn(obj)
	if isNewest := f.contents.learn(obj); isNewest {
		f.Census.learn(obj)
	}
	f.revisions.learn(obj)
	if !f.choosesNamespace(obj.GetNamespace()) || !f.choosesName(obj.GroupVersionKind().GroupKind(), obj.GetName()) {
		return false
	}
	hasLabels := f.Labels.Matches(labels.Set(obj.GetLabels()))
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
	return inBaseline && f.covers(item.asMissing())
}

// examineDumped is [Filter.examine] with what can only go wrong in a dump.
func (f *Files) examineDumped(obj *unstructured.Unstructured, owner string) *Finding {
	finding := f.examine(obj, owner)
	if r := recordOf(obj, owner); r != nil && r.GVK().Kind != obj.GetKind() && finding.State != drift.Inherited {
		finding = newFinding(obj, owner) // It has no fields, which may be a Secret's.
		finding.State = drift.Unverifiable
		finding.Reason = fmt.Sprintf("written as a %s but read as a %s", r.GVK().Kind, obj.GetKind())
	}
	lacksEntries := kinds.IsSecret(obj.GroupVersionKind()) && !ownership.HasManagedFields(obj)
	if lacksEntries && finding.State == drift.Unverifiable {
		if _, damage := annotate.Get(obj, owner); damage == nil {
			finding.Reason = "only managedFields show an edit to a Secret's values, and the dump has none for it; " +
				"kubectl get needs --show-managed-fields"
		}
	}
	return finding
}

func (f *Files) add(obj *unstructured.Unstructured, finding *Finding) {
	f.hasCopies = f.backlog.add(obj, finding) || f.hasCopies
	earlier := f.undone[finding.reference()]
	if isNewest := earlier == nil || object.IsOlder(earlier.GetResourceVersion(), obj.GetResourceVersion()); isNewest && finding.isUndone() {
		f.undone[finding.reference()] = obj
	}
}
