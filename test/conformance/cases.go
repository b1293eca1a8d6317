package conformance

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strings"

	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

//go:embed cases manifests
var files embed.FS

// caseFile is the layout of cases/*.yaml; README.md explains each key.
type caseFile struct {
	Objects map[string]map[string]any `json:"objects"`
	Cases   []testCase                `json:"cases"`
}

type testCase struct {
	Name     string          `json:"name"`
	Object   string          `json:"object"`
	With     pointer.Changes `json:"with"`
	Form     string          `json:"form"`
	Ignore   []string        `json:"ignore"`
	Watch    []string        `json:"watch"`
	Exact    []string        `json:"exact"`
	Existing *struct {
		By   string          `json:"by"`
		With pointer.Changes `json:"with"`
	} `json:"existing"`
	First step   `json:"first"`
	Then  []step `json:"then"`
}

type step struct {
	Desire pointer.Changes `json:"desire"`
	Edit   pointer.Changes `json:"edit"`
	Apply  map[string]any  `json:"apply"`
	Rival  pointer.Changes `json:"rival"`
	By     string          `json:"by"`
	Delete bool            `json:"delete"`
	Hold   bool            `json:"hold"`
	Stale  bool            `json:"stale"`
	Hidden bool            `json:"hidden"`
	Expect map[string]any  `json:"expect"`
	Keep   []string        `json:"keep"`
	Fails  bool            `json:"fails"`
	Calls  *int            `json:"calls"`
	Action string          `json:"action"`
	Audit  string          `json:"audit"`
}

func loadCases() (all caseFile, err error) {
	all.Objects = map[string]map[string]any{}
	names, err := fs.Glob(files, "cases/*.yaml")
	for _, name := range names {
		var file caseFile
		var unknown []error
		raw, err := files.ReadFile(name)
		if err == nil {
			raw, err = yaml.YAMLToJSONStrict(raw)
		}
		if err == nil {
			unknown, err = kjson.UnmarshalStrict(raw, &file)
		}
		if err = errors.Join(append(unknown, err)...); err != nil {
			return all, fmt.Errorf("%s: %w", name, err)
		}
		maps.Copy(all.Objects, file.Objects)
		all.Cases = append(all.Cases, file.Cases...)
	}
	return all, err
}

// Score is how a strategy did on one case or object. No faults means right and quiet.
type Score struct {
	Name         string
	Wrong, Noisy []string
}

// Cases plays each case whose name contains only, typed and unstructured.
func (c *Suite) Cases(strategy Strategy, only string) (scores []Score, err error) {
	file, err := loadCases()
	for _, tc := range file.Cases {
		if err != nil || !strings.Contains(tc.Name, only) {
			continue
		}
		score := Score{Name: tc.Name}
		for _, form := range []string{"typed", "unstructured"} {
			if tc.Form == "" || tc.Form == form {
				t := &trial{Suite: c, strategy: strategy, form: form}
				t.play(tc, file.Objects[tc.Object])
				score.Wrong, score.Noisy = append(score.Wrong, t.wrong...), append(score.Noisy, t.noisy...)
			}
		}
		scores = append(scores, score)
	}
	return scores, err
}
