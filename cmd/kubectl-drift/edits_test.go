package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// edit is something that people do to one object with kubectl, and what the plugin must then say.
type edit struct {
	name string
	child
	steps []step
	// differ lists the fields that differ, as "PATH: OLD -> LIVE by MANAGER", and added the paths of additions.
	differ, added []string
	// repaired lists the paths that a repair names, where they are not those of differ.
	repaired []string
	// reason is a part of the finding's reason, for an edit that the latest stamp does not survive.
	reason string
	// missing is set if the object is gone afterwards, or is there again with no trace of its owner.
	missing bool
	// earlier is a release that the operator wrote before this one.
	earlier string
}

type step func(s *site, e *edit)

func do(line string) step { return func(s *site, _ *edit) { s.kubectl(s.own(line)) } }

// jsonPatch patches the edit's object with a list of operations in YAML.
func jsonPatch(operations string) step {
	return func(s *site, e *edit) {
		s.kubectl("patch --type=json -f", file(s.t, s.own(e.manifest)), "-p", "["+operations+"]")
	}
}

// replaced applies pairs of an old and a new text, of which each old one must be there.
func replaced(t *testing.T, text string, pairs []string) string {
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%q is not in\n%s", pair[0], text)
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

// fromManifest runs a command on a changed copy of the operator's manifest.
func fromManifest(command string, pairs ...string) step {
	return func(s *site, e *edit) { s.kubectl(command, "-f", file(s.t, replaced(s.t, s.own(e.manifest), pairs))) }
}

// fromLive runs a command on a changed copy of what kubectl get prints.
func fromLive(command string, pairs ...string) step {
	return func(s *site, e *edit) {
		live := s.kubectl("get -o yaml -f", file(s.t, s.own(e.manifest)))
		s.kubectl(command, "-f", file(s.t, replaced(s.t, live, pairs)))
	}
}

// inEditor runs kubectl edit, with a script for sed as the person.
func inEditor(script string) step {
	return func(s *site, e *edit) {
		editor := file(s.t, fmt.Sprintf("sed '%s' \"$1\" >\"$1.new\" && mv \"$1.new\" \"$1\"", script))
		_, err := cluster.Kubectl([]string{"KUBE_EDITOR=sh " + editor, "PATH=" + os.Getenv("PATH")}, "edit", "-n", s.namespace, "-f", file(s.t, e.manifest))
		must(s.t, err)
	}
}

// prepare has the operator write the edit's object, after its earlier release if it has one.
func (s *site) prepare(e *edit) {
	releases := 1
	if e.earlier != "" {
		s.ensure(e.earlier, e.options...)
		s.replicaSets(1)
		releases++
	}
	s.ensure(e.manifest, e.options...)
	if e.manifest == web {
		s.replicaSets(releases)
	}
}

// play saves a baseline first if the edit needs one to show.
func (s *site) play(e *edit) {
	if e.missing {
		s.baseline = s.saveBaseline(s.nameOf(e))
	}
	for _, step := range e.steps {
		step(s, e)
	}
}

func (s *site) nameOf(e *edit) string {
	obj := s.object(e.manifest)
	return obj.GetKind() + "/" + obj.GetName()
}

// finding returns what the plugin says of the edit's object.
func (s *site) finding(e *edit) *audit.Finding {
	line := "explain " // Unlike audit, it keeps free text in its JSON.
	if s.baseline != "" {
		line = "audit --baseline=" + s.baseline + " "
	}
	found := s.items(line + s.nameOf(e) + " --owner " + owner)
	if len(found) != 1 {
		s.t.Fatalf("got %d findings", len(found))
	}
	return found[0]
}

func spelt(changes []drift.Change) (lines []string) {
	value := func(v any) string {
		if v == nil {
			return "none"
		}
		return fmt.Sprint(v)
	}
	for _, c := range changes {
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("%s: %s -> %s by %s", c.Path, value(c.Desired), value(c.Live), c.Manager), " by "))
	}
	return lines
}

func pathsOf(lines []string) (paths []string) {
	for _, line := range lines {
		path, _, _ := strings.Cut(line, ": ")
		paths = append(paths, path)
	}
	return paths
}

