package fieldpath

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxLength is the size in bytes of the longest path that Parse accepts.
const MaxLength = 4096

// Parse reads a dotted path or, if text starts with a slash, a JSON pointer.
func Parse(text string) (Path, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("path %.40q... is longer than %d bytes", text, MaxLength)
	}
	p := &parser{text: text}
	next := p.dotted
	if strings.HasPrefix(text, "/") {
		next = p.pointer
	}
	path := make(Path, 0, 8)
	for p.problem == "" && (p.at < len(text) || p.at == 0) {
		path = append(path, next())
	}
	if p.problem != "" {
		return nil, fmt.Errorf("path %q: %s at offset %d, after %q", text, p.problem, p.at, text[:p.at])
	}
	return path, nil
}

// parser stops moving at its first problem, so that at says where that is.
type parser struct {
	text    string
	at      int
	problem string
}

func (p *parser) fail(problem string) {
	if p.problem == "" {
		p.problem = problem
	}
}

func (p *parser) take(c byte) bool {
	if p.problem != "" || p.at == len(p.text) || p.text[p.at] != c {
		return false
	}
	p.at++
	return true
}

// A word in brackets and a name end at any of these characters.
const (
	endOfWord = "[]=,\"' \t\r\n"
	endOfName = "." + endOfWord
)

func (p *parser) until(end string) string {
	text := p.text[p.at:]
	if length := strings.IndexAny(text, end); length >= 0 {
		text = text[:length]
	}
	p.at += len(text)
	return text
}

var (
	unescape    = strings.NewReplacer("~1", "/", "~0", "~")
	dropEscapes = strings.NewReplacer("~1", "", "~0", "")
)

func (p *parser) pointer() Step {
	p.take('/')
	token := p.until("/")
	switch index, numeric := number(token); {
	case token == "":
		p.fail("a name is missing")
	case token == "*":
		return Step{Kind: Every}
	case numeric:
		return Step{Kind: Index, Index: index}
	case strings.Contains(dropEscapes.Replace(token), "~"):
		p.fail("~ must be followed by 0 or 1")
	}
	return Step{Name: unescape.Replace(token)}
}

func (p *parser) dotted() Step {
	if p.take('[') {
		step := p.bracketed()
		if !p.take(']') {
			p.fail("] is missing")
		}
		return step
	}
	if p.at > 0 && p.text[p.at] != '.' {
		p.fail("expected . or [")
		return Step{}
	}
	p.take('.')
	name := p.until(endOfName)
	switch name {
	case "":
		p.fail("a name is missing")
	case "*":
		return Step{Kind: Every}
	}
	return Step{Name: name}
}

func (p *parser) bracketed() Step {
	word, wasQuoted := p.word()
	if p.take('=') {
		return p.keys(word)
	}
	switch index, numeric := number(word); {
	case wasQuoted:
		return Step{Name: word}
	case word == "*":
		return Step{Kind: Every}
	case numeric:
		return Step{Kind: Index, Index: index}
	}
	p.at -= len(word)
	p.fail(`expected an index, *, key=value or a "quoted name"`)
	return Step{}
}

// keys reads the rest of name=value,name=value, from the first value on.
func (p *parser) keys(name string) Step {
	step := Step{Kind: Item}
	for {
		value, _ := p.word()
		step.Keys = append(step.Keys, Key{name, value})
		if !p.take(',') {
			return step
		}
		if name, _ = p.word(); !p.take('=') {
			p.fail("= is missing")
			return step
		}
	}
}

func (p *parser) word() (word string, wasQuoted bool) {
	if p.take('\'') {
		if word = p.until("'"); !p.take('\'') {
			p.fail("the quote is not closed")
		}
		return word, true
	}
	if !strings.HasPrefix(p.text[p.at:], `"`) {
		return p.until(endOfWord), false
	}
	literal, err := strconv.QuotedPrefix(p.text[p.at:])
	if err != nil {
		p.fail("the quoted string is malformed")
	}
	p.at += len(literal)
	word, _ = strconv.Unquote(literal) // QuotedPrefix has checked it
	return word, true
}

func number(text string) (int, bool) {
	n, err := strconv.Atoi(text)
	return n, err == nil && n >= 0 && strconv.Itoa(n) == text
}
