package memory

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash/maphash"
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// CopyOf identifies live. Its content is taken as the operator's cache would show it, so that a copy from the server
// compares with one from there.
func CopyOf(live object.Object, t *target.Target) (Copy, error) {
	view, err := t.AsCached(live)
	if err != nil {
		return Copy{}, err
	}
	content, err := ContentOf(view, t.GVK, t.Owner)
	return Copy{live.GetUID(), live.GetResourceVersion(), content, statusOf(view)}, err
}

var seed = maphash.MakeSeed()

func statusOf(obj object.Object) uint64 {
	var status any
	if u, ok := obj.(*unstructured.Unstructured); ok {
		status = u.Object["status"]
	} else if field := reflect.ValueOf(obj).Elem().FieldByName("Status"); field.IsValid() {
		status = field.Interface()
	}
	text, _ := json.Marshal(status) // the server sent it as JSON
	return maphash.Bytes(seed, text)
}

// ContentOf digests all that a decision rests on, except ownership.
func ContentOf(obj object.Object, gvk schema.GroupVersionKind, owner string) (hash.Sum, error) {
	sum, err := canon.Form{Owner: owner, Extras: true}.Sum(obj, gvk)
	stamp, _ := object.Annotation(obj, annotate.HashKey(owner))
	check, _ := object.Annotation(obj, annotate.LiveCheckKey(owner))
	// The generation shows a change to a field that obj's Go type lacks.
	return sha256.Sum256(fmt.Append(sum[:], obj.GetGeneration(), stamp, "\n", check)), err
}
