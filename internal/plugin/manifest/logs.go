package manifest

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// logStart starts the line that "kubectl cluster-info dump" puts before each container's log.
var logStart = []byte("==== START logs for container ")

// longestLogLine is how long the last line of a log may be, together with the line that ends the log.
const longestLogLine = 32 << 10

// withoutLogs reads a dump, less the logs that lie between its Lists.
type withoutLogs struct {
	text *bufio.Reader
	// line is what has not been passed on yet of the last line, or of the last part of a long one. err came with it.
	line []byte
	err  error
	// logEnd is the end of the last line of the log that is being passed over, or nil.
	logEnd []byte
}

func (w *withoutLogs) Read(p []byte) (int, error) {
	for len(w.line) == 0 {
		startsLine := !errors.Is(w.err, bufio.ErrBufferFull)
		switch {
		case errors.Is(w.err, io.EOF) && w.logEnd != nil:
			return 0, errors.New("the file ends before a container's log does")
		case w.err != nil && startsLine:
			return 0, w.err
		}
		w.line, w.err = w.text.ReadSlice('\n')
		switch text := bytes.TrimRight(w.line, "\r\n"); {
		case w.logEnd != nil:
			w.line = nil
			if bytes.HasSuffix(text, w.logEnd) { // A log need not end with a newline.
				w.logEnd = nil
			}
		case startsLine && bytes.HasPrefix(text, logStart):
			w.line, w.logEnd = nil, bytes.Replace(text, []byte("START"), []byte("END"), 1)
		}
	}
	n := copy(p, w.line)
	w.line = w.line[n:]
	return n, nil
}
