package main

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// What a guard can do about an edit.
const (
	silent  = "nothing"
	perhaps = "a warning that it may be put back"
	surely  = "a warning that it will be put back"
	denied  = "a refusal"
)

// try makes an edit, and returns what the guard did.
func (s *site) try(line string) (reaction, message string) {
	s.t.Helper()
	var errOut bytes.Buffer
	cmd := cluster.Command(testcluster.Binary("kubectl"), strings.Fields(line+" -n "+s.namespace)...)
	cmd.Stderr = &errOut
	err := cmd.Run()
	switch message = errOut.String(); {
	case err != nil && strings.Contains(message, "would put your edit back"):
		return denied, message
	case err != nil:
		s.t.Fatalf("%s: %v: %s", line, err, message)
	case strings.Contains(message, "unless it is to a field"):
		return perhaps, message
	case strings.Contains(message, "will put your edit back"):
		return surely, message
	case strings.Contains(message, "ValidatingAdmissionPolicy"):
		s.t.Fatalf("%s: %s", line, message)
	}
	return silent, message
}

func TestGuard(t *testing.T) {
	const owner = "guarded.example.com"
	s := newSite(t, owner)
	named := func(manifest, name string) string {
		return strings.NewReplacer("{name: web,", "{name: "+name+",", "{name: settings,", "{name: "+name+",").Replace(manifest)
	}
	s.ensure(web)
	s.ensure(named(web, "ignoring"), drift.Ignore("spec.replicas", `metadata.labels.tier`))
	s.ensure(named(web, "partly"), drift.Ignore(app+".resources"))
	s.ensure(named(web, "watching"), drift.Watch("spec.replicas", app+".image"))
	s.ensure(settings)
	s.ensure(named(settings, "labelled"))
	s.ensure(named(settings, "annotated"))
	s.ensure(`{apiVersion: v1, kind: ConfigMap, metadata: {name: files}, data: {app.conf: a}}`, drift.Ignore(`data["app.conf"]`))
	s.ensure(password, drift.Ignore("stringData.password"))
	s.ensure(`{apiVersion: conformance.test/v1, kind: Widget, metadata: {name: edge}, spec: {size: 1, rules: [{host: a, note: b}]}}`, drift.Ignore("spec.rules[*].note"))
	s.ensure(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: guarded}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}`)
	s.drift("pause cm/labelled --reason test", 0)
	s.kubectl("annotate cm/annotated " + owner + "/paused=test")
	s.kubectl("create configmap unstamped --from-literal=theme=dark")
	const theme, dryRun, asAdmin = ` -p {"data":{"theme":"light"}}`, " --dry-run=server", " --as-group=system:masters --as="
	cases := []struct{ edit, want string }{
		{"set image deploy/web app=web:2", surely},
		{"set env deploy/web REGION-", surely},
		{"label deploy/web tier-", surely},
		{`patch deploy/web -p {"spec":{"replicas":5}}`, surely},
		{"patch cm/settings" + theme, surely},
		{"replace -f " + file(t, settings), surely},
		{`patch clusterrole/guarded -p {"rules":[]}`, surely},
		{`patch widget/edge --type=merge -p {"spec":{"size":2}}`, surely},

		{"label deploy/web team=a", silent},
		{"set env deploy/web DEBUG=1", silent},
		{"scale deploy/web --replicas=5", silent}, // which a policy cannot see
		{"patch cm/unstamped" + theme, silent},
		{"patch cm/labelled" + theme, silent},
		{"patch cm/annotated" + theme, silent},
		{"patch cm/settings" + theme + asAdmin + "system:serviceaccount:ops:operator", silent},
		{"patch cm/settings" + theme + asAdmin + "system:kube-controller-manager", silent},
		{"patch cm/settings" + theme + asAdmin + "system:serviceaccount:kube-system:deployment-controller", silent},
		{"patch cm/settings" + theme + asAdmin + "system:serviceaccount:ops:other", surely},

		{`patch deploy/ignoring -p {"spec":{"replicas":5}}`, silent},
		{"set image deploy/ignoring app=web:2", surely},
		{"label deploy/ignoring tier-", perhaps},
		{"set resources deploy/partly --limits=cpu=1", perhaps},
		{`patch deploy/partly -p {"spec":{"replicas":5}}`, surely},
		{`patch cm/files -p {"data":{"app.conf":"b"}}`, perhaps},
		{`patch secret/db -p {"stringData":{"password":"b"}}`, silent},
		{`patch secret/db -p {"stringData":{"user":"b"}}`, surely},
		{`patch widget/edge --type=merge -p {"spec":{"rules":[{"host":"a","note":"c"}]}}`, perhaps},

		{`patch deploy/watching -p {"spec":{"replicas":5}}`, surely},
		{"label deploy/watching tier-", silent},
		{"set env deploy/watching REGION-", perhaps},
	}
	for _, mode := range []struct {
		flag      string
		reactions map[string]string
	}{
		{"--deny=false", map[string]string{silent: silent, perhaps: perhaps, surely: surely}},
		{"--deny", map[string]string{silent: silent, perhaps: silent, surely: denied}},
	} {
		policy := file(t, s.drift("guard --owner "+owner+" --operator ops/operator "+mode.flag, 0))
		kubectl(t, "apply", "-f", policy)
		t.Cleanup(func() { kubectl(t, "delete", "--ignore-not-found", "-f", policy) })
		// The server loads the policy and its binding each in its own time.
		testcluster.Eventually(t, time.Minute, func() error {
			out, _ := cluster.Command(testcluster.Binary("kubectl"), strings.Fields(cases[0].edit+dryRun+" -n "+s.namespace)...).CombinedOutput()
			isDenial := bytes.Contains(out, []byte("denied request")) && bytes.Contains(out, []byte("would put"))
			if !bytes.Contains(out, []byte("kubectl drift pause deployments.apps/web -n "+s.namespace+" --reason")) || isDenial != (mode.flag == "--deny") {
				return fmt.Errorf("got %s", out)
			}
			return nil
		})
		for _, c := range cases {
			if got, message := s.try(c.edit + dryRun); got != mode.reactions[c.want] {
				t.Errorf("%s, %s: got %s, want %s\n%s", mode.flag, c.edit, got, mode.reactions[c.want], message)
			}
		}
		if got, message := s.try("rollout restart deploy/web"); got != silent {
			t.Errorf("%s, a restart: %s", mode.flag, message)
		}
		s.drift("pause deploy/web --reason test", 0)
		s.drift("resume deploy/web", 0)
	}
}
