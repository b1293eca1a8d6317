package decide_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/object"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// noon is when memory was stored. It is also the time of a decision, unless the case says how much later that is.
var noon = time.Date(2021, 1, 1, 12, 0, 0, 0, time.UTC)

var verbNames = map[decide.Verb]string{
	decide.Keep: "Keep", decide.ReadServer: "ReadServer", decide.Create: "Create", decide.Write: "Write",
	decide.Rehearse: "Rehearse", decide.RetryNotStored: "Offer", decide.Restamp: "Accept", decide.Skip: "Skip", decide.BackOff: "BackOff",
	decide.WaitForDeletion: "WaitForDeletion", decide.WaitForOthers: "WaitForOthers",
}

// summary spells a decision as the tables do, such as "Skip Edited repair (paused: incident)".
func summary(d decide.Decision) string {
	text := verbNames[d.Verb]
	if d.Cause != decide.None {
		text += " " + causeNames[d.Cause]
	}
	if d.Cause.IsRepair() {
		text += " repair"
	}
	if d.NothingNew {
		text += " remembered"
	}
	if d.Reason != "" {
		text += " (" + d.Reason + ")"
	}
	return text
}

// given changes the input of a case. They take effect in order, so memory is of the object as it is at that point.
type given func(*testing.T, *decide.Input)

func live(steps ...Step) given {
	return func(t *testing.T, in *decide.Input) { in.Live = Play(t, steps...) }
}

func desired(text string, options ...Option) given {
	return func(t *testing.T, in *decide.Input) {
		var err error
		in.Target = Target(t, text, options...)
		in.Fingerprint, err = in.Target.Fingerprint(target.Fingerprint{})
		Must(t, err)
	}
}

func later(by time.Duration) given {
	return func(_ *testing.T, in *decide.Input) { in.Now = noon.Add(by) }
}

func fromServer(_ *testing.T, in *decide.Input)   { in.ReadFrom = decide.Server }
func fromCaller(_ *testing.T, in *decide.Input)   { in.ReadFrom = decide.Caller }
func missedBefore(_ *testing.T, in *decide.Input) { in.MissedBefore = true }
func exclusive(_ *testing.T, in *decide.Input)    { in.Exclusive = true }
func reportOnly(_ *testing.T, in *decide.Input)   { in.ReportOnly = true }
func waits(_ *testing.T, in *decide.Input)        { in.Waits = true }
func nowStorable(_ *testing.T, in *decide.Input)  { in.NowStorable = true }
func recreate(_ *testing.T, in *decide.Input)     { in.Terms = "any" }
func parentPaused(_ *testing.T, in *decide.Input) { in.Pause = "the parent is paused" }
func terminating(_ *testing.T, in *decide.Input) {
	in.Live.SetDeletionTimestamp(&metav1.Time{Time: noon})
}
func olderVersion(_ *testing.T, in *decide.Input) { in.Live.SetResourceVersion("1") }
func newerVersion(_ *testing.T, in *decide.Input) { in.Live.SetResourceVersion("999") }
func stripped(_ *testing.T, in *decide.Input)     { in.Live.SetManagedFields(nil) }
func typed(t *testing.T, in *decide.Input)        { in.Live = Typed(t, whole(in)) }

func newStatus(t *testing.T, in *decide.Input) {
	whole(in).Object["status"] = Tree(t, `phase: Running`)
	newerVersion(t, in)
}

func whole(in *decide.Input) *unstructured.Unstructured { return in.Live.(*unstructured.Unstructured) }

func conclude(t *testing.T, in *decide.Input, state memory.Conclusion, pending *memory.Pending) {
	var seen memory.Copy
	if in.Live != nil {
		var err error
		seen, err = memory.CopyOf(in.Live, in.Target)
		Must(t, err)
	}
	in.Memory.Conclude(state, seen, in.Fingerprint, pending)
}

func wasInSync(t *testing.T, in *decide.Input) { conclude(t, in, memory.InSync, nil) }

func wasPostponed(why memory.Postponement) given {
	return func(t *testing.T, in *decide.Input) { conclude(t, in, memory.Postponed, &memory.Pending{Why: why}) }
}

