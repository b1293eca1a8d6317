package situations_test

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// A record that cannot be read is written anew, and is never the reason for a removal.

func (s *scene) liveCheck(obj *object) map[string]any {
	s.Helper()
	var check map[string]any
	if text := s.live(obj).GetAnnotations()[annotate.LiveCheckKey(owner)]; json.Unmarshal([]byte(text), &check) != nil {
		s.Fatalf("the live check is %.200q, want JSON", text)
	}
	return check
}

func (s *scene) record(obj *object) string {
	s.Helper()
	record, _ := s.liveCheck(obj)["record"].(string)
	if record == "" {
		s.Fatal("the live check has no record")
	}
	return record
}

// withRecord returns the change that replaces obj's record, and keeps the rest of its live check.
func (s *scene) withRecord(obj *object, record any) fields {
	s.Helper()
	check := s.liveCheck(obj)
	check["record"] = record
	return fields{liveCheckAt: s.spell(s.spell(check))}
}

// inflating returns a record that fits in the annotation, and is 8 MiB when it is decompressed.
func (s *scene) inflating() string {
	s.Helper()
	var packed bytes.Buffer
	packer, err := flate.NewWriter(&packed, flate.BestCompression)
	must(s, err)
	_, err = packer.Write(bytes.Repeat([]byte("["), 8<<20))
	must(s, err)
	must(s, packer.Close())
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

// damages are the ways to spoil a good record.
var damages = map[string]func(s *scene, good string) any{
	"not base64":     func(_ *scene, good string) any { return good[:4] + "?!" + good[4:] },
	"not compressed": func(*scene, string) any { return base64.StdEncoding.EncodeToString([]byte("\xff\xfe no record")) },
	"cut short":      func(_ *scene, good string) any { return good[:len(good)/8*4] },
	"not a string":   func(_ *scene, good string) any { return []string{good} },
	"oversized":      func(_ *scene, good string) any { return good + strings.Repeat("AAAA", 5000) },
	"inflating":      func(s *scene, _ string) any { return s.inflating() },
}

// handedOver returns a ConfigMap whose key "theirs" was once ours, and the record of that time.
// Whoever trusted any part of that record would remove the key.
func (s *scene) handedOver() (desired *object, oldRecord string) {
	s.Helper()
	desired = s.configMap(`{theirs: x, a: "1", b: "1"}`)
	s.lands(desired)
	oldRecord = s.record(desired)
	s.lands(s.set(desired, fields{"/data/theirs": "null"}))
	s.edit(desired, "another-team", fields{"/data/theirs": "x"})
	return desired, oldRecord
}

// With desired unchanged, the next pass writes a good record, from which a deletion can be named again.
func TestDamagedRecordIsHealed(t *testing.T) {
	t.Parallel()
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			desired, oldRecord := s.handedOver()
			s.edit(desired, "kubectl-annotate", s.withRecord(desired, damage(s, oldRecord)))
			s.restart()
			s.landsAs(drift.Stamped, desired)
			s.want(desired, fields{"/data": `{theirs: x, a: "1", b: "1"}`})
			s.rests(desired)
			s.edit(desired, "kubectl-edit", fields{"/data/b": "null"})
			s.wantEdited(desired, "data.b")
		})
	}
}

// After a restore the record is all that we have. If it is damaged, no key is known to be ours, so all of them stay.
func TestDamagedRecordRemovesNothing(t *testing.T) {
	t.Parallel()
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			desired, oldRecord := s.handedOver()
			s.restore(desired, "backup-tool", s.withRecord(desired, damage(s, oldRecord)))
			s.restart()
			s.lands(s.set(desired, fields{"/data": `{a: "2"}`}))
			s.want(desired, fields{"/data": `{theirs: x, a: "2", b: "1"}`})
			s.rests(desired)
		})
	}
}

// landsWithNoRecord leaves the object as v0.1 stored it: applied and stamped, with no record.
func (s *scene) landsWithNoRecord(desired *object) {
	s.Helper()
	s.lands(desired)
	annotations := s.live(desired).GetAnnotations()
	check := s.parse(annotations[owner+"/live-check"]).(map[string]any)
	delete(check, "record")
	annotations[owner+"/live-check"] = s.spell(check)
	config := desired.DeepCopy()
	config.SetAnnotations(annotations)
	must(s, s.cluster.Admin.Apply(s.Context(), client.ApplyConfigurationFromUnstructured(config), client.FieldOwner(owner), client.ForceOwnership))
	s.restart()
	s.rests(desired)
}

