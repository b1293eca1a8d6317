package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// AppSpec describes a web application.
type AppSpec struct {
	// Image is the container image, which serves HTTP on port 8080.
	// +kubebuilder:validation:MinLength=1
	Image string `json:"image"`

	// Replicas is the number of pods. Without it, the count is left to an autoscaler.
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`

	// Settings become environment variables.
	// +optional
	Settings map[string]string `json:"settings,omitempty"`

	// Storage is the size of the data volume.
	Storage resource.Quantity `json:"storage"`

	// Host, if set, publishes the application through an Ingress.
	// +optional
	Host string `json:"host,omitempty"`
}

// AppStatus is what the operator last saw.
type AppStatus struct {
	// Conditions are Synced and Ready.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// App is a web application with its configuration, credentials and storage.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Synced,type=string,JSONPath=`.status.conditions[?(@.type=="Synced")].status`
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
type App struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec AppSpec `json:"spec"`
	// +optional
	Status AppStatus `json:"status,omitzero"`
}

// AppList is a list of Apps.
// +kubebuilder:object:root=true
type AppList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []App `json:"items"`
}
