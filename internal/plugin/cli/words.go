package cli

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// This file has the phrases that several commands share.

// What happened to a field.
const (
	changed         = "changed"
	deleted         = "deleted"
	added           = "added"
	reordered       = "reordered"
	possiblyChanged = "possibly changed"
)

const suspectLegend = `A field is "possibly changed" on an object that has no record of what its owner wrote. ` +
	"Another manager wrote the field after the owner did, but it may only have added it."

// verbFor says what happened to one of an edited object's fields.
func verbFor(f *audit.Finding, change drift.Change) string {
	switch {
	case change.Live == nil:
		return deleted
	case audit.IsMove(change):
		return reordered
	case change.Desired != nil:
		return changed
	case f.Stamp.Recorded:
		return added
	}
	return possiblyChanged
}

// reasonOf says what an object's state and fields leave unsaid, or returns "".
func reasonOf(f *audit.Finding) string {
	if f.State == drift.Edited && f.Reason == "" && len(f.Suspects) == 0 {
		return "a field was deleted or moved, and the object does not record which"
	}
	return f.Reason
}

func sentence(clause string) string {
	if clause[0] >= 'a' && clause[0] <= 'z' {
		clause = strings.ToUpper(clause[:1]) + clause[1:]
	}
	return strings.TrimSuffix(clause, ".") + "."
}

func pauseReason(p audit.Pause) string { return cmp.Or(p.PauseReason, "no reason was given") }

// pauseSentences says which pauses apply to an object.
func pauseSentences(f *audit.Finding) (sentences []string) {
	if f.Stamp.Paused {
		sentences = append(sentences, fmt.Sprintf("It is paused (%s).", pauseReason(f.Stamp.Pause)))
	}
	if f.ParentPaused() {
		sentences = append(sentences, fmt.Sprintf("Its parent %s is paused (%s).", f.Parent.Resource(), pauseReason(f.Parent.Pause)))
	}
	return sentences
}

func nameAndNamespace(f *audit.Finding) string { return f.Resource() + inNamespace(f.Namespace) }

func inNamespace(namespace string) string {
	if namespace == "" {
		return ""
	}
	return " in namespace " + namespace
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func moment(when time.Time) string {
	if when.IsZero() {
		return "an unknown time"
	}
	return when.UTC().Format(time.RFC3339) + " (" + age(when) + " ago)"
}

func age(when time.Time) string {
	if when.IsZero() {
		return ""
	}
	return duration.HumanDuration(max(0, time.Since(when)))
}

// suggest spells a kubectl command that reaches the same cluster, and that is safe to paste into a shell.
func (e *env) suggest(namespace string, args ...string) string {
	words := append([]string{"kubectl"}, args...)
	for _, flag := range [][2]string{
		{"-n", namespace}, {"--kubeconfig", *e.kube.KubeConfig}, {"--context", *e.kube.Context},
		{"--cluster", *e.kube.ClusterName}, {"--server", *e.kube.APIServer},
	} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	for i, word := range words {
		if !shellSafe.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return object.Escape(strings.Join(words, " "))
}

var shellSafe = regexp.MustCompile(`^[\w./:=@-]+$`)
