package family_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/family"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const (
	configMap = `kind: ConfigMap`
	claim     = `kind: PersistentVolumeClaim`
	// The claims of this StatefulSet are deleted with it.
	withClaims = `kind: StatefulSet, spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}}`

	ours    = `name: web, uid: ours, controller: true`
	theirs  = `name: api, uid: theirs, controller: true`
	earlier = `name: web, uid: earlier, controller: true`
)

// ownedBy is metadata with a reference to a Widget.
func ownedBy(reference string) string {
	return `, metadata: {ownerReferences: [{apiVersion: example.com/v1, kind: Widget, ` + reference + `}]}`
}

// childFrom takes "" for a live object that does not exist.
func childFrom(t *testing.T, form Form, desired, live string) family.Dependent {
	t.Helper()
	obj := Stored(t, desired)
	child := family.Dependent{GVK: obj.GroupVersionKind(), Namespace: obj.GetNamespace(), Desired: form(obj)}
	if live != "" {
		child.Live = form(Stored(t, live))
	}
	return child
}

func TestTieFor(t *testing.T) {
	const elsewhere, namespace = `kind: ConfigMap, metadata: {namespace: other}`, `kind: Namespace`
	for _, c := range []struct {
		why, desired, live              string
		clusterWide, retain, disposable bool
		want                            family.Tie
	}{
		{why: "a new child goes with its parent", desired: configMap, want: family.ByReference},
		{why: "so does an existing one that holds no data", desired: configMap, live: configMap, want: family.ByReference},
		{why: "a reference cannot cross namespaces", desired: elsewhere, want: family.ByLabel},
		{why: "a cluster-scoped child cannot have a namespaced owner", desired: namespace, want: family.ByLabel},
		{why: "a cluster-scoped parent can own in any namespace", desired: elsewhere, clusterWide: true, want: family.ByReference},
		{why: "Retain asks for no tie", desired: configMap, live: configMap + ownedBy(ours), retain: true, want: family.Untied},
		{why: "not even a label", desired: elsewhere, retain: true, want: family.Untied},
		{why: "a claim that we create is ours", desired: claim, want: family.ByReference},
		{why: "and it stays ours", desired: claim, live: claim + ownedBy(ours), want: family.ByReference},
		{why: "also after the parent is restored", desired: claim, live: claim + ownedBy(earlier), want: family.ByReference},
		{why: "an existing claim may hold someone else's data", desired: claim, live: claim, want: family.Untied},
		{why: "a reference to something else does not make it ours", desired: claim, live: claim + ownedBy(`name: backup, uid: theirs`), want: family.Untied},
		{why: "Disposable lets it be pruned, and not collected", desired: claim, live: claim, disposable: true, want: family.ByLabel},
		{why: "an existing Namespace holds what others put there", desired: namespace, live: namespace, clusterWide: true, want: family.Untied},
		{why: "a StatefulSet leaves its claims behind", desired: `kind: StatefulSet`, live: `kind: StatefulSet`, want: family.ByReference},
		{why: "this one would take them along", desired: `kind: StatefulSet`, live: withClaims, want: family.Untied},
		{why: "this one would after our write", desired: withClaims, live: `kind: StatefulSet`, want: family.Untied},
	} {
		InBothForms(t, c.why, func(t *testing.T, form Form) {
			parent := parentFrom(t, widget(asRead))
			if c.clusterWide {
				parent.Object.SetNamespace("")
			}
			child := childFrom(t, form, c.desired, c.live)
			child.Retain, child.Disposable = c.retain, c.disposable
			if got := parent.TieFor(child); got != c.want {
				t.Errorf("got tie %d, want %d", got, c.want)
			}
		})
	}
}

func TestLeavesAlone(t *testing.T) {
	const orphaned, notTied = "the parent is being deleted, and its children are orphaned", "the parent is being deleted, and this object is not tied to it"
	for _, c := range []struct {
		why, parent, live string
		retain            bool
		want              string
	}{
		{"a parent that stays repairs a lost reference", "", configMap, false, ""},
		{"one that is being deleted would undo an orphaning", deleted, configMap, false, notTied},
		{"it does not take over from an earlier parent", deleted, configMap + ownedBy(earlier), false, notTied},
		{"it keeps its own children right while it cleans up", deleted, configMap + ownedBy(ours), false, ""},
		{"also those that are tied by label", deleted, labelledFor(t, "web"), false, ""},
		{"its cleanup may need a new child", deleted, "", false, ""},
		{"a retained child gets no tie anyway", deleted, configMap, true, ""},
		{"the garbage collector is about to release this child", orphaning, configMap + ownedBy(ours), false, orphaned},
		{"it might miss a new one", orphaning, "", false, orphaned},
		{"nothing at all is ensured then", orphaning, configMap, true, orphaned},
	} {
		InBothForms(t, c.why, func(t *testing.T, form Form) {
			child := childFrom(t, form, configMap, c.live)
			child.Retain = c.retain
			if got := parentFrom(t, widget(asRead+c.parent)).LeavesAlone(child); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
