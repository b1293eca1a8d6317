package object

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/types"
)

// These spell what others wrote so that it stays text in a log or on a terminal.

// Escape escapes the characters of text that a terminal or a log would act on.
func Escape(text string) string {
	var out []byte
	for _, r := range text {
		if strconv.IsPrint(r) {
			out = utf8.AppendRune(out, r)
		} else {
			quoted := strconv.QuoteRune(r)
			out = append(out, quoted[1:len(quoted)-1]...)
		}
	}
	return string(out)
}

// EscapeJSON escapes what JSON allows in a string and a terminal or a YAML parser acts on.
// Characters past U+FFFF stay: none is a control, and YAML cannot read their JSON escapes.
func EscapeJSON(text []byte) []byte {
	if !slices.ContainsFunc(text, func(c byte) bool { return c > '~' || (c < ' ' && c != '\n') }) {
		return text
	}
	out := make([]byte, 0, len(text))
	for _, r := range string(text) {
		if r == '\n' || r > 0xffff || strconv.IsPrint(r) {
			out = utf8.AppendRune(out, r)
		} else {
			out = fmt.Appendf(out, `\u%04x`, r)
		}
	}
	return out
}

// Enumerate joins the first few texts, and says how many more there are.
func Enumerate(texts []string, most int) string {
	if len(texts) <= most {
		return strings.Join(texts, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(texts[:most], ", "), len(texts)-most)
}

// Shorten returns text if it has at most that many bytes, and otherwise its start and "..." in as many.
func Shorten(text string, most int) string {
	const ellipsis = "..."
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most-len(ellipsis)], "") + ellipsis
}

// Name spells an object as its kind and its name, such as "ConfigMap shop/settings" or "Namespace shop".
func Name(kind string, key types.NamespacedName) string {
	return Escape(kind + " " + strings.TrimPrefix(key.String(), "/"))
}
