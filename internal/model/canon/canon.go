// Package canon writes the canonical form of an object: sorted-key JSON of what
// its author decides. docs/reference/format.md is the specification. Digests of this form
// are stored in clusters, so its bytes must never change.
package canon

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// The annotations that record digests are no part of what is digested.
const (
	HashSuffix  = "/last-applied-hash"
	CheckSuffix = "/live-check"
)

// IsStamp tells whether key is the hash or the live-check annotation of any owner.
func IsStamp(key string) bool {
	return strings.HasSuffix(key, HashSuffix) || strings.HasSuffix(key, CheckSuffix)
}

// IsStampOf tells whether key is the hash or the live-check annotation of that owner.
func IsStampOf(key, owner string) bool {
	suffix, ok := strings.CutPrefix(key, owner)
	return ok && (suffix == HashSuffix || suffix == CheckSuffix)
}

// Form is a variation on the canonical form. The zero Form is the canonical form itself.
type Form struct {
	// Zeros keeps the zeros that an unstructured object spells out, such as hostPID: false.
	Zeros bool
	// Partial adds nothing that the Go type implies: the input is an excerpt.
	Partial bool
	// Owned limits the object to one manager's fields.
	Owned *ownership.Set

	// Owner is who sends the object. If it is set, [Form.Scan] looks for extras.
	Owner string
	// Extras keeps what Owner sends although the canonical form leaves it out:
	// the nulls in a custom resource, and the hash annotations of other owners.
	Extras bool

	spelling bool // keeps the units of quantities
}

// Found says which of the things that the canonical form leaves out an object has.
// Where it has none, the option of [Form] with the same name makes no difference.
type Found struct{ Zeros, Extras bool }

// Sum returns the SHA-256 of obj's form.
func (f Form) Sum(obj runtime.Object, gvk schema.GroupVersionKind) ([sha256.Size]byte, error) {
	sum, _, err := f.Scan(obj, gvk)
	return sum, err
}

// Scan is Sum that also tells whether obj has explicit zeros or extras.
func (f Form) Scan(obj runtime.Object, gvk schema.GroupVersionKind) (sum [sha256.Size]byte, found Found, err error) {
	e := newEncoder(f)
	defer e.release()
	if err := e.object(obj, gvk); err != nil {
		return sum, Found{}, err
	}
	return sha256.Sum256(e.buf), e.found, nil
}

// Text returns obj's form.
func (f Form) Text(obj runtime.Object, gvk schema.GroupVersionKind) ([]byte, error) {
	e := newEncoder(f)
	defer e.release()
	if err := e.object(obj, gvk); err != nil {
		return nil, err
	}
	return bytes.Clone(e.buf), nil
}

// Tree returns obj as it is sent to the server: a fresh copy of what the
// canonical form covers, with its explicit zeros and the units of its quantities.
// If an owner is given, the tree also has that owner's extras.
func Tree(obj runtime.Object, gvk schema.GroupVersionKind, owner string) (tree map[string]any, err error) {
	e := newEncoder(Form{Zeros: true, Owner: owner, Extras: true, spelling: true})
	defer e.release()
	if err := e.object(obj, gvk); err != nil {
		return nil, err
	}
	return tree, json.Unmarshal(e.buf, &tree)
}

// Value returns the canonical form of one value of a JSON tree, or "" if a field with that rule leaves it out.
// A value that has no canonical form is spelled as it is.
func Value(value any, s *shape.Shape, omit shape.Omit) string {
	e := newEncoder(Form{Partial: true})
	defer e.release()
	switch w := e.unstructured(value, s, nil); {
	case e.err != nil:
		return fmt.Sprint(value)
	case e.omits(w, omit):
		return ""
	}
	return string(e.buf)
}

// class says how empty a value is that was just written, so that its parent can take it back.
type class uint8

const (
	null        class = iota
	emptyStruct       // a struct with nothing in it
	zero              // false, 0, "", an empty list or an empty map
	nonZero
)

func zeroIf(isZero bool) class {
	if isZero {
		return zero
	}
	return nonZero
}

// maxDepth is far past any real object, and stops a cyclic one.
const maxDepth = 1000

var errTooDeep = fmt.Errorf("the value is cyclic or nested more than %d levels deep", maxDepth)

