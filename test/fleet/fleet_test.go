//go:build unix

package fleet

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/testsite"
)

var (
	cluster *testcluster.Cluster
	must    = testcluster.Must
)

func TestMain(m *testing.M) {
	if options, isOperator := os.LookupEnv(operatorVariable); isOperator {
		operate(options)
		return
	}
	options := testcluster.Options{CRDs: "../../examples/operator/config/crd", AddToScheme: v1alpha1.AddToScheme}
	testcluster.Main(m, &cluster, options)
}

// cost is what one phase has cost for the whole fleet.
type cost struct {
	// requests are counted by verb and resource, and passes by parent.
	requests, passes       map[string]int
	operatorCPU, serverCPU time.Duration
	// elapsed is the time in which serverCPU was used.
	elapsed time.Duration
}

// fleet is a namespace with parents and their operator.
type fleet struct {
	testing.TB
	operatorOptions
	parents int
	// spent is the cost of the current phase so far.
	spent *cost

	commands io.Writer
	answers  *json.Decoder
	stop     func()
}

func newFleet(t testing.TB, parents int, o operatorOptions) *fleet {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "fleet-"}}
	must(t, cluster.Admin.Create(t.Context(), namespace))
	o.Kubeconfig, o.Namespace = cluster.Kubeconfig, namespace.Name
	return &fleet{TB: t, operatorOptions: o, parents: parents}
}

// start runs the test binary again, as the operator.
func (f *fleet) start() {
	options, err := json.Marshal(f.operatorOptions)
	must(f, err)
	process := cluster.Command(os.Args[0])
	process.Env, process.Stderr = append(process.Env, operatorVariable+"="+string(options)), os.Stderr
	f.commands, err = process.StdinPipe()
	must(f, err)
	answers, err := process.StdoutPipe()
	must(f, err)
	must(f, process.Start())
	f.answers = json.NewDecoder(answers)
	f.stop = sync.OnceFunc(func() { _, _ = process.Process.Kill(), process.Wait() })
	f.Cleanup(f.stop)
}

func (f *fleet) patience() time.Duration { return testsite.Patience * time.Duration(1+f.parents/50) }

// ask sends the operator a command, and adds what it has used since the last one to the current phase.
func (f *fleet) ask(command string) (used usage) {
	defer time.AfterFunc(f.patience(), f.stop).Stop() // An operator that never comes to rest would never answer.
	fmt.Fprintln(f.commands, command)
	if err := f.answers.Decode(&used); err != nil {
		f.Fatalf("%s has ended, or never came to rest: %v", f.Way, err)
	}
	f.spent.operatorCPU += used.CPU
	for request, n := range used.Requests {
		f.spent.requests[request] += n
	}
	for parent, n := range used.Passes {
		f.spent.passes[parent] += n
	}
	return used
}

// step does something, and waits until the operator is at rest and every family is in the wanted state.
// The server's time for the last check of that is left out.
func (f *fleet) step(do func(), want state) {
	begun, before := time.Now(), serverCPU()
	do()
	var elapsed, used time.Duration
	testcluster.Eventually(f, f.patience(), func() error {
		f.ask("rest")
		elapsed, used = time.Since(begun), serverCPU()-before
		return f.check(want)
	})
	f.ask("usage") // The operator may have finished only during the check.
	f.spent.elapsed += elapsed
	f.spent.serverCPU += used
}
