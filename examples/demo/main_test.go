package main

import (
	"os"
	"strings"
	"testing"
)

func TestDemoPrintsWhatTheManualShows(t *testing.T) {
	var out strings.Builder
	if err := run(&out); err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile("../README.md")
	if err != nil || !strings.Contains(string(manual), "```\n"+out.String()+"```\n") {
		t.Errorf("examples/README.md (%v) does not show\n%s", err, &out)
	}
}
