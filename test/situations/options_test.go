package situations_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// This file has FromLive, ControlledBy and IfServed, and options in the wrong place. The YAML cases cover Ignore, Watch and Exact.

// What FromLive copied is out of date once someone else has written. Its error is a veto, which the caller must be able to
// recognize.
func TestFromLiveIsAskedAgainWhenLiveChanges(t *testing.T) {
	s := newScene(t)
	s.landsAs(drift.Created, s.typedConfigMap("c", "a"))
	raced := false
	s.landsAs(drift.Updated, s.typedConfigMap("c", "b"), drift.Ignore("data.theirs"), drift.FromLive(func(live, desired client.Object) error {
		desired.(*corev1.ConfigMap).Data["copy"] = live.(*corev1.ConfigMap).Data["theirs"]
		if !raced {
			raced = true
			s.edit(blank(live), "other", fields{"/data/theirs": "new"})
		}
		return nil
	}))
	s.want(s.typedConfigMap("c", ""), fields{"/data": `{copy: new, key: b, theirs: new}`})

	veto := errors.New("veto")
	if _, err := s.tracker.Ensure(s.reconcile(), s.typedConfigMap("c", "c"), drift.FromLive(func(_, _ client.Object) error { return veto })); !errors.Is(err, veto) {
		t.Errorf("got %v", err)
	}
	s.want(s.typedConfigMap("c", ""), fields{"/data/key": "b"})
}

// Two parents that want the same name would take the child from each other for ever, whether an owner reference or a label ties
// it.
func TestChildOfAnotherParentIsRefused(t *testing.T) {
	s := newScene(t)
	elsewhere := s.typedConfigMap("c", "a")
	elsewhere.Namespace = s.newNamespace()
	first, second := s.typedParent("first"), s.typedParent("second")
	for _, child := range []client.Object{s.typedConfigMap("c", "a"), elsewhere} {
		s.landsAs(drift.Created, child, drift.ControlledBy(first))
		if _, err := s.tracker.Ensure(s.reconcile(), child, drift.ControlledBy(second)); !errors.As(err, new(*controllerutil.AlreadyOwnedError)) {
			t.Errorf("got %v", err)
		}
		s.landsAs(drift.Unchanged, child, drift.ControlledBy(first))
	}
}

// An option that is passed over in silence would leave the caller relying on an order or a parent that does not hold.
func TestSetOptionsInTheWrongPlace(t *testing.T) {
	s := newScene(t)
	parent, a, b := s.typedParent("parent"), s.typedConfigMap("a", "1"), s.typedConfigMap("b", "1")
	errorOf := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"has not been ensured earlier": s.finishMembers(parent, with(a, drift.After(b))).err,
		"and not for Set.Ensure":       s.finishMembers(parent, with(a, drift.ControlledBy(b))).err,
		"the function is nil":          s.finishMembers(parent, with(a, drift.ReadyWhen(nil))).err,
		"the parent: ":                 s.finishMembers(nil, with(a)).err,
		"and not for Tracker.Ensure":   errorOf(s.tracker.Ensure(s.reconcile(), a, drift.After(b))),
		"and not for New":              errorOf(drift.New(s.client, owner, drift.After(b))),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if s.exists(a) {
		t.Error("the child was created")
	}
	s.wantConditions(s.finishMembers(nil, with(a)).Outcome, "False Failed", "False NotReady")
}

