package format_test

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"reflect"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/diff"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// replacementFixture is a file of testdata that holds a replacement whose operator was stopped midway.
type replacementFixture struct {
	name string

	Reason string `json:"reason"`
	// Family has one child, with the desired object and the options that call for the replacement.
	Family situation.Family `json:"family"`
	// Old is the child as it was before the replacement began. It is only compared with, and never loaded.
	Old *unstructured.Unstructured `json:"old"`
	// Stored has the parent, and then the other objects that the server held.
	Stored []*unstructured.Unstructured `json:"stored"`
}

func loadReplacements(t *testing.T) []replacementFixture {
	named := func(name string) replacementFixture { return replacementFixture{name: name} }
	return readFolder(t, path.Join(withNotes, "replacements"), named)
}

// An upgrade may come at any point of a replacement. The table endings says what must become of each.
func TestSavedReplacementsComeToTheirEnding(t *testing.T) {
	fixtures := loadReplacements(t)
	if len(endings) != len(fixtures) {
		t.Errorf("there are %d endings for %d fixtures", len(endings), len(fixtures))
	}
	cluster := startCluster(t, testcluster.Options{})
	configs := map[string]*rest.Config{}
	for _, f := range fixtures {
		configs[f.name] = load(t, cluster, f.Stored)
	}
	startControllers(t, cluster)
	for _, f := range fixtures {
		t.Run(f.name, func(t *testing.T) {
			t.Log(f.Reason)
			switch want := endings[f.name]; {
			case want.refusal != "":
				f.expectRefusal(t, configs[f.name], want.refusal)
			case len(want.keeps) > 0:
				f.expectFinished(t, configs[f.name], want.keeps)
			default:
				t.Error("the table endings says nothing about this fixture")
			}
		})
	}
}

// expectRefusal allows no write, since a person needs the note and the copy to finish by hand.
func (f replacementFixture) expectRefusal(t *testing.T, config *rest.Config, text string) {
	pass, err := f.Family.Reconcile(t.Context(), config)
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("the error is %v, want one that has %q", err, text)
	}
	for _, request := range pass.Writes {
		if !strings.HasPrefix(request, "DRY-RUN ") {
			t.Errorf("the pass has sent %s, want no write", request)
		}
	}
}

func (f replacementFixture) expectFinished(t *testing.T, config *rest.Config, keeps []kept) {
	c, reconcile := newClient(t, config), workingTree(t, config)
	testcluster.Eventually(t, time.Minute, func() error {
		pass := reconcile(f.Family)
		if _, hasNote := current(t, c, f.Family.Parent).GetAnnotations()[replacementsKey]; hasNote || !pass.Settled {
			return fmt.Errorf("it is %t that the parent has its note, and the last pass was %+v", hasNote, pass)
		}
		if current(t, c, f.Old).GetUID() == f.Old.GetUID() {
			return errors.New("the old object has not been replaced")
		}
		return nil
	})
	expectNothingToDo(t, f.Family, reconcile(f.Family))

	successor := current(t, c, f.Old)
	if saved := find(f.Stored, situation.NameOf(f.Old)); saved != nil && saved.GetUID() != f.Old.GetUID() {
		expectSame(t, "the uid of the saved successor", saved.GetUID(), successor.GetUID())
	}
	if successor.GetGeneration() > 1 {
		t.Error("the successor's spec has changed since its creation, so its pods may have been deleted or restarted")
	}
	expectSame(t, "the list of owners", f.Old.GetOwnerReferences(), successor.GetOwnerReferences())
	expectSame(t, "the pod template", at(f.Old, "/spec/template"), at(successor, "/spec/template"))
	for _, value := range keeps {
		if at(f.Old, value.at) == nil || managersOf(t, f.Old, value) != value.manager {
			t.Fatalf("the old object has no value at %s with the manager %q", value.at, value.manager)
		}
		expectSame(t, value.at, at(f.Old, value.at), at(successor, value.at))
		expectSame(t, "the manager of "+value.at, cmp.Or(value.passesTo, value.manager), managersOf(t, successor, value))
	}
	for _, saved := range f.Stored {
		expectAfterReplacement(t, c, saved, successor)
	}
}

// expectAfterReplacement checks what has become of a copy, a pod or a claim.
func expectAfterReplacement(t *testing.T, c client.Client, saved, successor *unstructured.Unstructured) {
	name, live := situation.NameOf(saved), current(t, c, saved)
	switch kind := saved.GetKind(); {
	case saved.Object["type"] == situation.Owner+"/replacement":
		if live != nil {
			t.Errorf("%s, which held the copy, is still there", name)
		}
	case kind != "Pod" && kind != "PersistentVolumeClaim":
	case live == nil || live.GetUID() != saved.GetUID() || live.GetDeletionTimestamp() != nil:
		t.Errorf("%s was deleted", name)
	case kind == "PersistentVolumeClaim":
		expectSame(t, "the spec of "+name, saved.Object["spec"], live.Object["spec"])
		expectSame(t, "the list of owners of "+name, saved.GetOwnerReferences(), live.GetOwnerReferences())
	default:
		testcluster.Eventually(t, time.Minute, func() error {
			owners := current(t, c, saved).GetOwnerReferences()
			if !metav1.IsControlledBy(current(t, c, saved), successor) { // One that was lent keeps the parent as an owner too.
				return fmt.Errorf("%s has the owners %v, want the successor as its controller", name, owners)
			}
			return nil
		})
	}
}

func expectSame(t *testing.T, what string, before, after any) {
	t.Helper()
	if !reflect.DeepEqual(before, after) {
		t.Errorf("%s has changed (-before +after):\n%s", what, diff.Diff(before, after))
	}
}

func at(obj *unstructured.Unstructured, jsonPointer string) any {
	return pointer.Get(obj.Object, jsonPointer)
}

// managersOf returns the names of those that hold the value, joined by commas.
func managersOf(t *testing.T, obj *unstructured.Unstructured, value kept) string {
	var managers []string
	for _, entry := range obj.GetManagedFields() {
		text, err := entry.FieldsV1.MarshalJSON()
		testcluster.Must(t, err)
		if pointer.Get(members(t, string(text)), value.field) != nil {
			managers = append(managers, entry.Manager)
		}
	}
	return strings.Join(managers, ",")
}
