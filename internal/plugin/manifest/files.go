package manifest

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// File is an open source of manifests.
type File struct {
	Name string
	// InFolder tells that the file was found in a folder, and not named itself.
	InFolder bool
	io.Reader
}

// Files yields the file at path, or the YAML and JSON files at any depth in the
// folder at path, or stdin if path is "-". Each is open until the next is yielded.
func Files(path string, stdin io.Reader) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		if path == "-" {
			yield(File{Name: "standard input", Reader: stdin}, nil)
			return
		}
		for name, err := range names(path) {
			var file *os.File
			if err == nil {
				file, err = os.Open(name)
			}
			if failed, ok := errors.AsType[*fs.PathError](err); ok {
				err = failed.Err // the caller has the name
			}
			more := yield(File{Name: name, InFolder: name != path, Reader: file}, err)
			if _ = file.Close(); !more { // it was only read
				return
			}
		}
	}
}

func names(path string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			yield(path, err)
			return
		}
		_ = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error { // errors are yielded
			wanted := err != nil || !entry.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
			if wanted && !yield(filepath.Join(path, name), err) {
				return fs.SkipAll
			}
			return nil
		})
	}
}
