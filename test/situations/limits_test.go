package situations_test

import (
	"net/http"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Full annotations and a full quota are errors that say so, and nothing lands without its stamp.

// fullAnnotations leave twenty of the server's 256 KiB, which is too little for a hash.
var fullAnnotations = fields{"/metadata/annotations/notes": strings.Repeat("n", 256<<10-len("notes")-20)}

// Content with no stamp would be nobody's: it could not be audited or pruned.
func TestFullAnnotationsStopACreate(t *testing.T) {
	s := newScene(t)
	for _, desired := range []*object{s.configMap(`{a: "1"}`), s.secret(`{a: "1"}`), s.set(s.deployment(), fields{"$c/ports": onePortTwice})} {
		must(t, s.dryCreate(s.set(desired, fullAnnotations)))
		s.wantMention(s.ensure(desired).err, "annotations")
		if s.exists(desired) {
			t.Errorf("the %s was created", desired.GetKind())
		}
	}
}

// The removal needs a patch before the apply. That patch would fit, and must not be made alone.
func TestFullAnnotationsStopATakeover(t *testing.T) {
	s := newScene(t, adopt)
	desired := s.configMap(`{a: "1", old: "1"}`)
	s.create(desired, oldCode)
	s.edit(desired, "note-taker", fullAnnotations)
	err := s.refused(s.set(desired, fields{"/data": `{a: "2"}`}), drift.Recreate(background, "data")).err
	s.wantMention(err, "annotations")
	if isImmutable(err) {
		t.Errorf("got %.300v, want no ImmutableError", err)
	}

	s.edit(desired, "note-taker", fields{"/metadata/annotations/notes": "null"})
	s.lands(desired)
	s.want(desired, fields{"/data": `{a: "2"}`})
}

// The errors about a Secret are scrubbed, which must leave the reason. When there is room again, the same desired lands.
func TestFullQuotaStopsACreate(t *testing.T) {
	s := newScene(t)
	for resource, desired := range map[string]*object{"configmaps": s.configMap(`{a: "1"}`), "secrets": s.secret(`{a: "1"}`)} {
		quota := s.limit(resource, 0, 0, desired)
		s.wantMention(s.ensure(desired).err, "quota")
		again := s.ensure(desired)
		s.wantMention(again.err, "quota")
		if len(again.calls) > 1 {
			t.Errorf("the same refusal cost %q", again.calls)
		}

		must(t, s.cluster.Admin.Delete(t.Context(), quota))
		testcluster.Eventually(t, patience, func() error { return s.dryCreate(desired) })
		s.landsAs(drift.Created, desired)
	}
}

// Our port would get the one node port if their port went, but a quota is no clash.
func TestQuotaCostsNobodyTheirPort(t *testing.T) {
	s := newScene(t)
	desired := s.service(`{ports: [{name: http, port: 80}]}`)
	s.lands(desired)
	s.apply(desired, "monitoring", fields{"/spec/ports": `[{name: metrics, port: 9090}]`})
	s.limit("services.nodeports", 1, 0, s.service(`{type: NodePort, ports: [{name: a, port: 1}, {name: b, port: 2}]}`))
	s.wantMention(s.refused(s.set(desired, fields{"/spec/type": "NodePort"})).err, "quota")
}

// A 403 for our own lack of rights says nothing about the content, so it must not lead to a search or a deletion.
func TestLackOfRightsIsNoRefusal(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{a: "1"}`)
	s.lands(desired)
	s.confine(desired, "get", "list", "watch", "create", "delete")
	must(t, s.client.Create(t.Context(), s.configMap(`{}`), client.DryRunAll))
	p := s.refused(s.set(desired, fields{"/data/a": `"2"`}), drift.Recreate(background, "data"))
	s.wantMention(p.err, "cannot patch")
	if isImmutable(p.err) {
		t.Errorf("got %.300v, want no ImmutableError", p.err)
	}
	if len(p.calls) != 1 || p.count(http.MethodPatch) != 1 {
		t.Errorf("it sent %q, want the refused apply and no dry run or deletion after it", p.calls)
	}
}

// To parse this text as a quantity would take hours. A digest in hexadecimal may look just so.
func TestTextThatLooksLikeAHugeExponent(t *testing.T) {
	s := newScene(t)
	config := s.configMap(`{a: b}`)
	s.lands(config)
	s.landsAs(drift.Updated, s.set(config, fields{"/data/a": `"12345e4055366937"`}))
	s.edit(config, "kubectl-edit", fields{"/data/a": `"1e4055366937"`})
	s.landsAs(drift.Repaired, config)
}
