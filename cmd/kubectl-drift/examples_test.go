package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

const examples = "../../examples/audit/"

func TestExampleCronJobCanAuditWithTheExampleRole(t *testing.T) {
	openShop(t)
	kubectl(t, "apply", "-f", examples+"rbac.yaml", "-f", examples+"cronjob.yaml")
	var job batchv1.CronJob
	must(t, cluster.Admin.Get(t.Context(), client.ObjectKey{Namespace: "shop", Name: "drift-audit"}, &job))
	pod := job.Spec.JobTemplate.Spec.Template.Spec
	as := "--as=system:serviceaccount:shop:" + pod.ServiceAccountName
	testcluster.Eventually(t, time.Minute, func() error {
		_, err := cluster.Kubectl(nil, "get", "configmaps", "-n", "shop", as)
		return err
	})
	run(t, "", append(pod.Containers[0].Args, as)...).expect(t, "the CronJob", 1, "deployment.apps/web", "repaired: data.home")

	// The operator leaves a sidecar alone, so the Deployment stays intact.
	s := newSite(t, owner)
	s.ensure(web)
	elsewhere := slices.Concat(pod.Containers[0].Args, []string{"--namespace=" + s.namespace})
	run(t, "", elsewhere...).expect(t, "the CronJob with nothing to find", 0, "1 intact")
	s.kubectl("patch deploy/web -p", `spec: {template: {spec: {containers: [{name: shell, image: shell, securityContext: {privileged: true}}]}}}`)
	run(t, "", elsewhere...).expect(t, "the CronJob after a sidecar", 1, "added: spec.template.spec.containers[name=shell]")
}

// Each alert must name a metric that a running operator exports, and only labels and values that it has.
func TestExampleAlertsUseExportedMetrics(t *testing.T) {
	s := newSite(t, owner)
	s.startOperator(child{manifest: settings})
	s.awaitIntact(1)
	s.kubectl(`patch cm/settings -p {"data":{"theme":"light"}}`)
	s.awaitIntact(1)

	var file struct {
		Groups []struct {
			Name  string
			Rules []struct {
				Alert, Expr, For    string
				Labels, Annotations map[string]string
			}
		}
	}
	text, err := os.ReadFile(examples + "alerts.yaml")
	must(t, errors.Join(err, yaml.UnmarshalStrict(text, &file)))
	expression := regexp.MustCompile(`^sum by \(owner, kind\) \((?:increase\()?(\w+)\{(\w+)="(\w+)"\}`)
	if len(file.Groups) != 1 || len(file.Groups[0].Rules) == 0 {
		t.Fatalf("got %+v", file)
	}
	for _, rule := range file.Groups[0].Rules {
		parts := expression.FindStringSubmatch(rule.Expr)
		if parts == nil {
			t.Fatalf("%s: this test cannot read %s", rule.Alert, rule.Expr)
		}
		testcluster.Eventually(t, 10*time.Second, func() error {
			return exported(parts[1], map[string]string{"owner": owner, "kind": "ConfigMap", parts[2]: parts[3]})
		})
	}
}

func exported(name string, want map[string]string) error {
	families, err := metrics.Registry.Gather()
	for _, family := range families {
		for _, series := range family.GetMetric() {
			labels := map[string]string{}
			for _, label := range series.GetLabel() {
				labels[label.GetName()] = label.GetValue()
			}
			if family.GetName() == name && maps.Equal(labels, want) {
				return nil
			}
		}
	}
	return errors.Join(err, fmt.Errorf("there is no series %s%v", name, want))
}
