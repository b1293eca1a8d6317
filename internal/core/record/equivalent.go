package record

import (
	"reflect"

	"github.com/hashdrift/hashdrift/hash"
)

// Equivalent tells whether two records for one hash describe the same write. They may differ in which
// texts they keep and which they give as a digest, as the records of two releases of this library do.
func Equivalent(a, b string, sum hash.Sum) bool {
	first, err := Decode(a, sum)
	if err != nil {
		return false
	}
	second, err := Decode(b, sum)
	return err == nil && reflect.DeepEqual(first.body.withDigestsOnly(), second.body.withDigestsOnly())
}

func (b body) withDigestsOnly() body {
	b.Sent, b.Stored = digestAll(b.Sent).(map[string]any), digestAll(b.Stored).(map[string]any)
	return b
}

// digestAll replaces, in place, each text that a tree of a record has kept.
func digestAll(value any) any {
	switch v := value.(type) {
	case string:
		if markOf(v) == "" {
			return maskText(v, false)
		}
	case map[string]any:
		for name, field := range v {
			v[name] = digestAll(field)
		}
	case []any:
		for i, item := range v {
			v[i] = digestAll(item)
		}
	}
	return value
}
