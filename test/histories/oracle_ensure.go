package histories

import (
	"encoding/base64"
	"fmt"
	"reflect"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

const mostCalls = 25

// checkCall requires of every Ensure that it shows no Secret's value, leaves its argument alone, and makes few calls.
func (g *game) checkCall(desired tree, given client.Object, result drift.Result, err error) {
	g.checkLeak(result, result.Changes, err, find(g.live, "metadata.annotations"))
	if !reflect.DeepEqual(given, g.object(desired)) {
		g.fail("Ensure changed desired", "%v", given)
	}
	if g.calls.all > mostCalls {
		g.fail(fmt.Sprintf("storm: over %d calls in one Ensure", mostCalls), "%d calls: %v %v", g.calls.all, result, err)
	}
}

// checkLeak requires that none of the outputs holds a Secret's value, plain or in base64.
func (g *game) checkLeak(outputs ...any) {
	if g.kind.name != "Secret" {
		return
	}
	text := fmt.Sprintf("%v %#v", outputs, outputs)
	if strings.Contains(text, secretMark) || strings.Contains(text, base64.StdEncoding.EncodeToString([]byte(secretMark))) {
		g.fail("leak: a Secret's value", "%v", outputs)
	}
}

// checkAnswers requires that Check foretold whether Ensure would write, and that Ensure's result admits to a change.
func (g *game) checkAnswers(before tree, report drift.Report, result drift.Result) {
	moved := g.changedSince(before)
	switch {
	case report.InSync() && len(moved) > 0:
		g.fail("check: in sync, but Ensure changed content"+g.afterRestore(), "%v", result)
	case report.InSync() && g.wrote():
		g.fail("check: in sync, but Ensure wrote"+g.afterRestore(), "%v", result)
	case !report.InSync() && !g.wrote():
		g.fail("check: needs a write, but Ensure made none", "%v", report)
	}
	if result.Action == drift.Unchanged && len(moved) > 0 {
		g.fail("result: Unchanged, but content changed"+g.afterRestore(), "%v", moved)
	}
}

// checkIgnored requires that Ensure left each ignored value as it was.
func (g *game) checkIgnored(before tree) {
	was, is := g.view(before).leaves, g.view(g.live).leaves
	for _, path := range changed(was, is) {
		hadValue := was.at(path) && was[path] != emptyObject
		if g.ignored(path) && hadValue {
			g.fail("ignore: Ensure changed an ignored value"+g.afterRestore(), "%s: %s -> %s", path, was[path], is[path])
		}
	}
}

// checkQuiet requires that Verify and Check accept a settled object, and that neither this tracker nor a new one writes to it.
func (g *game) checkQuiet(tracker *drift.Tracker, desired tree) {
	if verdict, err := drift.Verify(g.object(g.live), owner); verdict.State != drift.Intact {
		g.fail("verify: "+string(verdict.State)+" when settled"+g.afterRestore(), "%v %v", verdict, err)
	}
	if report, err := drift.Check(g.object(desired), g.object(g.live), owner, g.options()...); !report.InSync() {
		g.fail("check: needs a write when settled", "%v %v", report, err)
	}

	lagging := g.cache
	if !g.mayLag {
		g.cache = g.live
	}
	g.checkNoWrite(tracker, desired, "at once")
	g.cache = g.live // An operator that starts fills its cache first.
	g.checkNoWrite(g.newTracker(), desired, "after a restart")
	g.cache = g.live
	if g.mayLag {
		g.cache = lagging
	}
}

func (g *game) checkNoWrite(tracker *drift.Tracker, desired tree, when string) {
	result, err := g.ensure(tracker, desired)
	if g.wrote() || err != nil || result.Action != drift.Unchanged {
		g.fail("noisy: writes again "+when, "%v %v (%d writes)", result, err, g.calls.accepted)
	}
}
