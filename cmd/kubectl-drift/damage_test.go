package main

import (
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestRemovedStampIsAnEdit(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	s.kubectl("replace -f", file(t, strings.Replace(settings, "dark", "light", 1)))
	s.drift("audit", 2, "found no object with a hashdrift stamp") // nothing here shows that the manager is an owner
	s.drift("audit --owner "+owner, 1, "configmap/settings", "the stamp was removed")

	s.ensure(password) // which a scan reads after the ConfigMap, or not at all
	for _, line := range []string{"audit", "audit cm", "audit --for sa/store", "diff cm/settings", "explain cm/settings", "audit -f " + file(t, s.dump("cm,secrets"))} {
		s.drift(line, 1, "configmap/settings", "he stamp was removed")
	}
	s.ensure(settings)
	s.drift("audit", 0, "2 intact")
}

func TestOtherWritesAreNoRemovedStamp(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	s.kubectl("apply --server-side --field-manager=helm -f", file(t, password))
	// An operator may use its owner as the field manager of its other writes.
	s.kubectl("apply --server-side --field-manager="+owner+" -f", file(t, "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: store, finalizers: [a.io/b]}"))
	must(t, cluster.Admin.Create(t.Context(), s.object(`{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: leader}, spec: {holderIdentity: a}}`), client.FieldOwner(owner)))
	s.drift("audit", 0, "Found 1 stamped object ")
}

func TestOverwrittenStampIsAnEdit(t *testing.T) {
	s := newSite(t, owner)
	for _, annotation := range []string{"last-applied-hash=987654321", "last-applied-hash=v1:987654321", "live-check=987654321"} {
		s.ensure(password)
		s.kubectl("annotate --overwrite secret/db " + owner + "/" + annotation)
		if out := s.drift("diff secrets", 1, "overwrote the stamp", "changed by kubectl-annotate"); strings.Contains(out, "987654321") {
			t.Errorf("a Secret's annotation is shown:\n%s", out)
		}
	}
}

func TestAdditionsOfAnyManagerOutsideTheControlPlaneShow(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(web)
	s.kubectl("annotate deployment/web routine=yes --field-manager=kube-controller-manager")
	s.drift("audit deploy --fail-on added", 0)
	s.kubectl("set env deployment/web DEBUG=1 --field-manager=some-script")
	s.drift("audit deploy --fail-on added", 1, "some-script", "added: "+app+".env[name=DEBUG]\n")
}