var uid = regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f-]{27}`)

func expectSame(t *testing.T, what string, got, want []string) {
	t.Helper()
	for i := range got {
		got[i] = uid.ReplaceAllString(got[i], "UID")
	}
	if got, want = slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)); !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

func (e *edit) isDrift() bool { return e.differ != nil || e.reason != "" }

func (e *edit) check(t *testing.T, f *audit.Finding) {
	t.Helper()
	want := drift.Intact
	if e.isDrift() {
		want = drift.Edited
	}
	if e.missing {
		want = audit.Missing
	}
	if f.State != want || !strings.Contains(f.Reason, e.reason) {
		t.Errorf("got %s (%s), want %s (%s)", f.State, f.Reason, want, e.reason)
	}
	expectSame(t, "the fields that differ", spelt(f.Suspects), e.differ)
	expectSame(t, "the additions", pathsOf(spelt(f.Added())), e.added)
}

// evidence says how much of what was there before the edit the plugin must show.
func (e *edit) evidence() string {
	isUnknown := func(line string) bool { return strings.Contains(line, text) || strings.Contains(line, audit.Hidden) }
	switch {
	case !e.isDrift() && e.added == nil:
		return "nothing to report"
	case !e.isDrift():
		return "only additions, which have no old value"
	case e.differ == nil:
		return "the whole object, with no old value"
	case slices.ContainsFunc(e.differ, isUnknown):
		return "an old value is not known"
	}
	return "every old value is known"
}

// TestEdits plays each edit twice. With the operator stopped, the plugin must name exactly the
// fields that differ. With it running, the plugin must name the same fields as repaired.
func TestEdits(t *testing.T) {
	all, tally := slices.Concat(edits, accessEdits, networkEdits, customEdits, wholeObjectEdits), map[string]int{}
	for _, e := range all {
		tally[e.evidence()]++
		t.Run(e.name+"/stopped", func(t *testing.T) {
			t.Parallel()
			s := newSite(t, owner)
			s.prepare(&e)
			s.play(&e)
			e.check(t, s.finding(&e))
		})
		t.Run(e.name+"/running", func(t *testing.T) {
			t.Parallel()
			s := newSite(t, owner)
			s.prepare(&e)
			s.playWhileRunning(&e)
		})
	}
	t.Logf("%d edits: %#v", len(all), tally)
}

func (s *site) playWhileRunning(e *edit) {
	s.startOperator(e.child)
	// The operator would put back one step before the next, or create an object that is being replaced.
	needsPause := len(e.steps) > 1 || e.reason != "" || strings.HasPrefix(e.name, "replace --force")
	if needsPause {
		s.drift("pause sa/store --reason test --owner "+owner, 0)
	}
	s.play(e)
	if needsPause {
		e.check(s.t, s.finding(e))
		s.drift("resume sa/store", 0, pathsOf(e.differ)...)
	}
	var f *audit.Finding
	testcluster.Eventually(s.t, 30*time.Second, func() error {
		if f = s.finding(e); f.State != drift.Intact {
			return fmt.Errorf("it is still %s: %s %q", f.State, f.Reason, spelt(f.Suspects))
		}
		return nil
	})
	if e.reason == "" {
		var repaired []string
		if f.Stamp.Repair != nil {
			repaired = f.Stamp.Repair.Paths
		}
		want := e.repaired
		if want == nil {
			want = pathsOf(e.differ)
		}
		expectSame(s.t, "the repaired fields", repaired, want)
	}
}

func TestSameDumpGivesTheSameAnswer(t *testing.T) {
	s := newSite(t, owner)
	e := &edit{child: child{manifest: web}, steps: []step{fromLive("apply --server-side --force-conflicts", "image: web:1", "image: web:2")}}
	s.prepare(e)
	s.play(e)
	dump := s.dump("deploy")
	first := run(t, dump, "audit", "-f", "-", "-o", "json").withoutCoverage()
	first.expect(t, "audit", 1, app+".image")
	for range 40 { // each process has a seed of its own
		if next := run(t, dump, "audit", "-f", "-", "-o", "json").withoutCoverage(); next != first {
			t.Fatalf("got %v, and before that %v", next, first)
		}
	}
}

func TestPauseLastsThroughAnIncident(t *testing.T) {
	s := newSite(t, owner)
	exact := drift.Exact("metadata.labels", "metadata.annotations")
	image := func() string { return s.kubectl("get deploy/web -o jsonpath={..image}") }
	expect := func(when string, got, want drift.Action) {
		t.Helper()
		if got != want {
			t.Fatalf("%s: got %s, want %s", when, got, want)
		}
	}
	s.ensure(earlierWeb)
	s.replicaSets(1)
	s.ensure(web)
	s.replicaSets(2)

	s.drift("pause deploy/web --reason bad:release", 0)
	s.replicaSets(2) // the ReplicaSet now has a copy of the annotations
	s.kubectl("rollout undo deploy/web")
	expect("after an undo", s.ensure(web), drift.Skipped)
	if s.drift("audit deploy/web", 1, "older stamp", "paused: bad-release"); image() != "web:0" {
		t.Errorf("the undo did not last: the image is %s", image())
	}

	s.drift("resume deploy/web", 0, "older stamp")
	s.replicaSets(2)
	s.kubectl("rollout undo deploy/web") // to the revision that was paused
	s.kubectl("set image deploy/web app=web:2")
	expect("after an undo to a paused revision", s.ensure(web), drift.Repaired)

	s.drift("pause sa/store --reason replace", 0)
	s.kubectl("replace -f", file(t, earlierWeb))
	expect("after a replace under a paused parent", s.ensure(web), drift.Skipped)
	s.drift("resume sa/store", 0, "deployment.apps/web in namespace "+s.namespace+" has lost its stamp")
	if s.ensure(web); image() != "web:1" {
		t.Errorf("after the parent was resumed, the image is %s", image())
	}

	s.ensure(settings, exact)
	s.drift("pause cm/settings --reason exact", 0)
	s.drift("audit cm/settings --fail-on edited,added", 0, "paused: exact")
	expect("under Exact", s.ensure(settings, exact), drift.Unchanged)
	live := s.object(settings)
	if must(t, cluster.Admin.Get(t.Context(), client.ObjectKeyFromObject(live), live)); live.GetLabels()[owner+"/paused"] != "exact" {
		t.Errorf("Exact removed the pause: %v", live.GetLabels())
	}
}
