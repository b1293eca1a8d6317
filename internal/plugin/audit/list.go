package audit

import (
	"bytes"
	"cmp"
	"context"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/rest"
	kjson "sigs.k8s.io/json"

	"github.com/hashdrift/hashdrift/internal/core/memory"
)

// What to ask the server for.
const (
	whole        = "application/json"
	metadataOnly = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1," + whole
	pageSize     = 500
	// readAhead is how many objects of a list may wait in memory.
	readAhead = 16
)

// query says what to ask the server for. The namespace and the selectors are empty for all.
type query struct {
	Resource
	namespace, labels, fields string
	accept                    string
	// firstPage is the size of that page, if it is to be another than pageSize.
	firstPage int64
}

// query asks for the objects of a kind that the scan chooses.
func (c *Cluster) query(r Resource, accept string) query {
	return query{Resource: r, namespace: c.Namespace, labels: c.Selector, accept: accept}
}

func (c *Cluster) request(q query) *rest.Request {
	prefix := []string{"apis", q.Group, q.Version}
	if q.Group == "" {
		prefix = []string{"api", q.Version}
	}
	return c.Discovery.RESTClient().Get().AbsPath(prefix...).
		NamespaceIfScoped(q.namespace, q.Namespaced && q.namespace != "").Resource(q.Resource.Resource).SetHeader("Accept", q.accept)
}

func (c *Cluster) get(ctx context.Context, q query, name string) (*unstructured.Unstructured, error) {
	c.Sink.Reading(q.GroupResource().String())
	result := c.request(q).Name(name).Do(ctx)
	text, _ := result.Raw()
	if err := result.Error(); err != nil {
		return nil, err
	}
	return decode(kjson.NewDecoderCaseSensitivePreserveInts(bytes.NewReader(text)), q.Resource)
}

// find returns an object, or nil if it or its kind does not exist. The version is empty for the preferred one.
// It needs only the verb list, which is all that a scan may have.
func (c *Cluster) find(ctx context.Context, key memory.Key, version, accept string) (found *unstructured.Unstructured, err error) {
	byName := fields.OneTermEqualSelector("metadata.name", key.Name).String()
	err = c.readKind(key.WithVersion(version), func(r Resource) error {
		q := query{Resource: r, namespace: key.Namespace, fields: byName, accept: accept}
		return c.each(ctx, q, func(obj *unstructured.Unstructured) { found = obj })
	})
	return found, err
}

// list visits the objects of a kind until visit returns false. The next few are fetched and decoded meanwhile, on another core.
func (c *Cluster) list(ctx context.Context, q query, visit func(*unstructured.Unstructured) bool) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	objects := make(chan *unstructured.Unstructured, readAhead)
	var failure error
	go func() {
		defer close(objects)
		failure = c.fetch(ctx, q, func(obj *unstructured.Unstructured) bool {
			select {
			case objects <- obj:
				return true
			case <-ctx.Done():
				return false
			}
		})
	}()
	what := q.GroupResource().String()
	c.Sink.Reading(what)
	for obj := range objects {
		if !visit(obj) {
			return nil
		}
		c.Sink.Reading(what)
	}
	return cmp.Or(failure, ctx.Err())
}

// each visits all the objects of a kind.
func (c *Cluster) each(ctx context.Context, q query, visit func(*unstructured.Unstructured)) error {
	return c.list(ctx, q, func(obj *unstructured.Unstructured) bool {
		visit(obj)
		return true
	})
}

// fetch reads the objects of a kind, page by page, until visit returns false.
func (c *Cluster) fetch(ctx context.Context, q query, visit func(*unstructured.Unstructured) bool) error {
	options := metav1.ListOptions{LabelSelector: q.labels, FieldSelector: q.fields, Limit: cmp.Or(q.firstPage, pageSize)}
	for resumed := false; ; options.Limit = pageSize {
		request := c.request(q).SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion)
		body, err := request.Stream(ctx)
		if offered := offeredToken(err); offered != "" && !resumed {
			options.Continue, resumed = offered, true
			continue
		} else if err != nil {
			return err
		}
		options.Continue, err = readPage(body, q.Resource, visit)
		if err := cmp.Or(err, body.Close()); err != nil || options.Continue == "" {
			return err
		}
		resumed = false
	}
}

// offeredToken returns the token with which a server whose snapshot has expired offers to go on in a newer one, or "".
func offeredToken(err error) string {
	if expired, ok := errors.AsType[*apierrors.StatusError](err); ok && apierrors.IsResourceExpired(err) {
		return expired.ErrStatus.Continue
	}
	return ""
}

// readPage decodes one item at a time, since a page of large objects can take
// hundreds of megabytes. It returns the token of the next page, unless visit has had enough.
func readPage(body io.Reader, r Resource, visit func(*unstructured.Unstructured) bool) (token string, err error) {
	var list metav1.ListMeta
	page := kjson.NewDecoderCaseSensitivePreserveInts(body)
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

func readItems(page kjson.Decoder, r Resource, visit func(*unstructured.Unstructured) bool) (more bool, err error) {
	if open, err := page.Token(); open == nil { // null
		return err == nil, err
	}
	for page.More() {
		if obj, err := decode(page, r); err != nil || !visit(obj) {
			return false, err
		}
	}
	_, err = page.Token()
	return err == nil, err
}

func decode(from kjson.Decoder, r Resource) (*unstructured.Unstructured, error) {
	var value any // which is decoded without reflection, unlike a map
	err := from.Decode(&value)
	if isSyntax, _ := kjson.SyntaxErrorOffset(err); err != nil && !isSyntax { // a syntax error quotes the text, which may be a Secret's
		return nil, err
	}
	content, isObject := value.(map[string]any)
	if !isObject {
		return nil, fmt.Errorf("the answer is not a %s in JSON", r.Kind)
	}
	obj := &unstructured.Unstructured{Object: content}
	obj.SetGroupVersionKind(r.GroupVersion().WithKind(r.Kind)) // which the items of a list lack
	return obj, nil
}
