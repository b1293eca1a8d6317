package restart

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"

	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// A workload has a note of the configs that its pods started on, and a mark on its pod template.
// To restart the pods is to change the mark. A restart that has to wait leaves both as they are.

// The annotation that notes the digests is on the workload. That with the mark is on both the workload and its pod template.
const (
	noteSuffix = canon.ConfigsSuffix
	markSuffix = "/rolled-on"
)

// unknownDigest stands in a note for a config that the pods may not be running on. It equals no digest.
const unknownDigest = "unknown"

// OwnPaths returns the paths of the annotations that RollOn keeps on a workload of any kind.
func OwnPaths(owner string) []fieldpath.Path {
	mark := owner + markSuffix
	return []fieldpath.Path{
		fieldpath.Of("metadata", "annotations", owner+noteSuffix), fieldpath.Of("metadata", "annotations", mark),
		fieldpath.Of(annotationPath(appsv1.SchemeGroupVersion.WithKind("Deployment"), mark)...),
		fieldpath.Of(annotationPath(batchv1.SchemeGroupVersion.WithKind("CronJob"), mark)...),
	}
}

// Update is what the configs, as they are now, mean for a workload.
type Update struct {
	// Causes are the configs that the pods have to restart for.
	Causes []string
	// Obstacle says why new pods should not start now. It is empty if they may.
	Obstacle string

	// restarted has the annotations once the pods have restarted, and held has them until then.
	restarted, held annotations
}

type annotations struct{ note, mark string }

// Assess compares the configs with the note of the live workload, which may be nil.
func Assess(t *target.Target, live object.Object, configs []Config) (u Update, err error) {
	p := podsOf(live, t)
	entries := make([]entry, len(configs))
	for i, config := range configs {
		if entries[i], err = config.entry(p); err != nil {
			return u, err
		}
		if entries[i].restarts {
			u.Causes = append(u.Causes, config.String())
		}
		u.Obstacle = cmp.Or(u.Obstacle, entries[i].obstacle)
	}
	u.restarted = annotations{noteOf(configs, func(i int) string { return entries[i].digest }), p.mark}
	u.held = u.restarted
	if u.Causes != nil {
		u.held.note = noteOf(configs, func(i int) string { return entries[i].whileHeld })
	}
	if live == nil || u.Causes != nil {
		u.restarted.mark = nextMark(u.restarted.note, p)
	}
	return u, nil
}

// noteOf returns a text such as "ConfigMap/a=<digest>,Secret/b=<digest>". It leaves out a config with no digest.
func noteOf(configs []Config, digestOf func(index int) string) string {
	entries := make([]string, 0, len(configs))
	for i, config := range configs {
		if digest := digestOf(i); digest != "" {
			entries = append(entries, config.key()+"="+digest)
		}
	}
	slices.Sort(entries)
	return strings.Join(slices.Compact(entries), ",")
}

func digestIn(note, key string) string {
	for entry := range strings.SplitSeq(note, ",") {
		if name, digest, _ := strings.Cut(entry, "="); name == key {
			return digest
		}
	}
	return ""
}

// nextMark depends on the note alone where it can, so that a workload which is created
// again over orphaned pods has their template. But it has to differ from the last mark.
func nextMark(note string, p pods) string {
	markFor := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return hex.EncodeToString(sum[:8])
	}
	if mark := markFor(note); mark != p.mark && note != p.note {
		return mark
	}
	return markFor(note + "\n" + p.mark)
}

// Annotate returns a copy of the desired workload with the note and the mark.
func (u Update) Annotate(t *target.Target) (object.Object, error) {
	annotated, err := object.Editable(t.Object)
	if err != nil {
		return nil, err
	}
	all := object.WithKey(annotated.GetAnnotations(), t.Owner+noteSuffix, u.restarted.note)
	if mark := u.restarted.mark; mark != "" {
		all[t.Owner+markSuffix] = mark
		err = setTemplateAnnotation(annotated, t, t.Owner+markSuffix, mark)
	}
	annotated.SetAnnotations(all)
	return annotated, err
}
