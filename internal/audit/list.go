package audit

import (
	"cmp"
	"context"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/rest"
)

// What to ask the server for.
const (
	whole        = "application/json"
	metadataOnly = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1," + whole
	pageSize     = "500"
)

func (c *Cluster) request(r Resource, accept string) *rest.Request {
	prefix := []string{"apis", r.Group, r.Version}
	if r.Group == "" {
		prefix = []string{"api", r.Version}
	}
	c.Sink.Reading(r.GroupResource().String())
	return c.Discovery.RESTClient().Get().AbsPath(prefix...).
		NamespaceIfScoped(c.Namespace, r.Namespaced && c.Namespace != "").Resource(r.Resource).SetHeader("Accept", accept)
}

func (c *Cluster) get(ctx context.Context, r Resource, name string) (*unstructured.Unstructured, error) {
	result := c.request(r, whole).Name(name).Do(ctx)
	text, _ := result.Raw()
	if err := result.Error(); err != nil {
		return nil, err
	}
	return decode(text, r)
}

// list visits the objects of a kind, page by page, until visit returns false.
func (c *Cluster) list(ctx context.Context, r Resource, accept string, visit func(*unstructured.Unstructured) bool) error {
	for token, resumed := "", false; ; {
		request := c.request(r, accept).Param("limit", pageSize)
		if c.Selector != "" {
			request.Param("labelSelector", c.Selector)
		}
		if token != "" {
			request.Param("continue", token)
		}
		body, err := request.Stream(ctx)
		// When its snapshot has expired, the server offers to go on from the same name in a newer one.
		if expired, ok := errors.AsType[*apierrors.StatusError](err); ok && apierrors.IsResourceExpired(err) && expired.ErrStatus.Continue != "" && !resumed {
			token, resumed = expired.ErrStatus.Continue, true
			continue
		} else if err != nil {
			return err
		}
		token, err = readPage(body, r, visit)
		if err := cmp.Or(err, body.Close()); err != nil || token == "" {
			return err
		}
		resumed = false
	}
}

// readPage decodes one item at a time, since a page of large objects can take
// hundreds of megabytes. It returns the token of the next page, unless visit has had enough.
func readPage(body io.Reader, r Resource, visit func(*unstructured.Unstructured) bool) (token string, err error) {
	var list metav1.ListMeta
	page := stdjson.NewDecoder(body)
	if open, err := page.Token(); open != stdjson.Delim('{') {
		return "", cmp.Or(err, errors.New("the answer is not a list"))
	}
	for err == nil && page.More() {
		switch key, _ := page.Token(); key { // an error comes up again below
		case "items":
			if more, err := readItems(page, r, visit); !more {
				return "", err
			}
		case "metadata":
			err = page.Decode(&list)
		default:
			err = page.Decode(new(stdjson.RawMessage))
		}
	}
	if err == nil {
		_, err = page.Token()
	}
	return list.Continue, err
}

func readItems(page *stdjson.Decoder, r Resource, visit func(*unstructured.Unstructured) bool) (more bool, err error) {
	if open, err := page.Token(); open == nil { // null
		return err == nil, err
	}
	var text stdjson.RawMessage
	for page.More() {
		if err := page.Decode(&text); err != nil {
			return false, err
		}
		if obj, err := decode(text, r); err != nil || !visit(obj) {
			return false, err
		}
	}
	_, err = page.Token()
	return err == nil, err
}

func decode(text []byte, r Resource) (*unstructured.Unstructured, error) {
	obj := &unstructured.Unstructured{}
	if json.Unmarshal(text, &obj.Object) != nil {
		return nil, fmt.Errorf("the answer is not a %s in JSON", r.Kind)
	}
	obj.SetGroupVersionKind(r.GroupVersion().WithKind(r.Kind)) // which the items of a list lack
	return obj, nil
}
