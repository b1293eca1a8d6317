package restart

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Config is a ConfigMap or a Secret that a workload rolls on.
type Config struct {
	GVK  schema.GroupVersionKind
	Name string
	// Stored is nil if the config does not exist.
	Stored object.Object
	// Part, if set, picks what counts out of the data.
	Part func(data map[string][]byte) []byte

	// IsKeptByUs is set if this operator ensures the config, and so would put back an edit to it.
	IsKeptByUs bool
	// Written says how this tracker has written the config's data since the workload's note was last known to be true.
	Written DataWrite
	// Edited is the config as it stood through a pause, if that is what was written over, and it is known.
	Edited object.Object
	// EditedAtOurRoll is what was written over, if that is an edit, and is older than our last roll of the workload.
	EditedAtOurRoll object.Object
	// Rehearsal is what one has shown of the config's data.
	Rehearsal Rehearsal

	source       *read.Source
	isFromServer bool
}

// Rehearsal is what a real write would do to a config's data.
type Rehearsal uint8

const (
	// NothingNew means that there was no rehearsal, or that it would only put back an edit.
	NothingNew Rehearsal = iota
	// DataWouldStay means that the data is as desired already, whoever wrote it.
	DataWouldStay
	// DataWouldChange means that it would get a new value.
	DataWouldChange
)

func (c Config) String() string { return c.GVK.Kind + "/" + c.Name }

// key names the config in a note. A part has a key of its own, so that a move between the two is no change.
func (c Config) key() string {
	if c.Part != nil {
		return c.String() + "#part"
	}
	return c.String()
}

// IsConfig tells whether a workload can roll on objects of that kind.
func IsConfig(gvk schema.GroupVersionKind) bool {
	return gvk.Group == "" && (gvk.Kind == "ConfigMap" || gvk.Kind == "Secret")
}

// ChangesData tells whether any of the changes to a config is one that pods can see.
func ChangesData(changes []diff.Change) bool {
	return slices.ContainsFunc(diff.Paths(changes), isInData)
}

func isInData(path string) bool {
	return strings.HasPrefix(path, "data") || strings.HasPrefix(path, "binaryData")
}

// MayDiffer tells whether two versions of a config differ in their data, or cannot be compared.
func MayDiffer(before, after object.Object, gvk schema.GroupVersionKind) bool {
	was, errBefore := Config{GVK: gvk, Stored: before}.digest()
	is, errAfter := Config{GVK: gvk, Stored: after}.digest()
	return errBefore != nil || errAfter != nil || was != is
}

// digest covers the config's data, or its part, and nothing else. That of a Secret is keyed by its uid,
// which someone who may read the workload but not the Secret does not know, and so cannot test a guess.
// A config that does not exist has the digest of an empty one.
func (c Config) digest() (string, error) {
	data, err := c.onlyData()
	if err != nil {
		return "", err
	}
	var sum [sha256.Size]byte
	if c.Part == nil {
		sum, err = canon.Form{}.Sum(data, c.GVK)
	} else {
		sum, err = c.sumOfPart(data)
	}
	if kinds.IsSecret(c.GVK) && c.Stored != nil {
		mac := hmac.New(sha256.New, []byte(c.Stored.GetUID()))
		mac.Write(sum[:])
		mac.Sum(sum[:0])
	}
	return hex.EncodeToString(sum[:8]), err
}

func (c Config) onlyData() (object.Object, error) {
	switch stored := c.Stored.(type) {
	case nil:
		return object.Wrap(map[string]any{"apiVersion": "v1", "kind": c.GVK.Kind}), nil
	case *corev1.ConfigMap:
		return &corev1.ConfigMap{Data: stored.Data, BinaryData: stored.BinaryData}, nil
	case *corev1.Secret:
		return &corev1.Secret{Data: stored.Data}, nil
	case *unstructured.Unstructured:
		return object.Wrap(map[string]any{
			"apiVersion": "v1", "kind": c.GVK.Kind, "data": stored.Object["data"], "binaryData": stored.Object["binaryData"],
		}), nil
	}
	return nil, fmt.Errorf("a %T is neither a ConfigMap nor a Secret", c.Stored)
}

// sumOfPart gives the caller's function a copy of the data, as the files that a pod would see.
func (c Config) sumOfPart(data object.Object) (sum [sha256.Size]byte, err error) {
	var configMap corev1.ConfigMap
	var secret corev1.Secret
	if kinds.IsSecret(c.GVK) {
		err = object.Copy(&secret, data, c.GVK)
	} else {
		err = object.Copy(&configMap, data, c.GVK)
	}
	if err != nil {
		return sum, err
	}
	files := map[string][]byte{}
	maps.Copy(files, secret.Data)
	maps.Copy(files, configMap.BinaryData)
	for name, text := range configMap.Data {
		files[name] = []byte(text)
	}
	return sha256.Sum256(c.Part(files)), nil
}
