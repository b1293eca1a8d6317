package situations_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Any one request may fail, and the operator may be killed between any two. Nothing is destroyed, and the next pass finishes the work.

type fault struct {
	name   string
	handle testcluster.Handler
	// kills is set if all later requests are lost as well, and the operator then restarts.
	kills bool
}

func faults() []fault {
	all := []fault{{name: "kill", handle: testcluster.LoseRequest, kills: true}}
	for name, handle := range testcluster.Faults {
		all = append(all, fault{name: name, handle: handle})
	}
	return all
}

// trial is a scene in which one pass meets a fault.
type trial struct {
	*scene
	fault    fault
	at       int // the request that meets it, counted from 1
	requests int
}

// stumble makes the pass that meets the fault.
func (tr *trial) stumble(desired *object, opts ...drift.Option) pass {
	tr.Helper()
	tr.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		tr.requests++
		dead := tr.fault.kills && tr.requests > tr.at
		if tr.requests == tr.at || dead {
			return tr.fault.handle(r, next)
		}
		return next.RoundTrip(r)
	}
	p := tr.ensure(desired, opts...)
	tr.interference = nil
	if tr.fault.kills {
		tr.restart()
	}
	return p
}

// recovers makes the pass that meets the fault, and one more if that failed. Neither may touch what is theirs.
func (tr *trial) recovers(desired *object, theirs fields, opts ...drift.Option) {
	tr.Helper()
	if tr.stumble(desired, opts...).err != nil {
		if len(theirs) > 0 {
			tr.want(desired, theirs)
		}
		tr.lands(desired, opts...)
	}
	tr.want(desired, theirs)
}

// atEveryRequest plays a story once with no fault, and then with each fault at each of the requests that it made.
func atEveryRequest(t *testing.T, story func(*trial)) {
	t.Helper()
	clean := &trial{scene: newScene(t)}
	story(clean)
	if t.Failed() {
		return
	}
	if clean.requests < 2 {
		t.Fatalf("the story makes %d requests, so nothing can come between them", clean.requests)
	}
	for _, fault := range faults() {
		for at := 1; at <= clean.requests; at++ {
			t.Run(fmt.Sprint(fault.name, " at ", at), func(t *testing.T) {
				story(&trial{scene: newScene(t), fault: fault, at: at})
			})
		}
	}
}

// A Create that was cut off before its live check must not leave an object that never rests, or whose fields are not ours.
func TestFaultsInTheFallbacksCreate(t *testing.T) {
	atEveryRequest(t, func(tr *trial) {
		desired := tr.set(tr.deployment(), fields{"$c/ports": onePortTwice, "$c/env": `[` + nodeName + `]`, "$c/args": `[debug]`})
		tr.recovers(desired, nil)
		tr.want(desired, fields{"$c/ports/1/name": "metrics"})
		tr.rests(desired)
		tr.lands(tr.set(desired, fields{"$c/args": "null"}))
		tr.want(desired, fields{"$c/args": "null"})
	})
}

// If the new record were stored before the removal, a kill would lose the removal for good.
func TestFaultsInTheFallbacksPatch(t *testing.T) {
	atEveryRequest(t, func(tr *trial) {
		desired := tr.set(tr.deployment(), fields{"$c/ports": onePortTwice, "$c/args": `[debug]`})
		tr.lands(desired)
		tr.edit(desired, "kubectl-edit", fields{"$c/args": `[edited]`, "$c/workingDir": "/theirs"})
		tr.set(desired, fields{"$c/args": "null", "$c/image": "web:2", "$c/env": `[` + nodeName + `]`})
		tr.recovers(desired, fields{"$c/workingDir": "/theirs"})
		tr.want(desired, fields{"$c/args": "null", "$c/image": "web:2", "$c/ports/1/name": "metrics"})
		tr.rests(desired)
	})
}

