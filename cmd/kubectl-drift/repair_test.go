package main

import (
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
)

func TestRepairShowsWhatTheEditHadSet(t *testing.T) {
	s := newSite(t, owner)
	children := []string{onRole.manifest, web, password}
	s.ensureAll(children...)
	jsonPatch(`{op: add, path: /rules/2, value: {apiGroups: [""], resources: [secrets], verbs: ["*"]}}`)(s, &edit{child: onRole})
	patchApp(`"image":"web:2","env":[{"name":"MODE","value":"plantedvalue"}]`)(s, nil)
	s.kubectl(`patch secret/db -p {"stringData":{"user":"plantedvalue"}}`)
	s.ensureAll(children...)

	s.drift("explain role/operator", 0, `which had set it to {"apiGroups":[""],"resources":["secrets"],"verbs":["*"]}`)
	s.drift("explain deploy/web", 0, `which had set it to "web:2"`, "env[name=MODE].value, by kubectl-patch")
	s.lacks(s.drift("explain secret/db", 0, "data.user, by kubectl-patch"), "had set")
	annotations := s.kubectl("get roles,deploy,secrets -o jsonpath={..annotations}")
	s.lacks(annotations, "plantedvalue", "cGxhbnRlZHZhbHVl")
	if action := s.ensure(onRole.manifest); action != drift.Unchanged {
		t.Errorf("after the repair, got %s", action)
	}
}

func TestDeletionAndEditEachHaveTheirOwnAge(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	live := s.object(settings)
	must(t, cluster.Admin.Get(t.Context(), client.ObjectKeyFromObject(live), live))
	// dumpWith returns a dump in which the stamp has that evidence.
	dumpWith := func(repair *annotate.Repair) string {
		written, err := annotate.Get(live, owner)
		must(t, err)
		written.Repair = repair
		annotations := live.GetAnnotations()
		annotations[annotate.LiveCheckKey(owner)], err = written.Encode()
		must(t, err)
		live.SetAnnotations(annotations)
		dump, err := live.MarshalJSON()
		must(t, err)
		return " -f " + file(t, string(dump))
	}
	now, yesterday := time.Now(), time.Now().Add(-24*time.Hour)
	editAt := func(when time.Time) *annotate.Repair {
		return &annotate.Repair{Time: when, Paths: []string{"data.theme"}}
	}
	const job, deletion, edit = "audit --findings --since 1h --fail-on repaired", "the deletion of the object", "data.theme"

	s.drift(job+dumpWith(stamp.WithDeletion(nil, now)), 1, "repaired: "+deletion+"\n")
	s.lacks(s.drift(job+dumpWith(stamp.WithDeletion(nil, yesterday)), 0), "configmap/")
	s.lacks(s.drift(job+dumpWith(stamp.WithDeletion(editAt(now), yesterday)), 1, edit), deletion)
	both := dumpWith(stamp.WithDeletion(editAt(yesterday), now))
	s.lacks(s.drift(job+both, 1, deletion), edit)
	s.drift("audit"+both, 0, deletion, edit)
	s.drift("explain"+both, 0, "after someone had deleted it", "put back an edit")
}

func TestResumePromisesOnlyWhatTheServerAllows(t *testing.T) {
	const promise, doubt = "the operator will put back these edits", "but the server may refuse"
	claim := `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data},
  spec: {storageClassName: SITE, volumeName: SITE, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`
	growable := func(s *site, _ *edit) {
		s.kubectl("create -f", file(s.t, s.own("apiVersion: storage.k8s.io/v1\nkind: StorageClass\n"+
			"metadata: {name: SITE}\nprovisioner: nobody.example.com\nallowVolumeExpansion: true")))
		s.kubectl("create -f", file(s.t, s.own("apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: SITE}\n"+
			"spec: {storageClassName: SITE, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /none}}")))
		s.eventually(`patch pvc/data -p {"spec":{"resources":{"requests":{"storage":"2Gi"}}}}`)
	}
	for _, e := range []edit{
		{name: "a binding to another role", child: onBinding, reason: "cannot be changed in place",
			steps: steps(fromLive("replace --force", "kind: Role\n", "kind: ClusterRole\n"))},
		{name: "a plain binding to another role", child: onBinding, reason: "cannot be changed in place",
			steps: steps(do("delete rolebinding/operator"), do("create rolebinding operator --clusterrole=admin --user=guest"))},
		{name: "a Secret of another type", child: child{manifest: password + "type: Opaque"}, reason: "cannot be changed in place",
			steps: steps(fromLive("replace --force", "type: Opaque", "type: example.com/other"))},
		{name: "an edit that was sealed", child: child{manifest: settings}, reason: "It was made immutable",
			steps: steps(do(`patch cm/settings -p {"data":{"theme":"light"},"immutable":true}`))},
		{name: "a claim that has grown", child: child{manifest: claim}, reason: "A claim cannot shrink", steps: steps(growable)},
	} {
		t.Run(e.name, func(t *testing.T) {
			s := newSite(t, owner)
			s.takeInventory(e.manifest, otherSettings)
			s.ensureAll(e.manifest, otherSettings)
			s.drift("pause sa/store --reason incident", 0)
			s.play(&e)
			s.kubectl(`patch cm/other -p {"data":{"theme":"light"}}`)
			promised, doubtful, _ := strings.Cut(s.drift("resume sa/store", 0, promise, doubt), doubt)
			if strings.Count(promised, "\n--- ") != 1 || !strings.Contains(doubtful, e.reason) {
				t.Errorf("want only configmap/other promised, and then %q:\n%s%s", e.reason, promised, doubtful)
			}
			must(t, cluster.Admin.Get(t.Context(), client.ObjectKeyFromObject(s.parent), s.parent))
			if result, err := s.tracker.Ensure(t.Context(), s.object(e.manifest)); err == nil {
				t.Errorf("the server did not refuse: %s", result.Action)
			}
		})
	}
}
