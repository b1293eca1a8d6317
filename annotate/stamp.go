package annotate

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"time"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/record"
)

// Stamp is what one owner's annotations say about an object.
type Stamp struct {
	// Hash is the digest of the desired object that was last written.
	Hash hash.Sum `json:"hash,omitzero"`
	// Foreign is the hash annotation's text instead, if it is in another tool's format.
	Foreign string `json:"-"`
	LiveCheck
	// Paused tells whether a person has stopped all writes, and PauseReason why.
	Paused      bool   `json:"paused,omitempty"`
	PauseReason string `json:"pauseReason,omitempty"`
}

// LiveCheck is what it takes, besides the hash, to tell from a live object alone
// whether it was edited, and in which fields.
type LiveCheck struct {
	// Intent is a digest of the options and explicit zeros, which the hash does not cover.
	Intent string `json:"intent,omitempty"`
	// Extra is a digest of the nulls and of other tools' hash annotations, which neither of those covers.
	Extra string `json:"extra,omitempty"`
	// Live is the digest of the owner's fields as the server stored them, if it differs from the hash.
	Live hash.Sum `json:"live,omitzero"`
	// View is that digest as seen through the operator's Go type, if that lacks a field.
	View hash.Sum `json:"view,omitzero"`

	// The paths given to the options of these names, with list indexes turned into keys.
	Watch  []string `json:"watch,omitempty"`
	Ignore []string `json:"ignore,omitempty"`
	Exact  []string `json:"exact,omitempty"`

	// Whole lists values that are digested whoever owns them.
	Whole []string `json:"whole,omitempty"`
	// Open lists objects that were sent empty, so that what they contain is not the owner's.
	Open []string `json:"open,omitempty"`
	// Absent lists fields that were sent but not stored, and must stay absent.
	Absent []string `json:"absent,omitempty"`
	// Truncated is set if Whole or Absent was cut short to fit.
	Truncated bool `json:"truncated,omitempty"`

	// Repair is the last edit that was put back, and the last deletion.
	Repair *Repair `json:"repair,omitempty"`

	// Adopted names the managers whose fields have been taken over, which happens once.
	Adopted []string `json:"adopted,omitempty"`
	// Disposable is set if the object contains data, and may be pruned all the same.
	Disposable bool `json:"disposable,omitempty"`
	// Record is the compressed record of the fields that were written. Objects that were
	// last written before there was one have none. drift.Verify reads it.
	Record string `json:"record,omitempty"`
}

// Repair is the evidence of an edit or a deletion that was put back. It has no text that could be a credential.
type Repair struct {
	// Time is when the edit was put back. With no Paths, it is that of Deletion.
	Time time.Time `json:"time"`
	// Since is the time of the owner's write before the edit, if that is known.
	Since time.Time `json:"since,omitzero"`
	// Manager made the whole edit. It is empty when fields were deleted, which leaves no trace.
	Manager string   `json:"manager,omitempty"`
	Paths   []string `json:"paths"`
	// Managers is set instead of Manager if the paths do not all have the same one. It has that of each path, in their order.
	Managers []string `json:"managers,omitempty"`
	// More is the number of repaired fields that Paths has no room for.
	More int `json:"more,omitempty"`
	// Values has, for each path, the JSON that the edit had put there, or "" if nothing is kept of it.
	Values []string `json:"values,omitempty"`
	// Deletion is when the owner last found that someone had deleted the object, and wrote it again.
	Deletion time.Time `json:"deletion,omitzero"`
}

const formatVersion = 1

type versioned struct {
	Version int `json:"v"`
	LiveCheck
}

// Encode returns the text of the annotation, which is empty if none is needed.
// It is an error for it to pass 16 KiB.
func (c LiveCheck) Encode() (string, error) {
	if reflect.ValueOf(c).IsZero() {
		return "", nil
	}
	text, err := json.Marshal(versioned{formatVersion, c})
	if err == nil && len(text) > record.MaxLiveCheck {
		return "", fmt.Errorf("the live-check annotation would pass its limit of %d bytes: give fewer paths, or use [*]", record.MaxLiveCheck)
	}
	return string(text), err
}

func readLiveCheck(text string, sum hash.Sum) (LiveCheck, error) {
	if len(text) > record.MaxLiveCheck {
		return LiveCheck{}, fmt.Errorf("oversized: %d bytes, and the limit is %d", len(text), record.MaxLiveCheck)
	}
	if check, ok := readQuickly(text, sum); ok {
		return check, nil
	}
	var check versioned
	if err := json.Unmarshal([]byte(text), &check); err != nil || check.Version != formatVersion {
		return LiveCheck{}, whyUnreadable(text)
	}
	if check.Record == "" {
		return check.LiveCheck, nil
	}
	if err := record.Check(check.Record, sum); err != nil {
		return LiveCheck{}, fmt.Errorf("corrupt: %w", err)
	}
	return check.LiveCheck, nil
}

// readQuickly reads a live check as Encode writes it, with the record last. The record
// is most of the text and has a checksum of its own, so the JSON parser need not see it.
func readQuickly(text string, sum hash.Sum) (check LiveCheck, ok bool) {
	head, rest, _ := strings.Cut(text, `,"record":"`)
	packed, isLast := strings.CutSuffix(rest, `"}`)
	if !isLast || record.Check(packed, sum) != nil {
		return LiveCheck{}, false
	}
	if head == `{"v":1` {
		return LiveCheck{Record: packed}, true
	}
	var others versioned
	err := json.Unmarshal([]byte(head+"}"), &others)
	others.Record = packed
	return others.LiveCheck, err == nil && others.Version == formatVersion
}

func whyUnreadable(text string) error {
	var header struct{ V int }
	if err := json.Unmarshal([]byte(text), &header); err == nil && header.V > formatVersion {
		return newer(fmt.Sprint(header.V))
	}
	return errors.New("corrupt: not a live check in JSON")
}

var versionPrefix = regexp.MustCompile(`^v([1-9]\d{0,8}):`)

func (s *Stamp) readHash(text string) error {
	err := s.Hash.UnmarshalText([]byte(text))
	if err == nil {
		return nil
	}
	const longestForeign = 256
	switch version := versionPrefix.FindStringSubmatch(text); {
	case version != nil && version[1] != "1":
		return newer(version[1])
	case version != nil || text == "" || len(text) > longestForeign:
		return fmt.Errorf("corrupt: %w", err)
	}
	s.Foreign = text
	return nil
}

func newer(version string) error {
	return fmt.Errorf("written in the newer format version %s; this release reads version %d", version, formatVersion)
}
