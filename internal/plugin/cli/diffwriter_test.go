package cli

import (
	"bufio"
	"bytes"
	"slices"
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
		{"an order takes one line", true, []any{"[name=a]", "[name=b]"}, []any{"[name=b]", "[name=a]"},
			"reordered by m\n-  [name=a] [name=b]\n+  [name=b] [name=a]\n"},
		{"a deleted item takes one line, with what is known of it", true,
			map[string]any{"name": "a", "args": []any{drift.NotRecorded, drift.NotRecorded}}, nil,
			"deleted by m\n-  {\"args\":[?,?],\"name\":\"a\"}, where ? is text (not recorded)\nThe old value"},
		{"a text of many lines is cut", true, nil, strings.Repeat("a\n", 700),
			"added by m\n+  |-\n" + strings.Repeat("+    a\n", 10) + "+    (and 1380 more bytes)\n"},
		{"so is one long line, between two characters", true, nil, "a" + strings.Repeat("é", 1000),
			"added by m\n+  \"a" + strings.Repeat("é", 399) + "(and 1202 more bytes)\"\n"},
		{"a long text hides no field after it", true, nil, map[string]any{"args": strings.Repeat("a\n", 11), "privileged": true},
			"added by m\n+  args: |-\n" + strings.Repeat("+    a\n", 10) + "+    (and 2 more bytes)\n+  privileged: true\n"},
		{"a long value of which only a digest was kept is cut", true, drift.NotRecorded, slices.Repeat([]any{"a"}, 50),
			"changed by m\n-  (not recorded)\n" + strings.Repeat("+  - a\n", 10) + "+  (and 40 more lines)\n"},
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
