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

// Read yields the objects in the files at the paths, and in the YAML and JSON files at any depth of the folders and
// archives there. The path "-" is stdin. With an error, only the file and the document of the object are set.
func Read(paths []string, stdin io.Reader) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		readFile := func(file File, err error) bool {
			if err != nil {
				return yield(Object{File: file}, err)
			}
			for obj, err := range Objects(file) {
				obj.File = file
				if !yield(obj, err) {
					return false
				}
			}
			return true
		}
		for _, path := range paths {
			if !walk(path, stdin, readFile) {
				return
			}
		}
	}
}

// MayPassOver tells whether an error of [Read] is about something that only happens to lie beside the manifests.
func (f File) MayPassOver(err error) bool { return f.InFolder && errors.As(err, new(UnrelatedError)) }

// walk yields the files at one path. It returns whether to go on.
func walk(path string, stdin io.Reader, yield func(File, error) bool) bool {
	if path == "-" {
		return unpack(File{Name: StandardInput, Reader: stdin}, MaxExpanded, yield)
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return open(File{Name: path}, err, yield)
	}
	stopped := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		// A link or a pipe is opened only if its name says that it has manifests.
		wanted := err != nil || mayContainManifests(name) && (entry.Type().IsRegular() || !entry.IsDir() && !plainName.MatchString(name))
		if wanted && !open(File{Name: filepath.Join(path, name), InFolder: true}, err, yield) {
			return io.EOF // The caller has had enough.
		}
		return nil
	})
	return stopped == nil
}

// open yields what a file on the disk contains, unless there has been an error about it. It returns whether to go on.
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
