// Command compare plays hashdrift and its peers against a real API server, and times them.
// It is a module of its own, so that the peers stay out of the library's go.mod.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/conformance"
)

var (
	folder  = flag.String("manifests", "", "a folder of manifests, instead of the project's own")
	only    = flag.String("only", "", "take only the cases, or the objects by Kind/name, that contain this")
	seed    = flag.Uint64("seed", 1, "picks the edited fields")
	verbose = flag.Bool("v", false, "print each first fault")
)

func main() {
	flag.Parse()
	if err := run(flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func run(mode string) error {
	if !slices.Contains([]string{"bench", "writes", "compare", "size"}, mode) {
		return errors.New("usage: compare [flags] bench|writes|compare|size")
	}
	manifests := conformance.OwnManifests()
	if *folder != "" {
		manifests = os.DirFS(*folder)
	}
	objects, err := conformance.Load(manifests, *only)
	if err != nil {
		return err
	}
	if len(objects) == 0 && (*folder != "" || mode != "compare") {
		return fmt.Errorf("no manifest matches %q", *only)
	}
	if mode == "writes" {
		return benchWrites(os.Stdout, objects)
	}
	cluster, err := testcluster.Start(testcluster.Options{Webhook: true})
	if err != nil {
		return err
	}
	defer cluster.Stop()
	suite, err := conformance.New(cluster)
	switch {
	case err != nil:
		return err
	case mode == "bench":
		suite.Bench(os.Stdout, objects)
		return nil
	case mode == "size":
		return printSizes(suite, objects)
	}
	compareOnManifests(suite, objects)
	if *folder != "" {
		return nil
	}
	return compareOnCases(suite)
}

func compareOnManifests(suite *conformance.Suite, objects []*unstructured.Unstructured) {
	fmt.Println("| Strategy | Quiet at rest | Calls to create | Edits put back | Removals landed |\n|---|---|---|---|---|")
	for _, strategy := range strategies {
		t := suite.Manifests(strategy, objects, *seed, 6)
		fmt.Printf("| %s | %d of %d | %d | %d of %d | %d of %d |\n", strategy.Name, t.Quiet, t.Objects, t.CreateCalls, t.Repaired, t.Edits, t.Landed, t.Removals)
		printFaults(t.Scores)
	}
}

func compareOnCases(suite *conformance.Suite) error {
	fmt.Println("\n| Strategy | Cases | Right | Quiet | Both |\n|---|---|---|---|---|")
	for _, strategy := range strategies {
		scores, err := suite.Cases(strategy, *only)
		if err != nil {
			return err
		}
		count := func(test func(conformance.Score) bool) (n int) {
			for _, score := range scores {
				if test(score) {
					n++
				}
			}
			return n
		}
		fmt.Printf("| %s | %d | %d | %d | %d |\n", strategy.Name, len(scores),
			count(func(s conformance.Score) bool { return s.Wrong == nil }),
			count(func(s conformance.Score) bool { return s.Noisy == nil }),
			count(func(s conformance.Score) bool { return s.Wrong == nil && s.Noisy == nil }))
		printFaults(scores)
	}
	return nil
}

func printFaults(scores []conformance.Score) {
	for _, score := range scores {
		if faults := slices.Concat(score.Wrong, score.Noisy); *verbose && len(faults) > 0 {
			fmt.Fprintf(os.Stderr, "  %s: %.300s\n", score.Name, faults[0])
		}
	}
}
