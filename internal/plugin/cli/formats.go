package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// stream is the part that the formats for programs share. They write an item at a time, so that memory stays flat.
type stream struct {
	*bufio.Writer
	items int
	err   error
	// dropsFreeText keeps the text that could be a credential out of a report that people store.
	dropsFreeText bool
}

// next prepares a finding for printing, and tells whether it is the first.
func (s *stream) next(f *audit.Finding) (isFirst bool) {
	if s.dropsFreeText {
		f.DropFreeText()
	}
	s.items++
	return s.items == 1
}

func (s *stream) flush() error { return cmp.Or(s.err, s.Flush()) }

type jsonPrinter struct{ stream }

func (p *jsonPrinter) print(f *audit.Finding) {
	before := ","
	if p.next(f) {
		before = "{\n  \"items\": ["
	}
	fmt.Fprintf(p, "%s\n    %s", before, p.encode(f, "    "))
}

func (p *jsonPrinter) end(s *summary) error {
	before := "\n  ]"
	if p.items == 0 {
		before = "{\n  \"items\": []"
	}
	fmt.Fprintf(p, "%s,\n  \"summary\": %s,\n  \"coverage\": %s\n}\n", before, p.encode(s, "  "), p.encode(s.coverage, "  "))
	return p.flush()
}

func (s *stream) encode(value any, indent string) []byte {
	text, err := json.MarshalIndent(value, indent, "  ")
	s.err = cmp.Or(s.err, err)
	return object.EscapeJSON(text)
}

type yamlPrinter struct{ stream }

func (p *yamlPrinter) print(f *audit.Finding) {
	if p.next(f) {
		fmt.Fprintln(p, "items:")
	}
	p.write("-", f)
}

func (p *yamlPrinter) end(s *summary) error {
	if p.items == 0 {
		fmt.Fprintln(p, "items: []")
	}
	p.write("summary:", s)
	p.write("coverage:", s.coverage)
	return p.flush()
}

// write goes by way of escaped JSON, since the YAML reader refuses raw control characters.
// The YAML writer leaves some others raw, such as a bidirectional override. A value
// that has one is written as that JSON, which is YAML too.
func (p *yamlPrinter) write(key string, value any) {
	escaped := p.encode(value, "  ")
	text, err := yaml.JSONToYAML(fmt.Appendf(nil, "%s %s", key, escaped))
	p.err = cmp.Or(p.err, err)
	if !bytes.Equal(object.EscapeJSON(text), text) {
		text = fmt.Appendf(nil, "%s %s\n", key, escaped)
	}
	fmt.Fprintf(p, "%s", text)
}

type namePrinter struct {
	stream
	errOut io.Writer
	last   audit.Finding
}

func (p *namePrinter) print(f *audit.Finding) {
	if f.Resource() != p.last.Resource() || f.Namespace != p.last.Namespace { // an object may have two owners
		fmt.Fprintln(p, object.Escape(f.Resource()))
	}
	p.last = *f
}

func (p *namePrinter) end(s *summary) error {
	err := p.flush()
	fmt.Fprintln(p.errOut, s)
	return err
}
