package canon

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/api/resource"
)

func (e *encoder) null() class {
	e.buf = append(e.buf, "null"...)
	return null
}

func (e *encoder) bool(b bool) class {
	e.buf = strconv.AppendBool(e.buf, b)
	return zeroIf(!b)
}

func (e *encoder) int(n int64) class {
	e.buf = strconv.AppendInt(e.buf, n, 10)
	return zeroIf(n == 0)
}

func (e *encoder) float(f float64) class {
	if f == math.Trunc(f) && math.Abs(f) < 1<<53 {
		return e.int(int64(f))
	}
	text, err := json.Marshal(f)
	if err != nil {
		return e.fail(fmt.Errorf("JSON has no number %v", f))
	}
	e.buf = append(e.buf, text...)
	return nonZero
}

func (e *encoder) string(s string) class {
	e.buf = appendString(e.buf, s)
	return zeroIf(s == "")
}

func (e *encoder) bytes(b []byte) class {
	e.buf = append(base64.StdEncoding.AppendEncode(append(e.buf, '"'), b), '"')
	return zeroIf(len(b) == 0)
}

// maxExponent bounds the digits of a quantity, and the time that it takes to parse one.
const maxExponent = 100

func (e *encoder) quantityText(text string) class {
	text = strings.TrimSpace(text)
	if i := strings.LastIndexAny(text, "eE"); len(text) > maxExponent || i >= 0 && len(text)-i > len("e-100") {
		return e.fail(fmt.Errorf("%.40q is not a quantity", text))
	}
	q, err := resource.ParseQuantity(text)
	if err != nil {
		return e.fail(fmt.Errorf("%.40q is not a quantity", text))
	}
	return e.quantity(q)
}

// quantity writes the amount as a plain decimal in a string, which has one spelling only.
func (e *encoder) quantity(q resource.Quantity) class {
	if q.IsZero() {
		e.buf = append(e.buf, `"0"`...)
		return zero
	}
	var room [24]byte
	digits, exponent := q.AsCanonicalBytes(room[:0])
	if exponent > maxExponent || exponent < -maxExponent {
		return e.fail(fmt.Errorf("the quantity's exponent is past %d", maxExponent))
	}
	if e.spelling {
		spelled := q // String stores its result, and q is on the stack only while nothing does
		return e.string(spelled.String())
	}
	e.buf = append(appendDecimal(append(e.buf, '"'), digits, int(exponent)), '"')
	return nonZero
}

// appendDecimal appends digits × 10^exponent, which is not zero.
func appendDecimal(buf, digits []byte, exponent int) []byte {
	if digits[0] == '-' {
		buf, digits = append(buf, '-'), digits[1:]
	}
	point := len(digits) + exponent
	digits = bytes.TrimRight(digits, "0")
	switch {
	case point <= 0:
		return append(appendZeros(append(buf, "0."...), -point), digits...)
	case point >= len(digits):
		return appendZeros(append(buf, digits...), point-len(digits))
	}
	return append(append(append(buf, digits[:point]...), '.'), digits[point:]...)
}

func appendZeros(buf []byte, n int) []byte {
	for range n {
		buf = append(buf, '0')
	}
	return buf
}

func appendString(buf []byte, s string) []byte {
	return append(appendEscaped(append(buf, '"'), s), '"')
}

// escapes has the JSON spelling of the characters that cannot stand for
// themselves. All control characters are among them, so that the form is safe to print.
var escapes = func() (table [0xa0]string) {
	for r := range rune(len(table)) {
		if unicode.IsControl(r) {
			table[r] = fmt.Sprintf(`\u%04x`, r)
		}
	}
	for c, escape := range map[byte]string{'"': `\"`, '\\': `\\`, '\b': `\b`, '\f': `\f`, '\n': `\n`, '\r': `\r`, '\t': `\t`} {
		table[c] = escape
	}
	return table
}()

// ordinary marks the bytes that are copied as they are.
var ordinary = func() (table [256]bool) {
	for c := range utf8.RuneSelf {
		table[c] = escapes[c] == ""
	}
	return table
}()

// allOrdinary tests eight bytes at once. Each term sets a byte's top bit if it is of one kind, or if a lower byte is.
func allOrdinary(s string) bool {
	const each = 0x0101010101010101
	w := binary.LittleEndian.Uint64([]byte(s))
	control, high, quote, backslash := w-' '*each, w|(w+each), (w^('"'*each))-each, (w^('\\'*each))-each
	return (control|high|quote|backslash)&(0x80*each) == 0
}

// appendEscaped appends the inside of a JSON string. A byte that is not UTF-8
// becomes U+FFFD, as it does on its way to the server.
func appendEscaped(buf []byte, s string) []byte {
	for {
		i := 0
		for i+8 <= len(s) && allOrdinary(s[i:i+8]) {
			i += 8
		}
		for i < len(s) && ordinary[s[i]] {
			i++
		}
		if buf = append(buf, s[:i]...); i == len(s) {
			return buf
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if s = s[i+size:]; int(r) < len(escapes) {
			buf = append(buf, escapes[r]...)
		} else {
			buf = utf8.AppendRune(buf, r)
		}
	}
}
