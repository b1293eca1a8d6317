package read_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/core/family"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func TestKeyOf(t *testing.T) {
	for _, tc := range []struct{ why, kind, namespace, name, want, wantErr string }{
		{"A cluster-scoped object loses a namespace that it was given.", "Namespace", "shop", "web", "/web", ""},
		{"Any other needs one.", "Secret", "", "web", "/web", "has no namespace"},
		{"Each needs a name.", "Secret", "shop", "", "shop/", "has no name"},
	} {
		t.Run(tc.why, func(t *testing.T) {
			key, err := NewCluster(t).Source(tc.kind).KeyOf(&metav1.ObjectMeta{Namespace: tc.namespace, Name: tc.name})
			ErrorHas(t, err, tc.wantErr)
			Equal(t, "the key", key.NamespacedName.String(), tc.want)
		})
	}
}

func TestAParentIsReadOnceAndAFailureIsFinalForThePass(t *testing.T) {
	c := NewCluster(t)
	gone, unreadable := c.Parent(), c.Parent()
	c.Remove(TheParent)
	for range 2 {
		Must(t, c.Sources.ConfirmOnce(t.Context(), gone))
	}
	Equal(t, "the standing", gone.Standing(), family.Gone)
	c.Fail("get", NoRights)
	for range 2 {
		ErrorHas(t, c.Sources.Confirm(t.Context(), unreadable), "needs the verb get on the parent")
	}
	Equal(t, "the requests for the two", len(c.Requests), 2)
}

func TestLists(t *testing.T) {
	const stamped = `annotations: {` + Owner + `/last-applied-hash: any}`
	c := NewCluster(t)
	byLabel := `labels: {` + Owner + `/parent: "` + c.Parent().Label() + `"}`
	c.Add(`kind: Secret, metadata: {name: owned, `+OfTheParent+`, `+stamped+`}`,
		`kind: Secret, metadata: {name: labelled, `+byLabel+`}`,
		`kind: Secret, metadata: {name: far, namespace: other, `+byLabel+`}`,
		`kind: Secret, metadata: {name: anothers, `+OfAnother+`, `+byLabel+`}`,
		`kind: Secret, metadata: {name: retained, `+stamped+`}`,
		`kind: Secret, metadata: {name: plain}`)
	names := func(objects []client.Object, err error) string {
		Must(t, err)
		var all []string
		for _, obj := range objects {
			all = append(all, obj.GetName())
		}
		slices.Sort(all)
		return fmt.Sprint(all)
	}
	ctx, s := t.Context(), c.Source("Secret")
	Equal(t, "the children, once each", names(s.Children(ctx, c.Parent(), time.Now())), "[far labelled owned]")
	Equal(t, "those with a stamp and no tie", names(s.Untied(ctx, "shop")), "[retained]")
	Equal(t, "the requests so far", len(c.Requests), 0)
	c.CacheLags = true
	c.Remove("Secret retained")
	Equal(t, "ours on the server", names(s.StoredWithStamp(ctx, "shop", true)), "[anothers labelled owned]")
	c.Fail("list", NoRights)
	Equal(t, "those where we may not list, and so have made none", names(s.StoredWithStamp(ctx, "shop", true)), "[]")
}

func TestOnlyDiscoverySaysThatAKindIsMissing(t *testing.T) {
	all, widget := NewCluster(t).Sources, Stored(t, `kind: Widget`).GroupVersionKind()
	Equal(t, "lacks Secret", all.LacksKind(Stored(t, `kind: Secret`).GroupVersionKind()), false)
	Equal(t, "still lacks a kind that nobody has asked about", all.StillLacksKind(widget), false)
	Equal(t, "lacks Widget", all.LacksKind(widget), true)
	Equal(t, "still lacks it", all.StillLacksKind(widget), true)
	all.SetServed(widget)
	Equal(t, "still lacks it once one was created", all.StillLacksKind(widget), false)
}

func TestWhichClaimWouldGoWithAnObject(t *testing.T) {
	const direct = `ownerReferences: [{uid: owner}]`
	const bySet = `ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web, uid: set}]`
	for _, tc := range []struct {
		why, kind, claim, set, want, wantErr string
		answer                               error
	}{
		{why: "Its owner reference says so.", claim: direct, want: "web"},
		{why: "Or that of its StatefulSet does.", claim: bySet, set: direct, want: "web"},
		{why: "Someone else's StatefulSet does not count.", claim: bySet},
		{why: "A claim that is being deleted is lost anyway.",
			claim: direct + `, deletionTimestamp: "2021-01-01T12:00:00Z"`},
		{why: "A custom resource is not deleted on a guess.", answer: NoRights, wantErr: "or else the option Disposable"},
		{why: "A StatefulSet has its policy to go by.", kind: "StatefulSet", answer: NoRights},
		{why: "The server is not asked about a Secret.", kind: "Secret", answer: Unavailable},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := NewCluster(t, `kind: PersistentVolumeClaim, metadata: {`+tc.claim+`}`,
				`kind: StatefulSet, metadata: {`+tc.set+`}`)
			c.Fail("list", tc.answer)
			owner := Stored(t, `metadata: {uid: owner}, kind: `+cmp.Or(tc.kind, "Widget"))
			claim, err := c.Sources.OwnedClaim(t.Context(), owner, owner.GroupVersionKind())
			ErrorHas(t, err, tc.wantErr)
			Equal(t, "the claim", claim, tc.want)
		})
	}
}