func rehearsalWasRefused(t *testing.T, in *decide.Input) {
	conclude(t, in, memory.Postponed, &memory.Pending{Why: memory.Rehearsed, Err: errors.New("forbidden")})
}

func wasRefused(t *testing.T, in *decide.Input) {
	conclude(t, in, memory.Refused, &memory.Pending{Live: whole(in).DeepCopy()})
}

func wasOffered(_ *testing.T, in *decide.Input) {
	in.Memory.NotStored = &memory.NotStored{Paths: []string{"spec.gated"}, TriedAt: noon}
}

// wasRepaired counts that many repairs of a field. The third is held back, and is due 5 seconds after noon.
func wasRepaired(times int, paths ...string) given {
	return func(_ *testing.T, in *decide.Input) {
		for range times {
			in.Memory.Fight = in.Memory.Fight.Repaired(paths, noon)
		}
		in.Memory.Fight, _ = in.Memory.Fight.Admit(paths, noon)
	}
}

// decision is a case. Unless it says otherwise, desired is red, the object is missing from the cache, and memory is empty.
type decision struct {
	why   string
	given []given
	want  string
}

func (c decision) input(t *testing.T) *decide.Input {
	in := &decide.Input{Memory: &memory.Known{At: noon}, Now: noon}
	desired(red)(t, in)
	for _, change := range c.given {
		change(t, in)
	}
	return in
}

const (
	gated    = `kind: Widget, spec: {size: 1, gated: "on"}`
	withZero = `kind: Widget, spec: {size: 1, retries: 0}`
)

var (
	settled       = live(Ensure(red))
	edited        = live(Ensure(red), editColor)
	outdated      = live(Ensure(blue))
	pausedEdited  = live(Ensure(red), editColor, pauseIt)
	settledPod    = live(Ensure(webPod))
	lostItsZero   = live(Ensure(withZero), Edit("controller", `spec: {retries: null}`))
	gatedIsPruned = live(Webhook(`spec: {gated: null}`), Ensure(gated))
)

