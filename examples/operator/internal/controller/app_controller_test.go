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
	app := (&site{namespace: "default"}).app("settles")
	for _, c := range []client.Client{fake.NewClientBuilder().Build(), cluster.Admin} {
		drifttest.Settles(t, c, func() []client.Object {
			return []client.Object{settings(app), claim(app), deployment(app), service(app), ingress(app)}
		})
		drifttest.Settles(t, c, func() []client.Object { return []client.Object{credentials(app)} }, drift.FromLive(keepPassword))
	}
}

func TestLifeOfAnApp(t *testing.T) {
	s := newSite(t)
	s.start()
	s.kubectl("apply", "-f", "../../config/samples/app.yaml")

	// Nothing is published before the pods are ready.
	s.await("Waiting", "app/shop", whyNotSynced)
	s.await(fmt.Sprintf("Not ready: PersistentVolumeClaim %[1]s (it is not bound), Deployment %[1]s (not all of its pods are up to date and ready), "+
		"Ingress %[1]s (it does not exist)", s.namespace+"/shop"), "app/shop", whyNotReady)
	s.await("", "ingress/shop", "{.metadata.name}")
	s.runPods()
	s.await("shop", "ingress/shop", "{.metadata.name}")
	s.await("True", "app/shop", synced)
	password := s.kubectl("get", "secret/shop", "-o", "jsonpath={.data.PASSWORD}")

	// The binder and the Deployment controller write to the children, which is no drift.
	s.idle(patience)
	s.objectCalls()
	s.bindClaim("shop")
	s.await("True", "app/shop", ready)
	s.idle(patience)
	if calls := s.childCalls("shop"); len(calls) > 0 {
		t.Errorf("binding the claim cost %q", calls)
	}

	s.kubectl("patch", "app/shop", "--type=merge", "-p", `{"spec": {"image": "web:2", "host": null, "settings": {"CURRENCY": null, "MODE": "safe"}}}`)
	s.await("web:2", "deployment/shop", image)
	s.await(`{"MODE":"safe"}`, "configmap/shop", "{.data}")
	s.await("", "ingress/shop", "{.metadata.name}")

	s.kubectl("patch", "secret/shop", "-p", `{"stringData": {"DATABASE_URL": "elsewhere"}}`)
	plain, err := base64.StdEncoding.DecodeString(password)
	must(t, err)
	s.await(password+" "+base64.StdEncoding.EncodeToString([]byte("postgres://shop:"+string(plain)+"@db/shop")), "secret/shop", "{.data.PASSWORD} {.data.DATABASE_URL}")

	s.kubectl("delete", "service/shop")
	s.await("shop", "service/shop", "{.metadata.name}")

	// This cluster enforces rights on owner references, as OpenShift does, so the repair needs the verb delete.
	s.kubectl("patch", "service/shop", "--type=merge", "-p", `{"metadata": {"ownerReferences": null}}`)
	s.await("shop", "service/shop", "{.metadata.ownerReferences[0].name}")

	s.kubectl("patch", "app/shop", "--type=merge", "-p", `{"spec": {"storage": "1Mi"}}`)
	s.await("False Failed True", "app/shop", synced+" "+whyNotSynced+" "+ready)

	s.kubectl("delete", "app/shop")
	s.await("", "deployments,replicasets,services,secrets,configmaps,pvc", "{.items[*].kind}")
}

func TestWhatPeopleDoWithKubectl(t *testing.T) {
	s := newSite(t)
	s.start()
	s.runPods()
	must(t, cluster.Admin.Create(t.Context(), s.app("shop")))
	s.await("True", "app/shop", synced)

	for _, step := range []struct {
		command, jsonpath, want, repaired string
	}{
		{"edit deployment/shop", image, "web:1", "kubectl-edit"},
		{"rollout undo deployment/shop", image, "web:1", "kubectl"},
		{"scale deployment/shop --replicas=5", "{.spec.replicas}", "1", "kubectl"},
		{"set env deployment/shop DATA_DIR=/tmp DEBUG=1", "{.spec.template.spec.containers[0].env[*].value}", "/data 1", "kubectl-set"},
		{"set env deployment/shop DATA_DIR-", "{.spec.template.spec.containers[0].env[?(@.name=='DATA_DIR')].value}", "/data", ""},
	} {
		s.start() // or these would add up to a fight
		s.kubectl(strings.Fields(step.command)...)
		s.await(step.want, "deployment/shop", step.jsonpath)
		s.idle(patience)
		if evidence := s.kubectl("get", "deployment/shop", "-o", `jsonpath={.metadata.annotations.apps\.example\.com/live-check}`); strings.Contains(evidence, `"manager":"`+step.repaired) != (step.repaired != "") {
			t.Errorf("after %s, the evidence is %s", step.command, evidence)
		}
	}

	s.objectCalls()
	s.kubectl("rollout", "restart", "deployment/shop")
	s.idle(patience)
	if writes := testcluster.Writes(s.childCalls("shop")); len(writes) > 0 {
		t.Errorf("a restart cost %q", writes)
	}

	// An undo also brings back the stamp of the earlier revision.
	s.kubectl("patch", "app/shop", "--type=merge", "-p", `{"spec": {"image": "web:2"}}`)
	s.await("web:2", "deployment/shop", image)
	s.idle(patience)
	s.kubectl("rollout", "undo", "deployment/shop")
	s.await("web:2", "deployment/shop", image)

	s.kubectl("annotate", "configmap/shop", Owner+"/paused=debugging")
	s.kubectl("patch", "configmap/shop", "-p", `{"data": {"MODE": "debug"}}`)
	s.idle(patience)
	s.await("debug", "configmap/shop", "{.data.MODE}")
	s.kubectl("annotate", "configmap/shop", Owner+"/paused-")
	s.await("fast", "configmap/shop", "{.data.MODE}")
}

