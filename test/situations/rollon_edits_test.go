package situations_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// What others write to a config rolls the pods if it stays, and not if the operator puts it back.

// A config that a user keeps has no stamp, and gets none. Each change of its data rolls the pods, and its metadata does not.
func TestRollOnAUsersOwnConfigs(t *testing.T) {
	s := newScene(t)
	web, secret, config := s.typedDaemonSet("web", "web:1"), s.typedSecret("users", "1"), s.typedConfigMap("users", "1")
	must(t, s.cluster.Admin.Create(s.Context(), secret))
	must(t, s.cluster.Admin.Create(s.Context(), config))
	named := &corev1.Secret{}
	named.Name = "users" // which is in the workload's namespace
	rollOn := drift.RollOn(named, config)
	s.landsAs(drift.Created, web, rollOn)
	for _, step := range []struct {
		config client.Object
		edit   fields
		want   drift.Action
	}{
		{secret, fields{"/metadata/labels/team": "a", "/metadata/annotations/note": "b"}, drift.Unchanged},
		{config, fields{"/metadata/labels/team": "a", "/immutable": "false"}, drift.Unchanged},
		{secret, fields{"/data/password": "Mg=="}, drift.Updated},
		{secret, fields{"/data/empty": `""`}, drift.Updated},
		{config, fields{"/binaryData/logo": "Mg=="}, drift.Updated},
		{config, fields{"/data": "null"}, drift.Updated},
	} {
		s.edit(blank(step.config), "kubectl-edit", step.edit)
		s.rolls(step.want, web, rollOn)
	}
	s.want(secret, fields{"/metadata/annotations": `{note: b}`})
}

// A person who makes a config from a dump of ours copies our stamp too. Nobody puts an edit to that copy back.
func TestRollOnAUsersCopyOfOurConfig(t *testing.T) {
	s := newScene(t)
	web, copied := s.typedDaemonSet("web", "web:1"), s.typedConfigMap("copy", "1")
	s.landsAs(drift.Created, s.typedConfigMap("ours", "1"))
	copied.Annotations = s.live(s.typedConfigMap("ours", "")).GetAnnotations()
	must(t, s.cluster.Admin.Create(s.Context(), copied, client.FieldOwner("kubectl-create")))
	s.landsAs(drift.Created, web, drift.RollOn(copied))
	s.edit(blank(copied), "kubectl-edit", fields{"/data/key": `"2"`})
	s.rolls(drift.Updated, web, drift.RollOn(copied))
}

// Pods must not be restarted onto an edit that the operator is about to repair, whichever of the two objects it ensures first.
func TestRollOnPassesOverAnEditThatIsPutBack(t *testing.T) {
	t.Parallel()
	for name, edit := range map[string]fields{
		"a changed value":    {"/data/key": "Mg==", "/data/password": "Mg=="},
		"no data":            {"/data": "null"},
		"an addition":        {"/data/added": "Mg=="},
		"a whole new object": {"/data/key": "Mg==", "/data/password": "Mg==", "/metadata/annotations": "null"},
	} {
		for _, workloadFirst := range []bool{true, false} {
			t.Run(fmt.Sprintf("%s/workloadFirst=%t", name, workloadFirst), func(t *testing.T) {
				s := newScene(t)
				web, configs := s.typedDaemonSet("web", "web:1"), []client.Object{s.typedConfigMap("config", "1"), s.typedSecret("secret", "1")}
				for _, config := range configs {
					s.landsAs(drift.Created, config, drift.Exact("data"))
				}
				s.landsAs(drift.Created, web, drift.RollOn(configs...))
				for _, config := range configs {
					s.edit(blank(config), "kubectl-edit", edit)
					if workloadFirst {
						s.rolls(drift.Unchanged, web, drift.RollOn(configs...))
					}
					s.landsAs(drift.Repaired, config, drift.Exact("data"))
					s.rolls(drift.Unchanged, web, drift.RollOn(configs...))
				}
			})
		}
	}
}

