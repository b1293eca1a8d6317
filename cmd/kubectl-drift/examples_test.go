package main

import (
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testcluster"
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
}
