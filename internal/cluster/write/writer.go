// Package write carries out a plan.
//
// It applies where it can, and otherwise uses a Create or a patch. Every write that changes an object's
// content is made on the condition that the object is still the one that was judged, and carries the new
// stamp with it. So a refusal changes nothing, and a crash leaves an object that the next pass can judge.
package write

import (
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// otherManager is the field manager for what we send without wanting to own it.
const otherManager = "hashdrift-copy"

// Writer writes one object.
type Writer struct {
	Server *server.Client
	// Rehearse makes the write a dry run.
	Rehearse bool
	Now      time.Time
}

// Written is what a write left. It can come with an error, if the content was written and a later step failed.
type Written struct {
	// Stored is the latest copy of the object, or nil if nothing was written.
	Stored  *unstructured.Unstructured
	Changes []diff.Change
	// Rolls tells whether the pod template changed.
	Rolls bool
	// Dropped lists the paths of values that were sent and not stored.
	Dropped []string
	// Discarded is set if the write was only a dry run, as all those of a dry-run client are.
	Discarded bool
	// OthersMayHaveWritten is set if someone else may have written between two of our requests.
	OthersMayHaveWritten bool
}

// stamped returns content as an object with this one's name, and with the stamp.
func (w *Writer) stamped(content map[string]any, s annotate.Stamp) (*unstructured.Unstructured, error) {
	obj := w.Server.Named(content)
	annotations := object.Annotations(obj.Object)
	annotations[annotate.HashKey(w.Server.Owner)] = s.Hash.String()
	check, err := stamp.LiveCheckText(s)
	if check != "" {
		annotations[annotate.LiveCheckKey(w.Server.Owner)] = check
	}
	return obj, err
}

// decode reads the answer to a write.
func (w *Writer) decode(obj *unstructured.Unstructured) (*stamp.Decoded, error) {
	live, err := stamp.Read(obj, w.Server.GVK, w.Server.Owner)
	if err != nil {
		return nil, err
	}
	return live.DecodeWithoutRecord()
}

// unstructuredOf returns the server's copy that a plan was made from. It is not for the plans of cached.go.
func unstructuredOf(live *stamp.Decoded) *unstructured.Unstructured {
	return live.Object.(*unstructured.Unstructured)
}
