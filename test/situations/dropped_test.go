package situations_test

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/drift/drifttest"
)

// A value that the server does not store is no error, so it has to show elsewhere: it may be a misspelt field.

// complaints collects the failures of a test helper.
type complaints struct {
	testing.TB
	text string
}

func (c *complaints) Errorf(format string, args ...any) { c.text += fmt.Sprintf(format+"\n", args...) }

var droppedValues = []struct {
	reason string
	with   fields
	path   string
}{
	{"a misspelt field", fields{"/spec/replicsa": "3"}, "spec.replicsa"},
	{"a misspelt field in a list item", fields{"$c/workingDirectory": "/srv"}, app + ".workingDirectory"},
	{"a value that a webhook removes", fields{"$c/args": `[--safe]`, "/metadata/labels/mutate": "drop-args"}, app + ".args"},
}

// The caller learns of it from the write that lost it, whether that is a create or an update.
func TestDroppedValueIsListed(t *testing.T) {
	t.Parallel()
	for _, test := range droppedValues {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t)
			created, updated := s.set(s.deployment(), test.with), s.deployment()
			if dropped := s.lands(updated).Dropped; len(dropped) > 0 {
				t.Errorf("all was stored, but Dropped is %q", dropped)
			}
			s.set(s.set(updated, test.with), fields{"$c/image": "web:2"})
			for _, desired := range []*object{created, updated} {
				if result := s.lands(desired); !sameSet(result.Dropped, []string{test.path}) {
					t.Errorf("after %s, Dropped is %q, want %s", result.Action, result.Dropped, test.path)
				}
			}
		})
	}
}

// The operator's own tests are where a misspelt field is cheapest to find.
func TestDroppedValueFailsSettles(t *testing.T) {
	t.Parallel()
	for _, test := range droppedValues {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t)
			desired, heard := s.set(s.deployment(), test.with), &complaints{TB: t}
			drifttest.Settles(heard, s.client, func() []client.Object { return []client.Object{desired} })
			if !strings.Contains(heard.text, test.path) {
				t.Errorf("Settles says %q, want a failure that names %s", heard.text, test.path)
			}
		})
	}
}

// The server may have learnt the field while the operator was down. Finding out costs one dry run for each start.
func TestDroppedValueIsOfferedOncePerStart(t *testing.T) {
	t.Parallel()
	for _, test := range droppedValues {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t)
			desired := s.set(s.deployment(), test.with)
			s.lands(desired)
			s.restart()
			if p := s.ensure(desired); p.err != nil || len(p.calls) != 1 || p.writes() > 0 {
				t.Errorf("after a restart: calls %q, error %v, want one dry run", p.calls, p.err)
			}
			if p := s.ensure(desired); p.err != nil || len(p.calls) > 0 {
				t.Errorf("on the next pass: calls %q, error %v, want none", p.calls, p.err)
			}
		})
	}
}

// Whoever asks for strict validation wants the error, and the fallback must not get around it.
func TestStrictValidationGetsTheError(t *testing.T) {
	s := newScene(t)
	s.client = client.WithFieldValidation(s.client, "Strict")
	s.restart()
	desired := s.set(s.deployment(), fields{"/spec/replicsa": "3"})
	s.wantMention(s.ensure(desired).err, "replicsa")
	if s.exists(desired) {
		t.Fatal("it was created")
	}
	s.landsAs(drift.Created, s.set(desired, fields{"/spec/replicsa": "null"}))
	s.wantMention(s.refused(s.set(desired, fields{"/spec/replicsa": "3", "$c/image": "web:2"})).err, "replicsa")
}