// v0.1 rested on this object. The server fills in maps inside the atomic list, and the restore came to hold them.
func TestRestoredLimitRangeWithNoRecordIsNotWritten(t *testing.T) {
	s := newScene(t)
	desired := s.object(transitions["LimitRange"].manifest)
	s.landsWithNoRecord(desired)
	s.restore(desired, "backup-tool", nil)
	s.restart()
	s.landsAs(drift.Unchanged, desired)
}

// With no record and no entry, nothing says that the value is ours, until Adopt names the tool that restored it.
func TestRemovalAfterARestoreWithNoRecordTakesAdopt(t *testing.T) {
	t.Parallel()
	for want, opts := range map[string][]drift.Option{`{privileged: true}`: nil, "null": {drift.Adopt("backup-tool")}} {
		t.Run(want, func(t *testing.T) {
			s := newScene(t)
			desired := s.set(s.deployment(), fields{"$c/securityContext": `{privileged: true}`})
			s.landsWithNoRecord(desired)
			s.restore(desired, "backup-tool", nil)
			s.upgrade(opts...)
			s.lands(s.set(desired, fields{"$c/securityContext": "null"}))
			s.want(desired, fields{"$c/securityContext": want})
			s.rests(desired)
		})
	}
}

// The record of 2,000 keys is collapsed to one digest, so there our entry alone says which keys are ours.
func TestKeyOfACollapsedMapIsDroppedUnlessAnotherTookIt(t *testing.T) {
	s := newScene(t)
	desired := s.numberedKeys(2000, "a")
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"/data/a-7": "edited"})
	s.lands(s.set(desired, fields{"/data/a-7": "null", "/data/a-8": "null"}))
	s.want(desired, fields{"/data/a-7": "edited", "/data/a-8": "null"})
}

func TestKeyAddedToAnAtomicMapWithNoRecord(t *testing.T) {
	t.Parallel()
	for _, restored := range []bool{false, true} {
		t.Run(fmt.Sprint("restored ", restored), func(t *testing.T) {
			s := newScene(t)
			desired := s.service(`{ports: [{port: 80}], selector: {app: web}}`)
			s.landsWithNoRecord(desired)
			if restored {
				s.restore(desired, "backup-tool", fields{"/spec/clusterIP": "null", "/spec/clusterIPs": "null"})
			}
			s.edit(desired, "kubectl-edit", fields{"/spec/selector/track": "canary"})
			s.lands(desired)
			s.want(desired, fields{"/spec/selector": "{app: web}"})
		})
	}
}

func TestKeyAddedInABackupWithNoRecord(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"$pod/nodeSelector": "{disk: ssd}"})
	s.landsWithNoRecord(desired)
	s.restore(desired, "backup-tool", fields{"$pod/nodeSelector/zone": "b"})
	s.restart()
	s.lands(desired)
	s.want(desired, fields{"$pod/nodeSelector": "{disk: ssd}"})
}

// Without our entry, an apply removes nothing. This is no YAML case, because those also run through a stripping cache, which
// cannot show it.
func TestWipedOwnershipIsRestored(t *testing.T) {
	s := newScene(t, drift.Exact("spec"))
	desired := s.object(serviceManifest)
	s.landsAs(drift.Created, desired)
	s.landsAs(drift.Unchanged, desired)
	before := s.live(desired)
	s.edit(desired, "restorer", fields{"/metadata/managedFields": `[{}]`})
	if !s.tracker.Predicate().Update(event.UpdateEvent{ObjectOld: before, ObjectNew: s.live(desired)}) {
		t.Error("the predicate drops it")
	}
	s.landsAs(drift.Stamped, desired)
	s.want(desired, fields{"/spec": s.spell(before.Object["spec"])})
	if verdict, _ := drift.Verify(s.live(desired), owner); verdict.State != drift.Intact {
		t.Errorf("got %s", verdict)
	}
}

// The server drops each empty value. However many there are, the object must come to rest, and an edit of the last must be
// seen.
func TestMoreExplicitZerosThanTheAnnotationHolds(t *testing.T) {
	s := newScene(t)
	desired := conformance.AsUnstructured(s.typedDeployment("web", "web:1"))
	var env []any
	for i := range 400 {
		env = append(env, map[string]any{"name": fmt.Sprintf("V%03d", i), "value": ""})
	}
	pointer.Set(desired.Object, "$c/env", env)
	s.landsAs(drift.Created, desired)
	s.restart()
	s.landsAs(drift.Unchanged, desired)
	s.edit(desired, "kubectl-edit", fields{"$c/env/399/value": "x"})
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{"$c/env/399": `{name: V399}`})
}
