package testcluster

import (
	_ "embed"
	"encoding/json"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"
)

// widget is a custom resource with one field of each sort that the server treats differently.
//
//go:embed widget.yaml
var widget []byte

func widgetCRD() *apiextensionsv1.CustomResourceDefinition {
	var crd apiextensionsv1.CustomResourceDefinition
	utilruntime.Must(yaml.Unmarshal(widget, &crd))
	return &crd
}

// Widget is a Go type for the custom resource. Like one that lags behind its CRD, it lacks most fields.
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              WidgetSpec `json:"spec"`
}

// WidgetSpec is the content of a Widget.
type WidgetSpec struct {
	Size     int       `json:"size"`
	Balancer *Balancer `json:"balancer,omitempty"`
	Rules    []Rule    `json:"rules,omitempty"`
}

// Balancer has a false that is sent.
type Balancer struct {
	Enabled bool `json:"enabled"`
}

// Rule is an item of an atomic list. It lacks the weight, which the server defaults.
type Rule struct {
	Host string `json:"host"`
}

// WidgetList is a list of Widgets.
type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Widget `json:"items"`
}

// DeepCopyObject implements runtime.Object.
func (w *Widget) DeepCopyObject() runtime.Object { return clone(w) }

// DeepCopyObject implements runtime.Object.
func (l *WidgetList) DeepCopyObject() runtime.Object { return clone(l) }

func clone[T any](from *T) *T {
	text, err := json.Marshal(from)
	utilruntime.Must(err)
	to := new(T)
	utilruntime.Must(json.Unmarshal(text, to))
	return to
}

// AddWidget registers the Go type.
func AddWidget(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: "conformance.test", Version: "v1"}
	scheme.AddKnownTypes(version, &Widget{}, &WidgetList{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}
