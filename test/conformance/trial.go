package conformance

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// trial is one case, played by one strategy on one form of the object.
type trial struct {
	*Suite
	strategy     Strategy
	form         string
	rules        Rules
	desired      *unstructured.Unstructured
	process      Reconcile
	scene        string
	wrong, noisy []string
}

func (t *trial) note(into *[]string, format string, args ...any) {
	*into = append(*into, fmt.Sprintf("%s, %s: ", t.form, t.scene)+fmt.Sprintf(format, args...))
}

func (t *trial) restart() { t.process = t.strategy.Start(t.operator, t.rules) }

func (t *trial) pass() (string, error) {
	desired := InForm(t.desired, t.form == "typed")
	before := text(desired)
	action, err := t.process(desired)
	if t.strategy.Promises && text(desired) != before {
		t.note(&t.wrong, "the caller's desired object was modified")
	}
	return action, err
}

func (t *trial) play(tc testCase, base map[string]any) {
	t.rules = Rules{Ignore: expand(tc.Ignore), Watch: expand(tc.Watch), Exact: expand(tc.Exact)}
	t.desired = (&unstructured.Unstructured{Object: base}).DeepCopy()
	tc.With.ApplyTo(t.desired.Object)
	t.desired.SetName(t.unique())
	namespaced, err := t.Admin.IsObjectNamespaced(t.desired)
	must(err)
	if namespaced {
		t.desired.SetNamespace("default")
	}
	if tc.Existing != nil {
		old := t.desired.DeepCopy()
		tc.Existing.With.ApplyTo(old.Object)
		obj, manager := InForm(old, t.form == "typed"), tc.Existing.By
		if manager == "hash-only" {
			StampRecipe(obj)
			manager = "manager"
		}
		must(t.Admin.Create(ctx, obj, client.FieldOwner(manager)))
	}
	t.restart()
	for i, s := range append([]step{tc.First}, tc.Then...) {
		t.scene = fmt.Sprint("step ", i)
		if t.take(s); t.wrong != nil {
			return
		}
	}
}

func expand(pointers []string) (out []string) {
	for _, at := range pointers {
		out = append(out, pointer.Expand(at))
	}
	return out
}

// take sets the scene of a step, lets the operator settle, and judges the outcome.
func (t *trial) take(s step) {
	if t.disturb(s); s.Hold {
		return
	}
	before := t.live(t.desired)
	t.audit(before, s.Audit)

	passes := 3
	if s.Rival != nil {
		passes = 30
	}
	if s.Stale {
		t.cache.frozen = before
	}
	t.cache.blind = s.Hidden
	var action string
	var err error
	calls := t.callsDuring(func() {
		for i := range passes {
			if s.Rival != nil {
				must(t.edit(s.Rival, "rival"))
			}
			did, failed := t.pass()
			if i == 0 {
				action = did
			}
			if i == 0 || !s.Fails && err == nil {
				err = failed
			}
		}
	})
	t.cache.frozen, t.cache.blind = nil, false

	if (err != nil) != s.Fails {
		t.note(&t.wrong, "error is %v", err)
	}
	after := t.live(t.desired)
	t.compare(s, before, after)
	if t.strategy.Promises && !t.Strip && !t.strategy.Crashes && s.Action != "" && action != s.Action {
		t.note(&t.wrong, "action is %q, want %q", action, s.Action)
	}
	if s.Calls != nil && calls > *s.Calls+2*count(t.Strip) {
		t.note(&t.noisy, "%d API calls to settle, want at most %d", calls, *s.Calls)
	}
	// A rival that insists on a value never lets the object rest; one that only drops a field must.
	if s.Fails || after == nil || after.GetDeletionTimestamp() != nil || s.Rival != nil && s.Expect == nil {
		t.restart()
		return
	}
	if s.Calls == nil || *s.Calls > 0 {
		t.audit(after, "Intact")
	}
	t.rest(s.Rival)
}

// rest checks that a settled object costs no API call, before and after a restart.
func (t *trial) rest(rival pointer.Changes) {
	for _, when := range []string{"once settled", "after a restart"} {
		allowed := 0
		if when == "after a restart" {
			t.restart()
			// One call may confirm what the cache does not show or the annotation may not hold.
			if t.strategy.Promises {
				allowed = count(t.Strip) + count(t.desired.GetKind() == "Secret" && t.desired.GetLabels()["mutate"] != "")
			}
		}
		calls := t.callsDuring(func() {
			for range 2 {
				if rival != nil {
					must(t.edit(rival, "rival"))
				}
				if _, err := t.pass(); err != nil {
					t.note(&t.wrong, "%s: %v", when, err)
				}
			}
		})
		if calls > allowed {
			t.note(&t.noisy, "%d API calls in 2 passes %s", calls, when)
		}
	}
}

func (t *trial) disturb(s step) {
	by := s.By
	if by == "" {
		by = "kubectl-edit"
	}
	s.Desire.ApplyTo(t.desired.Object)
	if s.Edit != nil {
		must(t.edit(s.Edit, by))
	}
	if s.Apply != nil {
		part := (&unstructured.Unstructured{Object: s.Apply}).DeepCopy()
		part.SetGroupVersionKind(t.desired.GroupVersionKind())
		part.SetName(t.desired.GetName())
		part.SetNamespace(t.desired.GetNamespace())
		must(t.Admin.Apply(ctx, client.ApplyConfigurationFromUnstructured(part), client.FieldOwner(by), client.ForceOwnership))
	}
	if s.Delete {
		must(t.Admin.Delete(ctx, t.desired.DeepCopy()))
	}
}

func (t *trial) edit(c pointer.Changes, by string) error {
	live := t.live(t.desired)
	c.ApplyTo(live.Object)
	return t.Admin.Update(ctx, live, client.FieldOwner(by))
}

func (t *trial) audit(live *unstructured.Unstructured, want string) {
	if !t.strategy.Promises || want == "" {
		return
	}
	if got, err := drift.Verify(live, Owner); string(got.State) != want || err != nil {
		t.note(&t.wrong, "Verify says %q (%v), want %q", got, err, want)
	}
}

func (t *trial) compare(s step, before, after *unstructured.Unstructured) {
	if after == nil {
		if !s.Fails {
			t.note(&t.wrong, "the object does not exist")
		}
		return
	}
	for at, want := range s.Expect {
		if got := pointer.Get(after.Object, at); text(got) != text(want) {
			t.note(&t.wrong, "%s is %s, want %s", at, text(got), text(want))
		}
	}
	for _, at := range s.Keep {
		if was, is := text(pointer.Get(before.Object, at)), text(pointer.Get(after.Object, at)); was != is {
			t.note(&t.wrong, "%s went from %s to %s", at, was, is)
		}
	}
}
