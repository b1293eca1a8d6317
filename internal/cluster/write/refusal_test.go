package write

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"testing"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const (
	podBefore = `kind: Pod, spec: {hostname: old}`
	podAfter  = `kind: Pod, spec: {hostname: new}`

	written   = "written"
	plainNo   = "plain no"
	immutable = "immutable [spec.hostname]"
	recreate  = "recreate"
	failure   = "error"
)

// sharedPod has a value of another manager beside ours.
var sharedPod = History{Ensure(podBefore), Edit("team", `spec: {subdomain: theirs}`)}

func (r request) changesHostname() bool { return valueAt(r.result, "spec.hostname") == "new" }

func subdomainClashes(r request) error {
	return errorIf(r.changesHostname() && r.has("spec.subdomain"), invalid("spec.subdomain"))
}

func hostnameIsImmutable(r request) error {
	return errorIf(r.changesHostname() && r.verb != "create", invalid("spec.hostname"))
}

func outcomeOf(err error) string {
	refusal, isRefusal := errors.AsType[*plan.Refusal](err)
	switch {
	case err == nil:
		return written
	case !isRefusal:
		return failure
	case refusal.MayReplace:
		return recreate
	case len(refusal.Immutable) > 0:
		return fmt.Sprint("immutable ", refusal.Immutable)
	}
	return plainNo
}

func TestWhatFollowsARefusal(t *testing.T) {
	const unchanged, changed = `hostname: old, subdomain: theirs`, `hostname: new, subdomain: theirs`
	noRights := status(http.StatusForbidden, `pods "web" is forbidden: User "operator" cannot patch resource "pods"`)
	aboutSubdomain := invalid("spec.subdomain")
	for _, c := range []struct {
		why      string
		script   script
		recreate bool

		outcome, spec, requests string
	}{{
		why: "an accepted write needs no dry run", script: acceptAll,
		outcome: written, spec: changed, requests: "apply",
	}, {
		why: "a clash costs the value that is in the way", script: subdomainClashes,
		outcome: written, spec: `hostname: new`, requests: "apply patch? patch? patch? patch? patch apply",
	}, {
		why: "a refusal that ends before the search needs none", script: first(1, aboutSubdomain, acceptAll),
		outcome: written, spec: changed, requests: "apply patch? patch",
	}, {
		why: "a refusal that ends during the search costs nobody a value", script: first(2, aboutSubdomain, acceptAll),
		outcome: written, spec: changed, requests: "apply patch? patch? patch? patch? apply",
	}, {
		why:     "if the apply is still refused after that, the patch is sent",
		script:  first(2, aboutSubdomain, func(r request) error { return errorIf(r.verb == "apply", denied) }),
		outcome: written, spec: changed, requests: "apply patch? patch? patch? patch? apply patch",
	}, {
		why:     "no value goes if the last dry run gets no answer",
		script:  first(2, aboutSubdomain, func(r request) error { return errorIf(r.number == 5, leaderChanged) }),
		outcome: failure, spec: unchanged, requests: "apply patch? patch? patch? patch?",
	}, {
		why:     "no value goes for a policy that refuses the object as it is",
		script:  func(r request) error { return errorIf(r.has("spec.subdomain"), aboutSubdomain) },
		outcome: plainNo, spec: unchanged, requests: "apply patch? patch? patch?",
	}, {
		why: "a change that only a new object could have is immutable", script: hostnameIsImmutable,
		outcome: immutable, spec: unchanged, requests: "apply patch? patch? patch? create?",
	}, {
		why: "Recreate applies to it", script: hostnameIsImmutable, recreate: true,
		outcome: recreate, spec: unchanged, requests: "apply patch? patch? patch? create? patch? create? patch?",
	}, {
		why: "a refusal that ends by itself is no reason to recreate", script: first(2, denied, acceptAll), recreate: true,
		outcome: written, spec: changed, requests: "apply patch? patch? create? patch? create? patch? apply",
	}, {
		why:     "a value that a new object could not have either is a plain no",
		script:  func(r request) error { return errorIf(r.changesHostname(), invalid("spec.hostname")) },
		outcome: plainNo, spec: unchanged, requests: "apply patch? patch? patch? create?",
	}, {
		why: "our own lack of rights starts no search", script: first(1, noRights, acceptAll),
		outcome: plainNo, spec: unchanged, requests: "apply",
	}, {
		why: "a webhook's 403 is about the content, so it is looked into", script: first(1, status(http.StatusForbidden, "denied"), acceptAll),
		outcome: written, spec: changed, requests: "apply patch? patch",
	}, {
		why: "a passing 500 is returned, and no patch is tried", script: first(1, leaderChanged, acceptAll),
		outcome: failure, spec: unchanged, requests: "apply",
	}, {
		why: "a 500 for an apply that cannot work leads to a patch", script: first(1, unknownField, acceptAll),
		outcome: written, spec: changed, requests: "apply patch",
	}} {
		t.Run(c.why, func(t *testing.T) {
			s, w, p := serve(t, sharedPod, podAfter, c.script)
			u := Update{Plan: p}
			if c.recreate {
				u.Replaceable.Paths = fieldpath.Set{fieldpath.Of("spec", "hostname")}
				u.Replaceable.Harm = func(context.Context, plan.Plan) (string, error) { return "", nil }
			}
			if _, err := w.Update(t.Context(), u); outcomeOf(err) != c.outcome {
				t.Errorf("the outcome is %q (%v), want %q", outcomeOf(err), err, c.outcome)
			}
			want := Tree(t, c.spec)
			for _, name := range []string{"hostname", "subdomain"} {
				if got := valueAt(s.live.Object, "spec."+name); !reflect.DeepEqual(got, want[name]) {
					t.Errorf("%s is %v, want %v", name, got, want[name])
				}
			}
			s.wantRequests(c.requests)
		})
	}
}

