package cli

import (
	"bufio"
	"bytes"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

func TestHunks(t *testing.T) {
	for _, c := range []struct {
		name      string
		recorded  bool
		old, live any
		want      string
	}{
		{"a number is told from text", true, int64(2), "2", "changed by m\n-  2\n+  \"2\"\n"},
		{"a zero is a value", true, true, false, "changed by m\n-  true\n+  false\n"},
		{"a deletion has no live value", true, "a", nil, "deleted by m\n-  \"a\"\n"},
		{"an addition has no old value", true, nil, map[string]any{"a": "b"}, "added by m\n+  a: b\n"},
		{"equal lines are context", true, []any{"a", "b", "c", "d"}, []any{"a", "x", "c", "d"}, "changed by m\n   - a\n-  - b\n+  - x\n   - c\n   - d\n"},
		{"two hidden values still differ", true, audit.Hidden, audit.Hidden, "changed by m\n-  (hidden)\n+  (hidden)\nA value that could"},
		{"free text says why it has no old value", true, drift.NotRecorded, "a\n@@ b\n", "changed by m\n-  (not recorded)\n+  |\n+    a\n+    @@ b\nThe old value of free text"},
		{"without a record nothing is certain", false, nil, "a", "possibly changed by m\n-  (not recorded)\n+  \"a\"\nA field is \"possibly changed\""},
	} {
		change := drift.Change{Path: "p", Desired: c.old, Live: c.live, Manager: "m"}
		var out bytes.Buffer
		d := diffWriter{out: bufio.NewWriter(&out)}
		d.edits(&audit.Finding{Stamp: audit.Stamp{Recorded: c.recorded}, Suspects: []drift.Change{change}})
		d.legend()
		if err := d.out.Flush(); err != nil || !strings.HasPrefix(out.String(), "@@ p @@ "+c.want) {
			t.Errorf("%s: got %v and\n%s", c.name, err, &out)
		}
	}
}
