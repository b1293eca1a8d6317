package audit

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/hashdrift/hashdrift/internal/core/inventory"
)

// This file looks for one object with the verb list, which is all that a scan may have.

// find returns an object, or nil if it or its kind does not exist. The version is empty for the preferred one.
func (c *Cluster) find(ctx context.Context, name inventory.Child, version, accept string) (obj *unstructured.Unstructured, err error) {
	err = c.readKind(name.WithVersion(version), func(r Resource) (err error) {
		obj, err = c.listOne(ctx, query{Resource: r, namespace: name.Namespace, accept: accept}, name.Name)
		return err
	})
	return obj, err
}

// listOne returns the object of that name, or nil if there is none.
func (c *Cluster) listOne(ctx context.Context, q query, name string) (found *unstructured.Unstructured, err error) {
	q.fields = fields.OneTermEqualSelector("metadata.name", name).String()
	err = c.list(ctx, q, func(obj *unstructured.Unstructured) bool {
		found = obj
		return false
	})
	return found, err
}

// Lacks tells whether the server says that it has no such object. It is false if the server does not answer.
func (c *Cluster) Lacks(ctx context.Context, r Resource, name string) bool {
	obj, err := c.listOne(ctx, query{Resource: r, namespace: c.Namespace, accept: metadataOnly}, name)
	return err == nil && obj == nil
}
