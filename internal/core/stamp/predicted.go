package stamp

import (
	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// CameTrue tells whether the server has stored just what was predicted, so that the sent stamp is
// what [Draft.Confirm] would return. That is the usual case, and two digests show it with no tree.
func (d Draft) CameTrue(sent annotate.Stamp, stored *Live) bool {
	if !coversOnlyOurEntry(sent) || d.mayRepeatAStaleRecord() {
		return false
	}
	isAsSent := stored.has(sent) && stored.DigestRulesOutEdits()
	if !isAsSent || !d.emptyObjectsAreStillEmpty(stored) {
		return false
	}
	return d.cacheWouldAgree(stored)
}

func (l *Live) has(s annotate.Stamp) bool {
	text, err := LiveCheckText(s)
	was, _ := object.Annotation(l.Object, annotate.LiveCheckKey(l.Owner))
	return err == nil && was == text
}

// emptyObjectsAreStillEmpty is false if the server has filled in one such as "downwardAPI: {}". The stamp has to list that as open.
func (d Draft) emptyObjectsAreStillEmpty(stored *Live) bool {
	content, err := stored.storedContent()
	found := diff.In(content)
	return err == nil && !d.Root.Any(func(f *diff.Field) bool {
		wasSentEmpty := isEmptyObject(f.Desired) && !f.Is("metadata", "annotations")
		return wasSentEmpty && !isEmptyObject(found.Find(f))
	})
}

func isEmptyObject(value any) bool {
	fields, isObject := value.(map[string]any)
	return isObject && len(fields) == 0
}

// coversOnlyOurEntry tells whether the live digest of a stamp is that of what our entry holds, with no path added or left out, in any Go type.
func coversOnlyOurEntry(s annotate.Stamp) bool {
	return !hasPaths(s.LiveCheck) && len(s.Absent) == 0 && s.View == hash.Sum{}
}

// mayRepeatAStaleRecord tells whether the prediction may have kept what the last stamp said, although that is no longer so.
func (d Draft) mayRepeatAStaleRecord() bool {
	o := d.Previous
	if o == nil {
		return false
	}
	return !o.Confirmed() || o.Record.Untracked() || o.RecordNamesAnotherObject()
}

// cacheWouldAgree tells whether the live digest also holds through the Go type of the operator's cache.
func (d Draft) cacheWouldAgree(stored *Live) bool {
	typed, err := d.Target.AsCached(stored.Object)
	if err != nil || object.IsUnstructured(typed) {
		return err == nil
	}
	seen, err := stored.digestInput().streamed(typed)
	return err == nil && seen == stored.liveDigest()
}
