package audit

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/drift"
)

// parentReader finds the pauses and the inventories of the parents in a cluster. It lists each kind of parent once.
type parentReader struct {
	*Cluster
	pauses pauses
	census *Census
	// read has the queries that have been made, and failed the kinds for which one has failed.
	read   map[parentQuery]bool
	failed map[schema.GroupKind]bool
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
	p.readOnce(ctx, f.Parent.groupKind(), f.ParentNamespace(), f.Parent.Name)
	p.pauses.mark(f)
}

// readOnce reads a parent, and as a rule all others of its kind with it.
func (p *parentReader) readOnce(ctx context.Context, kind schema.GroupKind, namespace, name string) {
	q := parentQuery{kind: kind}
	if p.Namespace != "" {
		q.namespace = namespace
	}
	if p.oneByOne {
		q.name = name
	}
	if p.read[q] || p.Exclude.match(kind) {
		return
	}
	p.read[q] = true
	err := p.readKind(kind.WithVersion(""), func(r Resource) error { return p.readParents(ctx, r, q) })
	if err == nil || p.failed[kind] {
		return
	}
	p.failed[kind] = true
	if apierrors.IsForbidden(err) { // An auditor may have been given the children only.
		p.Sink.Note(fmt.Sprintf("A pause on a parent of kind %s is not shown, and its inventory is not checked, because it could not be read: %v", kind, err))
	} else {
		p.Sink.Missed("the parents of kind "+kind.String(), err)
	}
}

func (p *parentReader) learn(parent *unstructured.Unstructured) {
	p.pauses.learn(parent)
	p.census.learn(parent)
}

func (p *parentReader) readParents(ctx context.Context, r Resource, q parentQuery) error {
	if q.name != "" {
		parent, err := p.get(ctx, query{Resource: r, namespace: q.namespace, accept: whole}, q.name)
		switch {
		case err == nil:
			p.learn(parent)
		case apierrors.IsNotFound(err):
			return nil // children can outlive their parent
		}
		return err
	}
	return p.list(ctx, query{Resource: r, namespace: q.namespace, accept: metadataOnly}, func(parent *unstructured.Unstructured) bool {
		p.learn(parent)
		return true
	})
}
