package record

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"reflect"
	"strconv"
	"strings"
	"sync"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

const (
	// MaxLiveCheck is the size of the largest live-check annotation, which contains the record.
	MaxLiveCheck = 16 << 10
	// MaxInflated is the most JSON that a record may have. No more is ever decompressed.
	MaxInflated = 512 << 10
	// maxDepth is that of the canonical form, with the record's own level.
	maxDepth = 1001
	// maxWeight limits the [weight] of each tree.
	maxWeight = 8 << 20
)

// Encode returns the text of the record that goes with a hash annotation, in at most room bytes.
// It collapses the largest subtrees until the record fits, and returns "" if it never does.
func (w Write) Encode(sum hash.Sum, room int) string {
	sent, stored := withoutSecrets(w.Sent, w.GVK), withoutSecrets(w.storedIfDifferent(), w.GVK)
	b := body{
		Name: digest(w.Key.String()), Sent: w.maskObject(sent), Stored: w.maskObject(stored),
		Unconfirmed: w.Unconfirmed, Untracked: w.Untracked,
	}
	b.Removed, b.Ages = w.Removals.digests()
	if object.Equal(b.Sent, b.Stored) { // They may have differed only in a Secret's values.
		b.Stored = nil
	}
	for {
		if text := b.text(sum); text != "" && len(text) <= room {
			return text
		}
		collapsedSent, collapsedStored := collapseLargest(b.Sent, sent), collapseLargest(b.Stored, stored)
		if !collapsedSent && !collapsedStored {
			return ""
		}
	}
}

func (w Write) storedIfDifferent() map[string]any {
	if object.Equal(w.Sent, w.Stored) {
		return nil
	}
	return w.Stored
}

// IsAsPredicted tells whether a write has the same record as a prediction for it.
func (w Write) IsAsPredicted(predicted Write) bool {
	sameTrees := object.Equal(w.Sent, predicted.Sent) && object.Equal(w.storedIfDifferent(), predicted.Stored)
	w.Sent, w.Stored, predicted.Sent, predicted.Stored = nil, nil, nil, nil // They would take reflect too long.
	return sameTrees && reflect.DeepEqual(w, predicted)
}

// Room returns how long a record may be, given the rest of its live check and the object's other annotations.
// It leaves space for the evidence of a repair, and for what controllers add, such as a Deployment's revision.
func Room(restOfLiveCheck string, annotations map[string]any) int {
	const reserve = 3 << 10
	free := apivalidation.TotalAnnotationSizeLimitB
	for key, value := range annotations {
		text, _ := value.(string)
		free -= len(key) + len(text)
	}
	return min(free, MaxLiveCheck) - len(restOfLiveCheck) - reserve
}

// compressors are kept, because each takes about a megabyte.
var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.DefaultCompression) // the level is valid
	return w
}}

// text returns "" for a record that a reader would refuse.
func (b body) text(sum hash.Sum) string {
	if b.isTooHeavy() {
		return ""
	}
	plain, _ := json.Marshal(b) // its values were decoded from JSON
	if len(plain) > MaxInflated {
		return ""
	}
	return seal(plain, sum)
}

func seal(plain []byte, sum hash.Sum) string {
	var packed bytes.Buffer
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	w.Reset(&packed)
	_, _ = w.Write(plain) // a buffer takes everything
	_ = w.Close()
	text := base64.RawURLEncoding.EncodeToString(packed.Bytes())
	return text + "." + checksum(text, sum)
}

// checksum shows damage, and a record that belongs to another hash, at less cost than reading the record.
func checksum(text string, sum hash.Sum) string {
	crc := crc32.Update(crc32.ChecksumIEEE(sum[:]), crc32.IEEETable, []byte(text))
	return strconv.FormatUint(uint64(crc), 16)
}

// Check returns an error unless text is an undamaged record for that hash.
func Check(text string, sum hash.Sum) error {
	packed, crc, _ := strings.Cut(text, ".")
	if crc != checksum(packed, sum) {
		return errors.New("the record is damaged, or belongs to another hash")
	}
	return nil
}

// Decode reads the record that goes with a hash annotation.
func Decode(text string, sum hash.Sum) (*Record, error) {
	if err := Check(text, sum); err != nil {
		return nil, err
	}
	packed, _, _ := strings.Cut(text, ".")
	plain, err := inflate(packed)
	if err != nil {
		return nil, fmt.Errorf("the record cannot be decompressed: %w", err)
	}
	if len(plain) > MaxInflated {
		return nil, fmt.Errorf("the record has more than %d bytes", MaxInflated)
	}
	var r Record
	if err := utiljson.Unmarshal(plain, &r.body); err != nil || r.GVK().Kind == "" {
		return nil, errors.New("the record has no object")
	}
	if max(depth(r.body.Sent), depth(r.body.Stored)) > maxDepth {
		return nil, fmt.Errorf("the record is nested more than %d levels deep", maxDepth)
	}
	if r.body.isTooHeavy() {
		return nil, errors.New("the record has too many fields, or their paths are too long")
	}
	return &r, nil
}

// inflaters are kept, because each takes 40 kilobytes.
var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

// inflate stops one byte past [MaxInflated].
func inflate(text string) ([]byte, error) {
	packed, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil {
		return nil, err
	}
	inflater := inflaters.Get().(io.Reader)
	defer inflaters.Put(inflater)
	_ = inflater.(flate.Resetter).Reset(bytes.NewReader(packed), nil) // it never fails
	return io.ReadAll(io.LimitReader(inflater, MaxInflated+1))
}

func (b body) isTooHeavy() bool { return max(weight(b.Sent, 0), weight(b.Stored, 0)) > maxWeight }

// weight stands for the memory that it takes to name every value in a tree. Each path repeats
// the names above it, so one long name over many small fields takes far more than its JSON does.
func weight(value any, pathLength int64) int64 {
	const perValue, perStep = 128, 8
	total := perValue + pathLength
	switch v := value.(type) {
	case map[string]any:
		for name, field := range v {
			total += weight(field, pathLength+perStep+int64(len(name)))
		}
	case []any:
		for _, item := range v {
			total += weight(item, pathLength+perStep)
		}
	}
	return total
}

func depth(value any) int {
	deepest := 0
	for _, part := range parts(value) {
		deepest = max(deepest, depth(part))
	}
	return deepest + 1
}
