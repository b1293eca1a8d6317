package stamp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const (
	config = `kind: ConfigMap, data: {color: red, size: small}`
	secret = `kind: Secret, stringData: {password: hunter2}`

	firstPod  = `kind: Pod, spec: {priority: 1, containers: [{name: web, image: "web:1", args: [serve]}]}`
	secondPod = `kind: Pod, spec: {priority: 1, containers: [{name: web, image: "web:2", args: [serve]}]}`
)

var (
	editColor = Edit("editor", `data: {color: green}`)
	editImage = Edit("editor", `spec: {containers: [{name: web, image: "web:9"}]}`)
	addKey    = Edit("team", `data: {shape: round}`)
)

func annotation(name, value string) string {
	return `metadata: {annotations: {` + Owner + `/` + name + `: '` + value + `'}}`
}

// spelled gives each change as its path, what we wrote, what is there now, and who put it there.
func spelled(changes []diff.Change) string {
	var lines []string
	for _, c := range changes {
		line := c.Path + " " + diff.Spell(c.Desired) + " > " + diff.Spell(c.Live)
		if c.Manager != "" {
			line += " by " + c.Manager
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestVerify(t *testing.T) {
	const imageEdit = `spec.containers[name=web].image "web:1" > "web:9" by `
	for _, c := range []struct {
		why     string
		history History
		want    stamp.State
		edits   string
		added   []string
		// reason is a part of the finding's reason.
		reason string
	}{
		{why: "it is as we wrote it", history: History{Ensure(firstPod)}, want: stamp.Intact},
		{why: "another manager's key is an addition", history: History{Ensure(config), addKey}, want: stamp.Intact, added: []string{"data.shape"}},
		{why: "a restore is no edit, and its defaults are no additions", history: History{Ensure(firstPod), Restore()}, want: stamp.Intact},
		{why: "the record does without managedFields", history: History{Ensure(firstPod), WithoutManagedFields()}, want: stamp.Intact},
		{why: "a webhook's image came with our write",
			history: History{Webhook(`spec: {containers: [{name: web, image: "mirror/web:1"}]}`), Ensure(firstPod), Restore()}, want: stamp.Intact},
		{why: "an ignored key may change", history: History{Ensure(config, Ignore("data.color")), editColor}, want: stamp.Intact},
		{why: "an unwatched key may change", history: History{Ensure(config, Watch("data.size")), editColor}, want: stamp.Intact},
		{why: "annotate.Set cannot vouch for additions", history: History{PutStamped("manager", firstPod)}, want: stamp.Intact, reason: "annotate.Set"},
		{why: "a stamp from before the record has its live digest", history: History{Ensure(firstPod), WithoutRecord()}, want: stamp.Intact},

		{why: "the record has the old image", history: History{Ensure(firstPod), editImage}, want: stamp.Edited, edits: imageEdit + "editor"},
		{why: "the record has the old number", history: History{Ensure(firstPod), Edit("editor", `spec: {priority: 7}`)},
			want: stamp.Edited, edits: `spec.priority 1 > 7 by editor`},
		{why: "it has no old text, and an addition is not named as the edit", history: History{Ensure(config), editColor, addKey},
			want: stamp.Edited, edits: `data.color "(not recorded)" > "green" by editor`, added: []string{"data.shape"}},
		{why: "a deletion is named, and has no manager", history: History{Ensure(firstPod), Edit("editor", `spec: {priority: null}`)},
			want: stamp.Edited, edits: `spec.priority 1 > ` + diff.Spell(nil)},
		{why: "an addition inside an atomic list is an edit",
			history: History{Ensure(firstPod), Edit("editor", `spec: {containers: [{name: web, args: [serve, debug]}]}`)},
			want:    stamp.Edited, edits: `spec.containers[name=web].args[1] ` + diff.Spell(nil) + ` > "debug" by editor`},
		{why: "so is one under Exact", history: History{Ensure(config, Exact("data")), addKey},
			want: stamp.Edited, edits: `data.shape ` + diff.Spell(nil) + ` > "round" by team`},
		{why: "an edit shows through a restore", history: History{Ensure(firstPod), editImage, Restore()}, want: stamp.Edited, edits: imageEdit + "velero"},
		{why: "it shows for an operator that keeps its own Update", history: History{PutStamped("manager", firstPod), editImage},
			want: stamp.Edited, edits: imageEdit + "editor"},
		{why: "a Secret's edit is named without its values", history: History{Ensure(secret), Edit("editor", `data: {password: eA==}`)},
			want: stamp.Edited, edits: `data.password (hidden) > (hidden) by editor`},
		{why: "an undo agrees with the stamp that it brought back", history: History{Ensure(firstPod), Ensure(secondPod), Undo()},
			want: stamp.Edited, reason: "an older stamp is back"},
		{why: "without a record, managedFields suggests the field", history: History{Ensure(config), WithoutRecord(), editColor},
			want: stamp.Edited, edits: `data.color ` + diff.Spell(nil) + ` > "green" by editor`},

		{why: "we never wrote it", history: History{Put("team", config)}, want: stamp.Unstamped},
		{why: "the hash is another tool's", history: History{Put("manager", config+", "+annotation("last-applied-hash", "12345"))},
			want: stamp.Foreign, reason: "another tool's format"},
		{why: "a ReplicaSet has its Deployment's annotations",
			history: History{Ensure(`kind: Deployment, spec: {replicas: 2}`), CopyAs("controller", `kind: ReplicaSet`)}, want: stamp.Inherited, reason: "copied"},

		{why: "the record is damaged", history: History{Ensure(config), Edit("editor", annotation("live-check", `{"v":1,"record":"AAAA.0"}`))},
			want: stamp.Unverifiable, reason: "corrupt"},
		{why: "the format is newer", history: History{Ensure(config), Edit("editor", annotation("live-check", `{"v":2}`))},
			want: stamp.Unverifiable, reason: "newer format"},
		{why: "there is neither a record nor managedFields", history: History{Ensure(config), WithoutRecord(), WithoutManagedFields()},
			want: stamp.Unverifiable, reason: "no managedFields"},
		{why: "nothing shows an edit to a restored Secret's values", history: History{Ensure(secret), Restore()},
			want: stamp.Unverifiable, reason: "lost its owner's entry"},
		{why: "annotate.Set never saw what a webhook made of its write",
			history: History{Webhook(`data: {color: crimson}`), PutStamped("manager", config)}, want: stamp.Unverifiable, reason: "data.color"},
		{why: "another API version may spell the same in other fields",
			history: History{Ensure(`kind: Widget, spec: {size: 1}`), CopyAs("velero", `apiVersion: example.com/v2`)},
			want:    stamp.Unverifiable, reason: "written as example.com/v1"},
	} {
		t.Run(c.why, func(t *testing.T) {
			check := func(form string, got stamp.Finding) {
				if got.State != c.want || !strings.Contains(got.Reason, c.reason) {
					t.Errorf("%s: got %s (%s), want %s (%s)", form, got.State, got.Reason, c.want, c.reason)
				}
				if edits := spelled(got.Edits); edits != c.edits {
					t.Errorf("%s: the edits are %#q, want %#q", form, edits, c.edits)
				}
				if added := diff.Paths(got.Added); !slices.Equal(added, c.added) {
					t.Errorf("%s: the additions are %q, want %q", form, added, c.added)
				}
			}
			live := Play(t, c.history...)
			check("unstructured", stamp.Verify(live, live.GroupVersionKind(), Owner))
			if live.GetKind() != "Widget" {
				check("typed", stamp.Verify(Typed(t, live), live.GroupVersionKind(), Owner))
			}
		})
	}
}

func TestLostOurStamp(t *testing.T) {
	for _, c := range []struct {
		why     string
		history History
		want    bool
	}{
		{"our entry holds the stamp", History{Ensure(firstPod), editImage}, false},
		{"another manager applies a copy of it beside us", History{Ensure(config), ApplyCopy("helm")}, false},
		{"a restore brings the stamp with the whole object", History{Ensure(firstPod), Restore()}, false},
		{"there never was one", History{Put("team", config)}, false},
		{"an operator with its own Update replaces its own stamp", History{PutStamped("manager", firstPod), PutStamped("manager", secondPod)}, false},
		{"without managedFields, nobody is known to have moved it", History{Ensure(firstPod), WithoutManagedFields()}, false},
		{"a write since the undo has taken it back", History{Ensure(firstPod), Ensure(secondPod), Undo(), Ensure(secondPod)}, false},

		{"someone removed it", History{Ensure(config), Edit("editor", `metadata: {annotations: null}`)}, true},
		{"someone wrote another hash", History{Ensure(config), Edit("editor", annotation("last-applied-hash", "12345"))}, true},
		{"an undo brought back an older one", History{Ensure(firstPod), Ensure(secondPod), Undo()}, true},
		{"it did so after a restore", History{Ensure(firstPod), Ensure(secondPod), Restore(), Undo()}, true},
	} {
		if got := Open(t, Play(t, c.history...)).LostOurStamp(); got != c.want {
			t.Errorf("%s: got %t", c.why, got)
		}
	}
}

func TestIsOwnStamp(t *testing.T) {
	hashstructure := config + ", " + annotation("last-applied-hash", "12345")
	for _, c := range []struct {
		why     string
		history History
		want    bool
	}{
		{"we applied it", History{Ensure(config)}, true},
		{"we applied it before there was a record", History{Ensure(config), WithoutRecord()}, true},
		{"after a restore, the record has this object's name", History{Ensure(config), Restore()}, true},
		{"an adopted manager called annotate.Set", History{PutStamped("adopted", config)}, true},
		{"the earlier code left its hashstructure digest", History{Put("manager", hashstructure)}, true},

		{"it has no stamp", History{Put("adopted", config)}, false},
		{"someone removed ours", History{Ensure(config), Edit("editor", `metadata: {annotations: null}`)}, false},
		{"it is a copy under another name", History{Ensure(config), CopyAs("adopted", `metadata: {name: other}`)}, false},
		{"it is a copy in another namespace", History{Ensure(config), CopyAs("replicator", `metadata: {namespace: other}`)}, false},
		{"the controller manager copies annotations", History{Ensure(config), CopyAs("kube-controller-manager", ``)}, false},
		{"the record is of another kind", History{Ensure(`kind: Deployment`), CopyAs("adopted", `kind: ReplicaSet`)}, false},
		{"after a restore with no record, it may be any copy", History{Ensure(config), WithoutRecord(), Restore()}, false},
		{"a manager that is not adopted called annotate.Set", History{PutStamped("manager", config)}, false},
		{"kubectl can only have copied a hashstructure digest", History{Put("kubectl-create", hashstructure)}, false},
	} {
		if got := Open(t, Play(t, c.history...)).IsOwnStamp([]string{"adopted"}); got != c.want {
			t.Errorf("%s: got %t", c.why, got)
		}
	}
}

// The streamed digest fails here, so the filtered one must have the last word.
func TestDigestHoldsWhenAnotherManagerFillsAnEmptyObjectOfOurs(t *testing.T) {
	live := Play(t, Ensure(`kind: Pod, spec: {volumes: [{name: data, emptyDir: {}}]}`),
		Edit("team", `spec: {volumes: [{name: data, emptyDir: {medium: Memory}}]}`))
	if !Open(t, live).DigestMatches() {
		t.Error("the other manager's field counts as an edit")
	}
}
