package audit

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/drift"
)

// parentReader finds the paused parents in a cluster. It lists each kind of parent once.
type parentReader struct {
	*Cluster
	pauses pauses
	read   map[parentQuery]bool
	// oneByOne gets a parent by its name instead, for a scan of one object.
	oneByOne bool
}

type parentQuery struct {
	kind            schema.GroupKind
	namespace, name string
}

// markPause notes in a finding that its parent is paused, if it is.
func (p *parentReader) markPause(ctx context.Context, f *Finding) {
	if f.Parent == nil || f.State == drift.Inherited {
		return
	}
	q := parentQuery{kind: f.Parent.groupKind()}
	if p.Namespace != "" {
		q.namespace = f.ParentNamespace()
	}
	if p.oneByOne {
		q.name = f.Parent.Name
	}
	if !p.read[q] && !p.Exclude.match(q.kind) {
		p.read[q] = true
		err := p.readParents(ctx, q)
		if isGone := apierrors.IsNotFound(err) || meta.IsNoMatchError(err); err != nil && !isGone {
			p.Sink.Note(fmt.Sprintf("A pause on a parent of kind %s is not shown, because it could not be read: %v", q.kind, err))
		}
	}
	p.pauses.mark(f)
}

func (p *parentReader) readParents(ctx context.Context, q parentQuery) error {
	r, err := ResourceOf(p.Mapper, q.kind)
	if err != nil {
		return err
	}
	if q.name != "" {
		parent, err := p.get(ctx, query{Resource: r, namespace: q.namespace, accept: whole}, q.name)
		if err == nil {
			p.pauses.learn(parent)
		}
		return err
	}
	return p.list(ctx, query{Resource: r, namespace: q.namespace, accept: metadataOnly}, func(parent *unstructured.Unstructured) bool {
		p.pauses.learn(parent)
		return true
	})
}
