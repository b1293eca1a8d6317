package format_test

import (
	"slices"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// Today's record keeps a selector's text, and this fixture's has its digest. Were that a
// reason for another stamp, each repair of an object from before the upgrade would take a second write.
func TestRecordWithFewerTextsIsConfirmedAsItIs(t *testing.T) {
	fixtures := loadFixtures(t, withRecord)
	f := fixtures[slices.IndexFunc(fixtures, func(f fixture) bool { return f.name == "plain-deployment" })]
	desired, gvk := f.Situation.Desired, f.Stored.GroupVersionKind()
	live, err := stamp.Decode(f.Stored, gvk, situation.Owner)
	testcluster.Must(t, err)
	typed, err := situation.Scheme.New(gvk)
	testcluster.Must(t, err)
	testcluster.Must(t, situation.Scheme.Convert(desired, typed, nil))
	given := typed.(client.Object)
	write, err := plan.Update(&target.Target{
		Object: given, Given: given, View: given, GVK: gvk, Key: client.ObjectKeyFromObject(desired), Owner: situation.Owner,
	}, live, plan.Everything)
	testcluster.Must(t, err)

	confirmed, _, err := write.Draft().Confirm(live.Stamp, live)
	testcluster.Must(t, err)
	unaware := live.Stamp
	unaware.Record = ""
	afresh, _, err := write.Draft().Confirm(unaware, live)
	testcluster.Must(t, err)
	if confirmed.Record != live.Stamp.Record || afresh.Record == live.Stamp.Record {
		t.Errorf("the stored record is %s\nconfirmed, it is %s\nmade afresh, it is %s", live.Stamp.Record, confirmed.Record, afresh.Record)
	}
}
