package read

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Confirm reads a parent from the server, past every cache, and tells it what was found. An error is final for the pass.
func (all *Sources) Confirm(ctx context.Context, parent *family.Parent) error {
	if parent.ReadError == nil {
		parent.ReadError = all.confirm(ctx, parent)
	}
	return parent.ReadError
}

// ConfirmOnce is Confirm, unless this pass has done that.
func (all *Sources) ConfirmOnce(ctx context.Context, parent *family.Parent) error {
	if parent.Standing() != family.Unconfirmed {
		return nil
	}
	return all.Confirm(ctx, parent)
}

// ServerOf returns a client for calls about a parent.
func (all *Sources) ServerOf(parent *family.Parent) *server.Client {
	return all.Server(parent.GVK, parent.Key())
}

func (all *Sources) confirm(ctx context.Context, parent *family.Parent) error {
	stored, err := all.ServerOf(parent).Get(ctx)
	switch name := object.Name(parent.GVK.Kind, parent.Key()); {
	case apierrors.IsForbidden(err):
		return fmt.Errorf("the operator needs the verb get on the parent %s, which it reads before it writes: %w", name, err)
	case err != nil:
		return fmt.Errorf("read the parent %s: %w", name, err)
	case stored == nil:
		parent.Confirm(nil)
	default:
		parent.Confirm(stored)
	}
	return nil
}
