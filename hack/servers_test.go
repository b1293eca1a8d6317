package hack_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	essential = "etcd kube-apiserver kubectl"
	all       = essential + " kube-controller-manager"

	// The folders of the three routes, under the home of a test.
	ownFolder     = "own"
	condaFolder   = ".cache/hashdrift/kubernetes-1.34.3/bin"
	envtestFolder = ".cache/hashdrift/envtest/k8s"
)

// The fake tools note their names in the file "calls", and fail if they are listed in BROKEN.
// They fail after writing their files, as a real tool may when its connection drops.
const prelude = `#!/bin/sh
fill() { mkdir -p "$1"; for name in $2; do echo >"$1/$name"; chmod +x "$1/$name"; done; }
finish() { echo "$1" >>"$HOME/calls"; case " $BROKEN " in *" $1 "*) exit 1 ;; esac; }
after() { flag=$1; shift; while [ "$1" != "$flag" ]; do shift; done; echo "$2"; }
`

var fakes = map[string]string{
	"micromamba": `echo progress; fill "$(after -p "$@")/bin" "` + all + `"; finish micromamba`,
	"curl":       `echo >"$(after -o "$@")"; finish curl`,
	"go": `case "$*" in
	  "env GOOS") echo "$SYSTEM" ;;
	  "env GOARCH") echo amd64 ;;
	  "run "*setup-envtest*" use 1.34.x "*) folder=$(after --bin-dir "$@")/k8s; fill "$folder" "` + essential + `"; finish envtest; echo "$folder" ;;
	  *) exit 1 ;;
	esac`,
}

