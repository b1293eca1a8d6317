// Command dist builds the plugin's archives, their checksums and a krew manifest. Run it with make dist.
package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const homepage = "https://github.com/hashdrift/hashdrift"

// platform is an operating system and an architecture, under Go's names, which krew uses too.
type platform struct{ OS, Arch string }

var supported = []platform{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

func (p platform) String() string { return p.OS + "/" + p.Arch }

// Program is the name of the plugin's executable.
func (p platform) Program() string {
	if p.OS == "windows" {
		return "kubectl-drift.exe"
	}
	return "kubectl-drift"
}

func main() {
	platforms := flag.String("platforms", "", "build only these, as in linux/amd64,darwin/arm64")
	url := flag.String("url", "", "the address of the folder in which the archives will be published")
	flag.Parse()
	if err := run(*platforms, *url); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(list, url string) error {
	platforms, err := parsePlatforms(list)
	if err != nil {
		return err
	}
	license, err := os.ReadFile("LICENSE")
	if err != nil {
		return fmt.Errorf("run this at the top of the repository: %w", err)
	}
	work, err := os.MkdirTemp("", "hashdrift-dist")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()

	r := release{URL: url}
	for _, p := range platforms {
		fmt.Fprintln(os.Stderr, "building for", p)
		program, version, err := build(p, work)
		if err != nil {
			return fmt.Errorf("build for %s: %w", p, err)
		}
		if r.Version != "" && version != r.Version {
			return errors.New("the checkout changed during the build")
		}
		r.Version = version
		if err := r.add(p, program, license); err != nil {
			return err
		}
	}
	return r.write("dist")
}

// parsePlatforms reads a list that commas or spaces divide. An empty one means all platforms.
func parsePlatforms(list string) ([]platform, error) {
	var platforms []platform
	for name := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		system, arch, _ := strings.Cut(name, "/")
		p := platform{system, arch}
		if !slices.Contains(supported, p) {
			return nil, fmt.Errorf("the platform %q is not one of %v", name, supported)
		}
		if !slices.Contains(platforms, p) {
			platforms = append(platforms, p)
		}
	}
	if len(platforms) == 0 {
		return supported, nil
	}
	return platforms, nil
}

// build compiles the plugin. Its version is the one that Go takes from git, so the
// archives and the manifest say what kubectl drift --version does.
func build(p platform, work string) (program []byte, version string, err error) {
	path := filepath.Join(work, p.Program())
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", path, "./cmd/kubectl-drift")
	cmd.Env = append(os.Environ(), "GOOS="+p.OS, "GOARCH="+p.Arch, "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, "", err
	}
	info, err := buildinfo.ReadFile(path)
	if err != nil {
		return nil, "", err
	}
	version = info.Main.Version
	if !strings.HasPrefix(version, "v") {
		version = "v0.0.0-devel" // Go found no git history, and krew demands a semantic version.
	}
	program, err = os.ReadFile(path)
	return program, version, err
}

// release is all that is published for one version.
type release struct {
	Version string
	// URL is the address of the folder that will hold the archives.
	URL      string
	Archives []archive
}

type archive struct {
	Platform platform
	Name     string
	content  []byte
}

// SHA256 returns the archive's checksum in hexadecimal.
func (a archive) SHA256() string { return fmt.Sprintf("%x", sha256.Sum256(a.content)) }

func (r *release) add(p platform, program, license []byte) error {
	pack, extension := tarGz, "tar.gz"
	if p.OS == "windows" {
		pack, extension = zipped, "zip"
	}
	content, err := pack([]file{{p.Program(), 0o755, program}, {"LICENSE", 0o644, license}})
	if err != nil {
		return fmt.Errorf("pack the archive for %s: %w", p, err)
	}
	name := fmt.Sprintf("kubectl-drift_%s_%s.%s", p.OS, p.Arch, extension)
	r.Archives = append(r.Archives, archive{p, name, content})
	return nil
}

// write replaces the folder, so that it never holds an archive which the checksums do not list.
func (r *release) write(folder string) error {
	manifest, err := r.manifest()
	if err != nil {
		return err
	}
	files := map[string][]byte{"drift.yaml": manifest}
	for _, a := range r.Archives {
		files[a.Name] = a.content
		files["checksums.txt"] = fmt.Appendf(files["checksums.txt"], "%s  %s\n", a.SHA256(), a.Name)
	}
	if err := errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o755)); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			return err
		}
	}
	fmt.Fprintf(os.Stderr, "wrote %s to %s\n", r.Version, folder)
	return nil
}