// An added key and a hotfix under a pause are not put back, so the pods have to get them.
func TestRollOnAnEditThatStays(t *testing.T) {
	s := newScene(t)
	web, config := s.typedDaemonSet("web", "web:1"), s.typedConfigMap("config", "1")
	s.landsAs(drift.Created, config)
	s.landsAs(drift.Created, web, drift.RollOn(config))
	s.edit(blank(config), "kubectl-edit", fields{"/data/added": `"2"`})
	s.rolls(drift.Updated, web, drift.RollOn(config))

	s.edit(blank(config), "kubectl-edit", fields{pauseLabelAt: "hotfix", "/data/key": `"2"`})
	s.landsAs(drift.Skipped, config)
	s.rolls(drift.Updated, web, drift.RollOn(config))
	s.edit(blank(config), "kubectl-edit", fields{pauseLabelAt: "null"})
	s.landsAs(drift.Repaired, config)
	s.rolls(drift.Updated, web, drift.RollOn(config))
}

// A stale copy of a config would roll the pods back to its old digest, and then forward again.
func TestRollOnWithALaggingCache(t *testing.T) {
	s := newScene(t)
	web, config, users := s.typedDaemonSet("web", "web:1"), s.typedConfigMap("config", "1"), s.typedSecret("users", "1")
	must(t, s.cluster.Admin.Create(s.Context(), users))
	rollOn := drift.RollOn(config, users)
	s.landsAs(drift.Created, config)
	s.landsAs(drift.Created, web, rollOn)

	// The cache shows neither our write to the config nor the roll.
	s.freeze(web, config, users)
	s.landsAs(drift.Updated, s.typedConfigMap("config", "2"))
	s.rolls(drift.Updated, web, rollOn)
	s.rolls(drift.Unchanged, web, rollOn)

	// It has yet to show the configs at all.
	s.freeze(web)
	s.rolls(drift.Unchanged, web, rollOn)

	// It shows an older Secret than the one that an earlier leader has rolled on.
	earlierLeader, err := drift.New(s.cluster.Admin, owner)
	must(t, err)
	stale := s.live(users)
	s.edit(blank(users), "kubectl-edit", fields{"/data/password": "Mg=="})
	if result, err := earlierLeader.Ensure(s.reconcile(), web, rollOn); err != nil || !result.Rolls {
		t.Fatalf("got %s, %v", result, err)
	}
	s.freezeTyped(web, config, stale)
	s.rolls(drift.Unchanged, web, rollOn)
}

// Without managedFields, the cache's copy of a Secret does not show that its value was edited.
func TestRollOnPassesOverAnEditThatTheCacheHides(t *testing.T) {
	s := newScene(t)
	s.manage(allNamespaces, stripManagedFields)
	web, secret := s.typedDaemonSet("web", "web:1"), s.typedSecret("db", "1")
	s.landsAs(drift.Created, secret)
	s.landsAs(drift.Created, web, drift.RollOn(secret))
	s.edit(blank(secret), "kubectl-edit", fields{"/data/password": "Mg=="})
	s.cached(secret)
	s.rolls(drift.Unchanged, web, drift.RollOn(secret))
}

// The real kubectl rollout undo brings back an old digest from a revision that the real controller made, while the config stays
// as it is.
func TestRollOnPutsBackAnUndo(t *testing.T) {
	for i, kind := range map[int]string{0: "deployment", 2: "statefulset"} {
		t.Run(kind, func(t *testing.T) {
			s := newSceneWithControllers(t)
			web, rollOn := s.typedWorkloads()[i], drift.RollOn(s.typedConfigMap("config", ""))
			observed := func() { // so that the controller has made a revision of the template
				testcluster.Eventually(t, controllerPatience, func() error {
					if live := s.live(web); pointer.Get(live.Object, "/status/observedGeneration") != live.GetGeneration() {
						return fmt.Errorf("generation %d has not been observed", live.GetGeneration())
					}
					return nil
				})
			}
			s.landsAs(drift.Created, s.typedConfigMap("config", "1"))
			s.landsAs(drift.Created, web, rollOn)
			for _, value := range []string{"2", "3"} {
				observed()
				s.landsAs(drift.Updated, s.typedConfigMap("config", value))
				s.rolls(drift.Updated, web, rollOn)
				observed()
				current := s.storedTemplate(web)
				_, err := s.cluster.Kubectl(nil, "rollout", "undo", kind+"/web", "-n", s.namespace)
				must(t, err)
				observed()
				s.restart()
				s.rolls(drift.Repaired, web, rollOn)
				if now := s.storedTemplate(web); now != current {
					t.Errorf("the template went from\n%s to\n%s", current, now)
				}
			}
		})
	}
}

