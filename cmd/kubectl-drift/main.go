// Command kubectl-drift tells who changed what on the objects that operators manage with hashdrift.
package main

import (
	"context"
	"os"

	"k8s.io/cli-runtime/pkg/genericiooptions"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // the login methods that kubectl has

	"github.com/hashdrift/hashdrift/internal/plugin/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args, genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr}))
}
