package testcluster

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// Main is a TestMain that runs the tests against one cluster. Without a server they fail; they never skip.
func Main(m *testing.M, cluster **Cluster, o Options) {
	c, err := Start(o)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer c.Stop()
	c.stopOnInterrupt()
	*cluster = c
	m.Run()
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Controllers returns the settings for the controllers of a test's manager. One process has many of the same name.
func Controllers() config.Controller {
	return config.Controller{SkipNameValidation: new(true), UsePriorityQueue: new(usePriorityQueue)}
}

// Run starts a manager. The function that it returns stops it, waits for that, and ends the test if it has failed.
func Run(t testing.TB, mgr manager.Runnable) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- mgr.Start(ctx) }()
	return func() {
		cancel()
		Must(t, <-stopped)
	}
}

// Eventually waits until check returns nil, and fails the test with its last error if it never does.
func Eventually(t testing.TB, patience time.Duration, check func() error) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("after %s: %v", patience, err)
		}
	}
}
