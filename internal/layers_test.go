// Package internal_test holds the folders to the architecture that they show.
package internal_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const root = "github.com/hashdrift/hashdrift/internal/"

// layers says which folders the packages of each may import, besides their own. The first match counts.
// Nothing that decides may import cluster, so that every decision can be tested with no server.
var layers = []struct {
	folder    string
	mayImport []string
}{
	{"model", nil},
	{"core", []string{"model"}},
	{"rollout", []string{"model", "core"}},
	{"sets/prune", []string{"model", "core"}},
	{"cluster", []string{"model", "core"}},
	{"sets", []string{"model", "core", "cluster", "replace"}},
	{"replace", []string{"model", "core", "cluster"}},
	{"watch", []string{"model", "core"}},
	{"plugin", []string{"model", "core", "cluster"}},
}

func TestImportsGoDownwards(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		for _, layer := range layers {
			if !strings.HasPrefix(paths[0], root+layer.folder) {
				continue
			}
			for _, path := range paths[1:] {
				inner, isInternal := strings.CutPrefix(path, root)
				isUnder := func(folder string) bool { return strings.HasPrefix(inner, folder) }
				if isInternal && !isUnder(layer.folder) && !slices.ContainsFunc(layer.mayImport, isUnder) {
					t.Errorf("%s imports %s", strings.TrimPrefix(paths[0], root), inner)
				}
			}
			checked++
			break
		}
	}
	if checked < len(layers) {
		t.Errorf("only %d packages were found", checked)
	}
}
