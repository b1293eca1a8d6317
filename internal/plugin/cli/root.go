// Package cli is the kubectl-drift command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	goyaml "go.yaml.in/yaml/v2"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Exit codes. An error wins over findings, so that a CI job cannot pass by seeing nothing.
const (
	exitClean    = 0
	exitFindings = 1
	exitError    = 2
)

// exit ends a command that has already said why.
type exit int

func (e exit) Error() string { return fmt.Sprint("exit code ", int(e)) }

// env is what all commands share.
type env struct {
	genericiooptions.IOStreams
	kube *genericclioptions.ConfigFlags
}

// Run runs the command line, of which args[0] is the program, and returns the exit code.
func Run(ctx context.Context, args []string, streams genericiooptions.IOStreams) int {
	klog.SetLogger(logr.Discard()) // the scan names what fails, once
	goyaml.FutureLineWrap()        // A sentence or a value in YAML stays on one line, where grep finds it.
	program, args := filepath.Base(args[0]), args[1:]
	if strings.HasPrefix(program, "kubectl_complete-") { // how kubectl asks a plugin for completions
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	}
	root := newRoot(streams)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if code, ok := errors.AsType[exit](err); ok {
		return int(code)
	} else if err != nil {
		fmt.Fprintln(streams.ErrOut, "error:", object.Escape(strings.Join(strings.Fields(err.Error()), " ")))
		return exitError
	}
	return exitClean
}

func newRoot(streams genericiooptions.IOStreams) *cobra.Command {
	e := &env{streams, genericclioptions.NewConfigFlags(true).WithDiscoveryQPS(100)}
	e.kube.WrapConfigFn = func(config *rest.Config) *rest.Config {
		config.WarningHandler = rest.NoWarnings{} // about deprecated kinds that a scan lists
		return config
	}
	root := &cobra.Command{
		Use:   "kubectl-drift",
		Short: "Tell who changed what on the objects that operators manage with hashdrift",
		Long: `Tell who changed what on the objects that operators manage with hashdrift.
An operator stamps each object that it writes with two annotations, and the plugin needs nothing else.
Only pause and resume write to the cluster.

The exit code is 0 if all is well, and 1 if there are findings. It is 2 after an error,
after an incomplete scan, and when no object could be checked.`,
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl drift"},
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.ErrOut)
	root.AddCommand(newAudit(e), newDiff(e), newExplain(e), newPause(e), newResume(e), newGuard(e), newHash(e))
	e.kube.AddFlags(root.PersistentFlags())
	complete(root, "namespace", e.completeNamespaces)
	complete(root, "context", e.completeContexts)
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
