package diff_test

import (
	"testing"

	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// holders is what a field says about its managers.
type holders struct {
	appliedByUs, stillOurs, other, otherApplier bool
	last                                        string
}

func TestManagers(t *testing.T) {
	const (
		red      = `kind: ConfigMap, data: {color: red}`
		pod      = `kind: Pod, spec: {containers: [{name: app, image: "web:1"}]}`
		password = `kind: Secret, data: {password: b25l}`
		stamp    = `metadata: {annotations: {` + Owner + `/last-applied-hash: "v1:0"}}`
	)
	ours := holders{appliedByUs: true, stillOurs: true}
	for _, test := range []struct {
		reason  string
		history History
		path    string
		want    holders
	}{
		{"our apply holds what it sent", History{Apply(Owner, red)}, "data.color", ours},
		{"an edit takes the field from us", History{Apply(Owner, red), Edit("kubectl-edit", `data: {color: blue}`)},
			"data.color", holders{other: true, last: "kubectl-edit"}},
		{"an addition beside it takes nothing", History{Apply(Owner, red), Edit("kubectl-edit", `data: {size: big}`)}, "data.color", ours},
		{"a manager that applies the same value shares it, and has changed nothing", History{Apply(Owner, red), Apply("other", red)},
			"data.color", holders{appliedByUs: true, stillOurs: true, other: true, otherApplier: true, last: "other"}},
		{"of two managers, the time decides and not the name", History{Apply("zeta", red), Apply("alpha", red)},
			"data.color", holders{other: true, otherApplier: true, last: "alpha"}},
		{"nobody holds a default", History{Apply(Owner, pod)}, "spec.containers[name=app].imagePullPolicy", holders{}},
		{"an item's managers are found by its key", History{Apply(Owner, pod), Edit("injector", `spec: {containers: [{name: proxy, image: proxy}]}`)},
			"spec.containers[name=proxy].image", holders{other: true, last: "injector"}},
		{"whoever changes a part of an atomic value holds all of it",
			History{Apply(Owner, `kind: Service, spec: {selector: {app: web}}`), Edit("kubectl-edit", `spec: {selector: {tier: a}}`)},
			"spec.selector.app", holders{other: true, last: "kubectl-edit"}},
		{"our patch counts as our last write if it holds the stamp", History{Put(Owner, red+`, `+stamp)}, "data.color", holders{stillOurs: true, last: Owner}},
		{"anyone can edit under our name, so an Update without the stamp does not count",
			History{Apply(Owner, red+`, `+stamp), Edit(Owner, `data: {color: blue}`)}, "data.color", holders{last: Owner}},
		{"a restore leaves us nothing", History{Apply(Owner, red), Restore()}, "data.color", holders{other: true, last: "velero"}},
		{"a stripped copy shows no manager", History{Apply(Owner, red), WithoutManagedFields()}, "data.color", holders{}},
		{"applied stringData overwrites a value and leaves us its key in data",
			History{Apply(Owner, password), Apply("other", `kind: Secret, stringData: {password: two}`)},
			"data.password", holders{appliedByUs: true, other: true, otherApplier: true, last: "other"}},
		{"the deprecated serviceAccount is held by whoever holds serviceAccountName",
			History{Webhook(`spec: {serviceAccount: admin}`), Apply(Owner, `kind: Pod, spec: {serviceAccountName: admin}`)}, "spec.serviceAccount", ours},
	} {
		t.Run(test.reason, func(t *testing.T) {
			f := at(t, input{history: test.history}.compare(t), test.path)
			got := holders{appliedByUs: f.AppliedByUs(), stillOurs: f.StillOurs(), other: f.HasOtherManager(), otherApplier: f.AppliedByAnotherManager()}
			if last := f.LastManager(); last != nil {
				got.last = last.Manager
			}
			if got != test.want {
				t.Errorf("got  %+v\nwant %+v", got, test.want)
			}
			if want := test.want != (holders{}); f.HasManager() != want {
				t.Errorf("HasManager is %t", !want)
			}
		})
	}
}

func TestAddedBy(t *testing.T) {
	root := input{history: History{
		Apply(Owner, `kind: Pod, spec: {containers: [{name: app, image: "web:1"}]}`),
		Edit("other", `spec: {containers: [{name: app, workingDir: /tmp}, {name: proxy, image: proxy}]}`),
	}}.compare(t)
	for _, test := range []struct {
		reason, path string
		want         bool
	}{
		{"the manager that made an item has added it", "spec.containers[name=proxy]", true},
		{"writing a field of our item does not make the item theirs", "spec.containers[name=app]", false},
	} {
		t.Run(test.reason, func(t *testing.T) {
			f := at(t, root, test.path)
			if added, held := f.AddedBy(f.IsOtherManager), f.OwnedBy(f.IsOtherManager); added != test.want || !held {
				t.Errorf("AddedBy is %t, and OwnedBy is %t", added, held)
			}
		})
	}
}
