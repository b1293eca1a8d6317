package stamp_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// A prediction that carries nothing but its stamp is confirmed field by field, and its record is encoded again.
// The shortcuts have to give the same stamp and the same dropped paths, whatever the server has done.
func TestConfirmGivesTheSameWithoutItsShortcuts(t *testing.T) {
	pod := func(fields string) string {
		return `kind: Pod, spec: {containers: [{name: web, image: "web:1", ` + fields + `}], priority: 1}`
	}
	hook := func(fields string) Step { return Webhook(`spec: {containers: [{name: web, ` + fields + `}]}`) }
	const widget = `kind: Widget, spec: {size: 0, open: false, tags: [], parts: [{name: a}, {name: b}]}`
	for _, c := range []struct {
		why, desired string
		server       Step
	}{
		{"defaults beside our fields", pod(`readinessProbe: {tcpSocket: {port: 80}}`), nil},
		{"a quantity in other units", pod(`resources: {limits: {cpu: "0.5", memory: 1024Mi}}`), nil},
		{"a port with a default in its key", pod(`ports: [{containerPort: 80}]`), nil},
		{"an explicit zero", pod(`tty: false`), nil},
		{"an empty object that is filled in", pod(`securityContext: {}`), hook(`securityContext: {runAsUser: 1}`)},
		{"a rewritten value", pod(`tty: true`), hook(`image: "mirror/web:1"`)},
		{"a dropped value", pod(`tty: true`), hook(`tty: null`)},
		{"a longer atomic list", pod(`args: [a]`), hook(`args: [a, b]`)},
		{"a sidecar", pod(`tty: true`), Webhook(`spec: {containers: [{name: proxy, image: "proxy:1"}]}`)},
		{"a Secret", `kind: Secret, stringData: {password: one}`, nil},
		{"a Secret's rewritten value", `kind: Secret, data: {password: b25l}`, Webhook(`data: {password: dHdv}`)},
		{"a custom resource's zeros", widget, nil},
		{"a custom resource's dropped zeros", widget, Webhook(`spec: {size: null, tags: null}`)},
		{"a custom resource's reordered list", widget, Webhook(`spec: {parts: [{name: b}, {name: a}]}`)},
		{"a custom resource's null", `kind: Widget, spec: {size: 1, limit: null}`, Webhook(`spec: {limit: null}`)},
	} {
		for past, steps := range map[string][]Step{
			"at creation":                   nil,
			"after another desired object":  {Ensure(c.desired + `, metadata: {labels: {old: label}}`)},
			"after the same write":          {Ensure(c.desired)},
			"after a stamp with no record":  {Ensure(c.desired), WithoutRecord()},
			"after another manager's apply": {Apply("helm", c.desired)},
			"after a restore":               {Ensure(c.desired), Restore()},
			"with no managedFields":         {Ensure(c.desired), WithoutManagedFields()},
		} {
			if c.server != nil {
				steps = slices.Insert(steps, 0, c.server)
			}
			InBothForms(t, c.why+" "+past, func(t *testing.T, form Form) {
				before, after := Play(t, steps...), Play(t, append(steps, Ensure(c.desired))...)
				desired := Target(t, c.desired)
				desired.View = form(after)
				p, err := plan.Create(desired)
				if before != nil {
					p, err = plan.Update(desired, Open(t, before), plan.Everything)
				}
				Must(t, err)
				sent, err := p.Draft().Predict()
				Must(t, err)
				got, dropped, err := p.Draft().Confirm(sent, Open(t, after))
				Must(t, err)
				want, wantDropped, err := p.Draft().Confirm(stamp.Prediction{Stamp: sent.Stamp}, Open(t, after))
				Must(t, err)
				if !reflect.DeepEqual(got, want) || !slices.Equal(dropped, wantDropped) {
					t.Errorf("got %+v and dropped %q\nwant %+v and dropped %q", got, dropped, want, wantDropped)
				}
			})
		}
	}
}
