package tie_test

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/layer/tie"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const (
	web     = "ConfigMap web"
	red     = `kind: ConfigMap, data: {color: red}`
	blue    = `kind: ConfigMap, data: {color: blue}`
	deleted = `deletionTimestamp: "2021-01-01T12:00:00Z"`
	release = `metadata: {ownerReferences: null}`
)

func layer(t *testing.T, c *Cluster, parent *family.Parent, desired string) *tie.Layer {
	obj := Stored(t, desired)
	return &tie.Layer{
		Parent: parent, Desired: obj, Sources: c.Sources, Source: c.Source(obj.GetKind()),
		Memory: memory.NewTable[tie.Churn](c.Memory),
	}
}

func tieOf(c *Cluster, obj *unstructured.Unstructured) string {
	if c.Parent().HasByLabel(obj) {
		return "label"
	}
	return family.TieOf(obj, Owner)
}

func TestWhichTieAnObjectGets(t *testing.T) {
	const claim = `kind: PersistentVolumeClaim`
	for _, tc := range []struct {
		why, live, desired, name string
		options                  tie.Options
		want, reason, wantErr    string
	}{
		{why: "A child gets an owner reference.", desired: red, want: "blog-uid"},
		{why: "In another namespace that is illegal, so a label stands in.",
			desired: red + `, metadata: {namespace: other}`, name: "ConfigMap other/web", want: "label"},
		{why: "Retain removes a reference, whoever wrote it.",
			live: red + `, metadata: {` + OfTheParent + `}`, desired: red, options: tie.Options{Retain: true}},
		{why: "A claim that exists without one may be someone else's data.",
			live: claim, desired: claim, name: "PersistentVolumeClaim web",
			reason: "it has data and had no owner reference, so it outlives its parent"},
		{why: "Another parent's child is not taken.",
			live: red + `, metadata: {` + OfAnother + `}`, desired: blue, want: "wiki-uid", wantErr: "already owned"},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := NewCluster(t)
			if tc.live != "" {
				c.Add(tc.live)
			}
			l := layer(t, c, c.Parent(), tc.desired)
			l.Options = tc.options
			out := c.Ensure(tc.desired, l)
			ErrorHas(t, out.Err, tc.wantErr)
			Equal(t, "the tie", tieOf(c, c.Get(cmp.Or(tc.name, web))), tc.want)
			Equal(t, "the reason", out.Reason, tc.reason)
		})
	}
}

func TestTheServersCopyOfTheParentDecidesOnAWrite(t *testing.T) {
	for _, tc := range []struct {
		why, edit string
		action    engine.Action
		color     string
	}{
		{"A new status does not outdate desired.", NewStatus, engine.Updated, "blue"},
		{"A new spec does.", NewSpec, engine.Waiting, "red"},
		{"A pause counts before the cache shows it.", Pause, engine.Skipped, "red"},
		{"So does a deletion.", `metadata: {` + deleted + `}`, engine.Waiting, "red"},
		{"A namesake is not the parent.", `metadata: {uid: another}`, engine.Waiting, "red"},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := NewCluster(t)
			c.Ensure(red, layer(t, c, c.Parent(), red))
			stale, unconfirmed := c.Parent(), c.Parent()
			c.Edit(TheParent, tc.edit)
			Ends(t, c.Ensure(red, layer(t, c, stale, red)), engine.Unchanged)
			Equal(t, "the requests for a settled child", len(c.Requests), 0)
			c.Ensure(red, layer(t, c, stale, red), MadeUp{
				OnFinish: func(o *engine.Object, r engine.Result, _ error) (engine.Result, error) {
					may, err := o.MayWriteBeside(t.Context(), &r)
					Equal(t, "a layer may write beside it", may, tc.action == engine.Updated)
					return r, err
				},
			})
			Ends(t, c.Ensure(blue, layer(t, c, unconfirmed, blue)), tc.action)
			Equal(t, "the color", c.Field(web, "data", "color"), tc.color)
		})
	}
}

// The garbage collector would delete a child that it has orphaned, if that were tied again.
func TestAnOrphanIsNotTiedAgain(t *testing.T) {
	c := NewCluster(t)
	confirmedEarlier := c.Parent()
	c.Ensure(red, layer(t, c, confirmedEarlier, red))
	c.Edit(TheParent, `metadata: {`+deleted+`}`)
	c.Edit(web, release)
	Ends(t, c.Ensure(red, layer(t, c, confirmedEarlier, red)), engine.Waiting)
	Ends(t, c.Ensure(red, layer(t, c, c.Parent(), red)), engine.Unchanged)
	Equal(t, "the tie", tieOf(c, c.Get(web)), "")
}

func TestTheTieDoesNotWaitWithAChange(t *testing.T) {
	for _, tc := range []struct{ why, wait, parent, want string }{
		{why: "A restored child gets its owner while its change waits.", wait: "Sunday", want: "blog-uid"},
		{why: "It also does while its change is refused.", want: "blog-uid"},
		{why: "It does not from a parent that is out of date.", wait: "Sunday", parent: NewSpec},
		{why: "Nor does it from one that is paused.", wait: "Sunday", parent: Pause},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := NewCluster(t, red)
			c.Immutable("data")
			l := layer(t, c, c.Parent(), blue)
			c.Edit(TheParent, tc.parent)
			c.Ensure(blue, l, WaitingFor(tc.wait))
			Equal(t, "the tie", tieOf(c, c.Get(web)), tc.want)
			Equal(t, "the color", c.Field(web, "data", "color"), "red")
		})
	}
}

func TestTheThirdUpdateForOneParentWithinAnHourWarnsOnce(t *testing.T) {
	c, warned := NewCluster(t), []int{}
	l := layer(t, c, c.Parent(), red)
	for update := range 5 { // The first call creates.
		if out := c.Ensure(fmt.Sprintf(`kind: ConfigMap, data: {at: "%d"}`, update), l); len(out.Warnings) > 0 {
			warned = append(warned, update)
		}
	}
	Equal(t, "the updates that warn", fmt.Sprint(warned), "[3]")

	churn, now := tie.Churn{}, time.Now()
	churn.Updated(hash.Sum{1}, now)
	churn.Updated(hash.Sum{1}, now)
	Equal(t, "a third for a new parent warns", new(churn).Updated(hash.Sum{2}, now), false)
	Equal(t, "a third after an hour warns", new(churn).Updated(hash.Sum{1}, now.Add(61*time.Minute)), false)
}
