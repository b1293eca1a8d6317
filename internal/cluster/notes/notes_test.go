package notes_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/cluster/notes"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const key = Owner + "/note"

func TestANoteOnTheParent(t *testing.T) {
	const theirs = `metadata: {annotations: {` + key + `: theirs}}`
	for _, tc := range []struct {
		why, meanwhile, adds, want, wantErr string
		answer                              error
		patches                             int
	}{
		{why: "It takes one patch.", adds: "+ours", want: "+ours", patches: 1},
		{why: "It takes none if the text stays the same."},
		{why: "After a race, it is made anew from the server's copy.",
			meanwhile: theirs, adds: "+ours", want: "theirs+ours", patches: 2},
		{why: "A new spec stops it.", meanwhile: NewSpec, adds: "+ours", wantErr: "allows no write", patches: 1},
		{why: "So does a pause.", meanwhile: Pause, adds: "+ours", wantErr: "allows no write", patches: 1},
		{why: "The sixth race is the last.", answer: Conflict, adds: "+ours", wantErr: "has been modified", patches: 6},
		{why: "A refusal is not tried again.", answer: Denied, adds: "+ours", wantErr: "says no", patches: 1},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c, patches := NewCluster(t), 0
			parent := c.Parent()
			c.Before = func(request string) error {
				if request != "update "+TheParent {
					return nil
				}
				if patches++; patches == 1 && tc.meanwhile != "" {
					c.Edit(TheParent, tc.meanwhile)
				}
				return tc.answer
			}
			revise := func(stored metav1.Object) (string, error) { return stored.GetAnnotations()[key] + tc.adds, nil }
			ErrorHas(t, notes.OnParent(t.Context(), c.Sources, parent, key, revise), tc.wantErr)
			Equal(t, "the note", c.Note(TheParent, "note"), tc.want)
			Equal(t, "the patches", patches, tc.patches)
			isCurrent := parent.Object.GetResourceVersion() == c.Get(TheParent).GetResourceVersion()
			Equal(t, "the caller's copy may still be updated", isCurrent, tc.meanwhile == "")
		})
	}
}

func TestANoteOnAWorkload(t *testing.T) {
	for _, tc := range []struct {
		why, want, wantErr string
		webhookDrops       []string
	}{
		{why: "It is written if the pods stay as they are.", want: "text"},
		{why: "It is not if a webhook would restart them.",
			webhookDrops: []string{"spec", "template", "metadata"}, wantErr: "did not store"},
		{why: "A note that a webhook strips is an error.",
			webhookDrops: []string{"metadata", "annotations"}, wantErr: "did not store"},
	} {
		t.Run(tc.why, func(t *testing.T) {
			const web = "Deployment web"
			c := NewCluster(t)
			c.Ensure(`kind: Deployment, spec: {template: {metadata: {labels: {app: web}}}}`)
			c.Admit = func(_, obj *unstructured.Unstructured) error {
				if tc.webhookDrops != nil {
					unstructured.RemoveNestedField(obj.Object, tc.webhookDrops...)
				}
				return nil
			}
			api := c.Source("Deployment").Server(c.Key(web).NamespacedName)
			_, err := notes.OnWorkload(t.Context(), api, c.Get(web), key, "text")
			ErrorHas(t, err, tc.wantErr)
			Equal(t, "the note", c.Note(web, "note"), tc.want)
		})
	}
}

func TestSetGoesByTheUIDAlone(t *testing.T) {
	const web = "Secret web"
	c := NewCluster(t, `kind: Secret`)
	api, first := c.Source("Secret").Server(c.Key(web).NamespacedName), c.Get(web)
	c.Edit(web, `type: changed`)
	_, err := notes.Set(t.Context(), api, first, key, "text")
	ErrorHas(t, err, "")
	c.Add(`kind: Secret`)
	_, err = notes.Set(t.Context(), api, first, key, "text")
	Equal(t, "a namesake is marked", err == nil, false)
}
