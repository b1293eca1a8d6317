package manifest

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/internal/model/document"
)

const (
	// MaxExpanded is the most bytes that one archive may expand to, with the archives inside it.
	MaxExpanded = 1 << 30
	// deepestNesting is how many layers are opened. A .tar.gz has two.
	deepestNesting = 6
	tarHeaderSize  = 512
)

var (
	manifestExtensions = []string{".yaml", ".yml", ".json"}
	archiveExtensions  = []string{".gz", ".tgz", ".tar", ".zip"}
	// otherArchiveExtensions are those of archives that cannot be read. They may contain objects, so they are errors.
	otherArchiveExtensions = []string{".7z", ".bz2", ".lz4", ".rar", ".tbz2", ".txz", ".xz", ".zst"}
	// logName matches the name of a log, also of one that was rotated and compressed, such as kubelet.log.1.gz.
	logName = regexp.MustCompile(`(?i)\.(log|txt)([._-]\d[\w.:-]*)?\.\w+$`)
	// plainName matches the names under which people save any command's output. Such a file is read only if objectStart matches.
	plainName   = regexp.MustCompile(`(?i)(^|[/\\])[^./\\]+$|\.(txt|out|jsonl)(\.gz)?$`)
	objectStart = regexp.MustCompile(`\A[\s\[{-]*"?(apiVersion|kind)"?\s*:`)
	// dumpStart matches what may be the start of a dump: text with a field of an object's type, or only comments.
	dumpStart = regexp.MustCompile(`(?m)(^[\s\[{-]*|\A[\s\[]*\{.*)"?\b(apiVersion|kind|items)"?\s*:|\A(\s|#.*$)*\z`)
)

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

// mayContainManifests chooses the files of a folder or an archive by their names.
func mayContainManifests(name string) bool {
	if slices.Contains(manifestExtensions, extensionOf(name)) || plainName.MatchString(name) {
		return true
	}
	isArchive := slices.Contains(slices.Concat(archiveExtensions, otherArchiveExtensions), extensionOf(name))
	return isArchive && !logName.MatchString(name)
}

// unpacker reads one archive as a stream, and writes nothing to the disk.
type unpacker struct {
	yield func(File, error) bool
	// left is how many more bytes may be decompressed, out of limit.
	limit, left int64
	// failure is the error with which a decompressor has failed. It is reported once, and ends the archive.
	failure    error
	isReported bool
	// stopped is set when the caller wants no more files.
	stopped bool
}

// unpack yields the files in an archive, or the file itself if it is none. It returns whether to go on.
func unpack(file File, limit int64, yield func(File, error) bool) bool {
	u := &unpacker{yield: yield, limit: limit, left: limit}
	u.read(file, 0)
	u.report(file, u.failure) // which may have come while reading ahead, past the last file
	return !u.stopped
}

// read goes by a file's first bytes, since standard input has no name.
func (u *unpacker) read(file File, depth int) {
	onDisk, _ := file.Reader.(*os.File)
	buffered := bufio.NewReader(file.Reader)
	head, err := buffered.Peek(tarHeaderSize)
	file.Reader = buffered
	switch {
	case err != nil && !errors.Is(err, io.EOF):
	case depth > deepestNesting:
		err = fmt.Errorf("it lies in more than %d layers of archives", deepestNesting)
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		err = u.readGzip(file, depth)
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		err = u.readZip(file, onDisk, depth)
	case isTar(head):
		err = u.readTar(file, depth)
	case slices.Contains(otherArchiveExtensions, extensionOf(file.Name)):
		err = errors.New("only .gz, .tar.gz, .tar and .zip archives can be read: unpack this one first")
	case len(head) < tarHeaderSize && file.isNamedAsArchive(): // too little is left to tell its format
		err = damaged(io.ErrUnexpectedEOF)
	case len(head) == 0 && !file.InFolder:
		err = errors.New("it is empty, as the output of a command that has failed is")
	case file.InFolder && plainName.MatchString(file.Name) && !startsLike(objectStart, buffered):
		err = nil
	case file.isOfUnknownFormat() && !startsLike(dumpStart, buffered):
		err = UnrelatedError{document.ErrNotObject}
	default:
		file.Reader, err = handedOver{buffered, u}, nil
		u.stopped = !u.yield(file, nil)
	}
	u.report(file, err)
}

func (f File) isNamedAsArchive() bool {
	return !f.isGunzipped && slices.Contains(archiveExtensions, extensionOf(f.Name))
}

// isOfUnknownFormat tells whether a file was chosen only because it is compressed, as kubelet.gz is.
func (f File) isOfUnknownFormat() bool {
	inner := extensionOf(strings.TrimSuffix(f.Name, path.Ext(f.Name)))
	saysItsFormat := extensionOf(f.Name) != ".gz" || inner == ".tar" || slices.Contains(manifestExtensions, inner)
	return f.InFolder && !saysItsFormat
}

