package audit

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// This file ends a scan of files with the objects that it expected and did not find.

// contents is what the files contain, stamped or not.
type contents struct {
	// objects has the resourceVersion of the newest copy of each.
	objects    map[memory.Key]string
	kinds      map[schema.GroupKind]bool
	namespaces map[string]bool
	// isIncomplete is set if a file could not be read to its end. An object that was not found may then be in it.
	isIncomplete bool
}

func newContents() contents {
	return contents{objects: map[memory.Key]string{}, kinds: map[schema.GroupKind]bool{}, namespaces: map[string]bool{}}
}

// learn tells whether obj is the newest copy of its object so far.
func (c contents) learn(obj *unstructured.Unstructured) (isNewest bool) {
	name := keyOf(obj)
	if object.IsOlder(obj.GetResourceVersion(), c.objects[name]) {
		return false
	}
	c.objects[name], c.kinds[name.GroupKind], c.namespaces[name.Namespace] = obj.GetResourceVersion(), true, true
	return true
}

// Kinds returns, sorted, the kinds of which the files have an object.
func (f *Files) Kinds() []schema.GroupKind {
	return slices.SortedFunc(maps.Keys(f.contents.kinds), byString)
}

// KnownKinds returns the kinds whose names need no server: those in the files, the expected ones and the built-in ones.
func (f *Files) KnownKinds() []schema.GroupKind {
	known := f.Kinds()
	for _, expected := range f.Census.notFound(f.Filter) {
		known = append(known, expected.groupKind())
	}
	for builtIn := range scheme.Scheme.AllKnownTypes() {
		known = append(known, builtIn.GroupKind())
	}
	return known
}

// lacksParentOf tells whether a parent is not in files that would have it. It goes only by a tie that is a label.
// The garbage collector deletes other children, so their parent was more likely left out of the dump.
func (f *Files) lacksParentOf(finding *Finding) bool {
	isTiedByLabel := finding.Parent != nil && finding.Parent.Namespace != ""
	if !isTiedByLabel || finding.State == drift.Inherited || f.contents.isIncomplete {
		return false
	}
	parent := finding.possibleParents()[0]
	_, isThere := f.contents.objects[parent.Key]
	return !isThere && f.contents.hasTheLikesOf(parent)
}

func (c contents) hasTheLikesOf(ref reference) bool {
	return c.kinds[ref.GroupKind] && c.namespaces[ref.Namespace]
}

func (f *Files) reportMissing() {
	notDumped := map[string]bool{}
	for _, finding := range f.Census.notFound(f.Filter) {
		ref, fate := finding.reference(), isNotInTheFiles
		switch _, isThere := f.contents.objects[ref.Key]; {
		case isThere:
			fate = isThereWithoutStamp
		case f.contents.isIncomplete:
			continue
		case !f.wouldContain(ref):
			notDumped[strings.TrimSuffix(ref.Kind+" in namespace "+ref.Namespace, " in namespace ")] = true
			continue
		}
		f.Census.reportFate(finding, fate, f.contents.isIncomplete, f.Sink)
	}
	f.Census.NotDumped = slices.Sorted(maps.Keys(notDumped))
	f.Census.reportDamage(f.Filter, f.Sink)
}

// wouldContain tells whether the files were meant to contain an expected object. A dump often has a parent and only some kinds of its children.
// To give a baseline, or to name a type, is to say that the files have such objects.
func (f *Files) wouldContain(ref reference) bool {
	_, inBaseline := f.Census.baseline[ref]
	if inBaseline || f.Types != nil || f.Named != nil {
		return true
	}
	return f.contents.hasTheLikesOf(ref)
}
