package controller

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/drift/drifttest"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/testsite"
)

const (
	image  = "{.spec.template.spec.containers[0].image}"
	synced = `{.status.conditions[?(@.type=="Synced")].status}`
	ready  = `{.status.conditions[?(@.type=="Ready")].status}`

	whyNotSynced = `{.status.conditions[?(@.type=="Synced")].reason}`
	whyNotReady  = `{.status.conditions[?(@.type=="Ready")].message}`
	revision     = `{.metadata.annotations.deployment\.kubernetes\.io/revision}`
)

func TestChildrenSettle(t *testing.T) {
	app := (&site{&testsite.Site{Namespace: "default"}}).app("settles")
	for _, c := range []client.Client{fake.NewClientBuilder().Build(), cluster.Admin} {
		drifttest.Settles(t, c, func() []client.Object {
			return []client.Object{settings(app), claim(app), deployment(app), service(app), ingress(app)}
		})
		drifttest.Settles(t, c, func() []client.Object { return []client.Object{credentials(app)} }, drift.FromLive(keepPassword))
	}
}

func TestLifeOfAnApp(t *testing.T) {
	s := newSite(t)
	s.Start()
	s.Kubectl("apply", "-f", "../../config/samples/app.yaml")

	// Nothing is published before the pods are ready.
	s.Await("Waiting", "app/shop", whyNotSynced)
	s.Await(fmt.Sprintf("Not ready: PersistentVolumeClaim %[1]s (it is not bound), Deployment %[1]s (not all of its pods are up to date and ready), "+
		"Ingress %[1]s (it does not exist)", s.Namespace+"/shop"), "app/shop", whyNotReady)
	s.Await("", "ingress/shop", "{.metadata.name}")
	s.RunPods()
	s.Await("shop", "ingress/shop", "{.metadata.name}")
	s.Await("True", "app/shop", synced)
	password := s.Get("secret/shop", "{.data.PASSWORD}")

	// The binder and the Deployment controller write to the children, which is no drift.
	s.Idle(patience)
	s.ObjectCalls()
	s.ProvideVolumes()
	s.Await("True", "app/shop", ready)
	s.Idle(patience)
	if calls := s.childCalls("shop"); len(calls) > 0 {
		t.Errorf("binding the claim cost %q", calls)
	}

	s.Kubectl("patch", "app/shop", "--type=merge", "-p", `{"spec": {"image": "web:2", "host": null, "settings": {"CURRENCY": null, "MODE": "safe"}}}`)
	s.Await("web:2", "deployment/shop", image)
	s.Await(`{"MODE":"safe"}`, "configmap/shop", "{.data}")
	s.Await("", "ingress/shop", "{.metadata.name}")

	s.Kubectl("patch", "secret/shop", "-p", `{"stringData": {"DATABASE_URL": "elsewhere"}}`)
	plain, err := base64.StdEncoding.DecodeString(password)
	must(t, err)
	s.Await(password+" "+base64.StdEncoding.EncodeToString([]byte("postgres://shop:"+string(plain)+"@db/shop")), "secret/shop", "{.data.PASSWORD} {.data.DATABASE_URL}")

	s.Kubectl("delete", "service/shop")
	s.Await("shop", "service/shop", "{.metadata.name}")

	// This cluster enforces rights on owner references, as OpenShift does, so the repair needs the verb delete.
	s.Kubectl("patch", "service/shop", "--type=merge", "-p", `{"metadata": {"ownerReferences": null}}`)
	s.Await("shop", "service/shop", "{.metadata.ownerReferences[0].name}")

	s.Kubectl("patch", "app/shop", "--type=merge", "-p", `{"spec": {"storage": "1Mi"}}`)
	s.Await("False Failed True", "app/shop", synced+" "+whyNotSynced+" "+ready)

	s.Kubectl("delete", "app/shop")
	s.Await("", "deployments,replicasets,services,secrets,configmaps,pvc", "{.items[*].kind}")
}

func TestWhatPeopleDoWithKubectl(t *testing.T) {
	s := newSite(t)
	s.KubectlEnv = []string{"KUBE_EDITOR=sed -i.bak s/web:1/edited/"}
	s.Start()
	s.RunPods()
	must(t, cluster.Admin.Create(t.Context(), s.app("shop")))
	s.Await("True", "app/shop", synced)

	for _, step := range []struct {
		command, jsonpath, want, repaired string
	}{
		{"edit deployment/shop", image, "web:1", "kubectl-edit"},
		{"rollout undo deployment/shop", image, "web:1", "kubectl"},
		{"scale deployment/shop --replicas=5", "{.spec.replicas}", "1", "kubectl"},
		{"set env deployment/shop DATA_DIR=/tmp DEBUG=1", "{.spec.template.spec.containers[0].env[*].value}", "/data 1", "kubectl-set"},
		{"set env deployment/shop DATA_DIR-", "{.spec.template.spec.containers[0].env[?(@.name=='DATA_DIR')].value}", "/data", ""},
	} {
		s.Start() // or these would add up to a fight
		s.Kubectl(strings.Fields(step.command)...)
		s.Await(step.want, "deployment/shop", step.jsonpath)
		s.Idle(patience)
		if evidence := s.Kubectl("get", "deployment/shop", "-o", `jsonpath={.metadata.annotations.apps\.example\.com/live-check}`); strings.Contains(evidence, `"manager":"`+step.repaired) != (step.repaired != "") {
			t.Errorf("after %s, the evidence is %s", step.command, evidence)
		}
	}

	s.ObjectCalls()
	s.Kubectl("rollout", "restart", "deployment/shop")
	s.Idle(patience)
	if writes := testcluster.Writes(s.childCalls("shop")); len(writes) > 0 {
		t.Errorf("a restart cost %q", writes)
	}

	// An undo also brings back the stamp of the earlier revision.
	s.Kubectl("patch", "app/shop", "--type=merge", "-p", `{"spec": {"image": "web:2"}}`)
	s.Await("web:2", "deployment/shop", image)
	s.Idle(patience)
	s.Kubectl("rollout", "undo", "deployment/shop")
	s.Await("web:2", "deployment/shop", image)

	s.Kubectl("annotate", "configmap/shop", Owner+"/paused=debugging")
	s.Kubectl("patch", "configmap/shop", "-p", `{"data": {"MODE": "debug"}}`)
	s.Idle(patience)
	s.Await("debug", "configmap/shop", "{.data.MODE}")
	s.Kubectl("annotate", "configmap/shop", Owner+"/paused-")
	s.Await("fast", "configmap/shop", "{.data.MODE}")
}

