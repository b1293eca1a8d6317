package target

import (
	"crypto/sha256"
	"strconv"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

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