// A roll reads no config of its own set. If the cache has hidden an edit from it, the repair has to restart the pods again.
func TestEditThatTheCacheHidesFromARoll(t *testing.T) {
	s := newScene(t)
	watches := s.manageWithWatches()
	parent, config, web := s.parent(), s.configMap(`{mode: safe}`), s.deployment()
	pass := func(want string) { s.finishesAs(want, parent, with(config), with(web, drift.RollOn(config))) }
	pass("Created Created")
	s.caughtUp(config, web)

	release := watches.hold("configmaps")
	s.edit(config, "kubectl-edit", fields{"/data/mode": "broken"})
	s.set(web, fields{"$c/image": "web:2"})
	pass("Unchanged Updated")
	release()
	s.caughtUp(config, web)
	s.wantRoll(true, web, func() { pass("Repaired Updated") })

	s.edit(config, "kubectl-edit", fields{"/data/mode": "broken"}) // No pod has started on this one.
	s.rolledOut(web)
	s.caughtUp(config, web)
	s.wantRoll(false, web, func() { pass("Repaired Unchanged") })
}

// Pods that have started on an edit outside the part take up its repair while they run.
func TestEditBesideThePartThatTheCacheHidesFromARoll(t *testing.T) {
	for key, second := range map[string]string{"listen": "Repaired Updated", "peers": "Repaired Unchanged"} {
		t.Run(key, func(t *testing.T) {
			s := newScene(t)
			watches := s.manageWithWatches()
			parent, config, web := s.parent(), s.configMap(`{listen: a, peers: b}`), s.deployment()
			pass := func(want string) { s.finishesAs(want, parent, with(config), with(web, rollOnListen(config))) }
			pass("Created Created")
			s.caughtUp(config, web)

			release := watches.hold("configmaps")
			s.edit(config, "kubectl-edit", fields{"/data/" + key: "broken"})
			s.set(web, fields{"$c/image": "web:2"})
			pass("Unchanged Updated")
			release()
			s.caughtUp(config, web)
			s.wantRoll(key == "listen", web, func() { pass(second) })
		})
	}
}

// Pods start without an optional config, and have to restart when it is back.
func TestDeletionThatTheCacheHidesFromARoll(t *testing.T) {
	s := newScene(t)
	watches := s.manageWithWatches()
	parent, config := s.parent(), s.configMap(`{mode: safe}`)
	web := s.set(s.deployment(), fields{"$c/envFrom": `[{configMapRef: {optional: true, name: ` + config.GetName() + `}}]`})
	pass := func(want string) { s.finishesAs(want, parent, with(config), with(web, drift.RollOn(config))) }
	pass("Created Created")
	s.caughtUp(config, web)

	release := watches.hold("configmaps")
	must(t, s.cluster.Admin.Delete(s.Context(), blank(config)))
	s.set(web, fields{"$c/image": "web:2"})
	pass("Unchanged Updated")
	release()
	s.caughtUp(config, web)
	s.wantRoll(true, web, func() { pass("Created Updated") })
}

func TestRollReadsOnlyTheConfigsThatItHasTo(t *testing.T) {
	s := newScene(t)
	s.manage()
	parent, config, password, web := s.parent(), s.configMap(`{mode: safe}`), s.secret(`{a: b}`), s.deployment()
	theirs := s.create(s.secret(`{tls.crt: first}`), "cert-manager")
	for _, change := range []func(){
		func() {},
		func() { s.set(web, fields{"$c/image": "web:2"}) },
		func() { s.set(config, fields{"/data/mode": "fast"}) },
	} {
		change()
		p := s.finishMembers(parent, with(config), with(password), with(web, drift.RollOn(config, password, theirs)))
		if p.resultOf(web).Action == drift.Unchanged || readsOf(config, p.requests)+readsOf(password, p.requests) > 0 || readsOf(theirs, p.requests) != 1 {
			t.Errorf("it sent %q", p.requests)
		}
		s.caughtUp(config, password, web)
	}
}
