// Command operator ensures the one object on its standard input, and prints the action.
// The tests of test/skew build it with the oldest and with the newest dependencies.
package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/drift"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	manifest, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	desired := &unstructured.Unstructured{}
	if err := yaml.Unmarshal(manifest, desired); err != nil {
		return err
	}
	// Only the file that the test names is read, so this never finds a developer's own cluster.
	kubeconfig, err := os.ReadFile(os.Getenv("KUBECONFIG"))
	if err != nil {
		return err
	}
	config, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	if err != nil {
		return err
	}
	c, err := client.New(config, client.Options{})
	if err != nil {
		return err
	}
	tracker, err := drift.New(c, "skew.example.com")
	if err != nil {
		return err
	}
	result, err := tracker.Ensure(context.Background(), desired)
	fmt.Println(result.Action)
	return err
}