// An optional CRD may be installed and removed while the operator runs. Its absence is no error, and must not cost a discovery
// on every pass.
func TestIfServedFollowsTheDefinition(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*scene){
		"a plain client": func(*scene) {},
		"a manager":      func(s *scene) { s.manage(allNamespaces) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			start(s)
			group, parent := s.group(), s.typedParent("parent")
			definition := s.set(s.openCRD(), fields{"/spec/versions/0/subresources": "null"}) // With no status, a Thing is ready at once.
			t.Cleanup(func() { must(t, client.IgnoreNotFound(s.cluster.Admin.Delete(context.Background(), definition))) })
			thing := s.futureThing(`{port: 80}`)
			pass := func(children ...member) (drift.Outcome, error) {
				p := s.finishKinds(parent, eachMember(children...), thing)
				return p.Outcome, p.err
			}
			optional := with(thing, drift.IfServed())
			await := func(want string, children ...member) {
				t.Helper()
				testcluster.Eventually(t, patience, func() error {
					outcome, err := pass(children...)
					if got := fmt.Sprint(outcome.Results); !strings.HasPrefix(strings.ReplaceAll(got, s.namespace+"/", ""), want) || !outcome.Ready {
						return errors.Join(err, fmt.Errorf("got %s, want %s", got, want))
					}
					return nil
				})
			}
			const notServed = "[Unchanged Thing thing (the cluster does not serve this kind)"

			if _, err := pass(with(thing)); !meta.IsNoMatchError(err) {
				t.Errorf("without the option, got %v", err)
			}
			if outcome, err := pass(optional, with(s.typedConfigMap("next", "1"), drift.After(thing))); err != nil || !outcome.Ready {
				t.Errorf("before the kind exists, got %q, %v", outcome.Results, err)
			}
			if result := s.landsAs(drift.Unchanged, thing, drift.IfServed()); !result.Settled() {
				t.Errorf("outside a set, got %s", result)
			}
			s.traffic.Take()
			for range 20 {
				await(notServed, optional)
			}
			if looks := strings.Count(strings.Join(s.traffic.Take(), " "), group); looks > 4 {
				t.Errorf("20 passes looked for the kind %d times", looks)
			}

			must(t, s.cluster.Admin.Create(s.Context(), definition))
			await("[Created Thing thing]", optional)
			await("[Pruned Thing thing]")
			await("[Created Thing thing]", optional)

			must(t, s.cluster.Admin.Delete(s.Context(), definition))
			s.awaitGone(definition)
			await(notServed, optional)
			await("[]")
		})
	}
}

// A missing namespace is a 404 too, and says nothing about the kind.
func TestIfServedHidesNoOtherError(t *testing.T) {
	s := newScene(t)
	homeless := s.typedConfigMap("c", "1")
	homeless.Namespace = "no-such-namespace"
	for _, child := range []client.Object{homeless, s.invalidConfigMap("c")} {
		if result, err := s.tracker.Ensure(s.reconcile(), child, drift.IfServed()); err == nil {
			t.Errorf("got %s", result)
		}
	}
	s.landsAs(drift.Created, s.typedConfigMap("c", "1"), drift.IfServed())
}

// The server answers 404 to a binding whose role it cannot find. That says nothing about the kind RoleBinding.
func TestIfServedHidesNoMissingRole(t *testing.T) {
	s := newScene(t, drift.IfServed())
	binding := func(role string) *object {
		return s.object(`{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding,
			roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: ` + role + `},
			subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: ` + s.namespace + `}]}`)
	}
	// The operator may read its parent, and so may pass that right on.
	parent := s.parent()
	reader := s.create(s.object(`{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]}`), "administrator")
	refused, valid := binding("not-there-yet"), binding(reader.GetName())
	s.confine(valid, "get", "list", "watch", "create", "patch", "delete")
	s.grantParents()

	p := s.finish(parent, each(refused, valid))
	if p.Ready || p.resultOf(refused).Ready {
		t.Error("a binding that does not exist counts as ready")
	}
	s.wantMention(p.err, "not-there-yet")
	s.wantStanding(valid)
}

func TestOptionThatIsGivenTwiceAddsUpOrIsAnError(t *testing.T) {
	s := newScene(t)
	parent := s.parent()
	says := func(isReady bool) drift.Option { return drift.ReadyWhen(func(client.Object) bool { return isReady }) }
	s.wantReadiness(false, "Created", parent, with(s.configMap(`{}`), says(false), says(true)))

	first, second := &corev1.ConfigMap{}, &corev1.ConfigMap{}
	s.lands(s.configMap(`{a: b}`), drift.Into(first), drift.Into(second))
	if first.Data["a"] != "b" || second.Data["a"] != "b" {
		t.Errorf("Into gives %v and %v", first.Data, second.Data)
	}

	s.lands(s.configMap(`{}`), drift.ControlledBy(parent), drift.ControlledBy(parent))
	s.wantMention(s.ensure(s.configMap(`{}`), drift.ControlledBy(parent), drift.ControlledBy(s.parent())).err, "ControlledBy")
}
