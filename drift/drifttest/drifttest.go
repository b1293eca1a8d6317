// Package drifttest checks, in an operator's own tests, that what it builds comes to rest.
package drifttest

import (
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// Owner is the owner under which Settles writes.
const Owner = "drifttest.example.com"

// rounds is enough for a list that is built from a map of two keys to come out in both orders.
const rounds = 100

// Settles writes the objects that build returns, and fails the test, naming the
// path, if building them again ever calls for another write. That catches a list
// built in map order, a timestamp and a random value. With an envtest client it
// also catches a webhook or a controller that undoes the write, and a field that the server drops, such as a misspelt one.
//
// It takes about a second, so that a clock read in seconds shows. The objects are left in place.
func Settles(t testing.TB, c client.Client, build func() []client.Object, opts ...drift.Option) {
	t.Helper()
	for round := range rounds {
		if round == rounds-1 {
			time.Sleep(time.Second)
		}
		// A new tracker remembers nothing, as after a restart.
		tracker, err := drift.New(c, Owner, opts...)
		if err != nil {
			t.Errorf("drifttest: %v", err)
			return
		}
		objects := build()
		settled := len(objects) > 0
		if !settled {
			t.Errorf("drifttest: build returned no object")
		}
		for _, obj := range objects {
			switch result, err := tracker.Ensure(t.Context(), obj); {
			case err != nil:
				settled = false
				t.Errorf("drifttest: %v", err)
			case len(result.Dropped) > 0:
				settled = false
				t.Errorf("drifttest: the server does not store %s of %s %s", strings.Join(result.Dropped, ", "), result.Kind, result.Key)
			case round > 0 && result.Action != drift.Unchanged:
				settled = false
				t.Errorf("drifttest: not at rest in round %d: %s", round+1, result)
			}
		}
		if !settled {
			return
		}
	}
}
