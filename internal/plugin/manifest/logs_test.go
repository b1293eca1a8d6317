package manifest

import (
	"strings"
	"testing"
)

func TestLogsBetweenListsArePassedOver(t *testing.T) {
	const (
		start = "==== START logs for container app of pod shop/web ====\n"
		end   = "==== END logs for container app of pod shop/web ====\n"
	)
	listInJSON := `{"kind": "List", "apiVersion": "v1", "items": [` + inJSON + "]}\n"
	listInYAML := "---\napiVersion: v1\nitems:\n" + asItem(inYAML, "") + "kind: List\n"
	for why, log := range map[string]string{
		"an empty log":                    "",
		"a log with no last newline":      "started: a: b",
		"a log that has objects":          inJSON + "\n---\n" + inYAML,
		"a log with another log's end":    strings.Replace(end, "web", "db", 1) + inJSON + "\n",
		"a log with a line past a buffer": strings.Repeat("a", 3*longestLogLine) + "\n",
	} {
		for _, list := range []string{listInJSON, listInYAML} {
			dump := strings.Repeat(list+start+log+end, 2)
			for _, saved := range []string{dump, strings.ReplaceAll(dump, "\n", "\r\n")} {
				if values, errs := readAll(strings.NewReader(saved)); len(values) != 2 || errs != nil {
					t.Errorf("%s: got %q, %q", why, values, errs)
				}
			}
		}
	}
	if _, errs := readAll(strings.NewReader(listInJSON + start + "started\n")); len(errs) != 1 {
		t.Errorf("a dump that is cut inside a log gives the errors %q", errs)
	}
	if values, errs := readAll(strings.NewReader(inYAML + "    " + start)); errs != nil || !strings.HasSuffix(values[0], start) {
		t.Errorf("a value that quotes a log's start gives %q, %q", values, errs)
	}
}

func TestCompressedLogFailsNoScanAndHidesNoDump(t *testing.T) {
	const log = "I0102 03:04:05 kubelet.go:1] \"Patched\" apiVersion=\"v1\" key=\"a.io/last-applied-hash\"\n--- FAIL\n"
	for _, c := range []struct {
		name, content     string
		objects, failures int
	}{
		{"kubelet.log.1.gz", gzipped(log), 0, 0},
		{"kubelet.log-20260102.gz", gzipped(log)[:20], 0, 0},
		{"0.log.20260102-030405.zst", "x", 0, 0},
		{"kubelet.gz", gzipped(log), 0, 0},
		{"dump.gz", gzipped(inJSON), 1, 0},
		{"dump.gz", gzipped("\ufeff# saved\n" + inYAML), 1, 0},
		{"dump.gz", gzipped(strings.Repeat("# a licence\n", 1000) + inYAML), 1, 0},
		{"dump.gz", gzipped(inJSON[:40]), 0, 1},
		{"dump.yaml.gz", gzipped(log), 0, 1},
	} {
		if objects, failures := readInFolder("bundle.tar", tarred(c.name, c.content)); objects != c.objects || failures != c.failures {
			t.Errorf("%s: got %d objects and %d errors, want %d and %d", c.name, objects, failures, c.objects, c.failures)
		}
	}
}

func TestDumpUnderAPlainNameIsRead(t *testing.T) {
	const log = `{"level": "info", "kind": "Pod", "apiVersion": "v1"}` + "\npanic: a: b\n"
	for _, c := range []struct {
		name, content     string
		objects, failures int
	}{
		{"cluster-info.txt", inJSON, 1, 0},
		{"cluster-info.txt", inJSON[:40], 0, 1},
		{"cluster-info.txt.gz", gzipped(inJSON), 1, 0},
		{"v1.2/dump", "\ufeff---\n" + inYAML, 1, 0},
		{"logs.txt", log, 0, 0},
		{"logs.txt.gz", gzipped(log), 0, 0},
		{"notes", "I applied this:\n" + inYAML, 0, 0},
		{"template.tpl", inYAML, 0, 0},
	} {
		if objects, failures := readInFolder("bundle.tar", tarred(c.name, c.content)); objects != c.objects || failures != c.failures {
			t.Errorf("%s: got %d objects and %d errors, want %d and %d", c.name, objects, failures, c.objects, c.failures)
		}
	}
}
