//go:build unix

package fleet

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
)

// serverCPU returns the CPU time so far of the kube-apiserver that this process has started.
// It is zero except on Linux. The server's metrics have the same figure, but serving them would add to it.
func serverCPU() time.Duration {
	const user, system, tick = 13, 14, 10 * time.Millisecond
	threads, _ := filepath.Glob("/proc/self/task/*/children")
	for _, thread := range threads {
		children, _ := os.ReadFile(thread)
		for child := range strings.FieldsSeq(string(children)) {
			stat, _ := os.ReadFile(fmt.Sprintf("/proc/%s/stat", child))
			if fields := strings.Fields(string(stat)); len(fields) > system && fields[1] == "(kube-apiserver)" {
				inUser, _ := strconv.Atoi(fields[user])
				inSystem, _ := strconv.Atoi(fields[system])
				return time.Duration(inUser+inSystem) * tick
			}
		}
	}
	return 0
}

// idleLoad returns the share of a core that the server uses while nobody asks it anything.
func idleLoad() float64 {
	begun, before := time.Now(), serverCPU()
	time.Sleep(10 * time.Second)
	return float64(serverCPU()-before) / float64(time.Since(begun))
}

// storedSize returns the bytes of one family. The server stores a custom resource as JSON, and the others as protobuf.
func (f *fleet) storedSize() int {
	app := f.named(&v1alpha1.App{}, 0)
	key := client.ObjectKeyFromObject(app)
	must(f, cluster.Admin.Get(f.Context(), key, app))
	text, err := json.Marshal(app)
	must(f, err)
	size := len(text)
	for _, child := range emptyChildren() {
		must(f, cluster.Admin.Get(f.Context(), key, child))
		size += child.(interface{ Size() int }).Size()
	}
	return size
}
