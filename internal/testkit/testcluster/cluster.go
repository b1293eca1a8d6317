// Package testcluster runs a real control plane on loopback, for the tests, the benchmarks and the demo.
package testcluster

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// Options say what a cluster has besides etcd, kube-apiserver and the Widget CRD.
type Options struct {
	// Controllers starts kube-controller-manager.
	Controllers bool
	// DaemonSets and Jobs add those controllers to it. Without them, a test can write such an object's status itself.
	DaemonSets, Jobs bool
	// Webhook serves the mutations that an object's "mutate" label names.
	Webhook bool
	// OwnerRights has the server ask for rights on owner references, as OpenShift does.
	OwnerRights bool
	// CRDs is a folder of more definitions, and AddToScheme registers more Go types.
	CRDs        string
	AddToScheme func(*runtime.Scheme) error
	// ServerFlags are more flags for kube-apiserver, by name.
	ServerFlags map[string]string
}

// Cluster is a running control plane.
type Cluster struct {
	Config *rest.Config
	Scheme *runtime.Scheme
	// Admin reads and writes with no cache.
	Admin client.Client
	// Kubeconfig is the path of the administrator's file.
	Kubeconfig string
	Env        *envtest.Environment

	stops []func()
}

// Start starts a cluster from the binaries in KUBEBUILDER_ASSETS.
func Start(o Options) (c *Cluster, err error) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		return nil, errors.New("KUBEBUILDER_ASSETS is not set: use make, or export KUBEBUILDER_ASSETS=$(hack/servers)")
	}
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	c = &Cluster{Scheme: NewScheme(), Env: &envtest.Environment{
		CRDs:               []*apiextensionsv1.CustomResourceDefinition{widgetCRD()},
		UseExistingCluster: new(false),
	}}
	if o.CRDs != "" {
		c.Env.CRDDirectoryPaths, c.Env.ErrorIfCRDPathMissing = []string{o.CRDs}, true
	}
	if o.AddToScheme != nil {
		utilruntime.Must(o.AddToScheme(c.Scheme))
	}
	if o.Webhook {
		c.Env.WebhookInstallOptions = webhookOptions()
	}
	if err := c.start(o); err != nil {
		c.Stop()
		return nil, err
	}
	return c, nil
}

// NewScheme returns a scheme of the built-in kinds.
func NewScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	utilruntime.Must(errors.Join(clientgoscheme.AddToScheme(scheme), apiextensionsv1.AddToScheme(scheme)))
	return scheme
}

func (c *Cluster) start(o Options) (err error) {
	c.Env.ControlPlane.GetAPIServer().Configure().
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none").
		Set("enable-aggregator-routing", "true"). // never dial a Service's cluster IP
		Set("service-cluster-ip-range", "10.0.0.0/16")
	if o.OwnerRights {
		c.Env.ControlPlane.GetAPIServer().Configure().Set("enable-admission-plugins", "OwnerReferencesPermissionEnforcement")
	}
	for name, value := range o.ServerFlags {
		c.Env.ControlPlane.GetAPIServer().Configure().Set(name, value)
	}
	c.stops = append(c.stops, func() { _ = c.Env.Stop() })
	if c.Config, err = c.Env.Start(); err != nil {
		return fmt.Errorf("start the API server: %w", err)
	}
	c.Config.QPS, c.Config.WarningHandler = -1, rest.NoWarnings{}
	if c.Admin, err = client.New(c.Config, client.Options{Scheme: c.Scheme}); err != nil {
		return err
	}
	home, err := os.MkdirTemp("", "hashdrift")
	if err != nil {
		return err
	}
	c.stops = append(c.stops, func() { _ = os.RemoveAll(home) })
	c.Kubeconfig = filepath.Join(home, "kubeconfig")
	if err := os.WriteFile(c.Kubeconfig, c.Env.KubeConfig, 0o600); err != nil {
		return err
	}
	if o.Webhook {
		if err := c.serveWebhook(); err != nil {
			return err
		}
	}
	if o.Controllers {
		return c.runControllers(o)
	}
	return nil
}

func (c *Cluster) runControllers(o Options) error {
	controllers := "deployment,replicaset,statefulset,garbagecollector,clusterrole-aggregation,persistentvolume-binder,pvc-protection,pv-protection"
	if o.DaemonSets {
		controllers += ",daemonset"
	}
	if o.Jobs {
		controllers += ",job"
	}
	cmd := exec.Command(Binary("kube-controller-manager"),
		"--kubeconfig="+c.Kubeconfig, "--secure-port=0", "--leader-elect=false", "--kube-api-qps=500", "--kube-api-burst=500",
		"--pvclaimbinder-sync-period=1s", "--controllers="+controllers)
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("start kube-controller-manager: %w", err)
	}
	c.stops = append(c.stops, func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	return nil
}

// Stop ends all of the cluster's processes.
func (c *Cluster) Stop() {
	for i := len(c.stops) - 1; i >= 0; i-- {
		c.stops[i]()
	}
}

// stopOnInterrupt keeps the servers from outliving a run that is interrupted.
func (c *Cluster) stopOnInterrupt() {
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupt
		c.Stop()
		os.Exit(1)
	}()
}

// Binary returns the path of one of the cluster's programs.
func Binary(name string) string { return filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), name) }

// Command prepares a program that finds this cluster as kubectl does, and no other.
func (c *Cluster) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "KUBECONFIG="+c.Kubeconfig, "KUBECACHEDIR="+filepath.Dir(c.Kubeconfig))
	return cmd
}

// Kubectl runs the real kubectl, with extra environment variables, and returns its output.
func (c *Cluster) Kubectl(env []string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := c.Command(Binary("kubectl"), args...)
	cmd.Env, cmd.Stderr = append(cmd.Env, env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		return string(out), fmt.Errorf("kubectl %q: %w: %s", args, err, &stderr)
	}
	return string(out), nil
}
