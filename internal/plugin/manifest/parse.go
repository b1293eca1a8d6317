package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	goyaml "go.yaml.in/yaml/v2"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"
)

// parse returns the values of one document. It refuses text of which a part would be dropped.
func parse(text []byte) ([]any, error) {
	texts, ok := splitJSON(text)
	if !ok {
		converted, err := fromYAML(text)
		if err != nil {
			return nil, err
		}
		texts = []json.RawMessage{converted}
	}
	values := make([]any, len(texts))
	for i, text := range texts {
		var err error
		if values[i], err = fromJSON(text); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// fromJSON decodes text that is known to be well formed.
func fromJSON(text []byte) (value any, err error) {
	switch repeats, err := kjson.UnmarshalStrict(text, &value, kjson.DisallowDuplicateFields); {
	case err != nil:
		return nil, errors.New("a number is out of range")
	case len(repeats) > 0:
		return nil, repeats[0]
	}
	return value, nil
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
	if err := checkAliases(text); err != nil {
		return nil, err
	}
	var fields goyaml.MapSlice
	stream := goyaml.NewDecoder(bytes.NewReader(text))
	switch err := stream.Decode(&fields); {
	case errors.As(err, new(*goyaml.TypeError)):
		return nil, errNotObject
	case err == nil && !errors.Is(stream.Decode(&fields), io.EOF):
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

// quotation finds where a YAML error starts to quote its input, which may be a Secret.
var quotation = regexp.MustCompile("(?s)( '[^']{2,}| `| !!|(key|type): ).*")

func discreet(err error) error {
	return errors.New(quotation.ReplaceAllString(err.Error(), "$2"))
}
