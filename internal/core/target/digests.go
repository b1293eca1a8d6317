package target

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// scan is what one pass over the desired object shows.
type scan struct {
	hashable  object.Object // the object, less its ignored fields and a Secret's values
	withZeros hash.Sum
	hasZeros  bool
	extra     string
	digests   *Digests // nil until a write needs them
}

func (t *Target) scanned() (*scan, error) {
	if t.scan != nil {
		return t.scan, nil
	}
	hashable, err := t.hashable()
	if err != nil {
		return nil, err
	}
	sum, found, err := canon.Form{Partial: len(t.Rules.Ignore) > 0, Zeros: true, Owner: t.Owner}.Scan(hashable, t.GVK)
	s := &scan{hashable: hashable, withZeros: sum, hasZeros: found.Zeros}
	mayHaveLostExtras := hashable != t.Object
	if err == nil && (found.Extras || mayHaveLostExtras) {
		s.extra, err = t.extra()
	}
	if err == nil {
		t.scan = s
	}
	return s, err
}

// Digests are what a stamp says about the target that it was written for. docs/reference/format.md defines them.
type Digests struct {
	// Hash covers the desired object, less its ignored fields and a Secret's values.
	Hash hash.Sum
	// Intent covers the explicit zeros and the options, and Extra the nulls and other tools' hashes.
	// Each is empty if there is nothing to cover.
	Intent, Extra string
}

// Digests returns the target's digests.
func (t *Target) Digests() (Digests, error) {
	if t.KeptDigests != nil {
		return *t.KeptDigests, nil
	}
	s, err := t.scanned()
	if err != nil {
		return Digests{}, err
	}
	if s.digests != nil {
		return *s.digests, nil
	}
	sum := s.withZeros
	if s.hasZeros {
		if sum, err = (canon.Form{Partial: len(t.Rules.Ignore) > 0}).Sum(s.hashable, t.GVK); err != nil {
			return Digests{}, err
		}
	}
	s.digests = &Digests{sum, t.intent(s, sum), s.extra}
	return *s.digests, nil
}

func (t *Target) intent(s *scan, sum hash.Sum) string {
	if !s.hasZeros && t.Rules.Empty() {
		return ""
	}
	return short(t.appendRules([]byte(sum.String() + "\n" + s.withZeros.String())))
}

// Matches tells whether a stamp's digests are this target's. A stamp without a
// record was written by a release that sent no extras, and says nothing about them.
func (t *Target) Matches(stamped Digests, hasRecord bool) (bool, error) {
	if t.KeptDigests != nil {
		return stamped == *t.KeptDigests, nil
	}
	s, err := t.scanned()
	switch {
	case err != nil:
		return false, err
	case hasRecord && stamped.Extra != s.extra, stamped.Intent != t.intent(s, stamped.Hash):
		return false, nil
	}
	// An intent vouches for its hash, which saves a second pass over the object.
	return stamped.Intent != "" || stamped.Hash == s.withZeros, nil
}

func short(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:16])
}

func (t *Target) hashable() (object.Object, error) {
	if len(t.Rules.Ignore) == 0 && !t.IsSecret() {
		return t.Object, nil
	}
	body, err := t.withoutIgnored()
	if t.IsSecret() {
		body = kinds.Redact(body, nil)
	}
	return object.Wrap(body), err
}

// withoutIgnored returns the desired object without its ignored fields.
func (t *Target) withoutIgnored() (map[string]any, error) {
	body, err := object.Body(t.Object, t.GVK, "")
	if err == nil && t.IsSecret() {
		err = kinds.Normalize(body, t.shape()) // so that a path into data covers stringData
	}
	if err != nil {
		return nil, err
	}
	return canon.Filter{Whole: fieldpath.All, Rules: fieldpath.Rules{Ignore: t.Rules.Ignore}}.Object(body), nil
}

// extra digests one line for each null and each hash annotation of another tool, unless it is ignored.
func (t *Target) extra() (string, error) {
	if _, found, err := (canon.Form{Owner: t.Owner}).Scan(t.Object, t.GVK); err != nil || !found.Extras {
		return "", err
	}
	body, err := object.Body(t.Object, t.GVK, t.Owner)
	if err != nil {
		return "", err
	}
	lines := nullPaths(body, nil, t.Rules.Ignore)
	for key, value := range object.Annotations(body) {
		path := fieldpath.Of("metadata", "annotations", key)
		if canon.IsStamp(key) && !t.Rules.Ignore.CoversPath(path) {
			lines = append(lines, fmt.Sprintf("%s %q", path, fieldpath.Text(value)))
		}
	}
	if len(lines) == 0 {
		return "", nil
	}
	slices.Sort(lines)
	return short(appendLines(nil, "extra", lines)), nil
}

