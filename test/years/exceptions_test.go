package years

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// An exception is fair only while a user can read about it, and the manual's pages move.
func TestEachExceptionNamesASectionOfTheManual(t *testing.T) {
	source, err := os.ReadFile("exceptions.go")
	testcluster.Must(t, err)
	links := regexp.MustCompile(`"([\w/-]+\.md)#([\w-]+)"`).FindAllStringSubmatch(string(source), -1)
	if exceptions := strings.Count(string(source), "= exception{"); len(links) != exceptions {
		t.Errorf("There are %d exceptions, and %d of them name a section.", exceptions, len(links))
	}
	for _, link := range links {
		page, err := os.ReadFile(filepath.Join("../../docs", link[1]))
		testcluster.Must(t, err)
		heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(link[2], "-", `\W+`) + `$`)
		if !heading.Match(page) {
			t.Errorf("%s has no section %s.", link[1], link[2])
		}
	}
}
