package situations_test

import (
	"net/http"
	"testing"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// Once a CRD has changed the keys of a list, our apply merges where it used to replace. A second write removes what that leaves behind.

func usersSchema(keys string) string {
	listType := ""
	if keys != "" {
		listType = `x-kubernetes-list-type: map, x-kubernetes-list-map-keys: ` + keys + `, `
	}
	return `{image: {type: string}, size: {type: integer, x-kubernetes-validations: [{rule: "self >= oldSelf"}]},
  users: {type: array, ` + listType + `items: {type: object, required: [name], properties: {name: {type: string}, zone: {type: string, default: z}}}}}`
}

func TestLeftoversGoAlthoughStatusIsWrittenBetweenTheWrites(t *testing.T) {
	s := newScene(t)
	s.define(usersSchema(""))
	desired := s.thing(`{users: [{name: a}, {name: b}]}`)
	s.lands(desired)
	s.define(usersSchema(`[name]`))
	patches := 0
	s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Method == http.MethodPatch {
			if patches++; patches == 2 {
				s.editStatus(desired, "its-controller", `{phase: Ready}`)
			}
		}
		return next.RoundTrip(r)
	}
	s.lands(s.set(desired, fields{"/spec/users": `[{name: a}]`}))
	s.wantItems(desired, "/spec/users", "a")
	s.rests(desired)
}

func TestRemovingLeftoversKeepsAWebhooksValue(t *testing.T) {
	s := newScene(t)
	s.define(usersSchema(""))
	desired := s.mutate(s.thing(`{image: "web:1", users: [{name: a}, {name: b}]}`), func(obj, old map[string]any) {
		if old == nil {
			pointer.Set(obj, "/spec/image", "mirror/web:1")
		}
	})
	s.lands(desired)
	s.define(usersSchema(`[name]`))
	s.lands(s.set(desired, fields{"/spec/users": `[{name: a}]`}))
	s.wantItems(desired, "/spec/users", "a")
	s.want(desired, fields{"/spec/image": "mirror/web:1"})
	s.rests(desired)
}

func TestLeftoversGoAlthoughARepairIsRefused(t *testing.T) {
	s := newScene(t)
	s.define(usersSchema(""))
	desired := s.thing(`{size: 1, users: [{name: a}, {name: b}]}`)
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"/spec/size": "2"})
	s.define(usersSchema(`[name]`))
	s.wantMention(s.ensure(s.set(desired, fields{"/spec/users": `[{name: a}]`})).err, "spec.size")
	s.wantItems(desired, "/spec/users", "a")
}

func TestItemGoesOnceItsOtherFieldBecomesAKey(t *testing.T) {
	s := newScene(t)
	s.define(usersSchema(`[name]`))
	desired := s.thing(`{users: [{name: a, zone: v}]}`)
	s.lands(desired)
	s.define(usersSchema(`[name, zone]`))
	s.lands(s.set(desired, fields{"/spec/users": `[{name: a}]`}))
	s.want(desired, fields{"/spec/users": `[{name: a, zone: z}]`})
	s.rests(desired)
}

func TestListIsEmptiedAfterItGainsKeys(t *testing.T) {
	t.Parallel()
	for name, restored := range map[string]bool{"as written": false, "restored": true} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.define(usersSchema(""))
			desired := s.thing(`{users: [{name: a}]}`)
			s.lands(desired)
			if restored {
				s.restore(desired, "backup-tool", nil)
			}
			s.define(usersSchema(`[name]`))
			s.lands(s.set(desired, fields{"/spec/users": `[]`}))
			s.want(desired, fields{"/spec/users": `[]`})
			s.rests(desired)
		})
	}
}

// The list has always had keys, and the item in it was never ours.
func TestWebhooksItemInOurEmptyListIsNoLeftover(t *testing.T) {
	s := newScene(t)
	s.define(usersSchema(`[name]`))
	desired := s.mutate(s.thing(`{size: 1, users: []}`), func(obj, old map[string]any) {
		if old == nil {
			pointer.Set(obj, "/spec/users", []any{map[string]any{"name": "injected"}})
		}
	})
	s.lands(desired)
	if p := s.ensure(s.set(desired, fields{"/spec/size": "2"})); p.err != nil || p.writes() != 1 {
		t.Errorf("the change took the calls %q, with the error %v", p.calls, p.err)
	}
	s.wantItems(desired, "/spec/users", "injected")
}
