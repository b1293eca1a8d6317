package controller

import (
	"encoding/base64"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/drift/drifttest"
	"github.com/hashdrift/hashdrift/internal/testcluster"
)

const (
	image  = "{.spec.template.spec.containers[0].image}"
	synced = `{.status.conditions[?(@.type=="Synced")].status}`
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
	s.await("True", "app/shop", synced)
	password := s.kubectl("get", "secret/shop", "-o", "jsonpath={.data.PASSWORD}")

	// The binder and the Deployment controller write to the children, which is no drift.
	s.idle(0, patience)
	s.objectCalls()
	wanted := claim(s.app("shop")).Spec
	must(t, cluster.Admin.Create(t.Context(), &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: s.namespace}, Spec: corev1.PersistentVolumeSpec{
		AccessModes: wanted.AccessModes, Capacity: wanted.Resources.Requests, ClaimRef: &corev1.ObjectReference{Namespace: s.namespace, Name: "shop"},
		PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/unused"}},
	}}))
	s.await("Bound", "pvc/shop", "{.status.phase}")
	s.idle(0, patience)
	if calls := s.objectCalls(); len(calls) > 0 {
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

	s.kubectl("patch", "app/shop", "--type=merge", "-p", `{"spec": {"storage": "1Mi"}}`)
	s.await("False", "app/shop", synced)

	s.kubectl("delete", "app/shop")
	s.await("", "deployments,replicasets,services,secrets,configmaps,pvc", "{.items[*].kind}")
}

func TestWhatPeopleDoWithKubectl(t *testing.T) {
	s := newSite(t)
	s.start()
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
		s.idle(0, patience)
		if evidence := s.kubectl("get", "deployment/shop", "-o", `jsonpath={.metadata.annotations.apps\.example\.com/live-check}`); strings.Contains(evidence, `"manager":"`+step.repaired) != (step.repaired != "") {
			t.Errorf("after %s, the evidence is %s", step.command, evidence)
		}
	}

	s.objectCalls()
	s.kubectl("rollout", "restart", "deployment/shop")
	s.idle(0, patience)
	if writes := testcluster.Writes(s.objectCalls()); len(writes) > 0 {
		t.Errorf("a restart cost %q", writes)
	}

	// An undo also brings back the stamp of the earlier revision.
	s.kubectl("patch", "app/shop", "--type=merge", "-p", `{"spec": {"image": "web:2"}}`)
	s.await("web:2", "deployment/shop", image)
	s.idle(0, patience)
	s.kubectl("rollout", "undo", "deployment/shop")
	s.await("web:2", "deployment/shop", image)

	s.kubectl("annotate", "configmap/shop", Owner+"/paused=debugging")
	s.kubectl("patch", "configmap/shop", "-p", `{"data": {"MODE": "debug"}}`)
	s.idle(0, patience)
	s.await("debug", "configmap/shop", "{.data.MODE}")
	s.kubectl("annotate", "configmap/shop", Owner+"/paused-")
	s.await("fast", "configmap/shop", "{.data.MODE}")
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
