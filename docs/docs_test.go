package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

var project = os.DirFS("..")

// read returns the project's files with that extension, by name.
func read(t *testing.T, extension string) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(project, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != extension {
			return err
		}
		text, err := fs.ReadFile(project, name)
		files[name] = string(text)
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d %s files: %v", len(files), extension, err)
	}
	return files
}

func words(text string) string { return strings.Join(strings.Fields(text), " ") }

// Go blocks are quoted from code that compiles, and console blocks from the plugin's tested output.
func TestManualQuotesRealFiles(t *testing.T) {
	for language, extension := range map[string]string{"go": ".go", "console": ".golden"} {
		var sources strings.Builder
		for _, text := range read(t, extension) {
			sources.WriteString(words(text))
		}
		for page, text := range read(t, ".md") {
			for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(text, -1) {
				if !strings.Contains(sources.String(), words(block[1])) {
					t.Errorf("%s has a block that is in no %s file:\n%s", page, extension, block[1])
				}
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for page, text := range read(t, ".md") {
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)[)#]`).FindAllStringSubmatch(text, -1) {
			if _, err := fs.Stat(project, path.Join(path.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
