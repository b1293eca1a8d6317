// Package audit finds stamped objects, in a cluster or in files, and says what each shows about itself. It only reads.
package audit

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/record"
)

// Finding is what one object shows about one owner's stamp. docs/reference/plugin.md documents its JSON.
type Finding struct {
	APIVersion string      `json:"apiVersion"`
	Kind       string      `json:"kind"`
	Namespace  string      `json:"namespace,omitempty"`
	Name       string      `json:"name"`
	Owner      string      `json:"owner"`
	Parent     *Parent     `json:"parent,omitempty"`
	State      drift.State `json:"state"`
	Reason     string      `json:"reason,omitempty"`
	// Inventoried tells that a parent's inventory lists the object.
	Inventoried bool `json:"inventoried,omitempty"`
	// CreatedByOthers tells that the object which has this name shows no write of the owner's.
	CreatedByOthers bool `json:"-"`

	Suspects []drift.Change `json:"suspects,omitempty"`
	// AddedByHand and AddedByOthers split the verdict's additions by the name of their manager.
	AddedByHand   []drift.Change `json:"addedByHand,omitempty"`
	AddedByOthers []drift.Change `json:"addedByOthers,omitempty"`

	Stamp Stamp `json:"stamp"`
	// Events are filled in only by a caller that asks for them.
	Events []Event `json:"events,omitempty"`
}

// Stamp is the part of an [annotate.Stamp] that a person can read. It leaves out the
// compressed record, and another tool's digest, which for a Secret would confirm a guess.
type Stamp struct {
	// Removed tells that the owner wrote the object, and that its hash annotation is gone.
	Removed bool `json:"removed,omitempty"`
	// Recorded tells that the stamp has a record of the applied fields, so that Suspects is exact.
	Recorded bool `json:"recorded,omitempty"`

	Hash hash.Sum `json:"hash,omitzero"`
	annotate.LiveCheck
	Pause
}

// Pause tells whether an object itself is paused, and why.
type Pause struct {
	Paused      bool   `json:"paused,omitempty"`
	PauseReason string `json:"pauseReason,omitempty"`
}

// Resource names the object as kubectl takes it.
func (f *Finding) Resource() string { return nameOf(f.groupKind(), f.Name) }

func (f *Finding) gvk() schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(f.APIVersion, f.Kind)
}

func (f *Finding) groupKind() schema.GroupKind { return f.gvk().GroupKind() }

func nameOf(kind schema.GroupKind, name string) string {
	return strings.ToLower(kind.String()) + "/" + name
}

// ParentPaused tells whether the object's parent is paused.
func (f *Finding) ParentPaused() bool { return f.Parent != nil && f.Parent.Paused }

// Added returns the additions that a person should know of: those of every manager outside the control plane, less the defaults that they caused.
func (f *Finding) Added() []drift.Change {
	return slices.DeleteFunc(slices.Concat(f.AddedByHand, f.AddedByOthers), f.isRoutine)
}

// AddedRoutinely returns the other additions.
func (f *Finding) AddedRoutinely() []drift.Change {
	return slices.DeleteFunc(slices.Clone(f.AddedByOthers), func(c drift.Change) bool { return !f.isRoutine(c) })
}

// DropFreeText takes the text that could be a credential out of the changes. That is what a record would not keep.
// An old value may have some too, if the record's digest of it matches a text of the live object.
func (f *Finding) DropFreeText() {
	write := record.Write{GVK: f.gvk(), ParentKey: annotate.ParentKey(f.Owner)}
	for _, changes := range [][]drift.Change{f.Suspects, f.AddedByHand, f.AddedByOthers} {
		for i, c := range changes {
			changes[i].Path = withoutSetItem(c.Path)
			for _, value := range []*any{&changes[i].Desired, &changes[i].Live} {
				if *value != Hidden && !IsMove(c) {
					*value = write.Kept(c.Path, *value)
				}
			}
		}
	}
	for i := 0; f.Stamp.Repair != nil && i < len(f.Stamp.Repair.Paths); i++ {
		f.Stamp.Repair.Paths[i] = withoutSetItem(f.Stamp.Repair.Paths[i])
	}
}

// setItem matches a path that has a value in it, such as spec.tokens[=abc]. The sets in metadata have only names.
var setItem = regexp.MustCompile(`^(spec\..*?)\[=.*`)

func withoutSetItem(path string) string { return setItem.ReplaceAllString(path, "$1[=(not recorded)]") }

// Sink receives what a scan finds, as it goes.
type Sink interface {
	Found(*Finding)
	// Missed is told of something that could not be checked. The scan goes on.
	Missed(what string, why error)
	// Remark is told, in a sentence, of something that does not make the scan incomplete.
	Remark(sentence string)
	// Reading is told, again and again, what is being read.
	Reading(what string)
}
