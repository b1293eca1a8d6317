// Package server makes all of hashdrift's API calls about one object, and reads the server's answers.
package server

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// MaxAttempts bounds the rounds with an object that changes between each read and write.
const MaxAttempts = 6

// MaxDryRuns is the most dry runs that one call of Ensure makes.
const MaxDryRuns = 20

// ErrNoDryRunsLeft is returned for a dry run beyond [MaxDryRuns], or one that would break into its reserve.
var ErrNoDryRunsLeft = fmt.Errorf("the limit of %d dry runs for one call was reached", MaxDryRuns)

// Client talks to the server about one object, for one call.
type Client struct {
	Client client.Client
	// Direct, if set, is a reader that is known to bypass every cache.
	Direct client.Reader
	GVK    schema.GroupVersionKind
	Key    client.ObjectKey
	Owner  string
	// Count is told the verb of each call.
	Count func(verb string)

	// Versions are the resourceVersions that the writes so far have produced.
	Versions []string
	dryRuns  int
}

// How says how a write is made.
type How struct {
	DryRun bool
	// Reserve is how many of the call's dry runs this one must leave unused.
	Reserve int
	// Force lets an apply take fields from other managers.
	Force bool
	// Manager, if set, is the field manager instead of the owner.
	Manager string
}

// Get reads the object as unstructured, so that no field is lost to a Go type.
// It returns nil if there is none. Without a direct reader, the answer may come from a cache.
func (c *Client) Get(ctx context.Context) (*unstructured.Unstructured, error) {
	reader, live := c.Direct, c.Named(nil)
	if reader == nil {
		reader = c.Client
	}
	if err := c.answered("get", reader.Get(ctx, c.Key, live, NoCacheWait{})); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return live, nil
}

// Fresh is Get for when a cache's answer will not do: one that misses the
// object, lacks its managedFields, or is known to be stale.
func (c *Client) Fresh(ctx context.Context, stale func(version string) bool) (*unstructured.Unstructured, error) {
	live, err := c.Get(ctx)
	if err != nil || c.Direct != nil {
		return live, err
	}
	if live != nil && !ownership.Stripped(live) && !stale(live.GetResourceVersion()) {
		return live, nil
	}
	// Any client sends a patch to the server, and an empty dry run returns the whole object.
	echo, err := c.Patch(ctx, types.MergePatchType, map[string]any{}, How{DryRun: true})
	switch {
	case IsRefusal(err) && live != nil: // as by a policy that is newer than the object
		return live, nil
	case err != nil:
		return nil, client.IgnoreNotFound(err)
	case echo.GetResourceVersion() == "": // the fake client answers no dry run
		return live, nil
	}
	return echo, nil
}

// NoNewerThan returns the test for a copy that is stale once a write has found that version to be.
func NoNewerThan(refused string) func(version string) bool {
	return func(version string) bool { return version == refused || object.IsOlder(version, refused) }
}

// Apply sends a server-side apply.
func (c *Client) Apply(ctx context.Context, config *unstructured.Unstructured, how How) (*unstructured.Unstructured, error) {
	text, err := marshal(config.Object)
	if err != nil {
		return nil, err
	}
	// The server reads an apply as YAML, which refuses some characters that JSON leaves raw, and turns U+0085 into a space.
	return c.patch(ctx, "apply", object.Wrap(maps.Clone(config.Object)), client.RawPatch(types.ApplyPatchType, object.EscapeJSON(text)), how)
}

// Patch sends a merge patch or a JSON patch.
func (c *Client) Patch(ctx context.Context, kind types.PatchType, patch any, how How) (*unstructured.Unstructured, error) {
	text, err := marshal(patch)
	if err != nil {
		return nil, err
	}
	return c.patch(ctx, "patch", c.Named(nil), client.RawPatch(kind, text), how)
}

func (c *Client) patch(
	ctx context.Context, verb string, into *unstructured.Unstructured, patch client.Patch, how How,
) (*unstructured.Unstructured, error) {
	options := &client.PatchOptions{}
	if how.Force {
		options.Force = new(true)
	}
	err := c.write(verb, into, how, func(dryRun []string, manager string) error {
		options.DryRun, options.FieldManager = dryRun, manager
		return c.Client.Patch(ctx, into, patch, options, NoCacheWait{})
	})
	if err != nil {
		return nil, err
	}
	return into, nil
}

// Create sends a plain create, and leaves the answer in obj.
func (c *Client) Create(ctx context.Context, obj client.Object, how How) error {
	return c.write("create", obj, how, func(dryRun []string, manager string) error {
		return c.Client.Create(ctx, obj, &client.CreateOptions{DryRun: dryRun, FieldManager: manager}, NoCacheWait{})
	})
}

func (c *Client) write(verb string, answer metav1.Object, how How, send func(dryRun []string, manager string) error) error {
	manager := c.Owner
	if how.Manager != "" {
		manager = how.Manager
	}
	if how.DryRun {
		if c.dryRuns+how.Reserve >= MaxDryRuns {
			return ErrNoDryRunsLeft
		}
		c.dryRuns++
		return c.answered("dry-run", send([]string{metav1.DryRunAll}, manager))
	}
	err := c.answered(verb, send(nil, manager))
	if err == nil {
		c.Versions = append(c.Versions, answer.GetResourceVersion())
	}
	return err
}

// MayTryAgain tells whether the dry runs that are left suffice to repeat all that were made. A refusal that
// was given up on for lack of them would be remembered, although the next call could get past it.
func (c *Client) MayTryAgain() bool { return 2*c.dryRuns <= MaxDryRuns }

// Delete deletes live, unless it has changed or been replaced since it was read.
func (c *Client) Delete(ctx context.Context, live metav1.Object, propagation metav1.DeletionPropagation) error {
	uid, version := live.GetUID(), live.GetResourceVersion()
	return c.answered("delete", c.Client.Delete(ctx, c.Named(nil),
		client.Preconditions{UID: &uid, ResourceVersion: &version}, client.PropagationPolicy(propagation), NoCacheWait{}))
}

// answered is where every answer of the server passes.
func (c *Client) answered(verb string, err error) error {
	c.Count(verb)
	if kinds.IsSecret(c.GVK) {
		return withMissingVerb(WithoutValues(err))
	}
	return withMissingVerb(withoutDumps(err))
}

// Named returns body as an object with this one's name. Its metadata and annotations are copies.
func (c *Client) Named(body map[string]any) *unstructured.Unstructured {
	content := map[string]any{}
	maps.Copy(content, body)
	content["metadata"] = maps.Clone(object.Map(content, "metadata"))
	object.Map(content, "metadata")["annotations"] = maps.Clone(object.Annotations(content))
	obj := object.Wrap(content)
	obj.SetGroupVersionKind(c.GVK)
	obj.SetName(c.Key.Name)
	obj.SetNamespace(c.Key.Namespace)
	return obj
}

// marshal leaves <, > and & as they are. Escaped, a ConfigMap of HTML can pass the server's limit on a request.
func marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return text.Bytes(), err
}
