// Command kubectl-drift tells who changed what on the objects that operators manage with hashdrift.
package main

import (
	"context"
	"os"
	"runtime"

	"k8s.io/cli-runtime/pkg/genericiooptions"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // the login methods that kubectl has

	"github.com/hashdrift/hashdrift/internal/plugin/cli"
)

// headroom is how many more bytes of garbage may gather between two collections. A scan keeps so little that it would
// otherwise collect every few megabytes. A higher GOGC would do the same, but would multiply the memory that large objects take.
const headroom = 16 << 20

func main() {
	ballast := make([]byte, headroom) // The collector counts it as live. Nothing writes to it, so it takes no memory itself.
	code := cli.Run(context.Background(), os.Args, genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr})
	runtime.KeepAlive(ballast)
	os.Exit(code)
}
