package cli

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// previewResume prints the edits that the owners will put back, the missing objects that they will write again,
// and what keeps that list from being certain.
func previewResume(s *subject, owners []string, colors palette) error {
	var edited, doubtful []*audit.Finding
	var remarks []string
	consider := func(f *audit.Finding) {
		switch needsWrite := f.State == drift.Edited || f.State == audit.Missing; {
		case !slices.Contains(owners, f.Owner):
		case f.ParentGone():
			remarks = append(remarks, nameAndNamespace(f)+" stays as it is, because its parent no longer exists.")
		case strings.HasSuffix(f.Reason, audit.IsBeingDeleted):
			remarks = append(remarks, nameAndNamespace(f)+" is being deleted. The operator cannot write it again until it is gone.")
		case needsWrite && whyRefused(f) != nil:
			doubtful = append(doubtful, f)
		case needsWrite:
			edited = append(edited, f)
		case f.State == drift.Unverifiable, f.State == drift.Foreign:
			remarks = append(remarks, fmt.Sprintf("%s could not be checked for edits: %s.", nameAndNamespace(f), f.Reason))
		}
	}
	for _, f := range s.own {
		if !f.ParentPaused() {
			consider(f)
		} else if slices.Contains(owners, f.Owner) {
			remarks = append(remarks, nameAndNamespace(f)+" stays paused, because its parent is paused too.")
		}
	}
	for _, f := range s.children {
		if !f.Stamp.Paused {
			consider(f)
		}
	}
	for _, f := range s.orphans {
		if slices.Contains(owners, f.Owner) {
			remarks = append(remarks, fmt.Sprintf("%s has lost its stamp and its owner reference. If it is a child of %s, the operator will overwrite it.", nameAndNamespace(f), s.name()))
		}
	}
	for _, m := range s.unchecked {
		remarks = append(remarks, fmt.Sprintf("Could not check %s: %s.", m.What, m.Error))
	}
	d := diffWriter{out: bufio.NewWriter(s.Out), colors: colors}
	d.preview("Once the pause ends, the operator will put back these edits:", edited)
	d.preview("Once the pause ends, the operator will try to put back these edits, but the server may refuse:", doubtful)
	if len(edited)+len(doubtful)+len(remarks) == 0 {
		d.line(plain, "Found no edit that the operator will put back.")
	}
	d.legend()
	d.lines(plain, "", remarks)
	lacksInventory := func(owner string) bool { return !slices.Contains(s.inventoryOwners, owner) }
	if isParent := len(s.own) == 0 || len(s.children) > 0; isParent && slices.ContainsFunc(owners, lacksInventory) {
		d.line(plain, s.name()+" has no inventory, so a child that was deleted or replaced may not show here. The operator will write such a child again.")
	}
	return d.out.Flush()
}

func (d *diffWriter) preview(title string, findings []*audit.Finding) {
	if findings != nil {
		fmt.Fprint(d.out, title, "\n\n")
	}
	for _, f := range findings {
		remarks := whyRefused(f)
		if remarks == nil && f.State == audit.Missing {
			remarks = []string{"The operator will write it again."}
		}
		d.object(f, nil, remarks...)
	}
}

// whyRefused says why the server may not let the owner put an object back, or returns nil.
// An edit that was made in place can be undone in place, unless the server allows it in one direction only.
func whyRefused(f *audit.Finding) (sentences []string) {
	touches := func(path string) bool {
		isThere := func(c drift.Change) bool { return strings.HasPrefix(c.Path, path) }
		return slices.ContainsFunc(slices.Concat(f.Suspects, f.Added()), isThere)
	}
	const remedy = "Unless the operator uses Recreate, the object then stays as it is until someone deletes it."
	switch {
	case f.Kind == "PersistentVolumeClaim" && touches("spec.resources.requests.storage"):
		return []string{"A claim cannot shrink. If it has grown, give the parent the new size."}
	case f.CreatedByOthers, touches("roleRef"):
		return []string{"It seems to have been created again, and may differ in a field that cannot be changed in place.", remedy}
	case touches("immutable"):
		return []string{"It was made immutable, so its data cannot be changed in place.", remedy}
	case f.State == drift.Edited && kinds.IsCustom(schema.FromAPIVersionAndKind(f.APIVersion, f.Kind)):
		return []string{"A custom resource cannot be changed back if a rule of its definition or a webhook forbids that."}
	}
	return nil
}