func TestSameRefusalIsNotLookedIntoTwice(t *testing.T) {
	_, w, p := serve(t, sharedPod, podAfter, hostnameIsImmutable)
	_, err := w.Update(t.Context(), Update{Plan: p})
	before, _ := errors.AsType[*plan.Refusal](err)

	s, w, p := serve(t, sharedPod, podAfter, hostnameIsImmutable)
	if _, err := w.Update(t.Context(), Update{Plan: p, RefusedBefore: before}); !errors.Is(err, before) {
		t.Errorf("got %v, want the earlier refusal", err)
	}
	s.wantRequests("apply")
}

// Half of 40 keys are in the way, which takes more dry runs to find out than a call has.
func TestSearchThatRunsOutRemovesNothing(t *testing.T) {
	history, inTheWay := History{Ensure(configMap)}, []string{}
	for i := range 20 {
		history = append(history, Edit("team", fmt.Sprintf(`data: {k%da: v, k%db: v}`, i, i)))
		inTheWay = append(inTheWay, fmt.Sprintf("data.k%da", i))
	}
	s, w, p := serve(t, history, `kind: ConfigMap, data: {color: blue}`, func(r request) error {
		return errorIf(slices.ContainsFunc(inTheWay, r.has), invalid("data[color]"))
	})
	out, err := w.Update(t.Context(), Update{Plan: p})
	if outcomeOf(err) != plainNo || !errors.Is(err, server.ErrNoDryRunsLeft) || out.Stored != nil {
		t.Errorf("got %v after %q", err, s.requests)
	}
}

func TestCreateFallsBackOnlyIfNoApplyCanWork(t *testing.T) {
	const secret = `kind: Secret, data: {key: dg==}`
	for _, c := range []struct {
		why, desired      string
		err               error
		outcome, requests string
	}{
		{"a passing 500 is returned", configMap, leaderChanged, failure, "apply"},
		{"an unknown field needs a Create", configMap, unknownField, written, "apply create"},
		{"a passing 500 about a Secret is returned too", secret, leaderChanged, failure, "apply"},
		{"an obstacle is recognised although a Secret's errors are scrubbed", secret, unknownField, written, "apply create"},
	} {
		for _, exclusive := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, exclusive %t", c.why, exclusive), func(t *testing.T) {
				s, w, p := serve(t, nil, c.desired, first(1, c.err, acceptAll))
				if _, err := w.Create(t.Context(), Create{Plan: p, IsExclusive: exclusive}); outcomeOf(err) != c.outcome {
					t.Errorf("the outcome is %q (%v), want %q", outcomeOf(err), err, c.outcome)
				}
				s.wantRequests(c.requests)
			})
		}
	}
}

// The new tag changes the default of imagePullPolicy, which the server will not allow, so the plan does need one adjustment.
// A second refusal, which comes and goes, makes the other manager's subdomain seem to be in the way as well.
func TestPassingRefusalBesideALastingOne(t *testing.T) {
	const pod = `kind: Pod, spec: {containers: [{name: web, image: "web:%s"}]}`
	history := History{Ensure(fmt.Sprintf(pod, "1")), Edit("team", `spec: {subdomain: theirs}`)}
	s, w, p := serve(t, history, fmt.Sprintf(pod, "latest"), func(r request) error {
		container := valueAt(r.result, "spec.containers").([]any)[0].(map[string]any)
		isFlapping := r.number <= 5 && r.has("spec.subdomain")
		return errorIf(container["imagePullPolicy"] != "IfNotPresent" || isFlapping, invalid("spec.subdomain"))
	})
	out, err := w.Update(t.Context(), Update{Plan: p})
	Must(t, err)
	if len(out.Changes) != 1 || valueAt(s.live.Object, "spec.subdomain") != "theirs" {
		t.Errorf("the changes are %v after %q, want only the image", out.Changes, s.requests)
	}
}
