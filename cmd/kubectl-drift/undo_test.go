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
