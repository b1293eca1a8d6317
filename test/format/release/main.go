// Command release plays or observes a situation, or reconciles a family, with the library that it was built against.
// The rollback test builds it against v0.3.
//
//	release KUBECONFIG play      < situation.json
//	release KUBECONFIG observe   < situation.json > outcome.json
//	release KUBECONFIG reconcile < family.json    > pass.json
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/hashdrift/hashdrift/test/format/situation"
)

var errUsage = errors.New("usage: release KUBECONFIG play|observe|reconcile < input.json")

func main() {
	log.SetLogger(logr.Discard())
	if err := run(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) != 2 {
		return errUsage
	}
	config, err := load(args[0])
	if err != nil {
		return err
	}
	if args[1] == "reconcile" {
		return reconcile(ctx, config)
	}
	var s situation.Situation
	if err := json.NewDecoder(os.Stdin).Decode(&s); err != nil {
		return err
	}
	switch args[1] {
	case "play":
		return s.Play(ctx, config)
	case "observe":
		outcome, err := s.Observe(ctx, config, nil)
		if err != nil {
			return err
		}
		return json.NewEncoder(os.Stdout).Encode(outcome)
	}
	return errUsage
}

func reconcile(ctx context.Context, config *rest.Config) error {
	var family situation.Family
	if err := json.NewDecoder(os.Stdin).Decode(&family); err != nil {
		return err
	}
	pass, err := family.Reconcile(ctx, config)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(pass)
}

// load reads this kubeconfig alone, and never falls back to the user's own cluster.
func load(path string) (*rest.Config, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.RESTConfigFromKubeConfig(text)
	if err != nil {
		return nil, err
	}
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	return config, nil
}
