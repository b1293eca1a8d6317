package manifest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// These build archives in memory, where no write fails. Their arguments are pairs of a name and a content.

func gzipped(content string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(content))
	_ = w.Close()
	return out.String()
}

func tarred(files ...string) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	_ = w.WriteHeader(&tar.Header{Name: "link.yaml", Typeflag: tar.TypeSymlink, Linkname: "elsewhere.yaml"})
	for file := range slices.Chunk(files, 2) {
		_ = w.WriteHeader(&tar.Header{Name: file[0], Size: int64(len(file[1]))})
		_, _ = w.Write([]byte(file[1]))
	}
	_ = w.Close()
	return out.String()
}

func zipped(files ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for file := range slices.Chunk(files, 2) {
		content, _ := w.Create(file[0])
		_, _ = content.Write([]byte(file[1]))
	}
	_ = w.Close()
	return out.String()
}

// unpacked saves a file, and returns the name of each file in it with an object, or with its error. The limit is 1 MiB.
func unpacked(t *testing.T, name, content string) (lines []string) {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	opened, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = opened.Close() }()
	unpack(File{Name: name, Reader: opened}, 1<<20, func(file File, err error) bool {
		if err != nil {
			lines = append(lines, file.Name+": "+err.Error())
			return true
		}
		values, errs := readAll(file)
		lines = append(lines, slices.Repeat([]string{file.Name}, len(values))...)
		for _, text := range errs {
			lines = append(lines, file.Name+": "+text)
		}
		return true
	})
	return lines
}

func TestArchives(t *testing.T) {
	bundle := []string{"./a/one.yaml", inYAML, "pod.log", "started", "pod.log.gz", gzipped("started"), "../two.JSON.gz", gzipped(inJSON)}
	withUstar := strings.Repeat("#", 257) + "ustar  \n" + inYAML + strings.Repeat("#", 300)
	half := strings.Repeat(" ", 600<<10) + "\n" + inJSON
	whole := gzipped(tarred("one.yaml", inYAML))
	deep := inYAML
	for range deepestNesting + 1 {
		deep = gzipped(deep)
	}
	for _, c := range []struct {
		why, name, content string
		// want has the start of each line.
		want []string
	}{
		{"a compressed dump", "d.gz", gzipped(inYAML), []string{"d.gz"}},
		{"the first bytes count, and not the name", "d.yaml", gzipped(inYAML), []string{"d.yaml"}},
		{"a manifest that has tar's mark at its offset", "d.yaml", withUstar, []string{"d.yaml"}},
		{"a bundle, less its logs", "b.tgz", gzipped(tarred(bundle...)), []string{"b.tgz/a/one.yaml", "b.tgz/two.JSON.gz"}},
		{"the same as a zip", "b.zip", zipped(bundle...), []string{"b.zip/a/one.yaml", "b.zip/two.JSON.gz"}},
		{"a bundle in a zip", "b.zip", zipped("c.tar.gz", whole), []string{"b.zip/c.tar.gz/one.yaml"}},

		{"a zip that cannot be sought in is named, and the rest is read", "b.tar", tarred("c.zip", zipped("a.yaml", inYAML), "d.yaml", inYAML),
			[]string{"b.tar/c.zip: a zip archive has its index at its end", "b.tar/d.yaml"}},
		{"an archive of another kind is named", "b.zip", zipped("c.tar.zst", "x"), []string{"b.zip/c.tar.zst: only .gz"}},
		{"a download that lacks its last bytes", "b.tgz", whole[:len(whole)-4], []string{"b.tgz/one.yaml", "b.tgz: the archive is damaged or cut short"}},
		{"a wrong checksum", "b.tgz", whole[:len(whole)-8] + "12345678", []string{"b.tgz/one.yaml", "b.tgz: the archive is damaged or cut short"}},
		{"a dump that is cut short", "d.gz", gzipped(inYAML)[:30], []string{"d.gz: the archive is damaged or cut short"}},
		{"a zip that is cut short", "b.zip", zipped(bundle...)[:100], []string{"b.zip: the archive is damaged or cut short"}},

		{"one file past the limit", "d.gz", gzipped(half + half), []string{"d.gz: document 1: the archive expands to more than the limit of 1 MiB"}},
		{"a log counts, since it must be decompressed", "b.tgz", gzipped(tarred("a.log", half+half, "b.yaml", inYAML)), []string{"b.tgz: the archive expands"}},
		{"a zip is refused by its index", "b.zip", zipped("a.json", half, "b.json", half), []string{"b.zip: the archive expands"}},
		{"the archives inside share the limit, and it is said once", "b.zip", zipped("a.gz", gzipped(half), "b.gz", gzipped(half), "c.gz", gzipped(half)),
			[]string{"b.zip/a.gz", "b.zip/b.gz: document 1: the archive expands"}},
		{"too many layers", "d.gz", deep, []string{"d.gz: it lies in more than 6 layers"}},
	} {
		isAsWanted := func(got, want string) bool {
			return got == want || (strings.Contains(want, ": ") && strings.HasPrefix(got, want))
		}
		if got := unpacked(t, c.name, c.content); !slices.EqualFunc(got, c.want, isAsWanted) {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
}