var decisions = map[string][]decision{
	"missing": {
		{"the server has no such object", []given{fromServer}, "Create"},
		{"a cache's miss is trusted if the create would show it wrong", []given{exclusive}, "Create"},
		{"an apply would overwrite an object that the cache misses", nil, "ReadServer"},
		{"the cache missed it before, when it did exist", []given{exclusive, missedBefore}, "ReadServer"},
		{"a paused parent gets no new child", []given{exclusive, parentPaused}, "Skip (the parent is paused)"},
		{"that skip is reported once", []given{parentPaused, wasPostponed(memory.Paused)}, "Skip remembered (the parent is paused)"},
		{"the parent's pause has ended", []given{exclusive, wasPostponed(memory.Paused)}, "Create"},
		{"a rehearsal creates nothing that would show a miss wrong", []given{exclusive, reportOnly}, "ReadServer"},
		{"a create is rehearsed", []given{fromServer, reportOnly}, "Rehearse (report only: it would be created)"},
		{"it is rehearsed once", []given{reportOnly, wasPostponed(memory.Rehearsed)}, "Skip remembered (report only: it would be created)"},
		{"it is not created before the others are ready", []given{exclusive, waits}, "WaitForOthers"},
		{"that wait is reported once", []given{waits, wasPostponed(memory.Waiting)}, "WaitForOthers remembered"},
		{"a rehearsal does not wait for what it never creates", []given{fromServer, waits, reportOnly}, "Rehearse (report only: it would be created)"},
	},
	"no memory": {
		{"a settled object needs no call after a restart", []given{settled}, "Keep"},
		{"nor does a typed copy of it", []given{settled, typed}, "Keep"},
		{"desired has changed", []given{outdated}, "Write Changed"},
		{"someone edited it", []given{edited}, "Write Edited repair"},
		{"someone removed the stamp", []given{live(Ensure(red), removeStamp)}, "Write Tampered repair"},
		{"a Secret has a new value", []given{desired(newPassword), live(Ensure(oldPassword))}, "Write Rotated"},
		{"a Go type may lack a field, so its copy leads to no repair", []given{edited, typed}, "ReadServer"},
		{"it does lead to a change, if it is as our last apply left it", []given{outdated, typed}, "Write Changed"},
		{"but not to one that would only be reported", []given{outdated, typed, reportOnly}, "ReadServer"},
		{"nor if its managedFields cannot show that", []given{outdated, stripped, typed}, "ReadServer"},
		{"Check has no other copy than the typed one", []given{edited, typed, fromCaller}, "Write Edited repair"},
		{"Check takes no change for a repair", []given{outdated, fromCaller}, "Write Changed"},
		{"the cache may have stripped managedFields", []given{settled, stripped}, "ReadServer"},
		{"the server has none either, and no record says what we wrote",
			[]given{live(Ensure(red), WithoutRecord()), stripped, fromServer}, "Write Tampered repair"},
		{"an object that is terminating is not written", []given{edited, terminating}, "WaitForDeletion remembered"},
	},
	"cache lag": {
		{"the cache has yet to show our write", []given{settled, wasInSync, outdated, olderVersion, later(59 * time.Second)}, "Keep remembered"},
		{"after a minute, etcd may have been restored", []given{settled, wasInSync, outdated, olderVersion, later(time.Minute)}, "ReadServer"},
		{"a stale copy says nothing about a new desired object", []given{settled, wasInSync, olderVersion, desired(blue)}, "ReadServer"},
		{"nor about a write that was put off", []given{edited, wasPostponed(memory.Paused), olderVersion}, "ReadServer"},
		{"the server is believed, even if it has gone back", []given{settled, wasInSync, outdated, olderVersion, fromServer}, "Write Overwritten repair"},
	},
	"was in sync": {
		{"the same version needs no look, however much later", []given{settled, wasInSync, later(1000 * time.Hour)}, "Keep remembered"},
		{"nor does it need managedFields", []given{settled, wasInSync, stripped}, "Keep remembered"},
		{"only the status has changed", []given{desired(webPod), settledPod, wasInSync, stripped, newStatus}, "Keep"},
		{"a new version with nothing new to see has other managedFields", []given{settled, wasInSync, stripped, newerVersion}, "ReadServer"},
		{"memory does not hide an edit", []given{settled, wasInSync, edited}, "Write Edited repair"},
		{"nor a change to desired", []given{settled, wasInSync, desired(blue)}, "Write Changed"},
		{"an object with no trace of us was replaced by someone", []given{settled, wasInSync, live(Put("kubectl-replace", red)), newerVersion}, "Write Overwritten repair"},
		{"a change to desired is no repair, even if the stamp is gone",
			[]given{settled, wasInSync, live(Ensure(red), removeStamp), desired(blue)}, "Write Changed"},
		{"a Secret's new value is no repair, even if the old one was edited",
			[]given{desired(oldPassword), live(Ensure(oldPassword)), wasInSync, live(Ensure(oldPassword), editPassword), desired(newPassword)}, "Write Rotated"},
	},
	"pause": {
		{"a paused object keeps its edit", []given{pausedEdited}, "Skip Edited repair (paused: incident)"},
		{"it gets no change either", []given{live(Ensure(blue), pauseIt)}, "Skip Changed (paused: incident)"},
		{"there is nothing to skip if it is in sync", []given{live(Ensure(red), pauseIt)}, "Keep"},
		{"Check honours it", []given{pausedEdited, fromCaller}, "Skip Edited repair (paused: incident)"},
		{"a parent pauses its children", []given{edited, parentPaused}, "Skip Edited repair (the parent is paused)"},
		{"the object's own reason comes first", []given{pausedEdited, parentPaused}, "Skip Edited repair (paused: incident)"},
		{"it stops even a dry run", []given{pausedEdited, reportOnly}, "Skip Edited repair (paused: incident)"},
		{"the skip is reported once", []given{pausedEdited, wasPostponed(memory.Paused)}, "Skip remembered (paused: incident)"},
		{"a further edit is reported anew",
			[]given{live(Ensure(blue), pauseIt), wasPostponed(memory.Paused), pausedEdited}, "Skip Edited repair (paused: incident)"},
		{"a parent's pause ends with no change to the child", []given{edited, wasPostponed(memory.Paused)}, "Write Edited repair"},
	},
	"rehearsal": {
		{"a change is rehearsed", []given{outdated, reportOnly}, "Rehearse Changed (report only)"},
		{"so is a repair, even in a fight", []given{edited, reportOnly, wasRepaired(2, "data.color")}, "Rehearse Edited repair (report only)"},
		{"it is rehearsed once", []given{outdated, reportOnly, wasPostponed(memory.Rehearsed), later(time.Hour)}, "Skip remembered (report only)"},
		{"Recreate may give another answer", []given{outdated, reportOnly, wasPostponed(memory.Rehearsed), recreate}, "Rehearse Changed (report only)"},
		{"a refused rehearsal stands for a minute", []given{outdated, reportOnly, rehearsalWasRefused, later(59 * time.Second)}, "Skip remembered (report only)"},
		{"then rights or policies may have changed", []given{outdated, reportOnly, rehearsalWasRefused, later(time.Minute)}, "Rehearse Changed (report only)"},
		{"a real call follows a rehearsal", []given{outdated, wasPostponed(memory.Rehearsed)}, "Write Changed"},
	},
	"waiting": {
		{"a change waits for the others", []given{outdated, waits}, "WaitForOthers Changed"},
		{"a repair does not", []given{edited, waits}, "Write Edited repair"},
		{"without the stamp, a repair cannot be told from a change", []given{live(Ensure(red), removeStamp), waits}, "WaitForOthers Tampered repair"},
		{"the wait is reported once", []given{outdated, waits, wasPostponed(memory.Waiting)}, "WaitForOthers remembered"},
		{"the others have become ready", []given{outdated, wasPostponed(memory.Waiting)}, "Write Changed"},
		{"a pause comes before a wait", []given{outdated, waits, wasPostponed(memory.Waiting), parentPaused}, "Skip Changed (the parent is paused)"},
	},
	"fight": {
		{"a second repair is made at once", []given{edited, wasRepaired(1, "data.color")}, "Write Edited repair"},
		{"a third of the same field is held back", []given{edited, wasRepaired(2, "data.color")}, "BackOff Edited repair"},
		{"the fight is about another field", []given{edited, wasRepaired(2, "data.size")}, "Write Edited repair"},
		{"a change to desired is never held back", []given{outdated, wasRepaired(2, "data.color")}, "Write Changed"},
		{"a rival that removes the stamp is paced too", []given{live(Ensure(red), removeStamp), wasRepaired(2)}, "BackOff Tampered repair"},
		{"the repair is not yet due",
			[]given{edited, wasRepaired(2, "data.color"), wasPostponed(memory.BackedOff), later(4 * time.Second)}, "BackOff remembered"},
		{"the repair is due",
			[]given{edited, wasRepaired(2, "data.color"), wasPostponed(memory.BackedOff), later(5 * time.Second)}, "Write Edited repair"},
		{"a lost zero is put back at first", []given{desired(withZero), lostItsZero}, "Write Edited repair"},
		{"a controller that keeps dropping it means the same by its absence",
			[]given{desired(withZero), lostItsZero, wasRepaired(2, "spec.retries")}, "Accept Edited repair"},
		{"nothing is accepted beside a real edit",
			[]given{desired(withZero), live(Ensure(withZero), Edit("controller", `spec: {retries: null, size: 2}`)), wasRepaired(2, "spec.retries")},
			"BackOff Edited repair"},
	},
	"dropped values": {
		{"they are offered once after a start", []given{desired(gated), gatedIsPruned}, "Offer"},
		{"not again within a day", []given{desired(gated), gatedIsPruned, wasInSync, wasOffered, later(24 * time.Hour)}, "Keep remembered"},
		{"nor for a new version", []given{desired(gated), gatedIsPruned, wasInSync, wasOffered, newerVersion}, "Keep"},
		{"after a day, a feature gate may be on", []given{desired(gated), gatedIsPruned, wasInSync, wasOffered, later(25 * time.Hour)}, "Offer"},
		{"a pause stops the offer", []given{desired(gated), gatedIsPruned, parentPaused}, "Keep"},
		{"Check makes no calls", []given{desired(gated), gatedIsPruned, fromCaller}, "Keep"},
		{"a dropped zero is no loss", []given{desired(withZero), live(Webhook(`spec: {retries: null}`), Ensure(withZero))}, "Keep"},
		{"once the server takes them, they are written, and that is no repair",
			[]given{desired(gated), gatedIsPruned, wasInSync, wasOffered, nowStorable}, "Write Changed"},
	},
	"refusal": {
		{"the whole copy in memory saves a read", []given{outdated, wasRefused, typed, stripped}, "Write Changed"},
		{"it is not used for a new version", []given{outdated, wasRefused, typed, newerVersion}, "ReadServer"},
		{"nor for another desired object", []given{outdated, wasRefused, typed, desired(`kind: ConfigMap`)}, "ReadServer"},
		{"nor once Recreate is given", []given{outdated, wasRefused, typed, recreate}, "ReadServer"},
	},
}

