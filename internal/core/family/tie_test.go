package family_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/family"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// labelledFor is a ConfigMap that is tied by label to the Widget of that name.
func labelledFor(t *testing.T, name string) string {
	t.Helper()
	return fmt.Sprintf(`kind: ConfigMap, metadata: {labels: {%s: %q}, annotations: {%[1]s: Widget.example.com/shop/%[3]s}}`,
		annotate.ParentKey(Owner), parentFrom(t, widget(`name: `+name)).Label(), name)
}

func isAlreadyOwned(err error) bool {
	_, is := errors.AsType[*controllerutil.AlreadyOwnedError](err)
	return is
}

func TestMayWrite(t *testing.T) {
	stampedFor := func(reference string) Step { return Ensure(configMap + ownedBy(reference)) }
	for _, c := range []struct {
		why     string
		history History
		may     bool
	}{
		{"it is our child", History{stampedFor(ours)}, true},
		{"it is ours by label", History{Ensure(labelledFor(t, "web"))}, true},
		{"it has no parent", History{Put("helm", configMap)}, true},
		{"an owner that is no controller makes no claim", History{Put("helm", configMap+ownedBy(`name: api, uid: theirs`))}, true},
		{"another parent controls it, though our stamp is on it", History{stampedFor(theirs)}, false},
		{"another parent has it by label", History{Ensure(labelledFor(t, "api"))}, false},
		{"a label that does not match its annotation was copied or edited",
			History{Ensure(labelledFor(t, "api")), Edit("kubectl-edit", `metadata: {annotations: null}`)}, true},
		{"a restore has given the parent a new uid", History{stampedFor(earlier), Restore()}, true},
		{"without our stamp, nothing shows that it was ours", History{Put("manager", configMap+ownedBy(earlier))}, false},
		{"a parent of another group only shares the name", History{Ensure(
			`kind: ConfigMap, metadata: {ownerReferences: [{apiVersion: other.example.com/v1, kind: Widget, ` + earlier + `}]}`)}, false},
	} {
		InBothForms(t, c.why, func(t *testing.T, form Form) {
			live := Play(t, c.history...)
			err := parentFrom(t, widget(asRead)).MayWrite(form(live), live.GroupVersionKind())
			if (err == nil) != c.may || isAlreadyOwned(err) == c.may {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestCheckParent(t *testing.T) {
	for _, c := range []struct {
		why, desired, live string
		may                bool
	}{
		{"desired names no parent, so it takes the object from nobody", configMap, configMap + ownedBy(theirs), true},
		{"both name the same parent", configMap + ownedBy(ours), configMap + ownedBy(ours), true},
		{"the live object has none", configMap + ownedBy(ours), configMap, true},
		{"they name different controllers", configMap + ownedBy(ours), configMap + ownedBy(theirs), false},
		{"a label does not take an object from its controller", labelledFor(t, "web"), configMap + ownedBy(theirs), false},
	} {
		live := Stored(t, c.live)
		if err := family.CheckParent(nil, Stored(t, c.desired), live, live.GroupVersionKind(), Owner); (err == nil) != c.may {
			t.Errorf("%s: got %v", c.why, err)
		}
	}
}

func TestTied(t *testing.T) {
	const backup = `name: backup, uid: backup`
	for _, c := range []struct {
		why, desired string
		tie          family.Tie
		owners       []string
	}{
		{"a reference is added", configMap, family.ByReference, []string{"ours"}},
		{"the caller's own reference to the parent is not repeated", configMap + ownedBy(`name: web, uid: ours`), family.ByReference, []string{"ours"}},
		{"a reference to something else stays", configMap + ownedBy(backup), family.ByReference, []string{"backup", "ours"}},
		{"a label comes with no reference", configMap, family.ByLabel, nil},
		{"Retain drops the caller's own reference to the parent", configMap + ownedBy(ours), family.Untied, nil},
		{"and no other", configMap + ownedBy(backup), family.Untied, []string{"backup"}},
	} {
		InBothForms(t, c.why, func(t *testing.T, form Form) {
			parent, desired := parentFrom(t, widget(asRead)), form(Stored(t, c.desired))
			tied, err := parent.Tied(desired, "shop", c.tie)
			Must(t, err)
			var owners []string
			for _, reference := range tied.GetOwnerReferences() {
				owners = append(owners, string(reference.UID))
			}
			if !slices.Equal(owners, c.owners) {
				t.Errorf("the owners are %q, want %q", owners, c.owners)
			}
			if parent.Has(tied) != (c.tie != family.Untied) || parent.HasByLabel(tied) != (c.tie == family.ByLabel) {
				t.Errorf("Has is %t, and HasByLabel is %t", parent.Has(tied), parent.HasByLabel(tied))
			}
			if !reflect.DeepEqual(desired, form(Stored(t, c.desired))) {
				t.Error("the caller's object has changed")
			}
		})
	}
}

func TestTiedRefusesASecondController(t *testing.T) {
	_, err := parentFrom(t, widget(asRead)).Tied(Stored(t, configMap+ownedBy(theirs)), "shop", family.ByReference)
	if !isAlreadyOwned(err) {
		t.Errorf("got %v", err)
	}
}

func TestWroteTie(t *testing.T) {
	for _, c := range []struct {
		why     string
		history History
		want    bool
	}{
		{"we applied the reference", History{Ensure(configMap + ownedBy(ours))}, true},
		{"we applied the label", History{Ensure(labelledFor(t, "web"))}, true},
		{"another manager added the reference", History{Ensure(configMap), Apply("team", configMap+ownedBy(ours))}, false},
		{"we never applied anything", History{Put("manager", configMap+ownedBy(ours))}, false},
	} {
		if got := family.WroteTie(Open(t, Play(t, c.history...))); got != c.want {
			t.Errorf("%s: got %t", c.why, got)
		}
	}
}