type encoder struct {
	Form
	gvk     schema.GroupVersionKind
	buf     []byte
	entries []mapMember // a stack, on which each map's entries are sorted
	depth   int
	err     error
	found   Found
	where   []string // the way from a failed value back to the top
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

func newEncoder(f Form) *encoder {
	e := encoders.Get().(*encoder)
	e.Form = f
	return e
}

func (e *encoder) release() {
	*e = encoder{buf: e.buf[:0], entries: e.entries[:0]}
	encoders.Put(e)
}

func (e *encoder) object(obj runtime.Object, gvk schema.GroupVersionKind) error {
	e.gvk = gvk
	if u, ok := obj.(runtime.Unstructured); ok {
		e.unstructured(u.UnstructuredContent(), shape.OfKind(gvk).Shape, e.Owned)
		return e.failure()
	}
	v := reflect.Indirect(reflect.ValueOf(obj))
	if root := shape.OfType(v.Type()); root.Is(shape.Struct) && root.Field("metadata") != nil && (root.BuiltIn || !shape.OfKind(gvk).BuiltIn) {
		e.typed(v, root.Shape, e.Owned)
	} else if tree, ok := e.decoded(obj).(map[string]any); ok {
		tree["apiVersion"], tree["kind"] = gvk.ToAPIVersionAndKind()
		e.Zeros = false // a Go struct cannot spell one out
		e.unstructured(tree, shape.OfKind(gvk).Shape, e.Owned)
	} else {
		e.fail(errors.New("the object is not a JSON object"))
	}
	return e.failure()
}

func (e *encoder) omits(w class, omit shape.Omit) bool {
	if w == zero && omit == shape.Blank {
		e.found.Zeros = true
		return !e.Zeros
	}
	return w == null || w == emptyStruct && omit == shape.Blank
}

// omitsKey tells whether a member of a map with that shape is left out, whatever its value.
func (e *encoder) omitsKey(key string, s *shape.Shape) bool {
	isOwnAnnotation := s != nil && s.Stamped
	if !isOwnAnnotation || !IsStamp(key) {
		return IsParentsNote(key)
	}
	if e.Owner == "" || IsStampOf(key, e.Owner) {
		return true
	}
	e.found.Extras = true
	return !e.Extras
}

// omitsNull tells whether a member whose value is null is left out of a map with that shape.
// A null can mean something only in a custom resource: in a chart's values, it deletes a default.
// The creationTimestamp of an embedded template is only what Go makes of a zero time.
func (e *encoder) omitsNull(key string, s *shape.Shape) bool {
	if e.Owner == "" || s != nil || key == "creationTimestamp" {
		return true
	}
	if shape.OfKind(e.gvk).BuiltIn {
		return true
	}
	e.found.Extras = true
	return !e.Extras
}

func (e *encoder) fail(err error) class {
	if e.err == nil {
		e.err = err
	}
	return null
}

// failure returns the error, if any, with the path where it happened.
func (e *encoder) failure() error {
	if e.err == nil || len(e.where) == 0 {
		return e.err
	}
	const longest = 16
	var where strings.Builder
	for i := range min(len(e.where), longest) {
		where.WriteString(e.where[len(e.where)-1-i])
	}
	return fmt.Errorf("%s: %w", strings.TrimPrefix(where.String(), "."), e.err)
}

// open starts an object or a list, and returns where its content begins.
func (e *encoder) open(bracket byte) int {
	e.depth++
	if e.depth > maxDepth {
		e.fail(errTooDeep)
	}
	e.buf = append(e.buf, bracket)
	return len(e.buf)
}

// close ends what open started, in place of the last member's comma.
func (e *encoder) close(start int, bracket byte) (empty bool) {
	e.depth--
	if len(e.buf) == start {
		e.buf = append(e.buf, bracket)
		return true
	}
	e.buf[len(e.buf)-1] = bracket
	return false
}

// closeStruct is close for a struct, which an empty value of may or may not mean something.
func (e *encoder) closeStruct(start int, s *shape.Shape) class {
	if e.close(start, '}') && !s.Selector {
		return emptyStruct
	}
	return nonZero
}

// member ends the member of an object that began at mark, or takes it back.
func (e *encoder) member(mark int, name string, omitted bool) {
	switch {
	case e.err != nil:
		e.where = append(e.where, "."+name)
	case omitted:
		e.buf = e.buf[:mark]
	default:
		e.buf = append(e.buf, ',')
	}
}

// item ends the item of a list.
func (e *encoder) item(index int) {
	if e.err != nil {
		e.where = append(e.where, fmt.Sprintf("[%d]", index))
	}
	e.buf = append(e.buf, ',')
}

// The annotations that a parent keeps about its children change while no child is to. Operators pass a parent's annotations on
// to children, to pod templates and into custom resources, so these keys are left out of every map, whichever owner they are of.
const (
	InventorySuffix    = "/hashdrift-inventory"
	ReplacementsSuffix = "/hashdrift-replacements"
)

// ConfigsSuffix ends the key of a workload's note of the configs that its pods started on.
const ConfigsSuffix = "/configs"

// ReplacingSuffix ends the key of the mark on an object that is being replaced.
const ReplacingSuffix = "/hashdrift-replacing"

// IsParentsNote tells whether key is that of such an annotation.
func IsParentsNote(key string) bool {
	return strings.HasSuffix(key, InventorySuffix) || strings.HasSuffix(key, ReplacementsSuffix)
}

// hasOnlyNotes tells whether a map exists only for them. It counts as null, which it was before the parent got its first note.
func hasOnlyNotes[K ~string, V any](m map[K]V) bool {
	for key := range m {
		if !IsParentsNote(string(key)) {
			return false
		}
	}
	return len(m) > 0
}
