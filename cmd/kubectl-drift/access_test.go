package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// grant gives a user a ClusterRole in the site's namespace, and waits until the server has noticed.
func (s *site) grant(user, role string) {
	s.kubectl("create rolebinding " + user + " --clusterrole=" + role + " --user=" + user)
	s.awaitAccess(user)
}

// awaitAccess waits until a user may list the site's ConfigMaps.
func (s *site) awaitAccess(user string) {
	testcluster.Eventually(s.t, time.Minute, func() error {
		_, err := cluster.Kubectl(nil, "get", "configmaps", "-n", s.namespace, "--as", user)
		return err
	})
}

func TestViewRoleGetsACompleteScanWithExclude(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	s.ensure(password)
	s.grant("viewer", "view")
	flag := regexp.MustCompile(`--exclude \S+`).FindString(s.drift("audit --as viewer", 2, "Could not check", "secrets is forbidden"))
	s.drift("audit --as viewer "+flag, 0, "Found 1 stamped object ", "Left out these types:")
}

func TestExplainAddsTheEventsThatItMayRead(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	about := func(kind, name string) *corev1.ObjectReference {
		return &corev1.ObjectReference{APIVersion: "v1", Kind: kind, Namespace: s.namespace, Name: name}
	}
	for i, e := range []struct {
		message            string
		regarding, related *corev1.ObjectReference
	}{
		{"on the object", about("ConfigMap", "settings"), nil},
		{"on the parent, about the object", about("ServiceAccount", "store"), about("ConfigMap", "settings")},
		{"unrelated", about("ServiceAccount", "store"), about("ConfigMap", "sibling")},
		{"unrelated", about("Secret", "settings"), nil},
	} {
		must(t, cluster.Admin.Create(t.Context(), &eventsv1.Event{
			ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: fmt.Sprint("event-", i)},
			EventTime:  metav1.NowMicro(), ReportingController: owner, ReportingInstance: "a", Action: "Reconcile",
			Type: "Warning", Reason: "Repaired", Note: e.message, Regarding: *e.regarding, Related: e.related,
		}))
	}
	if out := s.drift("explain cm/settings", 0, "ago) Warning Repaired: on the object\n", "on the parent, about the object"); strings.Contains(out, "unrelated") {
		t.Errorf("got\n%s", out)
	}

	kubectl(t, "create", "clusterrole", "configmap-reader", "--verb=get,list", "--resource=configmaps")
	s.grant("limited", "configmap-reader")
	s.drift("explain cm/settings --as limited", 0, "Intact", "note: Events are missing", "note: A pause on a parent of kind ServiceAccount is not shown")
}
