package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// The real kubectl brings back no stamp for these kinds. Its manager's name and the record show what it did bring back.
func TestUndoWithoutAnOldStamp(t *testing.T) {
	for _, kind := range []string{"StatefulSet", "DaemonSet"} {
		t.Run(kind, func(t *testing.T) {
			s := newSite(t, owner)
			release := func(revisions int, container string) string {
				manifest := `{apiVersion: apps/v1, kind: ` + kind + `, metadata: {name: db}, spec: {selector: {matchLabels: {app: db}},
  template: {metadata: {labels: {app: db}}, spec: {containers: [` + container + `]}}}}`
				s.ensure(manifest)
				testcluster.Eventually(t, time.Minute, func() error {
					if names := strings.Fields(s.kubectl("get controllerrevisions -o name")); len(names) != revisions {
						return fmt.Errorf("the controller has made %q", names)
					}
					return nil
				})
				return manifest
			}
			release(1, `{name: app, image: "db:1", command: [old], securityContext: {privileged: true}}`)
			latest := release(2, `{name: app, image: "db:2"}`)

			s.kubectl("rollout undo " + kind + "/db")
			s.drift("audit "+kind+"/db", 1, app+".command", app+".image", app+".securityContext.privileged")
			if action := s.ensure(latest); action != drift.Repaired {
				t.Errorf("got %s, want Repaired", action)
			}
			if left := s.kubectl("get " + kind + "/db -o jsonpath={..command}{..privileged}"); left != "" {
				t.Errorf("the repair has left %s", left)
			}
			s.drift("audit "+kind+"/db", 0)
		})
	}
}

// The stamp that an undo brings back agrees with the Deployment. The edits show against the one that a ReplicaSet has kept.
func TestUndoOfADeploymentShowsItsFields(t *testing.T) {
	s := newSite(t, owner)
	release := func(n int) string { return strings.Replace(web, "web:1", fmt.Sprint("web:", n), 1) }
	s.ensure(strings.Replace(release(1), "args:", "command: [old]\n        args:", 1))
	s.replicaSets(1)
	for n := 2; n <= 3; n++ {
		s.ensure(release(n))
		s.replicaSets(n)
	}
	s.drift("pause sa/store --reason bad-release", 0)
	undo := func(flags string) {
		s.kubectl("rollout undo deploy/web " + flags)
		s.replicaSets(3)
	}
	undo("")
	s.drift("resume sa/store --dry-run", 0, "compared with the last stamp, on replicaset.apps/web-", "-  \"web:3\"\n+  \"web:2\"")
	s.drift("diff -f "+file(t, s.dump("deploy,rs")), 1, "-  \"web:3\"\n+  \"web:2\"")
	s.drift("diff -f "+file(t, s.dump("deploy")), 1, "the fields that the undo changed are not known")

	undo("--to-revision=1")
	s.kubectl("label deploy/web team=a")
	s.drift("audit deploy", 1, "added and not allowed (kubectl): "+app+".command; added (kubectl-label): metadata.labels.team")
	s.drift("resume sa/store", 0, "-  \"web:3\"\n+  \"web:1\"", "@@ "+app+".command @@")
	if s.ensure(release(3)); s.kubectl("get deploy/web -o jsonpath={..command}{..image}") != "web:3" {
		t.Error("the operator did not do what resume said")
	}
}
