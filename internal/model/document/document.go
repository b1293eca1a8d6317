// Package document decodes one YAML or JSON document. No error quotes a value, which may be a Secret's.
package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	goyaml "go.yaml.in/yaml/v2"
	yamltree "go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"
)

// MaxSize is the size in bytes of the largest document, with its YAML aliases expanded.
const MaxSize = 64 << 20

// The errors that callers tell apart.
var (
	ErrTooLarge  = fmt.Errorf("larger than the limit of %d MiB", MaxSize>>20)
	ErrNotObject = errors.New("not a Kubernetes object: apiVersion or kind is missing")
)

// AsUTF8 reads text that is in UTF-8, or in UTF-16 with a byte-order mark as PowerShell saves it. It drops the mark.
func AsUTF8(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// IsList tells a List from an object whose kind happens to end in "List": only the object has a name.
func IsList(content map[string]any) bool {
	obj := unstructured.Unstructured{Object: content}
	return strings.HasSuffix(obj.GetKind(), "List") && obj.GetName() == ""
}

// Decode returns the value of a document. It refuses text of which a part would be dropped.
func Decode(text []byte) (value any, err error) {
	if !json.Valid(text) {
		if text, err = yamlToJSON(text); err != nil {
			return nil, err
		}
	}
	return DecodeJSON(text)
}

// DecodeJSON is [Decode] for text that is known to be well-formed JSON.
func DecodeJSON(text []byte) (value any, err error) {
	repeats, err := kjson.UnmarshalStrict(text, &value, kjson.DisallowDuplicateFields)
	if err != nil {
		return nil, errors.New("a number is out of range")
	}
	return value, errors.Join(repeats[:min(len(repeats), 1)]...)
}

// quotation finds where a YAML error starts to quote its input.
var quotation = regexp.MustCompile("(?s)( '[^']{2,}| `| !!|(key|type): ).*")

func discreet(err error) error { return errors.New(quotation.ReplaceAllString(err.Error(), "$2")) }

// yamlToJSON converts as kubectl does, which would drop a repeated key or a second object in silence.
// The strict conversion will not do: it refuses a key that overrides a merged one.
func yamlToJSON(text []byte) ([]byte, error) {
	if err := checkAliases(text); err != nil {
		return nil, err
	}
	var fields goyaml.MapSlice
	stream := goyaml.NewDecoder(bytes.NewReader(text))
	switch err := stream.Decode(&fields); {
	case errors.As(err, new(*goyaml.TypeError)):
		return nil, ErrNotObject
	case err == nil && !errors.Is(stream.Decode(new(int)), io.EOF): // Decoding into a number expands no alias.
		return nil, errors.New("more text follows the object: put a line with --- between documents, and end lines with LF or CRLF")
	}
	converted, err := yaml.YAMLToJSON(text)
	if err != nil {
		return nil, discreet(err)
	}
	if path := repeated(fields); path != "" {
		return nil, fmt.Errorf("duplicate field %q, or two objects with no --- between them", path[1:])
	}
	return converted, nil
}

// repeated returns the path of a key that is given twice, or "".
func repeated(value any) string {
	switch v := value.(type) {
	case []any:
		for i, item := range v {
			if path := repeated(item); path != "" {
				return fmt.Sprintf("[%d]%s", i, path)
			}
		}
	case goyaml.MapSlice:
		seen := make(map[string]bool, len(v))
		for _, field := range v {
			key := fmt.Sprint(field.Key)
			if path := repeated(field.Value); path != "" || seen[key] {
				return "." + key + path
			}
			seen[key] = true
		}
	}
	return ""
}

// checkAliases is needed because the converter limits how many values aliases stand for, but not how long those are.
func checkAliases(text []byte) error {
	if !bytes.ContainsRune(text, '&') || !bytes.ContainsRune(text, '*') {
		return nil
	}
	var root yamltree.Node
	if err := yamltree.Unmarshal(text, &root); err != nil {
		return discreet(err)
	}
	if expandedSize(&root, map[*yamltree.Node]int{}) > MaxSize {
		return fmt.Errorf("its YAML aliases make it %w", ErrTooLarge)
	}
	return nil
}

// expandedSize returns the size of a node with its aliases written out, or a size just past the limit.
func expandedSize(node *yamltree.Node, anchors map[*yamltree.Node]int) int {
	size := len(node.Value) + 1 + anchors[node.Alias] // An anchor comes before its aliases.
	for _, part := range node.Content {
		size = min(size+expandedSize(part, anchors), MaxSize+1)
	}
	if node.Anchor != "" {
		anchors[node] = size
	}
	return size
}
