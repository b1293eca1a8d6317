// Package decide answers "does this object need a write, and which?". It does no I/O.
package decide

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/canon"
	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/shape"
)

// Target is a desired object with the options of one call.
type Target struct {
	// Object is what is wanted. Given is the same before a parent was tied to it, if one was.
	Object, Given object.Object
	GVK           schema.GroupVersionKind
	Owner         string
	Rules         fieldpath.Rules
	// Adopt names the managers whose fields become ours.
	Adopt []string
	// View has the Go type through which the operator reads live objects.
	View object.Object

	// Computed when first needed: a settled object needs neither.
	desired map[string]any
	digests *digests
}

// digests are what a stamp says about the desired object.
type digests struct {
	hash   hash.Sum
	intent string
}

// CheckPaths returns an error if the object's Go type cannot have a path of the
// rules, or one of the others. Call it before any other method: it completes the rules.
func (t *Target) CheckPaths(others fieldpath.Set) error {
	if t.Rules.Empty() && others == nil {
		return nil
	}
	root, loose := shape.OfKind(t.GVK), object.Loose(t.Object)
	if !loose {
		root = shape.OfType(reflect.TypeOf(t.Object).Elem())
	}
	for _, path := range slices.Concat(t.Rules.Watch, t.Rules.Ignore, t.Rules.Exact, others) {
		// An unstructured object may have a field that is newer than the Go type.
		if err := path.Fits(root.Shape, loose && !root.BuiltIn); err != nil && (!loose || !t.sets(path)) {
			return err
		}
	}
	for _, paths := range []*fieldpath.Set{&t.Rules.Watch, &t.Rules.Ignore, &t.Rules.Exact} {
		*paths = kinds.WithAliases(*paths, t.shape())
	}
	return nil
}

func (t *Target) sets(path fieldpath.Path) bool {
	body, _ := object.Body(t.Object, t.GVK) // hashing reports the error
	return lens{whole: fieldpath.All, rules: fieldpath.Rules{Watch: fieldpath.Set{path}}}.see(body) != nil
}

func (t *Target) shape() *shape.Shape { return shape.OfKind(t.GVK).Shape }

// Secret tells whether the object's values must not get out.
func (t *Target) Secret() bool { return kinds.IsSecret(t.GVK) }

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
	if err != nil {
		return nil, err
	}
	return lens{whole: fieldpath.All, rules: fieldpath.Rules{Ignore: t.Rules.Ignore}}.excerpt(body), nil
}

// stamp returns the digests that the annotations hold when they are for this target.
func (t *Target) stamp() (*digests, error) {
	if t.digests != nil {
		return t.digests, nil
	}
	obj, form := t.Object, canon.Form{Partial: len(t.Rules.Ignore) > 0}
	if form.Partial || t.Secret() {
		heeded, err := t.heeded()
		if err != nil {
			return nil, err
		}
		obj = object.Wrap(veiled(heeded, t.GVK))
	}
	sum, withZeros, err := form.Sums(obj, t.GVK)
	if err != nil {
		return nil, err
	}
	t.digests = &digests{hash: sum}
	if withZeros != sum || !t.Rules.Empty() {
		intent := sha256.Sum256(t.appendRules([]byte(hash.Sum(withZeros).String())))
		t.digests.intent = hex.EncodeToString(intent[:16])
	}
	return t.digests, nil
}

// Hash returns the digest that the hash annotation holds when it is for this target.
func (t *Target) Hash() (hash.Sum, error) {
	want, err := t.stamp()
	if err != nil {
		return hash.Sum{}, err
	}
	return want.hash, nil
}

// tree returns the desired object as it is sent, for reading only.
func (t *Target) tree() (map[string]any, error) {
	if t.desired != nil {
		return t.desired, nil
	}
	body, err := object.Body(t.Object, t.GVK)
	if err != nil {
		return nil, err
	}
	// An operator that copies its parent's annotations must not pause the child beyond its own reach.
	delete(object.Annotations(body), annotate.PausedKey(t.Owner))
	if err := kinds.Normalize(body, t.shape()); err != nil {
		return nil, err
	}
	t.desired = body
	return body, nil
}

// recipeGives tells whether text is the hashstructure digest of the desired object.
func (t *Target) recipeGives(text string) bool {
	return slices.ContainsFunc([]object.Object{t.Object, t.Given}, func(obj object.Object) bool {
		sum, err := hash.Structure(obj)
		return err == nil && fmt.Sprint(sum) == text
	})
}
