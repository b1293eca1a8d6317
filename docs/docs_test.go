package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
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

// Go blocks are quoted from code that compiles, and console blocks from tested output.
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

var (
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

// hasAnchor tells whether a page has a heading to which GitHub gives that anchor.
func hasAnchor(text, anchor string) bool {
	return slices.ContainsFunc(heading.FindAllStringSubmatch(text, -1), func(found []string) bool {
		return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-") == anchor
	})
}

func TestAnchorsNameHeadings(t *testing.T) {
	pages := read(t, ".md")
	for page, text := range pages {
		for _, link := range regexp.MustCompile(`\]\(([^)#:]*)#([^)]+)\)`).FindAllStringSubmatch(text, -1) {
			target := page
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			if !hasAnchor(pages[target], link[2]) {
				t.Errorf("%s: %s has no heading for #%s", page, target, link[2])
			}
		}
	}
}
