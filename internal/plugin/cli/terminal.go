package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// terminalWidth returns the width of the terminal that w is, or 0. As for other programs, COLUMNS overrides it.
func terminalWidth(w io.Writer) int {
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		return columns
	}
	if file, ok := w.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil {
			return columns
		}
	}
	return 0
}

// palette is true if output is coloured.
type palette bool

var colorModes = []string{"auto", "always", "never"}

func newPalette(mode string, out io.Writer) (palette, error) {
	if !slices.Contains(colorModes, mode) {
		return false, fmt.Errorf("--color: %q is not one of %s", mode, strings.Join(colorModes, ", "))
	}
	if mode == "auto" {
		return palette(os.Getenv("NO_COLOR") == "" && isTerminal(out)), nil
	}
	return mode == "always", nil
}

func addColorFlag(cmd *cobra.Command, mode *string) {
	cmd.Flags().StringVar(mode, "color", "auto", "When to colour the output: "+strings.Join(colorModes, ", "))
	complete(cmd, "color", cobra.FixedCompletions(colorModes, cobra.ShellCompDirectiveNoFileComp))
}

// The terminal's codes for colours.
const (
	plain   = ""
	bold    = "1"
	faint   = "2"
	red     = "31"
	boldRed = "1;31"
	green   = "32"
	yellow  = "33"
	cyan    = "36"
)

func (p palette) paint(color, text string) string {
	if color == plain || !p {
		return text
	}
	return "\x1b[" + color + "m" + text + "\x1b[0m"
}

var stateColors = map[drift.State]string{
	drift.Intact: green, drift.Edited: boldRed, audit.Missing: boldRed, audit.Orphaned: boldRed,
	drift.Unverifiable: yellow, drift.Foreign: yellow, drift.Inherited: faint,
}

func (p palette) state(state drift.State) string { return p.paint(stateColors[state], string(state)) }

// progress says what a long scan is doing: on one line of a terminal, and now and then in a log.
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
	fmt.Fprintf(p.out, "scanning %.50s (%d stamped so far)", object.Escape(what), p.found)
	p.due = time.Now().Add(100 * time.Millisecond)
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
