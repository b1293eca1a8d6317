package hack_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The fake installs a linter that prints the folder of its cache.
const installsLinter = `#!/bin/sh
while [ "$1" != -p ]; do shift; done
mkdir -p "$2/bin"
printf '#!/bin/sh\necho "$GOLANGCI_LINT_CACHE"\n' >"$2/bin/golangci-lint"
chmod +x "$2/bin/golangci-lint"
`

// A cache that two checkouts share gives each the findings of the other, with paths that may no longer exist.
func TestLinterHasOneCacheForEachCheckout(t *testing.T) {
	var m machine
	m.setUp(t)
	bin := filepath.Join(m.home, "bin")
	must(t, os.WriteFile(filepath.Join(bin, "micromamba"), []byte(installsLinter), 0o700))
	script, err := os.ReadFile("linter")
	must(t, err)
	for _, checkout := range []string{"one", "another"} {
		must(t, os.MkdirAll(filepath.Join(m.home, checkout, "hack"), 0o700))
		must(t, os.WriteFile(filepath.Join(m.home, checkout, "hack", "linter"), script, 0o700))
	}
	cacheOf := func(folder, command string) string {
		t.Helper()
		cmd := exec.Command(command)
		cmd.Dir = filepath.Join(m.home, folder)
		cmd.Env = []string{"HOME=" + m.home, "PATH=" + bin, "CDPATH=.", "GOLANGCI_LINT_CACHE=" + filepath.Join(m.home, "shared")}
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s in %s: %v\n%s", command, folder, err, out)
		}
		return strings.TrimSpace(string(out))
	}

	one := cacheOf("one", "hack/linter")
	if another := cacheOf("another", "hack/linter"); another == one {
		t.Errorf("two checkouts share the cache %q", one)
	}
	if again := cacheOf("one/hack", "./linter"); again != one {
		t.Errorf("one checkout has the caches %q and %q", one, again)
	}
}
