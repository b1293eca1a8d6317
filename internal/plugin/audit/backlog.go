package audit

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strconv"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/drift"
)

// backlog keeps the findings that cannot be reported until a scan is over, one for each
// object and owner. It keeps them compressed, so that a large scan takes little more memory than a small one.
type backlog struct {
	text    bytes.Buffer
	zipper  *gzip.Writer
	written int
	best    map[identity]candidate
	err     error
}

// identity stands for an object and an owner.
type identity [16]byte

// candidate is one copy of an object, and its finding's position in the backlog.
type candidate struct {
	position        int
	resourceVersion uint64
	checked, edited bool
}

// isBetterThan chooses among the copies of an object. A backup has one for each API version,
// of which only one can be checked, and a support bundle may have copies of different ages.
func (c candidate) isBetterThan(other candidate) bool {
	switch {
	case c.checked != other.checked:
		return c.checked
	case c.resourceVersion != other.resourceVersion:
		return c.resourceVersion > other.resourceVersion
	}
	return c.edited && !other.edited
}

// add keeps a finding about obj, unless it has a better one. It tells whether the object was there already.
func (b *backlog) add(obj *unstructured.Unstructured, f *Finding) (repeated bool) {
	if b.zipper == nil {
		b.zipper, b.best = gzip.NewWriter(&b.text), map[identity]candidate{}
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", []string{f.Namespace, f.Resource(), string(obj.GetUID()), f.Owner}))
	id := identity(sum[:])
	version, _ := strconv.ParseUint(obj.GetResourceVersion(), 10, 64) // a cleaned dump has none
	next := candidate{position: b.written, resourceVersion: version, checked: f.State != drift.Unverifiable, edited: f.State == drift.Edited}
	earlier, repeated := b.best[id]
	if !repeated || next.isBetterThan(earlier) {
		b.best[id] = next
		b.written++
		b.err = cmp.Or(b.err, json.NewEncoder(b.zipper).Encode(f))
	}
	return repeated
}

// drain visits the findings in the order in which they were added, and empties the backlog.
func (b *backlog) drain(visit func(*Finding)) error {
	defer func() { *b = backlog{} }()
	if b.zipper == nil {
		return nil
	}
	if err := cmp.Or(b.err, b.zipper.Close()); err != nil {
		return err
	}
	wanted := make([]bool, b.written)
	for _, c := range b.best {
		wanted[c.position] = true
	}
	text, err := gzip.NewReader(&b.text)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(text)
	decoder.UseNumber() // a float64 would round large integers
	for _, isWanted := range wanted {
		var f Finding
		if err := decoder.Decode(&f); err != nil {
			return err
		}
		if isWanted {
			visit(&f)
		}
	}
	return nil
}
