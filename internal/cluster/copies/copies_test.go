package copies_test

import (
	"cmp"
	"testing"

	"github.com/hashdrift/hashdrift/internal/cluster/copies"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func slotOf(c *Cluster, name string) (_ copies.Slot, itsName string) {
	key := copies.KeyFor(Owner, c.Key(name))
	return copies.At(c.Sources, key), key.Kind + " " + key.Namespace + "/" + key.Name
}

func TestWhereACopyLies(t *testing.T) {
	for _, tc := range []struct {
		why, of, kind string
		owners        int
	}{
		{"Only a Secret hides a Secret's values.", "Secret web", "Secret", 1},
		{"Any other is where the role edit cannot forge it.", "ConfigMap web", "ControllerRevision", 1},
		{"That of an object which outlives its parent does so too.", "ConfigMap retained", "ControllerRevision", 0},
		{"The parent cannot own one in another namespace.", "ConfigMap other/web", "ControllerRevision", 0},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := NewCluster(t, `kind: Secret, metadata: {`+OfTheParent+`}`, `kind: ConfigMap, metadata: {`+OfTheParent+`}`,
				`kind: ConfigMap, metadata: {name: retained}`, `kind: ConfigMap, metadata: {namespace: other}`)
			slot, name := slotOf(c, tc.of)
			for _, try := range []string{"first", "second"} {
				c.Edit(tc.of, `metadata: {labels: {try: `+try+`}}`)
				Must(t, slot.Store(t.Context(), c.Get(tc.of), c.Parent()))
				stored, err := slot.Read(t.Context())
				Must(t, err)
				Equal(t, "the copy", stored.Old.GetLabels()["try"], try)
				Equal(t, "its parent", stored.Parent, "Deployment.apps/shop/blog")
			}
			Equal(t, "the kind", c.Get(name).GetKind(), tc.kind)
			Equal(t, "the owners", len(c.Get(name).GetOwnerReferences()), tc.owners)
			Equal(t, "the labels, by which a workload would adopt it", len(c.Get(name).GetLabels()), 0)
		})
	}
}

func TestWhatIsNoCopy(t *testing.T) {
	for _, tc := range []struct {
		why, of, edit, wantErr string
		answer                 error
		isCleared              bool
	}{
		{why: "Someone else's Secret is neither read nor deleted.", edit: `type: Opaque`},
		{why: "An operator that may not read the slot has stored nothing there.", answer: NoRights},
		{why: "Any other failure must not pass for an empty slot.", answer: Unavailable, wantErr: "503"},
		{why: "Nor must damage.", edit: `data: {object.json.gz: bm8=}`, wantErr: "is damaged", isCleared: true},
		{why: "The copy of another object is damage.", of: `kind: ConfigMap`, wantErr: "is damaged", isCleared: true},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := NewCluster(t)
			slot, name := slotOf(c, "Secret web")
			Must(t, slot.Store(t.Context(), Stored(t, cmp.Or(tc.of, `kind: Secret`)), c.Parent()))
			c.Edit(name, tc.edit)
			c.Fail("get", tc.answer)
			stored, err := slot.Read(t.Context())
			ErrorHas(t, err, tc.wantErr)
			Equal(t, "the copy", stored, nil)
			_ = slot.Clear(t.Context()) // What counts is whether it is still there.
			Equal(t, "is cleared", c.Get(name) == nil, tc.isCleared)
		})
	}
}

func TestACopyThatCouldNotBeReadBackIsNotStored(t *testing.T) {
	c := NewCluster(t)
	slot, _ := slotOf(c, "Secret web")
	c.Fail("get", NoRights)
	ErrorHas(t, slot.Store(t.Context(), Stored(t, `kind: Secret`), c.Parent()), "cannot do so")
}

func TestTheNoteOfAnEarlierFormat(t *testing.T) {
	const other = `{"kind":"Secret","name":"db","unknown":1}`
	note := func(parent, entries string) string {
		return `{"parent":"Deployment.apps/shop/` + parent + `","replacements":[` + entries + `]}`
	}
	c := NewCluster(t)
	entriesOf := func(text string) ([]copies.Entry, error) {
		c.Edit(TheParent, `metadata: {annotations: {`+copies.NoteKey(Owner)+`: '`+text+`'}}`)
		_, entries, err := copies.NoteOf(c.Get(TheParent), c.Parent(), Owner)
		return entries, err
	}
	_, err := entriesOf(note("blog", "7"))
	ErrorHas(t, err, "is damaged")
	entries, _ := entriesOf(note("wiki", other))
	Equal(t, "the entries of a note that was copied from another parent", len(entries), 0)

	entries, _ = entriesOf(note("blog", `{"kind":"Secret","name":"web"},`+other))
	for i, want := range []string{note("blog", other), ""} {
		Must(t, copies.RemoveEntry(t.Context(), c.Sources, c.Parent(), entries[i]))
		Equal(t, "what is left, as it was written", c.Note(TheParent, "hashdrift-replacements"), want)
	}
}
