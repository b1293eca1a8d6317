package decide

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/canon"
	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
)

// Fingerprint identifies everything about the target, in one pass. It covers a
// Secret's values, so it must stay in memory.
func (t *Target) Fingerprint() (hash.Sum, error) {
	return t.fingerprint(t.Object, canon.Form{Zeros: true})
}

// Identity is Fingerprint without the ignored fields.
func (t *Target) Identity() (hash.Sum, error) {
	if len(t.Rules.Ignore) == 0 {
		return t.Fingerprint()
	}
	heeded, err := t.heeded()
	if err != nil {
		return hash.Sum{}, err
	}
	return t.fingerprint(object.Wrap(heeded), canon.Form{Zeros: true, Partial: true})
}

func (t *Target) fingerprint(obj object.Object, form canon.Form) (hash.Sum, error) {
	sum, err := form.Sum(obj, t.GVK)
	if err != nil || t.Rules.Empty() && t.Adopt == nil {
		return sum, err
	}
	return sha256.Sum256(appendLines(t.appendRules(sum[:]), "adopt", t.Adopt)), nil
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

// heeded returns the desired object without its ignored fields.
func (t *Target) heeded() (map[string]any, error) {
	body, err := object.Body(t.Object, t.GVK)
	if err == nil && t.Secret() {
		err = kinds.Normalize(body, t.shape()) // so that a path into data covers stringData
	}
	if err != nil {
		return nil, err
	}
	l := lens{whole: fieldpath.All, rules: fieldpath.Rules{Ignore: t.Rules.Ignore}}
	return l.excerpt(body), nil
}

// digests are what goes into the target's stamp.
type digests struct {
	// hashable is the object less its ignored fields and a Secret's values.
	hashable  object.Object
	form      canon.Form
	withZeros hash.Sum
	hasZeros  bool
}

// digest computes the digests, once. The methods below need it.
func (t *Target) digest() (err error) {
	if t.digests.hashable != nil {
		return nil
	}
	d := digests{hashable: t.Object, form: canon.Form{Partial: len(t.Rules.Ignore) > 0}}
	if d.form.Partial || t.Secret() {
		heeded, err := t.heeded()
		if err != nil {
			return err
		}
		if t.Secret() {
			heeded = kinds.Veil(heeded, nil)
		}
		d.hashable = object.Wrap(heeded)
	}
	withZeros := d.form
	withZeros.Zeros = true
	if d.withZeros, d.hasZeros, err = withZeros.Scan(d.hashable, t.GVK); err == nil {
		t.digests = d
	}
	return err
}

// Hash returns the digest that the hash annotation holds when it is for this target.
func (t *Target) Hash() (hash.Sum, error) {
	if err := t.digest(); err != nil || !t.digests.hasZeros {
		return t.digests.withZeros, err
	}
	return t.digests.form.Sum(t.digests.hashable, t.GVK)
}

// intent digests what the hash leaves out: explicit zeros and the options. It is empty if there are none.
func (t *Target) intent(sum hash.Sum) string {
	if !t.digests.hasZeros && t.Rules.Empty() {
		return ""
	}
	intent := sha256.Sum256(t.appendRules([]byte(sum.String() + "\n" + t.digests.withZeros.String())))
	return hex.EncodeToString(intent[:16])
}

// stampedBy tells whether a stamp is for this target. An intent vouches for its hash, which saves computing that.
func (t *Target) stampedBy(stamp annotate.Stamp) bool {
	return stamp.Intent == t.intent(stamp.Hash) && (stamp.Intent != "" || stamp.Hash == t.digests.withZeros)
}

// hashGives tells whether sum is the target's hash, or what annotate.Set, which knows of no ignored field, makes of it.
func (t *Target) hashGives(sum hash.Sum) bool {
	own, err := t.Hash()
	if err == nil && own != sum && len(t.Rules.Ignore) > 0 {
		own, err = (&Target{Object: t.Object, GVK: t.GVK}).Hash()
	}
	return err == nil && own == sum
}

// recipeGives tells whether text is the hashstructure digest of the desired object.
func (t *Target) recipeGives(text string) bool {
	return slices.ContainsFunc([]object.Object{t.Object, t.Given}, func(obj object.Object) bool {
		sum, err := hash.Structure(obj)
		return err == nil && fmt.Sprint(sum) == text
	})
}