func eachDecision(t *testing.T, test func(*testing.T, decision)) {
	for subject, cases := range decisions {
		for _, c := range cases {
			t.Run(subject+"/"+c.why, func(t *testing.T) { test(t, c) })
		}
	}
}

func TestDecide(t *testing.T) {
	eachDecision(t, func(t *testing.T, c decision) {
		if d, err := decide.Decide(c.input(t)); err != nil || summary(d) != c.want {
			t.Errorf("got %q, %v, want %q", summary(d), err, c.want)
		}
	})
}

// The live object belongs to the operator's cache, and the entry is shared with other calls.
func TestDecideChangesNoInput(t *testing.T) {
	eachDecision(t, func(t *testing.T, c decision) {
		in, untouched := c.input(t), c.input(t)
		for range 2 {
			if d, err := decide.Decide(in); err != nil || summary(d) != c.want {
				t.Fatalf("got %q, %v, want %q each time", summary(d), err, c.want)
			}
		}
		// A target keeps its digests once they have been taken. With drops them.
		*in.Target = in.Target.With(in.Target.Object)
		if !reflect.DeepEqual(in, untouched) {
			t.Errorf("the input is now\n%+v, and was\n%+v", in, untouched)
		}
	})
}

func TestWhatADecisionCarries(t *testing.T) {
	decideOn := func(changes ...given) decide.Decision {
		d, err := decide.Decide(decision{given: changes}.input(t))
		Must(t, err)
		return d
	}
	changes := func(d decide.Decision, why string, want ...string) {
		t.Helper()
		if got := diff.Paths(d.Plan.Changes()); !slices.Equal(got, want) {
			t.Errorf("%s: the plan changes %q, want %q", why, got, want)
		}
	}
	const both = `kind: ConfigMap, data: {color: red, size: small}`
	watched := Watch("data.color")
	bothEdited := live(Ensure(both, watched), editColor, addKey)
	changes(decideOn(desired(both, watched), bothEdited), "a repair leaves an unwatched edit", "data.color")
	changes(decideOn(desired(`kind: ConfigMap, data: {color: blue, size: small}`, watched), bothEdited), "a change writes all", "data.color", "data.size")

	lostStamp := func(t *testing.T, in *decide.Input) {
		in.Memory.LostStamp = &Open(t, Play(t, Ensure(both))).Stamp
	}
	changes(decideOn(live(Ensure(both), Put("kubectl-replace", `kind: ConfigMap, data: {color: red, size: large}`)), lostStamp),
		"memory has the record that a replace removed", "data.size")

	if fight := decideOn(edited, wasRepaired(2, "data.color")).Fight; fight.Rival != "kubectl-edit" || fight.Wait(noon) != 5*time.Second {
		t.Errorf("the fight is %+v, want one with kubectl-edit and a wait of 5s", fight)
	}
	if got := diff.Paths(diff.Changes(decideOn(desired(gated), gatedIsPruned).NotStored)); !slices.Equal(got, []string{"spec.gated"}) {
		t.Errorf("the offer is of %q", got)
	}
}

func TestUnreadableManagedFieldsAreAnError(t *testing.T) {
	in := decision{given: []given{settled}}.input(t)
	entry := object.Map(whole(in).Object, "metadata")["managedFields"].([]any)[0].(map[string]any)
	entry["fieldsV1"] = Tree(t, `nonsense: {}`)
	if d, err := decide.Decide(in); err == nil {
		t.Errorf("got %q", summary(d))
	}
}
