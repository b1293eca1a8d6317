package cli

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const (
	gap = 2
	// narrowestFields is the least room in which FIELDS is wrapped beside the other columns.
	narrowestFields = 40
	// fieldsIndent is how far FIELDS is indented when it goes below its row.
	fieldsIndent = 4
)

// layout says how a table fits a terminal. Field paths are wrapped and never cut, since they are the answer.
type layout struct {
	// columns are those that are shown, besides FIELDS.
	columns     []int
	fieldsBelow bool
	limit       int
}

// chooseLayout moves FIELDS below its row if it has too little room, and then drops PARENT if the row is still too long.
func chooseLayout(widths [columnCount]int, limit int, withOwner bool) *layout {
	l := &layout{columns: []int{namespaceColumn, objectColumn, parentColumn, stateColumn, managerColumn, ageColumn}, limit: limit}
	if withOwner {
		l.columns = append(l.columns, ownerColumn)
	}
	if limit == 0 {
		return l
	}
	l.fieldsBelow = l.span(widths)+min(widths[fieldsColumn], narrowestFields) > limit
	if l.span(widths)-gap > limit {
		l.columns = slices.Delete(l.columns, parentColumn, parentColumn+1)
	}
	return l
}

// span is the width of the columns before FIELDS, with a gap after each.
func (l *layout) span(widths [columnCount]int) (sum int) {
	for _, column := range l.columns {
		sum += widths[column] + gap
	}
	return sum
}

func (l *layout) indent(widths [columnCount]int) int {
	if l.fieldsBelow {
		return fieldsIndent
	}
	return l.span(widths)
}

// fit narrows the widest columns until a row fits, and gives FIELDS the rest.
func (l *layout) fit(widths [columnCount]int) [columnCount]int {
	if l.limit == 0 {
		return widths
	}
	room := l.limit + gap
	if !l.fieldsBelow {
		room = l.limit - min(widths[fieldsColumn], narrowestFields)
	}
	for l.span(widths) > room {
		widest := slices.MaxFunc(l.columns, func(a, b int) int { return widths[a] - widths[b] })
		if widths[widest] <= len(ellipsis) {
			break
		}
		widths[widest]--
	}
	widths[fieldsColumn] = max(1, l.limit-l.indent(widths))
	return widths
}

// widthOf returns how many cells of a terminal text takes.
func widthOf(text string) (cells int) {
	for _, r := range text {
		cells++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			cells++
		}
	}
	return cells
}

// cutAt splits text after as many characters as fit in that many cells.
func cutAt(text string, cells int) (head, tail string) {
	for i, r := range text {
		if cells -= widthOf(string(r)); cells < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

const ellipsis = "..."

// shorten drops the middle of a text that is too wide, since names often differ only at their ends.
func shorten(text string, cells int) string {
	if widthOf(text) <= cells {
		return text
	}
	head, tail := cutAt(text, (cells-len(ellipsis))/2)
	for excess := widthOf(text) + len(ellipsis) - cells; excess > 0 && tail != ""; {
		first := string([]rune(tail)[0])
		tail, excess = tail[len(first):], excess-widthOf(first)
	}
	return head + ellipsis + tail
}

// wrap breaks text into lines of that many cells, at spaces where it can. A width of 0 means any.
func wrap(text string, cells int) (lines []string) {
	for cells > 0 {
		head, tail := cutAt(text, max(cells, 2)) // one character can take two cells
		if tail == "" {
			break
		}
		if space := strings.LastIndex(head+tail[:1], " "); space > 0 {
			head, tail = text[:space], text[space+1:]
		} else if _, size := utf8.DecodeLastRuneInString(head); size < len(head) && startsWithPunctuation(tail) {
			head, tail = text[:len(head)-size], text[len(head)-size:]
		}
		lines, text = append(lines, head), tail
	}
	return append(lines, text)
}

// startsWithPunctuation tells whether the first word of text is only the mark that ends the word before it.
func startsWithPunctuation(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return len(word) == 1 && strings.ContainsAny(word, ",;:.")
}