// A dry run that fails for another reason says nothing about a clash, and must neither cost a bystander nor be remembered.
func TestFaultsInAClash(t *testing.T) {
	atEveryRequest(t, func(tr *trial) {
		desired := tr.set(tr.deployment(), fields{"$c/resources": `{requests: {memory: 1Gi}}`})
		tr.lands(desired)
		tr.edit(desired, "kubectl-set", fields{"$c/resources/limits": `{memory: 1Gi, cpu: "2"}`, "$c/workingDir": "/theirs"})
		tr.set(desired, fields{"$c/resources/requests/memory": "2Gi"})
		tr.recovers(desired, fields{"$c/resources/limits/cpu": `"2"`, "$c/workingDir": "/theirs"})
		tr.want(desired, fields{"$c/resources": `{requests: {memory: 2Gi}, limits: {cpu: "2"}}`})
		tr.rests(desired)
	})
}

// Whether the fault comes before the deletion or after it, the next pass ends with the new object.
func TestFaultsInARecreate(t *testing.T) {
	atEveryRequest(t, func(tr *trial) {
		desired, recreate := tr.job(), drift.Recreate(background, "spec.template")
		tr.lands(desired, recreate)
		tr.recovers(tr.set(desired, fields{"$c/image": "run:2"}), nil, recreate)
		tr.want(desired, fields{"$c/image": "run:2"})
		tr.rests(desired, recreate)
	})
}

// The old Service comes back from memory, so only a kill can lose it. A desired that can be created then lands in any case.
func TestFaultsInTheUndoOfARecreate(t *testing.T) {
	atEveryRequest(t, func(tr *trial) {
		desired, recreate := tr.service(`{ports: [{port: 80}]}`), drift.Recreate(background, "spec")
		tr.lands(desired, recreate)
		address := tr.stored(desired, "/spec/clusterIP")
		tr.set(desired, fields{"/spec/clusterIP": tr.takenAddress()})

		first, second := tr.stumble(desired, recreate), tr.ensure(desired, recreate)
		if first.err == nil || second.err == nil {
			tr.Errorf("the errors are %v and %v, want two", first.err, second.err)
		}
		if !tr.fault.kills {
			tr.want(desired, fields{"/spec/clusterIP": address})
		}

		tr.lands(tr.set(desired, fields{"/spec/clusterIP": "null", "/spec/ports/0/port": "81"}), recreate)
		tr.want(desired, fields{"/spec/ports": `[{port: 81, targetPort: 81, protocol: TCP}]`})
		tr.rests(desired, recreate)
	})
}

// takenAddress returns the cluster IP of another Service.
func (s *scene) takenAddress() string {
	s.Helper()
	return s.stored(s.create(s.service(`{ports: [{port: 80}]}`), "user"), "/spec/clusterIP")
}

// createJustBeforeUs has a manager create the object, with one more key, between our read and our create.
func (s *scene) createJustBeforeUs(desired *object, manager string) {
	s.Helper()
	s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Method == http.MethodPatch && !s.exists(desired) {
			s.create(s.set(desired.DeepCopy(), fields{"/data/extra": "theirs"}), manager)
		}
		return next.RoundTrip(r)
	}
	s.lands(desired)
	s.interference = nil
}

// Our apply succeeds, and its answer has a key that must not pass for the server's doing.
func TestCreateMeetsAnObjectWithAnAddition(t *testing.T) {
	s := newScene(t, drift.Exact("data"))
	desired := s.configMap(`{color: red}`)
	s.createJustBeforeUs(desired, "kubectl-create")
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{"/data": `{color: red}`})
	s.rests(desired)
}

// A create notes that adoption is done, so it must fail if the old code's object is there.
func TestCreateMeetsAnObjectToAdopt(t *testing.T) {
	s := newScene(t, drift.Adopt("old-code"))
	desired := s.configMap(`{color: red}`)
	s.createJustBeforeUs(desired, "old-code")
	s.want(desired, fields{"/data": `{color: red}`})
	s.rests(desired)
}