// newReadyShop returns a site with one App, all of whose children are ready.
func newReadyShop(t *testing.T) *site {
	s := newSite(t)
	s.start()
	s.runPods()
	must(t, cluster.Admin.Create(t.Context(), s.app("shop")))
	s.bindClaim("shop")
	s.await("True True", "app/shop", synced+" "+ready)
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
		s.kubectl("patch", step.object, "--type=merge", "-p", step.patch)
		s.idle(patience)
		s.await(step.revision, "deployment/shop", revision)
		s.await("True True", "app/shop", synced+" "+ready)
	}
}

func TestConditionsShowAPause(t *testing.T) {
	s := newReadyShop(t)
	s.kubectl("label", "deployment/shop", Owner+"/paused=incident")
	s.kubectl("patch", "app/shop", "--type=merge", "-p", `{"spec": {"image": "web:2"}}`)
	s.await("False Skipped True", "app/shop", synced+" "+whyNotSynced+" "+ready)
	s.await("Skipped Deployment "+s.namespace+"/shop (paused: incident)", "app/shop", `{.status.conditions[?(@.type=="Synced")].message}`)

	s.kubectl("label", "app/shop", Owner+"/paused=freeze")
	s.idle(patience)
	s.kubectl("label", "deployment/shop", Owner+"/paused-")
	s.kubectl("delete", "service/shop")
	s.await("False Not ready: Service "+s.namespace+"/shop (it does not exist)", "app/shop", synced+" "+whyNotReady)
	s.await("web:1", "deployment/shop", image)

	s.kubectl("label", "app/shop", Owner+"/paused-")
	s.await("web:2", "deployment/shop", image)
	s.await("True True", "app/shop", synced+" "+ready)
}

// The operator is not restarted and the App is not touched, so only the source can notice the new kind, and then the edit.
func TestMonitorFollowsItsDefinition(t *testing.T) {
	const port = "{.spec.endpoints[0].port}"
	s := newReadyShop(t)
	s.idle(patience)
	s.kubectl("apply", "-f", "testdata/servicemonitors.yaml")
	t.Cleanup(func() { s.kubectl("delete", "--ignore-not-found", "-f", "testdata/servicemonitors.yaml") })
	s.kubectl("wait", "--for=condition=Established", "-f", "testdata/servicemonitors.yaml")
	s.await("http", "servicemonitor/shop", port)

	s.idle(patience)
	s.kubectl("patch", "servicemonitor/shop", "--type=merge", "-p", `{"spec": {"endpoints": [{"port": "edited"}]}}`)
	s.await("http", "servicemonitor/shop", port)

	// The server answers 403 to a create while the definition is being deleted, which is no lack of rights.
	if refused := s.refused.Load(); refused != nil {
		t.Errorf("the RBAC does not allow %s", *refused)
	}
	s.kubectl("delete", "-f", "testdata/servicemonitors.yaml")
	s.kubectl("patch", "app/shop", "--type=merge", "-p", `{"spec": {"image": "web:2"}}`)
	s.await("2 True True", "app/shop", "{.status.conditions[0].observedGeneration} "+synced+" "+ready)
	s.refused.Store(nil)
}

func TestAggregatedRoleIsLeftToItsController(t *testing.T) {
	s := newSite(t)
	tracker, err := drift.New(cluster.Admin, Owner)
	must(t, err)
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: s.namespace}, Rules: []rbacv1.PolicyRule{}, AggregationRule: &rbacv1.AggregationRule{
		ClusterRoleSelectors: []metav1.LabelSelector{{MatchLabels: map[string]string{"rbac.authorization.k8s.io/aggregate-to-view": "true"}}},
	}}
	for _, want := range []drift.Action{drift.Created, drift.Unchanged} {
		if result, err := tracker.Ensure(t.Context(), role); err != nil || result.Action != want {
			t.Errorf("got %s, %v, want %s", result, err, want)
		}
		s.await("get", "clusterrole/"+role.Name, "{.rules[0].verbs[0]}")
	}
}
