package situations_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// live reads the stored object, which must exist.
func (s *scene) live(obj client.Object) *object {
	s.Helper()
	stored := blank(obj)
	must(s, s.cluster.Admin.Get(s.Context(), client.ObjectKeyFromObject(obj), stored))
	return stored
}

func (s *scene) exists(obj client.Object) bool {
	s.Helper()
	err := s.cluster.Admin.Get(s.Context(), client.ObjectKeyFromObject(obj), blank(obj))
	must(s, client.IgnoreNotFound(err))
	return !apierrors.IsNotFound(err)
}

// stored returns one value of the stored object, in JSON.
func (s *scene) stored(obj client.Object, at string) string {
	s.Helper()
	return s.spell(pointer.Get(s.live(obj).Object, at))
}

// want checks values of the stored object.
func (s *scene) want(obj client.Object, values fields) {
	s.Helper()
	stored := s.live(obj)
	for _, at := range slices.Sorted(maps.Keys(values)) {
		got, want := s.spell(pointer.Get(stored.Object, at)), s.spell(s.parse(values[at]))
		if got != want {
			s.Errorf("%s is %.400s, want %.400s", at, got, want)
		}
	}
}

// wantItems checks the names of a stored list's items, in any order.
func (s *scene) wantItems(obj client.Object, at string, want ...string) {
	s.Helper()
	items, _ := pointer.Get(s.live(obj).Object, at).([]any)
	var got []string
	for _, item := range items {
		name, _ := pointer.Get(item, "/name").(string)
		got = append(got, name)
	}
	if !sameSet(got, want) {
		s.Errorf("%s has %q, want %q", at, got, want)
	}
}

// untouchedSince checks that nothing has been stored since this copy was read.
func (s *scene) untouchedSince(before *object) {
	s.Helper()
	if after := s.live(before); after.GetResourceVersion() != before.GetResourceVersion() {
		s.Errorf("%s was written:\nbefore %.1500s\nafter  %.1500s", before.GetName(), s.spell(before), s.spell(after))
	}
}

// cached waits until the operator's cache has the stored version of obj, whose kind has a Go type.
func (s *scene) cached(obj client.Object) {
	s.Helper()
	testcluster.Eventually(s, patience, func() error {
		seen := s.typed(blank(obj))
		if err := s.manager.GetCache().Get(s.Context(), client.ObjectKeyFromObject(obj), seen); err != nil {
			return err
		}
		if seen.GetResourceVersion() != s.live(obj).GetResourceVersion() {
			return fmt.Errorf("the cache lags on %s", obj.GetName())
		}
		return nil
	})
}

// wantMention checks that an error says what is wrong.
func (s *scene) wantMention(err error, word string) {
	s.Helper()
	if err == nil || !strings.Contains(err.Error(), word) {
		s.Errorf("got %.400v, want an error that mentions %q", err, word)
	}
}

func (s *scene) verify(obj client.Object) drift.Verdict {
	s.Helper()
	verdict, err := drift.Verify(s.live(obj), owner)
	must(s, err)
	return verdict
}

func (s *scene) wantState(obj client.Object, want drift.State) {
	s.Helper()
	if verdict := s.verify(obj); verdict.State != want {
		s.Errorf("Verify says %s, want %s", verdict, want)
	}
}

// wantEdited checks that Verify calls the object Edited, and names each of the paths and nothing else.
func (s *scene) wantEdited(obj client.Object, paths ...string) {
	s.Helper()
	verdict := s.verify(obj)
	if got := pathsOf(verdict.Suspects); verdict.State != drift.Edited || !sameSet(got, paths) {
		s.Errorf("Verify says %s %q, want Edited %q", verdict.State, got, paths)
	}
}

// wantOldValues checks that Verify names exactly these paths, each with the value that the operator wrote.
func (s *scene) wantOldValues(obj client.Object, want map[string]any) {
	s.Helper()
	s.wantEdited(obj, slices.Collect(maps.Keys(want))...)
	got := map[string]any{}
	for _, change := range s.verify(obj).Suspects {
		got[change.Path] = change.Desired
	}
	if s.spell(got) != s.spell(want) {
		s.Errorf("the old values are %s, want %s", s.spell(got), s.spell(want))
	}
}

func pathsOf(changes []drift.Change) (paths []string) {
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	return paths
}

func sameSet(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// awaitGone waits until the server no longer has obj.
func (s *scene) awaitGone(obj client.Object) {
	s.Helper()
	testcluster.Eventually(s, controllerPatience, func() error {
		if s.exists(obj) {
			return fmt.Errorf("%s is still there", obj.GetName())
		}
		return nil
	})
}

// ourAnnotations returns the annotations under the owner's prefix.
func ourAnnotations(obj metav1.Object) map[string]string {
	annotations := obj.GetAnnotations()
	maps.DeleteFunc(annotations, func(key, _ string) bool { return !strings.HasPrefix(key, owner) })
	return annotations
}

// awaitReplicaSets waits until the real controller has seen the Deployment named web as it is, and has made this many
// ReplicaSets.
func (s *scene) awaitReplicaSets(want int) {
	s.Helper()
	testcluster.Eventually(s, controllerPatience, func() error {
		var sets appsv1.ReplicaSetList
		var web appsv1.Deployment
		must(s, s.cluster.Admin.Get(s.Context(), client.ObjectKey{Namespace: s.namespace, Name: "web"}, &web))
		must(s, s.cluster.Admin.List(s.Context(), &sets, client.InNamespace(s.namespace)))
		if web.Status.ObservedGeneration != web.Generation || len(sets.Items) != want {
			return fmt.Errorf("%d ReplicaSets at generation %d of %d, want %d", len(sets.Items), web.Status.ObservedGeneration, web.Generation, want)
		}
		return nil
	})
}

func (s *scene) wantGone(objects ...*object) {
	s.Helper()
	for _, obj := range objects {
		if s.exists(obj) {
			s.Errorf("%s is still there", obj.GetName())
		}
	}
}

func (s *scene) wantKept(objects ...*object) {
	s.Helper()
	for _, obj := range objects {
		if !s.exists(obj) {
			s.Errorf("%s was deleted", obj.GetName())
		}
	}
}
