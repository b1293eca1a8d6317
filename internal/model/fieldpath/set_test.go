package fieldpath

import "testing"

func TestCoversPath(t *testing.T) {
	parse := func(text string) Path {
		path, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		return path
	}
	for _, c := range []struct {
		why  string
		set  string
		path Path
		want bool
	}{
		{"a path covers what lies beneath it", "spec", parse("spec.ports[name=web].port"), true},
		{"but not what lies above it", "spec.ports", parse("spec"), false},
		{"a wildcard covers any item", "spec.ports[*]", parse("spec.ports[name=web]"), true},
		{"one item does not cover them all", "spec.ports[name=web]", parse("spec.ports[*]"), false},
		{"an item covers itself", "spec.ports[name=web]", parse("spec.ports[name=web].port"), true},
		{"only an object could say which item has a position", "spec.ports[0]", parse("spec.ports[name=web]"), false},
		{"a number also stands for a key of a map", "data[0]", Of("data", "0"), true},
	} {
		if got := (Set{parse(c.set)}).CoversPath(c.path); got != c.want {
			t.Errorf("%s: %s covers %s is %t", c.why, c.set, c.path, got)
		}
	}
}
