package cli

import (
	"bufio"
	"fmt"
	"slices"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// previewResume prints the edits that the owners will put back, the missing objects that they will write again, and what keeps that list from being certain.
func previewResume(s *subject, owners []string, colors palette) error {
	var edited []*audit.Finding
	var remarks []string
	consider := func(f *audit.Finding) {
		switch {
		case !slices.Contains(owners, f.Owner):
		case f.State == drift.Edited, f.State == audit.Missing:
			edited = append(edited, f)
		case f.State == drift.Unverifiable, f.State == drift.Foreign:
			remarks = append(remarks, fmt.Sprintf("%s could not be checked for edits: %s.", placeOf(f), f.Reason))
		}
	}
	for _, f := range s.own {
		if !f.ParentPaused() {
			consider(f)
		} else if slices.Contains(owners, f.Owner) {
			remarks = append(remarks, placeOf(f)+" stays paused, because its parent is paused too.")
		}
	}
	for _, f := range s.children {
		if !f.Stamp.Paused {
			consider(f)
		}
	}
	for _, f := range s.orphans {
		if slices.Contains(owners, f.Owner) {
			remarks = append(remarks, fmt.Sprintf("%s has lost its stamp and its owner reference. If it is a child of %s, the operator will overwrite it.", placeOf(f), s.name()))
		}
	}
	for _, m := range s.unchecked {
		remarks = append(remarks, fmt.Sprintf("Could not check %s: %s.", m.What, m.Error))
	}
	d := diffWriter{out: bufio.NewWriter(s.Out), colors: colors}
	switch {
	case edited != nil:
		fmt.Fprint(d.out, "Once the pause ends, the operator will put back these edits:\n\n")
	case remarks == nil:
		d.line(plain, "Found no edit that the operator will put back.")
	}
	for _, f := range edited {
		if f.State == audit.Missing {
			d.object(f, nil, "The operator will write it again, over any object that has its name.")
		} else {
			d.object(f, nil)
		}
	}
	d.legend()
	for _, remark := range remarks {
		d.line(plain, remark)
	}
	lacksInventory := func(owner string) bool { return !slices.Contains(audit.InventoryOwners(s.obj), owner) }
	if isParent := len(s.own) == 0 || len(s.children) > 0; isParent && slices.ContainsFunc(owners, lacksInventory) {
		d.line(plain, s.name()+" has no inventory, so a child that was deleted or replaced may not show here. The operator will write such a child again.")
	}
	return d.out.Flush()
}
