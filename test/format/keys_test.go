package format_test

import (
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// A key that no settled fixture holds could change its meaning unnoticed.
func TestSettledFixturesHoldEveryKey(t *testing.T) {
	annotations := []string{"last-applied-hash", "live-check", "parent"}
	liveCheck := []string{"v", "intent", "live", "view", "watch", "ignore", "exact", "whole", "open", "absent", "truncated", "repair"}
	for _, c := range []struct {
		commit, place string
		keysOf        func(*testing.T, fixture) []string
		want          []string
	}{
		{beforeRecord, "annotations", annotationKeys, annotations},
		{beforeRecord, "live check", liveCheckKeys, liveCheck},
		{withRecord, "annotations", annotationKeys, slices.Concat(annotations, []string{"configs", "rolled-on"})},
		{withRecord, "live check", liveCheckKeys, slices.Concat(liveCheck, []string{"extra", "adopted", "record"})},
		{withRecord, "record", recordKeys, []string{"name", "sent", "stored", "removed", "unconfirmed", "untracked"}},
		{withNotes, "annotations", annotationKeys, []string{"runs-once"}},
		{withNotes, "live check", liveCheckKeys, []string{"disposable"}},
		{withNotes, "repair", repairKeys, []string{"since", "managers", "more"}},
		{withNotes, "record", recordKeys, []string{"ages"}},
	} {
		t.Run(c.commit+"/"+c.place, func(t *testing.T) {
			var held []string
			for _, f := range settledFixtures(t, c.commit) {
				held = append(held, c.keysOf(t, f)...)
			}
			for _, key := range c.want {
				if !slices.Contains(held, key) {
					t.Errorf("no settled fixture has %q in its %s", key, c.place)
				}
			}
		})
	}
}

// A string of the record that starts with one of these marks stands for another value.
func TestSettledFixturesHoldEveryMarkOfTheRecord(t *testing.T) {
	fixtures := settledFixtures(t, withRecord)
	for mark, meaning := range map[string]string{"#": "a short digest", "*": "a Secret's value", "+": "a collapsed subtree"} {
		hasMark := func(f fixture) bool { return strings.Contains(recordOf(t, f), `:"`+mark) }
		if !slices.ContainsFunc(fixtures, hasMark) {
			t.Errorf("no settled fixture has %s in its record", meaning)
		}
	}
}

func TestSavedReplacementsHoldEveryKeyOfTheNote(t *testing.T) {
	var held []string
	for _, f := range loadReplacements(t) {
		for _, note := range itemsOfNote(t, f.Stored[0], replacementsKey, "replacements") {
			orphans, _ := note["orphans"].(map[string]any)
			held = slices.AppendSeq(slices.AppendSeq(held, maps.Keys(note)), maps.Keys(orphans))
		}
	}
	for _, key := range []string{
		"group", "kind", "namespace", "name", "uid", "excerpt", "inSecret", "template", "lendsPods",
		"orphans", "hasPods", "areRolling", "selector", "labels", "claimSizes",
	} {
		if !slices.Contains(held, key) {
			t.Errorf("no saved replacement has %q in its note", key)
		}
	}
}

func TestSavedInventoriesHoldBothSpellings(t *testing.T) {
	seen := map[bool]bool{}
	for _, f := range loadInventories(t) {
		seen[isCompressed(f.Stored[0].GetAnnotations()[inventoryKey])] = true
	}
	if !seen[false] || !seen[true] {
		t.Errorf("it is %t that a saved inventory is readable, and %t that one is compressed", seen[false], seen[true])
	}
}

// annotationKeys returns the owner's annotations, without their prefix.
func annotationKeys(_ *testing.T, f fixture) (keys []string) {
	for key := range f.Stored.GetAnnotations() {
		if name, ok := strings.CutPrefix(key, situation.Owner+"/"); ok {
			keys = append(keys, name)
		}
	}
	return keys
}

func liveCheckKeys(t *testing.T, f fixture) []string {
	return slices.Collect(maps.Keys(members(t, liveCheckOf(f))))
}

func repairKeys(t *testing.T, f fixture) []string {
	repair, _ := members(t, liveCheckOf(f))["repair"].(map[string]any)
	return slices.Collect(maps.Keys(repair))
}

func recordKeys(t *testing.T, f fixture) []string {
	return slices.Collect(maps.Keys(members(t, recordOf(t, f))))
}

func liveCheckOf(f fixture) string {
	return f.Stored.GetAnnotations()[annotate.LiveCheckKey(situation.Owner)]
}

// recordOf returns the JSON of the record, or "" if there is none. It follows docs/reference/format.md, and uses none of the library.
func recordOf(t *testing.T, f fixture) string {
	text, ok := members(t, liveCheckOf(f))["record"].(string)
	if !ok {
		return ""
	}
	packed, _, _ := strings.Cut(text, ".")
	plain, err := io.ReadAll(flate.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(packed))))
	testcluster.Must(t, err)
	return string(plain)
}

// members decodes a JSON object. An empty text has no members.
func members(t *testing.T, text string) (object map[string]any) {
	if text != "" {
		testcluster.Must(t, json.Unmarshal([]byte(text), &object))
	}
	return object
}