// newReadyShop returns a site with one App, all of whose children are ready.
func newReadyShop(t *testing.T) *site {
	s := newSite(t)
	s.Start()
	s.RunPods()
	must(t, cluster.Admin.Create(t.Context(), s.app("shop")))
	s.ProvideVolumes()
	s.Await("True True", "app/shop", synced+" "+ready)
	return s
}

func TestPodsRollOnTheSettingsAndTheSecret(t *testing.T) {
	s := newReadyShop(t)
	for _, step := range []struct{ why, object, patch, revision string }{
		{"an edit to the settings is put back", "configmap/shop", `{"data": {"MODE": "edited"}}`, "1"},
		{"an edit to the Secret is put back", "secret/shop", `{"stringData": {"DATABASE_URL": "edited"}}`, "1"},
		{"a label is no content", "secret/shop", `{"metadata": {"labels": {"team": "a"}}}`, "1"},
		{"the settings change", "app/shop", `{"spec": {"settings": {"MODE": "safe"}}}`, "2"},
		{"a person rotates the password", "secret/shop", `{"stringData": {"PASSWORD": "rotated"}}`, "3"},
		{"a person adds a key, which stays", "secret/shop", `{"stringData": {"TOKEN": "added"}}`, "4"},
	} {
		t.Log(step.why)
		s.Kubectl("patch", step.object, "--type=merge", "-p", step.patch)
		s.Idle(patience)
		s.Await(step.revision, "deployment/shop", revision)
		s.Await("True True", "app/shop", synced+" "+ready)
	}
}

func TestConditionsShowAPause(t *testing.T) {
	s := newReadyShop(t)
	s.Kubectl("label", "deployment/shop", Owner+"/paused=incident")
	s.Kubectl("patch", "app/shop", "--type=merge", "-p", `{"spec": {"image": "web:2"}}`)
	s.Await("False Skipped True", "app/shop", synced+" "+whyNotSynced+" "+ready)
	s.Await("Skipped Deployment "+s.Namespace+"/shop (paused: incident)", "app/shop", `{.status.conditions[?(@.type=="Synced")].message}`)

	s.Kubectl("label", "app/shop", Owner+"/paused=freeze")
	s.Idle(patience)
	s.Kubectl("label", "deployment/shop", Owner+"/paused-")
	s.Kubectl("delete", "service/shop")
	s.Await("False Not ready: Service "+s.Namespace+"/shop (it does not exist)", "app/shop", synced+" "+whyNotReady)
	s.Await("web:1", "deployment/shop", image)

	s.Kubectl("label", "app/shop", Owner+"/paused-")
	s.Await("web:2", "deployment/shop", image)
	s.Await("True True", "app/shop", synced+" "+ready)
}

// The operator is not restarted and the App is not touched, so only the source can notice the new kind, and then the edit.
func TestMonitorFollowsItsDefinition(t *testing.T) {
	const port = "{.spec.endpoints[0].port}"
	s := newReadyShop(t)
	s.Idle(patience)
	s.Kubectl("apply", "-f", "testdata/servicemonitors.yaml")
	t.Cleanup(func() { s.Kubectl("delete", "--ignore-not-found", "-f", "testdata/servicemonitors.yaml") })
	s.Kubectl("wait", "--for=condition=Established", "-f", "testdata/servicemonitors.yaml")
	s.Await("http", "servicemonitor/shop", port)

	s.Idle(patience)
	s.Kubectl("patch", "servicemonitor/shop", "--type=merge", "-p", `{"spec": {"endpoints": [{"port": "edited"}]}}`)
	s.Await("http", "servicemonitor/shop", port)

	// The server answers 403 to a create while the definition is being deleted, which is no lack of rights.
	s.WhileForbidden(func() {
		s.Kubectl("delete", "-f", "testdata/servicemonitors.yaml")
		s.Kubectl("patch", "app/shop", "--type=merge", "-p", `{"spec": {"image": "web:2"}}`)
		s.Await("2 True True", "app/shop", "{.status.conditions[0].observedGeneration} "+synced+" "+ready)
	})
}

func TestAggregatedRoleIsLeftToItsController(t *testing.T) {
	s := newSite(t)
	tracker, err := drift.New(cluster.Admin, Owner)
	must(t, err)
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: s.Namespace}, Rules: []rbacv1.PolicyRule{}, AggregationRule: &rbacv1.AggregationRule{
		ClusterRoleSelectors: []metav1.LabelSelector{{MatchLabels: map[string]string{"rbac.authorization.k8s.io/aggregate-to-view": "true"}}},
	}}
	for _, want := range []drift.Action{drift.Created, drift.Unchanged} {
		if result, err := tracker.Ensure(t.Context(), role); err != nil || result.Action != want {
			t.Errorf("got %s, %v, want %s", result, err, want)
		}
		s.Await("get", "clusterrole/"+role.Name, "{.rules[0].verbs[0]}")
	}
}
