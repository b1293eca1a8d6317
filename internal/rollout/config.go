package rollout

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Config is a ConfigMap or a Secret.
type Config struct {
	GVK  schema.GroupVersionKind
	Name string
	// Stored is nil if the config does not exist.
	Stored object.Object
}

// IsConfig tells whether a workload can roll on objects of that kind.
func IsConfig(gvk schema.GroupVersionKind) bool {
	return gvk.Group == "" && (gvk.Kind == "ConfigMap" || gvk.Kind == "Secret")
}

// MayDiffer tells whether two versions of a config differ in what a workload rolls on, or cannot be compared.
func MayDiffer(before, after object.Object, gvk schema.GroupVersionKind) bool {
	was, errBefore := Config{GVK: gvk, Stored: before}.digest()
	is, errAfter := Config{GVK: gvk, Stored: after}.digest()
	return errBefore != nil || errAfter != nil || was != is
}

// digestToNote returns the digest for the workload's note, given the one that is there. Either may be empty.
func (c Config) digestToNote(noted, owner string) (string, error) {
	if c.Stored == nil {
		return noted, nil
	}
	digest, err := c.digest()
	if noted != "" && digest != noted && c.awaitsRepair(owner) {
		return noted, err
	}
	return digest, err
}

// digest covers the config's data and nothing else. That of a Secret is keyed by its uid, which
// someone who may read the workload but not the Secret does not know, and so cannot test a guess.
func (c Config) digest() (string, error) {
	var data object.Object
	switch stored := c.Stored.(type) {
	case *corev1.ConfigMap:
		data = &corev1.ConfigMap{Data: stored.Data, BinaryData: stored.BinaryData}
	case *corev1.Secret:
		data = &corev1.Secret{Data: stored.Data}
	case *unstructured.Unstructured:
		data = object.Wrap(map[string]any{"apiVersion": "v1", "kind": c.GVK.Kind, "data": stored.Object["data"], "binaryData": stored.Object["binaryData"]})
	default:
		return "", fmt.Errorf("a %T is neither a ConfigMap nor a Secret", stored)
	}
	sum, err := canon.Form{}.Sum(data, c.GVK)
	if kinds.IsSecret(c.GVK) {
		mac := hmac.New(sha256.New, []byte(c.Stored.GetUID()))
		mac.Write(sum[:])
		mac.Sum(sum[:0])
	}
	return hex.EncodeToString(sum[:8]), err
}

// awaitsRepair tells whether the config's data has an edit that the owner will put back.
func (c Config) awaitsRepair(owner string) bool {
	if _, paused := object.PauseOf(c.Stored, owner); paused {
		return false
	}
	o, err := stamp.Decode(c.Stored, c.GVK, owner)
	switch {
	case err != nil, o.IsCopy(): // A person's copy of our config has our stamp, but nobody repairs it.
		return false
	case o.LostOurStamp():
		return true
	}
	found := o.Verify()
	if len(found.Edits) == 0 {
		return found.State == stamp.Edited // An object with no record cannot say where the edit is.
	}
	return slices.ContainsFunc(found.Edits, func(edit diff.Change) bool { return !strings.HasPrefix(edit.Path, "metadata.") })
}