func nullPaths(value any, at fieldpath.Path, ignore fieldpath.Set) (paths []string) {
	if ignore.Covers() {
		return nil
	}
	switch v := value.(type) {
	case nil:
		return []string{at.String()}
	case map[string]any:
		for name, field := range v {
			inside := ignore.Enter(func(step fieldpath.Step) bool { return step.MatchesField(name) })
			paths = append(paths, nullPaths(field, append(at, fieldpath.Step{Name: name}), inside)...)
		}
	case []any:
		for i, item := range v {
			inside := ignore.Enter(func(step fieldpath.Step) bool { return step.MatchesItem(i, item) })
			paths = append(paths, nullPaths(item, append(at, fieldpath.Step{Kind: fieldpath.Index, Index: i}), inside)...)
		}
	}
	return paths
}

func (t *Target) appendRules(text []byte) []byte {
	text = appendLines(text, "watch", t.Rules.Watch.Strings())
	text = appendLines(text, "ignore", t.Rules.Ignore.Strings())
	return appendLines(text, "exact", t.Rules.Exact.Strings())
}

func appendLines(text []byte, label string, values []string) []byte {
	for _, value := range values {
		text = append(text, "\n"+label+" "+value...)
	}
	return text
}

// HasHash tells whether sum is the target's hash, or what annotate.Set, which knows of no ignored field, makes of it.
func (t *Target) HasHash(sum hash.Sum) (bool, error) {
	own, err := t.Digests()
	if err == nil && own.Hash != sum && len(t.Rules.Ignore) > 0 {
		own, err = (&Target{Object: t.Object, GVK: t.GVK}).Digests()
	}
	return own.Hash == sum, err
}

// HasHashstructure tells whether text is the hashstructure digest of the desired object.
func (t *Target) HasHashstructure(text string) bool {
	return slices.ContainsFunc([]object.Object{t.Object, t.Given}, func(obj object.Object) bool {
		sum, err := hash.Structure(obj)
		return err == nil && fmt.Sprint(sum) == text
	})
}

// Fingerprint identifies a target in a tracker's memory. It covers a Secret's values, so it must never be stored.
type Fingerprint struct {
	// Whole covers everything about the target, and takes one pass over the object.
	Whole hash.Sum
	// WithoutIgnored leaves out the ignored fields. Two targets with the same one call for the same write.
	WithoutIgnored hash.Sum
}

// Fingerprint returns the target's fingerprint. If the target is the same as last time, that saves most of the work.
func (t *Target) Fingerprint(last Fingerprint) (Fingerprint, error) {
	whole, err := t.sum(t.Object, canon.Form{Zeros: true, Owner: t.Owner, Extras: true}, "")
	switch {
	case err != nil:
		return Fingerprint{}, err
	case whole == last.Whole:
		return last, nil
	case len(t.Rules.Ignore) == 0:
		return Fingerprint{whole, whole}, nil
	}
	body, err := t.withoutIgnored()
	if err != nil {
		return Fingerprint{}, err
	}
	extra, err := t.extra()
	if err != nil {
		return Fingerprint{}, err
	}
	sum, err := t.sum(object.Wrap(body), canon.Form{Zeros: true, Partial: true}, extra)
	return Fingerprint{whole, sum}, err
}

func (t *Target) sum(obj object.Object, form canon.Form, extra string) (hash.Sum, error) {
	sum, err := form.Sum(obj, t.GVK)
	if err != nil || !t.hasOptions() {
		return sum, err
	}
	text := appendLines(t.appendRules(append(sum[:], extra...)), "adopt", t.Adopt)
	return sha256.Sum256(strconv.AppendBool(strconv.AppendBool(text, t.Disposable), t.UntiedFrom != "")), nil
}

func (t *Target) hasOptions() bool {
	aboutFields := !t.Rules.Empty() || t.Adopt != nil
	return aboutFields || t.Disposable || t.UntiedFrom != ""
}