// machine is a home folder and a PATH on which no program can reach a network.
type machine struct {
	// own lists the programs in KUBEBUILDER_ASSETS, which is not set if there is none.
	own          string
	broken       string
	noMicromamba bool
	macOS        bool
	k8s          string

	home string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (m *machine) setUp(t *testing.T) {
	t.Helper()
	m.home = filepath.Join(t.TempDir(), "a home") // with a space, which the script must survive
	bin := filepath.Join(m.home, "bin")
	must(t, os.MkdirAll(bin, 0o700))
	for _, name := range []string{"bash", "chmod", "mkdir", "mv", "rm"} {
		path, err := exec.LookPath(name)
		must(t, err)
		must(t, os.Symlink(path, filepath.Join(bin, name)))
	}
	for name, script := range fakes {
		if name != "micromamba" || !m.noMicromamba {
			must(t, os.WriteFile(filepath.Join(bin, name), []byte(prelude+script), 0o700))
		}
	}
	must(t, os.Mkdir(filepath.Join(m.home, ownFolder), 0o700))
	for name := range strings.FieldsSeq(m.own) {
		must(t, os.WriteFile(filepath.Join(m.home, ownFolder, name), nil, 0o700))
	}
}

// outcome is what a run did, with the home folder cut from every path.
type outcome struct {
	folder, calls, said string
	code                int
}

func (m *machine) run(t *testing.T, args ...string) outcome {
	t.Helper()
	calls := filepath.Join(m.home, "calls")
	must(t, os.WriteFile(calls, nil, 0o600))
	cmd := exec.Command("./servers", args...)
	cmd.Env = []string{"HOME=" + m.home, "PATH=" + filepath.Join(m.home, "bin"), "BROKEN=" + m.broken, "K8S=" + m.k8s, "SYSTEM=linux"}
	if m.macOS {
		cmd.Env = append(cmd.Env, "SYSTEM=darwin")
	}
	if m.own != "" {
		cmd.Env = append(cmd.Env, "KUBEBUILDER_ASSETS="+filepath.Join(m.home, ownFolder))
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	called, err := os.ReadFile(calls)
	must(t, err)
	tidy := strings.NewReplacer(m.home+"/", "", "hack/servers: ", "", "progress\n", "")
	return outcome{
		folder: strings.TrimSpace(strings.TrimPrefix(stdout.String(), m.home+"/")),
		calls:  strings.Join(strings.Fields(string(called)), " "),
		said:   strings.TrimSpace(tidy.Replace(stderr.String())),
		code:   cmd.ProcessState.ExitCode(),
	}
}

func lines(each ...string) string { return strings.Join(each, "\n") }

func TestServersTriesEachRouteInTurn(t *testing.T) {
	const (
		noMicromamba = "tried conda-forge, but micromamba is not on the PATH"
		condaFailed  = "tried conda-forge, but micromamba could not install Kubernetes 1.34.3"
		usingEnvtest = "using setup-envtest: " + envtestFolder
		envtestLacks = "tried setup-envtest, but " + envtestFolder + " lacks kube-controller-manager"
		willFail     = "; the tests that need kube-controller-manager will fail"
	)
	demo := []string{"--no-controller-manager"}
	tests := []struct {
		reason  string
		machine machine
		args    []string
		want    outcome
	}{{
		reason:  "a complete folder of the user's own needs no tool",
		machine: machine{own: all},
		want:    outcome{folder: ownFolder},
	}, {
		reason: "nothing is said when the first route that applies works",
		want:   outcome{folder: condaFolder, calls: "micromamba"},
	}, {
		reason:  "the folder of a kubebuilder project has no controller manager",
		machine: machine{own: essential},
		want: outcome{folder: condaFolder, calls: "micromamba", said: lines(
			"tried KUBEBUILDER_ASSETS, but own lacks kube-controller-manager", "using conda-forge: "+condaFolder)},
	}, {
		reason:  "that folder is enough for the demo",
		machine: machine{own: essential},
		args:    demo,
		want:    outcome{folder: ownFolder},
	}, {
		reason:  "most machines have no micromamba",
		machine: machine{noMicromamba: true},
		want:    outcome{folder: envtestFolder, calls: "envtest curl", said: lines(noMicromamba, usingEnvtest)},
	}, {
		reason:  "conda-forge lacks some versions",
		machine: machine{broken: "micromamba"},
		want:    outcome{folder: envtestFolder, calls: "micromamba envtest curl", said: lines(condaFailed, usingEnvtest)},
	}, {
		reason:  "the demo downloads no controller manager",
		machine: machine{noMicromamba: true},
		args:    demo,
		want:    outcome{folder: envtestFolder, calls: "envtest", said: lines(noMicromamba, usingEnvtest)},
	}, {
		reason:  "most tests can run when only the controller manager cannot be had",
		machine: machine{noMicromamba: true, broken: "curl"},
		want: outcome{folder: envtestFolder, calls: "envtest curl", said: lines(
			noMicromamba, "could not download kube-controller-manager 1.34.3", envtestLacks, "using "+envtestFolder+willFail)},
	}, {
		reason:  "macOS has no controller manager to download, and the user's folder comes first",
		machine: machine{own: essential, noMicromamba: true, macOS: true},
		want: outcome{folder: ownFolder, calls: "envtest", said: lines(
			"tried KUBEBUILDER_ASSETS, but own lacks kube-controller-manager", noMicromamba, envtestLacks, "using own"+willFail)},
	}, {
		reason:  "when every route fails, each is named",
		machine: machine{own: "kubectl", broken: "micromamba envtest"},
		args:    demo,
		want: outcome{code: 1, calls: "micromamba envtest", said: lines(
			"tried KUBEBUILDER_ASSETS, but own lacks etcd, kube-apiserver", condaFailed,
			"tried setup-envtest, but it could not fetch Kubernetes 1.34.x",
			"found no servers. Set KUBEBUILDER_ASSETS to a folder that holds etcd, kube-apiserver, kubectl.")},
	}, {
		reason:  "a version is part of a path, so it is checked first",
		machine: machine{k8s: "1.34"},
		want:    outcome{code: 2, said: `K8S is "1.34", and must be a version such as 1.34.3`},
	}, {
		reason: "a mistyped option fetches nothing",
		args:   []string{"--demo"},
		want:   outcome{code: 2, said: "the only option is --no-controller-manager"},
	}}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			test.machine.setUp(t)
			if got := test.machine.run(t, test.args...); got != test.want {
				t.Errorf("got  %+v\nwant %+v", got, test.want)
			}
		})
	}
}

func TestServersFetchesAgainOnlyAfterAFailure(t *testing.T) {
	tests := []struct {
		reason        string
		machine       machine
		folder, calls string
	}{
		{"an installation is kept", machine{}, condaFolder, ""},
		{"a failed installation is not", machine{broken: "micromamba"}, condaFolder, "micromamba"},
		{"a download is kept", machine{noMicromamba: true}, envtestFolder, "envtest"},
		{"a failed download is not", machine{noMicromamba: true, broken: "curl"}, envtestFolder, "envtest curl"},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			m := test.machine
			m.setUp(t)
			m.run(t)
			m.broken = ""
			if got := m.run(t); got.folder != test.folder || got.calls != test.calls {
				t.Errorf("the second run gave %+v, want %s after the calls %q", got, test.folder, test.calls)
			}
		})
	}
}
