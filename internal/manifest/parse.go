package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	goyaml "go.yaml.in/yaml/v3"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"
)

// parse returns the values of one document. It refuses text of which a part would be dropped.
func parse(text []byte) ([]any, error) {
	texts, ok := splitJSON(text)
	if !ok {
		converted, err := fromYAML(text)
		if err != nil {
			return nil, discreet(err)
		}
		texts = []json.RawMessage{converted}
	}
	values := make([]any, len(texts))
	for i, text := range texts {
		switch repeats, err := kjson.UnmarshalStrict(text, &values[i], kjson.DisallowDuplicateFields); {
		case err != nil:
			return nil, errors.New("a number is out of range")
		case len(repeats) > 0:
			return nil, repeats[0]
		}
	}
	return values, nil
}

// splitJSON returns the values of a document that is JSON, of which jq prints several in a row.
func splitJSON(text []byte) (values []json.RawMessage, ok bool) {
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return values, errors.Is(err, io.EOF)
		}
		values = append(values, value)
	}
}

// fromYAML converts as kubectl does, which would drop a repeated key or a second object in silence.
// The strict conversion will not do: it refuses a key that overrides a merged one.
func fromYAML(text []byte) ([]byte, error) {
	var root goyaml.Node
	stream := goyaml.NewDecoder(bytes.NewReader(text))
	if err := stream.Decode(&root); errors.Is(err, io.EOF) {
		return []byte("null"), nil
	} else if err != nil {
		return nil, err
	}
	if !errors.Is(stream.Decode(new(goyaml.Node)), io.EOF) {
		return nil, errors.New("more text follows the object: put a line with --- between documents, and end lines with LF or CRLF")
	}
	if key := repeatedKey(&root); key != nil {
		return nil, fmt.Errorf("line %d repeats a key, as two objects do with no --- between them", key.Line)
	}
	return yaml.YAMLToJSON(text)
}

func repeatedKey(node *goyaml.Node) *goyaml.Node {
	seen := map[string]bool{}
	for i, child := range node.Content {
		if isKey := node.Kind == goyaml.MappingNode && i%2 == 0; isKey && child.Tag != "!!merge" {
			if seen[child.Value] {
				return child
			}
			seen[child.Value] = true
		} else if key := repeatedKey(child); key != nil {
			return key
		}
	}
	return nil
}

// quotation finds where a YAML error starts to quote its input, which may be a Secret.
var quotation = regexp.MustCompile("(?s)( '[^']{2,}| `| !!|(key|type): ).*")

func discreet(err error) error {
	return errors.New(quotation.ReplaceAllString(err.Error(), "$2"))
}
