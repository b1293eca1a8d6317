package main

import (
	"strings"
	"testing"
)

// These tests are about findings that could get buried.

func TestFindingsNameAPausedParentOnce(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, otherSettings, password, service)
	s.drift("pause sa/store --reason incident", 0)
	paused := "serviceaccount/store in namespace " + s.namespace + " (incident)"
	s.lacks(s.drift("audit --findings --fail-on paused", 1, paused, "4 paused"), "OBJECT")
	s.drift("audit --findings -o json", 0, `"items": []`, paused)

	s.kubectl(`patch cm/settings -p {"data":{"theme":"light"}}`)
	s.drift("pause secret/db --reason rotation", 0)
	out := s.drift("audit --findings", 1, "configmap/settings", "secret/db")
	if s.lacks(out, "configmap/other", "service/web"); strings.Count(out, paused) != 1 {
		t.Errorf("the parent is not named once:\n%s", out)
	}
}

func TestMovedItemsAreOneChange(t *testing.T) {
	const swap = `{op: move, from: /rules/0, path: /rules/3}, {op: move, from: /rules/2, path: /rules/0}`
	const swapped = "rules: [[0] [1] [2] [3]] -> [[3] [1] [2] [0]]"
	for _, e := range []edit{
		patched("two rules are swapped", onRole, swap, swapped),
		patched("a swap hides no new verb", onRole, swap+`, {op: add, path: /rules/1/verbs/-, value: delete}`,
			"rules: [[0] [2] [3]] -> [[3] [2] [0]]", "rules[1].verbs[1]: none -> delete"),
		patched("a new rule beside a swap keeps its live index", onRole,
			swap+`, {op: add, path: /rules/2, value: {apiGroups: [""], resources: [nodes], verbs: [get]}}`,
			swapped, "rules[2]: none -> map[apiGroups:[] resources:[nodes] verbs:[get]]"),
		patched("verbs that trade rules are no move", onRole,
			`{op: replace, path: /rules/1/verbs/0, value: "*"}, {op: replace, path: /rules/2/verbs/0, value: get}`,
			"rules[1].verbs[0]: get -> *", "rules[2].verbs[0]: * -> get"),
		patched("the last subject goes first", onBinding, `{op: move, from: /subjects/2, path: /subjects/0}`,
			"subjects: [[0] [1] [2]] -> [[2] [0] [1]]"),
		patched("alerts move in a list within a list", onAlerts,
			`{op: move, from: /spec/values/groups/0/rules/2, path: /spec/values/groups/0/rules/0}`,
			"spec.values.groups[0].rules: [[0] [1] [2]] -> [[2] [0] [1]]"),
	} {
		t.Run(e.name, func(t *testing.T) {
			s := newSite(t, owner)
			s.prepare(&e)
			s.play(&e)
			e.check(t, s.finding(&e))
		})
	}
	s := newSite(t, owner)
	s.ensure(onRole.manifest)
	jsonPatch(swap)(s, &edit{child: onRole})
	s.drift("audit roles", 1, " reordered: rules\n")
	s.drift("audit roles -o json", 1, `"[3]"`)
	s.drift("diff roles", 1, "@@ rules @@ reordered by kubectl-patch", "-  [0] [1] [2] [3]\n+  [3] [1] [2] [0]\n\n")
}

func TestEditIsNotBuried(t *testing.T) {
	s := newSite(t, owner)
	dashboard := strings.Repeat(`a line\n`, 700)
	s.ensure(`{apiVersion: v1, kind: ConfigMap, metadata: {name: board}, data: {json: "` + dashboard + `"}}`)
	s.kubectl("patch cm/board -p", `{"data":{"json":"`+dashboard+`more"}}`)
	s.ensure(web + `      - name: proxy
        image: "proxy:1"
        args: [a, b, c, d, e, f, g, h]
        stdin: false
        stdinOnce: false
        tty: false
      hostIPC: false
      hostNetwork: false
      hostPID: false
`)
	jsonPatch(`{op: remove, path: /spec/template/spec/containers/1}`)(s, &edit{child: child{manifest: web}})
	for line, most := range map[string]int{"diff cm": 22, "diff deploy": 10} {
		if out := s.drift(line, 1); strings.Count(out, "\n") > most {
			t.Errorf("%s has more than %d lines:\n%s", line, most, out)
		}
	}
	before, _, _ := strings.Cut(s.drift("explain deploy/web", 1, `"image":"proxy:1"`, "Kept absent:"), "@@")
	if strings.Count(before, "\n") > 7 {
		t.Errorf("explain has this before the edit:\n%s", before)
	}
}
