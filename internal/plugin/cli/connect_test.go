package cli

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"
)

// A client tells the server of its time limit, so the test need not wait for one to pass.
func TestListHasNoTimeLimitButTheFlags(t *testing.T) {
	limits := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch r.URL.Path {
		case "/api":
			fmt.Fprint(w, `{"versions": ["v1"]}`)
		case "/api/v1":
			fmt.Fprint(w, `{"groupVersion": "v1", "resources": [{"name": "configmaps", "kind": "ConfigMap", "verbs": ["list", "patch"]}]}`)
		case "/api/v1/configmaps":
			limits <- r.URL.Query().Get("timeout")
			fmt.Fprint(w, `{"items": []}`)
		default:
			fmt.Fprint(w, `{}`)
		}
	}))
	defer server.Close()
	folder := t.TempDir()
	config := filepath.Join(folder, "config")
	if err := os.WriteFile(config, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for flag, want := range map[string]string{"0": "", "5m": "5m0s"} {
		var out bytes.Buffer
		Run(t.Context(), []string{"kubectl-drift", "audit", "-A", "--server", server.URL, "--kubeconfig", config, "--cache-dir", folder, "--request-timeout", flag},
			genericiooptions.IOStreams{Out: &out, ErrOut: &out})
		if len(limits) == 0 {
			t.Fatalf("nothing was listed: %s", &out)
		}
		if got := <-limits; got != want {
			t.Errorf("--request-timeout %s: the list had the limit %q, want %q", flag, got, want)
		}
	}
}