func startsLike(start *regexp.Regexp, text *bufio.Reader) bool {
	head, _ := text.Peek(text.Size()) // A failed read is reported with the archive.
	head, _ = io.ReadAll(document.AsUTF8(bytes.NewReader(head)))
	return start.Match(head)
}

// isTar also asks for a zero byte, which no text has, since a manifest may have the word ustar anywhere.
func isTar(head []byte) bool {
	const magicAt = 257
	return len(head) == tarHeaderSize && bytes.HasPrefix(head[magicAt:], []byte("ustar")) && bytes.IndexByte(head[magicAt:magicAt+8], 0) >= 0
}

func (u *unpacker) report(file File, err error) {
	if err != nil && !u.isOver() {
		u.stopped, u.isReported = !u.yield(file, err), errors.Is(err, u.failure)
	}
}

func (u *unpacker) isOver() bool { return u.stopped || u.isReported }

func (u *unpacker) readGzip(file File, depth int) error {
	content, err := gzip.NewReader(file.Reader)
	if err != nil {
		return cmp.Or(u.failure, damaged(err))
	}
	file.Reader, file.isGunzipped = expansion{content, u}, true
	if u.read(file, depth+1); u.isOver() {
		return nil
	}
	_, err = io.Copy(io.Discard, file.Reader) // The checksum is at the very end, past the end of a tar archive.
	return err
}

func (u *unpacker) readTar(file File, depth int) error {
	var declared int64 // A sparse file expands although nothing is compressed.
	for archive := tar.NewReader(untilEndMarker{file.Reader}); !u.isOver(); {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return cmp.Or(u.failure, damaged(err))
		case header.FileInfo().Mode().IsRegular() && mayContainManifests(header.Name):
			if header.Size > u.limit-declared {
				u.failure = u.errTooLarge()
				return u.failure
			}
			declared += header.Size
			u.read(member(file, header.Name, archive), depth+1)
		}
	}
	return nil
}

// untilEndMarker is a tar archive that has to end with its two blocks of zeros.
// The tar package would take one that is cut short between two files for a whole one.
type untilEndMarker struct{ content io.Reader }

func (m untilEndMarker) Read(p []byte) (int, error) {
	n, err := m.content.Read(p)
	switch {
	case !errors.Is(err, io.EOF):
		return n, err
	case n > 0:
		return n, nil
	}
	return 0, io.ErrUnexpectedEOF
}

func (u *unpacker) readZip(file File, onDisk *os.File, depth int) error {
	size, err := onDisk.Seek(0, io.SeekEnd) // a nil file gives an error too
	if err != nil {
		return errors.New("a zip archive has its index at its end, and so cannot be read from a pipe or from another archive: save it as a file first")
	}
	archive, err := zip.NewReader(onDisk, size)
	if err != nil {
		return damaged(err)
	}
	wanted := slices.DeleteFunc(archive.File, func(f *zip.File) bool { return !f.Mode().IsRegular() || !mayContainManifests(f.Name) })
	left := uint64(u.left)
	for _, f := range wanted {
		if f.UncompressedSize64 > left {
			return u.errTooLarge()
		}
		left -= f.UncompressedSize64
	}
	for i := 0; i < len(wanted) && !u.isOver(); i++ {
		content, err := wanted[i].Open()
		inside := member(file, wanted[i].Name, expansion{content, u})
		if err != nil {
			u.report(inside, damaged(err))
			continue
		}
		u.read(inside, depth+1)
		_ = content.Close() // it was only read
	}
	return nil
}

func member(archive File, name string, content io.Reader) File {
	return File{Name: archive.Name + path.Join("/", name), InFolder: true, Reader: content}
}

// damaged does not wrap the error, since an EOF must not pass for the end of the text.
func damaged(err error) error {
	return errors.New("the archive is damaged or cut short: " + err.Error())
}

func (u *unpacker) errTooLarge() error {
	return fmt.Errorf("the archive expands to more than the limit of %d MiB: unpack it first", u.limit>>20)
}

// handedOver is a file that the caller reads. If the archive fails meanwhile, the caller has the error from its read.
type handedOver struct {
	content io.Reader
	*unpacker
}

func (h handedOver) Read(p []byte) (int, error) {
	n, err := h.content.Read(p)
	h.isReported = h.isReported || (err != nil && errors.Is(err, h.failure))
	return n, err
}

// expansion counts what comes out of one layer of an archive.
type expansion struct {
	content io.Reader
	*unpacker
}

func (e expansion) Read(p []byte) (int, error) {
	if e.failure != nil {
		return 0, e.failure
	}
	n, err := e.content.Read(p)
	e.left -= int64(n)
	switch {
	case e.failure != nil: // an outer layer has failed
	case e.left < 0:
		e.failure = e.errTooLarge()
	case err != nil && !errors.Is(err, io.EOF):
		e.failure = damaged(err)
	}
	return n, cmp.Or(e.failure, err)
}
