package situations_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
)

// A kind's controller answers each change with a status, which makes our next request conflict. The round that
// follows finds the content right already, and must still report what the first one did.
func TestStatusWrittenBetweenOurRequests(t *testing.T) {
	t.Parallel()
	tests := []struct {
		reason             string
		with, edit, change fields
		opts               []drift.Option
		action             drift.Action
		path               string
	}{
		{
			reason: "a repair that removes an addition",
			edit:   fields{"$c/args": `[debug]`},
			opts:   []drift.Option{drift.Exact("spec.template.spec")},
			action: drift.Repaired, path: app + ".args",
		},
		{
			reason: "a repair that clashes with the other arm of a union",
			with:   fields{"/spec/strategy": `{type: Recreate}`},
			edit:   fields{"/spec/strategy": `{type: RollingUpdate, rollingUpdate: {maxSurge: 1}}`},
			action: drift.Repaired, path: "spec.strategy.type",
		},
		{
			reason: "a repair by the fallback",
			with:   fields{"$c/ports": onePortTwice},
			edit:   fields{"$c/image": "web:hotfix"},
			action: drift.Repaired, path: app + ".image",
		},
		{
			reason: "a repair that a webhook rewrites",
			with:   fields{"/metadata/labels/mutate": "mirror"},
			edit:   fields{"$c/image": "mirror/web:hotfix"},
			action: drift.Repaired, path: app + ".image",
		},
		{
			reason: "an update that drops an edited field",
			with:   fields{"$c/workingDir": "/srv"},
			edit:   fields{"$c/workingDir": "/tmp"},
			change: fields{"$c/workingDir": "null"},
			action: drift.Updated, path: app + ".workingDir",
		},
		{
			reason: "an update that clashes with a default",
			change: fields{"/spec/strategy": `{type: Recreate}`},
			action: drift.Updated, path: "spec.strategy.type",
		},
		{
			reason: "an update that the server adds a default to",
			change: fields{"$c/env": `[` + nodeName + `]`},
			action: drift.Updated, path: app + ".env",
		},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t)
			s.manage()
			// Each round has the status written before one request, until there are no more requests.
			for before, reached := 2, true; reached; before++ {
				desired := s.set(s.deployment(), test.with)
				s.lands(desired, test.opts...)
				s.edit(desired, "kubectl-edit", test.edit)
				s.cached(desired)

				requests := 0
				s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
					if requests++; requests == before {
						s.editStatus(desired, "kube-controller-manager", `{observedGeneration: 1}`)
					}
					return next.RoundTrip(r)
				}
				result := s.landsAs(test.action, s.set(desired, test.change), test.opts...)
				s.interference, reached = nil, requests >= before

				if !namesPath(pathsOf(result.Changes), test.path) {
					t.Errorf("the changes are %v, want %s among them", result.Changes, test.path)
				}
				if test.action == drift.Repaired {
					s.wantEvidence(desired, "kubectl-edit", test.path)
				}
				if t.Failed() {
					t.Fatalf("the status was written before request %d", before)
				}
				s.wantEvent(desired, test.action, test.path)
				s.wantState(desired, drift.Intact)
			}
		})
	}
}

// namesPath tells whether one of the paths is this one, or lies beneath it.
func namesPath(paths []string, path string) bool {
	return slices.ContainsFunc(paths, func(other string) bool { return strings.HasPrefix(other, path) })
}

func (s *scene) wantEvidence(obj *object, manager, path string) {
	s.Helper()
	stamp, err := annotate.Get(s.live(obj), owner)
	must(s, err)
	if stamp.Repair == nil || stamp.Repair.Manager != manager || !namesPath(stamp.Repair.Paths, path) {
		s.Errorf("the evidence is %+v, want %s by %s", stamp.Repair, path, manager)
	}
}
