// Package internal_test keeps the folders to the architecture that they show.
package internal_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const root = "github.com/hashdrift/hashdrift/internal/"

// folders says which others the packages of each may import. The first match counts.
// Nothing that decides may import cluster, so that every decision can be tested with no server.
var folders = []struct {
	name      string
	mayImport []string
}{
	{"model", []string{"model"}},
	{"core", []string{"model", "core"}},
	{"cluster", []string{"model", "core", "cluster"}},
	{"engine", []string{"model", "core", "cluster"}},
	{"layer", []string{"model", "core", "cluster", "engine"}},
	{"sets/prune", []string{"model", "core"}},
	{"sets", []string{"model", "core", "cluster", "engine", "sets"}},
	{"watch", []string{"model", "core"}},
	{"plugin", []string{"model", "core", "cluster", "plugin"}},
}

// features are the packages that know of parents, sets, pods, configs or Jobs.
var features = []string{
	"layer", "sets", "watch", "plugin", "cluster/read", "cluster/notes", "cluster/copies",
	"core/family", "core/inventory", "core/parentnote", "core/readiness", "model/workload",
}

func goList(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func isUnderAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", root+folder+"/") })
}

func TestImportsGoDownwards(t *testing.T) {
	checked := 0
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		paths := strings.Fields(line)
		for _, folder := range folders {
			if !isUnderAny(paths[0], []string{folder.name}) {
				continue
			}
			for _, path := range paths[1:] {
				if strings.HasPrefix(path, root) && !isUnderAny(path, folder.mayImport) {
					t.Errorf("%s imports %s", strings.TrimPrefix(paths[0], root), strings.TrimPrefix(path, root))
				}
			}
			checked++
			break
		}
	}
	if checked < len(folders) {
		t.Errorf("only %d packages were found", checked)
	}
}

func TestEngineDependsOnNoFeature(t *testing.T) {
	dependencies := strings.Fields(goList(t, "-deps", "./engine"))
	if !slices.Contains(dependencies, root+"core/memory") {
		t.Fatalf("memory is not among %v", dependencies)
	}
	for _, path := range dependencies {
		if isUnderAny(path, features) {
			t.Errorf("the engine depends on %s", strings.TrimPrefix(path, root))
		}
	}
}

// A type with more methods has become several parts that share their fields.
func TestNoTypeHasTooManyMethods(t *testing.T) {
	const most = 45
	format := `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`
	methods := map[string]int{}
	for name := range strings.Lines(goList(t, "-f", format, "../drift", "./engine", "./layer/...", "./sets/...")) {
		name = strings.TrimSpace(name)
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv != nil {
				methods[filepath.Base(filepath.Dir(name))+"."+receiverOf(f)]++
			}
		}
	}
	if methods["engine.Object"] == 0 {
		t.Fatalf("the engine's methods were not found among %v", methods)
	}
	for name, count := range methods {
		if count > most {
			t.Errorf("%s has %d methods, and the limit is %d", name, count, most)
		}
	}
}

func receiverOf(f *ast.FuncDecl) string {
	for node := range ast.Preorder(f.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}
