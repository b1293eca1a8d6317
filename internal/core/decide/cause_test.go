package decide_test

import (
	"fmt"
	"testing"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const (
	red  = `kind: ConfigMap, data: {color: red}`
	blue = `kind: ConfigMap, data: {color: blue}`

	oldPassword = `kind: Secret, stringData: {password: old}`
	newPassword = `kind: Secret, stringData: {password: new}`

	webPod = `kind: Pod, spec: {containers: [{name: web, image: "web:1"}]}`
)

var (
	editColor    = Edit("kubectl-edit", `data: {color: green}`)
	editPassword = Edit("kubectl-edit", `data: {password: eA==}`)
	addKey       = Edit("team", `data: {size: large}`)
	removeStamp  = Edit("kubectl-edit", `metadata: {annotations: null}`)
	pauseIt      = Edit("kubectl-label", `metadata: {labels: {`+Owner+`/paused: incident}}`)
)

func annotation(name, value string) string {
	return `metadata: {annotations: {` + Owner + `/` + name + `: '` + value + `'}}`
}

var causeNames = map[decide.Cause]string{
	decide.None: "None", decide.Changed: "Changed", decide.Rotated: "Rotated", decide.Edited: "Edited",
	decide.InDoubt: "InDoubt", decide.Tampered: "Tampered", decide.Overwritten: "Overwritten",
}

func TestJudge(t *testing.T) {
	// byEarlierCode writes an object with the hashstructure digest of desired.
	byEarlierCode := func(desired string) Step {
		sum, err := hash.Structure(Target(t, desired).Object)
		Must(t, err)
		return Put("manager", desired+", "+annotation("last-applied-hash", fmt.Sprint(sum)))
	}
	mirror := Webhook(`spec: {containers: [{name: web, image: "mirror/web:1"}]}`)
	stripStamp := Webhook(`metadata: {annotations: null}`)
	const secondPod = `kind: Pod, spec: {containers: [{name: web, image: "web:2"}]}`

	for _, c := range []struct {
		why     string
		history History
		desired string
		options []Option
		want    decide.Cause
	}{
		{"it is as we wrote it", History{Ensure(red)}, red, nil, decide.None},
		{"another manager's key is no edit", History{Ensure(red), addKey}, red, nil, decide.None},
		{"a restore moves ownership and changes no value", History{Ensure(webPod), Restore()}, webPod, nil, decide.None},
		{"an edit that was taken back left nothing to repair", History{Ensure(red), editColor, Edit("kubectl-edit", `data: {color: red}`)}, red, nil, decide.None},
		{"a webhook would rewrite the image again", History{mirror, Ensure(webPod)}, webPod, nil, decide.None},
		{"the edited key is ignored", History{Ensure(red, Ignore("data.color")), editColor}, blue, []Option{Ignore("data.color")}, decide.None},
		{"the edited key is not watched", History{Ensure(red, Watch("data.size")), editColor}, red, []Option{Watch("data.size")}, decide.None},
		{"a stamp from before the record causes no write", History{Ensure(red), WithoutRecord()}, red, nil, decide.None},
		{"annotate.Set stamped it, and the rest is defaults", History{PutStamped("manager", webPod)}, webPod, nil, decide.None},
		{"the earlier code's digest and values agree with desired", History{byEarlierCode(red)}, red, nil, decide.None},
		{"a webhook strips the stamp, and a write would change nothing", History{stripStamp, Ensure(red)}, red, nil, decide.None},
		{"a Secret has its desired values", History{Ensure(oldPassword)}, oldPassword, nil, decide.None},

		{"desired has another value", History{Ensure(red)}, blue, nil, decide.Changed},
		{"a change comes before an edit", History{Ensure(red), editColor}, blue, nil, decide.Changed},
		{"the options are new", History{Ensure(red)}, red, []Option{Exact("data")}, decide.Changed},
		{"desired has gained a zero, which the hash leaves out", History{Ensure(`kind: Pod, spec: {hostname: web}`)},
			`kind: Pod, spec: {hostname: web, hostPID: false}`, nil, decide.Changed},
		{"desired has gained a null, which the hash leaves out", History{Ensure(`kind: Widget, spec: {size: 1}`)},
			`kind: Widget, spec: {size: 1, limit: null}`, nil, decide.Changed},
		{"it has never had a stamp", History{Put("team", red)}, red, nil, decide.Changed},
		{"a manager is still to be adopted", History{Ensure(red)}, red, []Option{Adopt("manager")}, decide.Changed},
		{"the earlier code's digest is of something else", History{byEarlierCode(red)}, blue, nil, decide.Changed},
		{"the earlier code's digest agrees, and a value does not", History{byEarlierCode(red), editColor}, red, nil, decide.Changed},
		{"the earlier code's digest of a Secret confirms a guess", History{byEarlierCode(oldPassword)}, oldPassword, nil, decide.Changed},
		{"a webhook strips the stamp, and a value differs", History{stripStamp, Ensure(red)}, blue, nil, decide.Changed},

		{"a Secret's value differs while it is still ours", History{Ensure(oldPassword)}, newPassword, nil, decide.Rotated},

		{"someone changed a value", History{Ensure(red), editColor}, red, nil, decide.Edited},
		{"someone deleted a key", History{Ensure(red), Edit("kubectl-edit", `data: {color: null}`)}, red, nil, decide.Edited},
		{"someone added a key under Exact", History{Ensure(red, Exact("data")), addKey}, red, []Option{Exact("data")}, decide.Edited},
		{"the backup held an edit", History{Ensure(red), editColor, Restore()}, red, nil, decide.Edited},
		{"without a record, the live digest shows an edit", History{Ensure(red), WithoutRecord(), editColor}, red, nil, decide.Edited},
		{"someone changed what annotate.Set stamped", History{PutStamped("manager", red), editColor}, red, nil, decide.Edited},
		{"a Secret's value has left our entry", History{Ensure(oldPassword), editPassword}, oldPassword, nil, decide.Edited},
		{"a restored Secret must be ours again for an edit to show", History{Ensure(oldPassword), Restore()}, oldPassword, nil, decide.InDoubt},
		{"only a short digest says that a restored text is the webhook's",
			History{Webhook(`data: {color: crimson}`), Ensure(red), Restore()}, red, nil, decide.InDoubt},
		{"the server tracks no manager until someone applies", History{Ensure(red), WithoutManagedFields()}, red, nil, decide.InDoubt},

		{"someone removed the stamp", History{Ensure(red), removeStamp}, red, nil, decide.Tampered},
		{"the live check is no JSON", History{Ensure(red), Edit("kubectl-edit", annotation("live-check", "{"))}, red, nil, decide.Tampered},
		{"the record is damaged", History{Ensure(red), Edit("kubectl-edit", annotation("live-check", `{"v":1,"record":"AAAA.0"}`))}, red, nil, decide.Tampered},
		{"an undo brought back an older stamp", History{Ensure(webPod), Ensure(secondPod), Undo()}, secondPod, nil, decide.Tampered},
	} {
		t.Run(c.why, func(t *testing.T) {
			got, _, err := decide.Judge(Target(t, c.desired, c.options...), &Open(t, Play(t, c.history...)).Live)
			if err != nil || got != c.want {
				t.Errorf("got %s, %v, want %s", causeNames[got], err, causeNames[c.want])
			}
		})
	}
}
