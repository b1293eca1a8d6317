// Package record keeps what an owner last wrote to an object, in the object's own annotation.
//
// managedFields says who owns a field now, and any edit, restore or undo changes
// that. The record says what we wrote, whatever has happened since. It is a tree
// of the same form as the object, in which text that might be a credential is a
// short digest. docs/reference/format.md is the specification.
package record

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Record is a record that has been read. Use [Record.Resolve] to get its trees.
type Record struct{ body body }

// body is the JSON inside the compression.
type body struct {
	// Name is the short digest of the object's namespace and name.
	Name string `json:"name"`
	// Sent is the desired object, less its ignored fields.
	Sent map[string]any `json:"sent"`
	// Stored is what the server made of Sent, if that is something else.
	Stored map[string]any `json:"stored,omitempty"`
	// Removed has a short digest of each value that our writes have removed from a pod template, the latest first.
	Removed []string `json:"removed,omitempty"`
	// Ages says for each of those how many revisions have been made since. It is left out if all are zero.
	Ages []int `json:"ages,omitempty"`
	// Unconfirmed is set by annotate.Set, which never sees what the server stores.
	Unconfirmed bool `json:"unconfirmed,omitempty"`
	// Untracked is set if the server kept no managedFields, as for an object that is too large with them.
	Untracked bool `json:"untracked,omitempty"`
}

// Write is what there is to record about one write. Its trees have real values.
type Write struct {
	GVK schema.GroupVersionKind
	Key types.NamespacedName
	// ParentKey is that of the annotation in which the owner names a parent. No other annotation's text is kept.
	ParentKey string
	// Stored may be nil, if the server is expected to store what it is sent.
	Sent, Stored           map[string]any
	Unconfirmed, Untracked bool
	Removals               Removals
}

// Unconfirmed tells whether the record was made without a look at what the server stored.
func (r *Record) Unconfirmed() bool { return r.body.Unconfirmed }

// Untracked tells whether the server kept no managedFields for the write.
func (r *Record) Untracked() bool { return r.body.Untracked }

// IsFor tells whether the record was made for the object of that name, and is not a copy from another.
func (r *Record) IsFor(key types.NamespacedName) bool { return r.body.Name == digest(key.String()) }

// NamesOwner tells whether the write gave the object an owner reference with this uid.
func (r *Record) NamesOwner(uid types.UID) bool {
	references := object.Items(r.body.Sent, "metadata", "ownerReferences")
	return slices.ContainsFunc(references, func(reference map[string]any) bool { return reference["uid"] == string(uid) })
}

// GVK returns the kind and the API version that were written.
func (r *Record) GVK() schema.GroupVersionKind {
	apiVersion, _ := r.body.Sent["apiVersion"].(string)
	kind, _ := r.body.Sent["kind"].(string)
	return schema.FromAPIVersionAndKind(apiVersion, kind)
}

// In a record, a string that starts with one of these marks stands for another value.
const (
	textMark    = "#" // and the digest of the text
	subtreeMark = "+" // and the digest of an object or a list that was collapsed
	secretMark  = "*" // alone: a Secret's value, of which nothing is kept
)

// digest is short, so that it says little about the text. It only has to
// tell two values apart once the full live digest has shown that something moved.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return base64.RawURLEncoding.EncodeToString(sum[:6])[:6]
}

func subtreeDigest(subtree any) string {
	text, _ := json.Marshal(subtree) // it was decoded from JSON
	return subtreeMark + digest(string(text))
}

// withoutSecrets returns a tree in which a Secret's values are all the same placeholder.
func withoutSecrets(tree map[string]any, gvk schema.GroupVersionKind) map[string]any {
	if tree == nil || !kinds.IsSecret(gvk) {
		return tree
	}
	return kinds.ReplaceSecretValues(tree, SecretValue)
}

// maskObject returns a whole object as a record spells it.
func (w Write) maskObject(tree map[string]any) map[string]any {
	if tree == nil {
		return nil
	}
	masked := mask(tree, shape.OfKind(w.GVK).Shape, nil, false).(map[string]any)
	masked["apiVersion"], masked["kind"] = w.GVK.ToAPIVersionAndKind()
	if parent, ok, _ := unstructured.NestedString(tree, "metadata", "annotations", w.ParentKey); ok {
		object.Map(object.Map(masked, "metadata"), "annotations")[w.ParentKey] = maskText(parent, true)
	}
	return masked
}

// mask replaces the text in a value that might be a credential. The keys are those
// of the list that value is an item of, and harmless says that the field has no credential.
func mask(value any, s *shape.Shape, keys []string, harmless bool) any {
	switch v := value.(type) {
	case Placeholder:
		return secretMark
	case string:
		return maskText(v, harmless || hasFewValues(s))
	case map[string]any:
		fields := make(map[string]any, len(v))
		for name, field := range v {
			part, _ := s.Part(name)
			inKeptMap := harmless && s.Value().Is(shape.Map)
			fields[name] = mask(field, part, nil, inKeptMap || keepsTextOf(s, name, field) || slices.Contains(keys, name))
		}
		return fields
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = mask(item, s.Item(), s.ListKeys(), harmless || slices.Contains(s.ListKeys(), ""))
		}
		return items
	}
	return value
}

func maskText(text string, harmless bool) string {
	if text == "" || (harmless && markOf(text) == "") {
		return text
	}
	return textMark + digest(text)
}

// markOf returns the mark that text starts with, if any.
func markOf(text string) string {
	if text == "" {
		return ""
	}
	switch first := text[:1]; first {
	case textMark, subtreeMark, secretMark:
		return first
	}
	return ""
}

// maxRemoved is how many removed values a record lists. The oldest are forgotten.
const maxRemoved = 64

// Removals is what a write does to the list of values that an undo could bring back. Each is given as the text path=value.
type Removals struct {
	// Made are the fields that this write removes. Stayed are those which an undo has brought back, and which it has left in place.
	Made, Stayed []string
	// Previous is the record that this one replaces, if any. What that has listed is carried on.
	Previous *Record
	// NewRevision is set if the write gives the workload another pod template, and HistoryLimit is how many old ones it keeps.
	// A value is forgotten after more new templates than that, because its digest confirms a guess at it, and it may be a password.
	// A return to an earlier template counts too, although the old revision with the value then stays for longer.
	NewRevision  bool
	HistoryLimit int
}

// HasRemoved tells whether one of our writes has removed the field with that text.
func (r *Record) HasRemoved(field string) bool { return slices.Contains(r.body.Removed, digest(field)) }

// digests returns those of this write's removals and then those of the earlier writes, each with the number of revisions since.
func (r Removals) digests() (digests []string, ages []int) {
	leftOut := map[string]bool{}
	for _, field := range r.Stayed {
		leftOut[digest(field)] = true
	}
	add := func(d string, age int) {
		isForgotten := age > r.HistoryLimit || len(digests) == maxRemoved
		if leftOut[d] || isForgotten {
			return
		}
		leftOut[d] = true
		digests, ages = append(digests, d), append(ages, age)
	}
	for _, field := range r.Made {
		add(digest(field), 0)
	}
	if r.Previous != nil {
		for i, d := range r.Previous.body.Removed {
			add(d, r.ageOf(i))
		}
	}
	if !slices.ContainsFunc(ages, func(age int) bool { return age > 0 }) {
		ages = nil
	}
	return digests, ages
}

// ageOf returns the age that an entry of the previous record has after this write.
func (r Removals) ageOf(index int) (age int) {
	if ages := r.Previous.body.Ages; index < len(ages) {
		age = ages[index]
	}
	if r.NewRevision {
		age++
	}
	return age
}
