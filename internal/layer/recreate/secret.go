package recreate

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/parentnote"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// What an annotation must not hold goes into a Secret in the child's own namespace.

const secretKey = "object.json.gz"

var errNoNamespace = errors.New("that takes a Secret in the object's namespace, and it has none")

func (c Store) secretType() string { return c.Sources.Owner + "/replacement" }

func (c Store) secret() *server.Client {
	sum := sha256.Sum256(fmt.Append(nil, c.Sources.Owner, "/", c.Key.GroupKind, "/", c.Key.Name))
	name := client.ObjectKey{Namespace: c.Key.Namespace, Name: fmt.Sprintf("hashdrift-%x", sum[:10])}
	return c.Sources.Uncached(corev1.SchemeGroupVersion.WithKind("Secret")).Server(name)
}

// storeInSecret cannot overwrite anyone else's Secret of that name, because a Secret's type is immutable.
func (c Store) storeInSecret(ctx context.Context, old *unstructured.Unstructured) error {
	text, err := old.MarshalJSON()
	if err != nil {
		return err
	}
	api := c.secret()
	secret := api.Named(map[string]any{"type": c.secretType(), "data": map[string]any{secretKey: base64.StdEncoding.EncodeToString(parentnote.Compress(text))}})
	if ref, isLegal := c.Parent.PlainReference(c.Key.Namespace); isLegal {
		secret.SetOwnerReferences([]metav1.OwnerReference{ref})
	}
	_, err = api.Apply(ctx, secret, server.How{Force: true})
	return api.AboutAnother(err)
}

// getSecret returns nil if there is none of ours.
func (c Store) getSecret(ctx context.Context, api *server.Client) (*unstructured.Unstructured, error) {
	if c.Key.Namespace == "" {
		return nil, nil
	}
	secret, err := api.Get(ctx)
	if secret == nil || secret.Object["type"] != c.secretType() {
		return nil, err
	}
	return secret, nil
}

func (c Store) readFromSecret(ctx context.Context) (*unstructured.Unstructured, error) {
	api := c.secret()
	secret, err := c.getSecret(ctx, api)
	if secret == nil {
		return nil, api.AboutAnother(err)
	}
	compressed, _ := base64.StdEncoding.DecodeString(object.Text(secret.Object, "data", secretKey)) // The server has spelt it.
	old := &unstructured.Unstructured{}
	if text, err := parentnote.Expand(bytes.NewReader(compressed)); err != nil || old.UnmarshalJSON(text) != nil {
		return nil, api.AboutAnother(errors.New("it is damaged, and has to be put right, or deleted at the cost of its values")) // The parser's error may quote a value.
	}
	return old, nil
}

func (c Store) deleteSecret(ctx context.Context) error {
	api := c.secret()
	secret, err := c.getSecret(ctx, api)
	if apierrors.IsForbidden(err) { // The operator has then been refused the Secret's creation too.
		return nil
	}
	if secret != nil {
		err = client.IgnoreNotFound(api.Delete(ctx, secret, metav1.DeletePropagationBackground))
	}
	return api.AboutAnother(err)
}
