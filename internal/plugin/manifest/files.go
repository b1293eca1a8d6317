package manifest

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
)

// StandardInput is the name of the file "-".
const StandardInput = "standard input"

// File is an open source of manifests.
type File struct {
	Name string
	// InFolder tells that the file was found in a folder or an archive, and not named itself.
	InFolder bool
	io.Reader
	// isGunzipped tells that the content has been decompressed, although the name still ends as an archive's does.
	isGunzipped bool
}

// MayPassOver tells whether an error of [Objects] is about something that only happens to lie beside the manifests.
func (f File) MayPassOver(err error) bool { return f.InFolder && errors.As(err, new(UnrelatedError)) }

// PassedOver is the note about a file for which [File.MayPassOver] was true.
func PassedOver(name string) string {
	return "Passed over what is not a Kubernetes object in " + name + "."
}

// Files yields the file at path, or the YAML and JSON files at any depth in the folder at path, or stdin if
// path is "-". In place of an archive, it yields the files inside. Each is open until the next is yielded.
func Files(path string, stdin io.Reader) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		if path == "-" {
			unpack(File{Name: StandardInput, Reader: stdin}, MaxExpanded, yield)
			return
		}
		for name, err := range names(path) {
			if !open(File{Name: name, InFolder: name != path}, err, yield) {
				return
			}
		}
	}
}

// open yields what a file on the disk holds, unless there has been an error about it. It returns whether to go on.
func open(file File, err error, yield func(File, error) bool) bool {
	var opened *os.File
	if err == nil {
		opened, err = os.Open(file.Name)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err // the caller has the name
	}
	if err != nil {
		return yield(file, err)
	}
	defer func() { _ = opened.Close() }() // it is only read
	file.Reader = opened
	return unpack(file, MaxExpanded, yield)
}

func names(path string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			yield(path, err)
			return
		}
		_ = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error { // errors are yielded
			wanted := err != nil || !entry.IsDir() && mayHoldManifests(name)
			if wanted && !yield(filepath.Join(path, name), err) {
				return fs.SkipAll
			}
			return nil
		})
	}
}
