package cli

import (
	"bufio"
	"bytes"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

func TestTableFitsAnyTerminalAndCutsNoPath(t *testing.T) {
	const path = "spec.template.spec.containers[name=application].resources.limits.memory"
	short := &audit.Finding{
		APIVersion: "apps/v1", Kind: "Deployment", Namespace: "shop", Name: "web", Parent: &audit.Parent{Kind: "App", Name: "shop"},
		State: drift.Edited, Suspects: []drift.Change{{Path: path, Desired: "1Gi", Live: "2Gi", Manager: "kubectl-set"}},
	}
	long := &audit.Finding{APIVersion: "v1", Kind: "ConfigMap", Namespace: "shop", Name: strings.Repeat("long-", 30) + "end", State: drift.Intact}
	long.Stamp.Pause = audit.Pause{Paused: true, PauseReason: strings.Repeat("障害", 40)}
	for limit := 40; limit < 300; limit += 13 {
		for _, shortRows := range []int{1, batch} { // a row after the first batch must fit too
			var out bytes.Buffer
			table := &table{out: bufio.NewWriter(&out), limit: limit}
			for range shortRows {
				table.print(short)
			}
			table.print(long)
			if err := table.end(&summary{Stamped: 2}); err != nil {
				t.Fatal(err)
			}
			for line := range strings.Lines(out.String()) {
				if cells := len([]rune(line)) - 1 + strings.Count(line, "障") + strings.Count(line, "害"); cells > limit {
					t.Fatalf("in %d columns, a line takes %d: %s", limit, cells, line)
				}
			}
			if joined := strings.Join(strings.Fields(out.String()), ""); !strings.Contains(joined, path) || !strings.Contains(joined, long.Stamp.PauseReason) {
				t.Fatalf("in %d columns, FIELDS is cut:\n%.2000s", limit, &out)
			}
		}
	}
}

func TestWrappedLineDoesNotStartWithPunctuation(t *testing.T) {
	const text = "changed: spec.containers[name=web].image, data.障害; deleted: spec.replicas."
	for cells := 4; cells < len(text); cells++ {
		lines := wrap(text, cells)
		for _, line := range lines {
			if word, _, _ := strings.Cut(line, " "); strings.Trim(word, ",;:.") == "" || widthOf(line) > cells {
				t.Errorf("in %d columns, got the line %q", cells, line)
			}
		}
		if strings.ReplaceAll(strings.Join(lines, ""), " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Errorf("in %d columns, got %q", cells, lines)
		}
	}
}
