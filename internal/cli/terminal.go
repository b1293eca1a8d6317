package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/show"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// palette is true if output is coloured.
type palette bool

var colorModes = []string{"auto", "always", "never"}

func newPalette(mode string, out io.Writer) (palette, error) {
	if !slices.Contains(colorModes, mode) {
		return false, fmt.Errorf("--color: %q is not one of %s", mode, strings.Join(colorModes, ", "))
	}
	return mode == "always" || mode == "auto" && os.Getenv("NO_COLOR") == "" && palette(isTerminal(out)), nil
}

var stateColors = map[drift.State]string{drift.Intact: "32", drift.Edited: "1;31", drift.Unverifiable: "33", drift.Foreign: "33", drift.Inherited: "2"}

func (p palette) state(state drift.State) string {
	if color, ok := stateColors[state]; ok && bool(p) {
		return "\x1b[" + color + "m" + string(state) + "\x1b[0m"
	}
	return string(state)
}

// progress says what a long scan is doing: in place on a terminal, and now and then in a log.
type progress struct {
	out      io.Writer
	terminal bool
	due      time.Time
	shown    bool
	found    int
}

func newProgress(out io.Writer) *progress {
	return &progress{out: out, terminal: isTerminal(out), due: time.Now().Add(2 * time.Second)}
}

func (p *progress) Reading(what string) {
	if time.Now().Before(p.due) {
		return
	}
	p.clear()
	fmt.Fprintf(p.out, "scanning %.50s (%d stamped so far)", show.Text(what), p.found)
	if p.shown = p.terminal; !p.terminal {
		fmt.Fprintln(p.out)
		p.due = time.Now().Add(5 * time.Second)
	}
}

func (p *progress) clear() {
	if p.shown {
		fmt.Fprint(p.out, "\r\x1b[K")
		p.shown = false
	}
}
