package world

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Write is a write that the server has taken.
type Write struct {
	Kind       schema.GroupVersionKind
	Name       string
	IsDeletion bool

	// Either the write has removed the object with this uid, or it has stored this resourceVersion.
	removed types.UID
	version uint64
}

// In returns what a state has of the object that was written, or nil.
func (write Write) In(s State) client.Object {
	for _, obj := range s {
		if obj.GetName() == write.Name && KindOf(obj) == write.Kind.Kind {
			return obj
		}
	}
	return nil
}

// Send sends a request, and has the next Settle wait for it. The write is nil for a read, a dry run or a refusal.
func (w *World) Send(r *http.Request, next http.RoundTripper) (*http.Response, *Write, error) {
	response, err := next.RoundTrip(r)
	onlyAsks := r.Method == http.MethodGet || r.URL.Query().Has("dryRun")
	if err != nil || onlyAsks || response.StatusCode >= http.StatusMultipleChoices {
		return response, nil, err
	}
	write := w.writeOf(r, metadataIn(Body(response)))
	w.unseen = append(w.unseen, write)
	return response, &write, nil
}

func (w *World) writeOf(r *http.Request, stored metav1.ObjectMeta) Write {
	_, rest, _ := strings.Cut(r.URL.Path, "/namespaces/")
	segments := append(strings.Split(rest, "/"), "") // The namespace, the resource, and a name unless it is a create.
	write := Write{Kind: Kinds[segments[1]], Name: cmp.Or(stored.Name, segments[2])}
	write.IsDeletion = r.Method == http.MethodDelete

	hasGracePeriod := stored.DeletionGracePeriodSeconds != nil && *stored.DeletionGracePeriodSeconds > 0
	isDeleted := write.IsDeletion || stored.DeletionTimestamp != nil
	lingers := len(stored.Finalizers) > 0 || hasGracePeriod
	if !isDeleted || lingers {
		write.version = versionOf(&stored)
	} else if known := write.In(w.State); known != nil {
		write.removed = known.GetUID()
	}
	return write
}

func (w *World) shows(write Write) bool {
	return w.latest[write.Kind] >= write.version && w.State.WithUID(write.removed) == nil
}

// Body returns the body of a response, and leaves it for the client to read as well.
func Body(response *http.Response) []byte {
	body, err := io.ReadAll(response.Body)
	Must(errors.Join(err, response.Body.Close()))
	response.Body = io.NopCloser(bytes.NewReader(body))
	return body
}

// metadataIn reads JSON or protobuf. A Status, which answers most deletions, has no metadata.
func metadataIn(body []byte) metav1.ObjectMeta {
	var obj metav1.PartialObjectMetadata
	message, isProtobuf := bytes.CutPrefix(body, []byte("k8s\x00"))
	if !isProtobuf {
		Must(json.Unmarshal(body, &obj))
		return obj.ObjectMeta
	}
	var envelope runtime.Unknown
	Must(envelope.Unmarshal(message))
	if envelope.Kind != "Status" {
		Must(obj.Unmarshal(envelope.Raw)) // The metadata is the first field of every kind.
	}
	return obj.ObjectMeta
}
