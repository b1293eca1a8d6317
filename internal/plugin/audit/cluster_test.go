package audit

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
)

type transcript []string

func (r *transcript) Found(f *Finding) { *r = append(*r, f.Resource()) }
func (r *transcript) Missed(what string, why error) {
	*r = append(*r, fmt.Sprintf("missed %s: %.20s", what, why))
}
func (r *transcript) Remark(sentence string) { *r = append(*r, sentence) }
func (r *transcript) Reading(string)         {}

func status(code int, reason, more string) string {
	return fmt.Sprintf(`%d {"kind": "Status", "apiVersion": "v1", "status": "Failure", "code": %[1]d, "reason": %q, "message": %[2]q%s}`, code, reason, more)
}

// serve answers each path and continue token with a status code and a body.
func serve(t *testing.T, answers map[string]string) discovery.DiscoveryInterface {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "unstamped") && !strings.Contains(r.Header.Get("Accept"), "PartialObjectMetadataList") {
			t.Error("a kind with no stamp was read whole")
		}
		var code int
		answer := answers[r.URL.Path+"?"+r.URL.Query().Get("continue")]
		if _, err := fmt.Sscan(answer, &code); err != nil {
			t.Errorf("unexpected request %s", r.URL)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(code)
		fmt.Fprint(w, answer[4:])
	}))
	t.Cleanup(server.Close)
	return discovery.NewDiscoveryClientForConfigOrDie(&rest.Config{Host: server.URL, QPS: -1})
}

// A real server cannot be made to fail in these ways without an APIService or a long wait.
func TestScanGoesOnPastWhatFails(t *testing.T) {
	item := func(name string) string {
		return fmt.Sprintf(`{"metadata": {"name": %q, "annotations": {"a.io/last-applied-hash": "1"}}}`, name)
	}
	var resources []string
	for _, name := range []string{"cut", "expired", "forbidden", "resumed", "unstamped"} {
		resources = append(resources, fmt.Sprintf(`{"name": %q, "kind": %[1]q, "verbs": ["list", "patch"]}`, name))
	}
	answers := map[string]string{
		"/api?":                 `200 {"versions": ["v1"]}`,
		"/apis?":                `200 {"groups": [{"name": "down.io", "versions": [{"groupVersion": "down.io/v1", "version": "v1"}]}]}`,
		"/apis/down.io/v1?":     status(503, "ServiceUnavailable", ""),
		"/api/v1?":              `200 {"groupVersion": "v1", "resources": [` + strings.Join(resources, ",") + `]}`,
		"/api/v1/cut?":          `200 {"items": [` + item("a") + `, {"metad`,
		"/api/v1/expired?":      `200 {"metadata": {"continue": "old"}, "items": [` + item("b") + `]}`,
		"/api/v1/expired?old":   status(410, "Expired", ""),
		"/api/v1/forbidden?":    status(403, "Forbidden", ""),
		"/api/v1/resumed?":      `200 {"items": [` + item("c") + `], "metadata": {"continue": "old"}}`,
		"/api/v1/resumed?old":   status(410, "Expired", `, "metadata": {"continue": "new"}`),
		"/api/v1/resumed?new":   `200 {"items": [` + item("d") + `]}`,
		"/api/v1/unstamped?":    `200 {"metadata": {"continue": "two"}, "items": [{"metadata": {"name": "e"}}]}`,
		"/api/v1/unstamped?two": `200 {"items": null}`,
	}
	var got transcript
	cluster := Cluster{Sink: &got, Discovery: serve(t, answers)}
	found, err := cluster.Resources()
	if err != nil {
		t.Fatal(err)
	}
	if err := cluster.Scan(t.Context(), found); err != nil {
		t.Fatal(err)
	}
	want := transcript{
		"missed API group down.io/v1: ServiceUnavailable",
		"cut/a", "missed cut: unexpected EOF",
		"expired/b", "missed expired: Expired",
		"missed forbidden: Forbidden",
		"resumed/c", "resumed/d",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
