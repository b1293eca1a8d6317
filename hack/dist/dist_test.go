package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// publish writes a release in which each program is just the name of its platform.
func publish(t *testing.T, folder, url string, platforms []platform) {
	t.Helper()
	r := release{Version: "v1.2.3", URL: url}
	for _, p := range platforms {
		if err := r.add(p, []byte(p.String()), []byte("terms")); err != nil {
			t.Fatal(err)
		}
	}
	if err := r.write(folder); err != nil {
		t.Fatal(err)
	}
}

// unpack returns the mode and the content of each member of an archive.
func unpack(name string, content []byte) map[string]string {
	members := map[string]string{}
	note := func(info fs.FileInfo, r io.Reader) {
		members[info.Name()] = fmt.Sprintf("%s %s", info.Mode(), must(io.ReadAll(r)))
	}
	if path.Ext(name) == ".zip" {
		for _, f := range must(zip.NewReader(bytes.NewReader(content), int64(len(content)))).File {
			note(f.FileInfo(), must(f.Open()))
		}
		return members
	}
	r := tar.NewReader(must(gzip.NewReader(bytes.NewReader(content))))
	for {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			return members
		}
		note(must(header, err).FileInfo(), r)
	}
}

func TestManifestAndChecksumsDescribeTheArchives(t *testing.T) {
	for url, wantFolder := range map[string]string{
		"":                           homepage + "/releases/download/v1.2.3/",
		"https://example.com/drift/": "https://example.com/drift/",
	} {
		folder := filepath.Join(t.TempDir(), "dist")
		publish(t, folder, url, supported)
		read := func(name string) []byte { return must(os.ReadFile(filepath.Join(folder, name))) }
		var manifest struct {
			Spec struct {
				Version   string
				Platforms []struct {
					Selector         struct{ MatchLabels platform }
					URI, SHA256, Bin string
				}
			}
		}
		if err := yaml.Unmarshal(read("drift.yaml"), &manifest); err != nil {
			t.Fatal(err)
		}
		if manifest.Spec.Version != "v1.2.3" || len(manifest.Spec.Platforms) != len(supported) {
			t.Fatalf("the manifest is %+v", manifest)
		}
		var checksums strings.Builder
		for _, entry := range manifest.Spec.Platforms {
			p := entry.Selector.MatchLabels
			gotFolder, name := path.Split(entry.URI)
			sum := fmt.Sprintf("%x", sha256.Sum256(read(name)))
			if gotFolder != wantFolder || entry.SHA256 != sum {
				t.Errorf("%s: got %+v, want the folder %s and the checksum %s", p, entry, wantFolder, sum)
			}
			if strings.HasSuffix(entry.Bin, ".exe") != (p.OS == "windows") {
				t.Errorf("%s: the program is %s", p, entry.Bin)
			}
			want := map[string]string{entry.Bin: "-rwxr-xr-x " + p.String(), "LICENSE": "-rw-r--r-- terms"}
			if got := unpack(name, read(name)); !maps.Equal(got, want) {
				t.Errorf("%s holds %q, want %q", name, got, want)
			}
			fmt.Fprintf(&checksums, "%s  %s\n", sum, name)
		}
		if got := string(read("checksums.txt")); got != checksums.String() {
			t.Errorf("the checksums are\n%s\nwant\n%s", got, &checksums)
		}
	}
}

func TestANarrowerBuildLeavesNoOldArchive(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "dist")
	publish(t, folder, "", supported)
	publish(t, folder, "", []platform{{"linux", "arm64"}})
	want := []string{"checksums.txt", "drift.yaml", "kubectl-drift_linux_arm64.tar.gz"}
	if got := must(fs.Glob(os.DirFS(folder), "*")); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParsePlatforms(t *testing.T) {
	for list, want := range map[string][]platform{
		"":                                      supported,
		"linux/amd64, darwin/arm64 linux/amd64": {{"linux", "amd64"}, {"darwin", "arm64"}},
		"linux":                                 nil,
		"linux/amd64,macos/arm64":               nil,
	} {
		got, err := parsePlatforms(list)
		if !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q: got %v, %v, want %v", list, got, err, want)
		}
	}
}
