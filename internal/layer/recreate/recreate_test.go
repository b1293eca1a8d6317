package recreate_test

import (
	"cmp"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/cluster/copies"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/layer/recreate"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const (
	web    = "Secret web"
	before = `kind: Secret, type: old`
	after  = `kind: Secret, type: new`

	background, orphan = metav1.DeletePropagationBackground, metav1.DeletePropagationOrphan
)

// operator has the layer's memory, for one process.
type operator struct {
	*Cluster
	options recreate.Options
	table   *memory.Table[*recreate.Replacement]
}

func start(c *Cluster, propagation metav1.DeletionPropagation, path string) operator {
	c.Before = nil
	c.Restart()
	options := recreate.Options{Propagation: propagation, Paths: fieldpath.Set{fieldpath.Of(path)}}
	return operator{c, options, memory.NewTable[*recreate.Replacement](c.Memory)}
}

func (o operator) ensure(desired string, outer ...engine.Layer) engine.Outcome {
	l := &recreate.Layer{
		Options: o.options, Parent: o.Parent(), Sources: o.Sources, Source: o.Source("Secret"), Memory: o.table,
	}
	return o.Ensure(desired, append(outer, l)...)
}

// withPassword has a Secret whose type is immutable, and to which someone else has added a password.
func withPassword(t *testing.T) (_ operator, itsCopy string) {
	o := start(NewCluster(t), background, "type")
	o.Immutable("type")
	o.ensure(before)
	o.Edit(web, `data: {password: c2VjcmV0}`)
	return o, "Secret " + copies.KeyFor(Owner, o.Key(web)).Name
}

func (o operator) has(t *testing.T, secretType string) {
	t.Helper()
	Equal(t, "the type", o.Field(web, "type"), secretType)
	Equal(t, "the password", o.Field(web, "data", "password"), "c2VjcmV0")
}

func TestACrashAtAnyRequestLosesNothingAndLeavesNothing(t *testing.T) {
	for last, hasCrashed := 0, true; hasCrashed; last++ {
		o, itsCopy := withPassword(t)
		o.Before = func(string) error {
			if hasCrashed = len(o.Requests) > last; hasCrashed {
				return Unavailable
			}
			return nil
		}
		if out := o.ensure(after); !hasCrashed {
			Ends(t, out, engine.Recreated)
		}
		t.Log("the crash came after", o.Requests[:last])
		o = start(o.Cluster, background, "type")
		Must(t, o.ensure(after).Err)
		o.has(t, "new")
		Equal(t, "a copy is left", o.Get(itsCopy) != nil, false)
		Equal(t, "the mark", o.Note(web, "hashdrift-replacing"), "")
	}
}

func TestNothingIsDeletedUnlessTheCopyIsStored(t *testing.T) {
	o, itsCopy := withPassword(t)
	o.Fail("create "+itsCopy, NoRights)
	ErrorHas(t, o.ensure(after).Err, "it takes the verbs get, create and delete on Secrets")
	o.has(t, "old")
}

func TestWithNothingToKeepThereIsNoCopy(t *testing.T) {
	o, _ := withPassword(t)
	o.Edit(web, `data: null`)
	Ends(t, o.ensure(after), engine.Recreated)
	Equal(t, "the writes", o.Writes(), "update Secret web, delete Secret web, create Secret web")
}

func TestARefusedSuccessorBringsBackTheOldObjectOnce(t *testing.T) {
	o, _ := withPassword(t)
	isImmutable := o.Admit
	o.Admit = func(old, obj *unstructured.Unstructured) error {
		if o.Requests[len(o.Requests)-1] == "create "+web && obj.Object["type"] == "new" { // No dry run foretells it.
			return Denied
		}
		return isImmutable(old, obj)
	}
	ErrorHas(t, o.ensure(after).Err, "the old object was created again")
	o.has(t, "old")
	ErrorHas(t, o.ensure(after).Err, "it is not recreated again")
	Equal(t, "is deleted again", strings.Contains(o.Writes(), "delete"), false)
}

func TestOnlyAFirstCreationWaitsForItsTurn(t *testing.T) {
	o, _ := withPassword(t)
	o.Fail("create "+web, Unavailable)
	ErrorHas(t, o.ensure(after).Err, "503")
	o.Before = nil
	notYet := Wanting(func(w *engine.Want) {
		if w.Live == nil {
			w.Wait = engine.Wait{Reason: "Sunday", ForItsTurn: true}
		}
	})
	Ends(t, o.ensure(after, notYet), engine.Recreated)
	o.Remove(web)
	Ends(t, o.ensure(after, notYet), engine.Waiting)
}

func TestANoteOnTheParentShapesNoChild(t *testing.T) {
	o, _ := withPassword(t)
	o.Remove(web)
	o.Edit(TheParent, `metadata: {annotations: {`+copies.NoteKey(Owner)+`: '{"parent": "Deployment.apps/shop/blog",
		"replacements": [{"kind": "Secret", "namespace": "shop", "name": "web"}]}'}}`)
	ErrorHas(t, o.ensure(after).Err, "may be forged")
	Equal(t, "the writes", o.Writes(), "")
}

func TestAHarmfulReplacementIsRefused(t *testing.T) {
	const claim = `{metadata: {name: data}, spec: {resources: {requests: {storage: 2Gi}}}}`
	for _, tc := range []struct {
		why, was, is, wantErr string
		propagation           metav1.DeletionPropagation
	}{
		{why: "A successor can take over the pods."},
		{why: "They would not get a new Service's names.", is: `serviceName: new`, wantErr: "scale it to zero first"},
		{why: "With no pods, that does no harm.", was: `replicas: 0`, is: `replicas: 0, serviceName: new`},
		{why: "Nor does it if they go too.", is: `serviceName: new`, propagation: background},
		{why: "A partition would lose its revision.",
			is: `updateStrategy: {rollingUpdate: {partition: 1}}`, wantErr: "lower the partition to 0"},
		{why: "A selector must match the pods.", was: `selector: {matchLabels: {app: a}}`,
			is: `selector: {matchLabels: {app: b}}`, wantErr: "would not adopt its pods"},
		{why: "A running pod cannot get a volume.",
			is: `volumeClaimTemplates: [` + claim + `]`, wantErr: "new claim template"},
		{why: "A claim cannot shrink.", was: `volumeClaimTemplates: [` + claim + `]`,
			is: `volumeClaimTemplates: [` + strings.Replace(claim, "2Gi", "1Gi", 1) + `]`, wantErr: "cannot shrink"},
		{why: "Claims must not go with the StatefulSet.", propagation: background, wantErr: "that would delete",
			was: `persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}, volumeClaimTemplates: [` + claim + `]`},
	} {
		t.Run(tc.why, func(t *testing.T) {
			o := start(NewCluster(t), cmp.Or(tc.propagation, orphan), "spec")
			o.Immutable("spec", "podManagementPolicy")
			uid := o.ensure(`kind: StatefulSet, spec: {podManagementPolicy: OrderedReady, ` + tc.was + `}`).Live.GetUID()
			ErrorHas(t, o.ensure(`kind: StatefulSet, spec: {podManagementPolicy: Parallel, `+tc.is+`}`).Err, tc.wantErr)
			Equal(t, "is replaced", o.Get("StatefulSet web").GetUID() != uid, tc.wantErr == "")
		})
	}
}

func TestOptionsThatCannotWork(t *testing.T) {
	options := recreate.Options{Propagation: orphan, Paths: fieldpath.Set{fieldpath.Of("spec", "selector")}}
	_, err := options.With(background, options.Paths)
	ErrorHas(t, err, "both the propagations Orphan and Background")
	ErrorHas(t, options.Check(fieldpath.Set{fieldpath.Of("spec")}), "also ignored")
}
