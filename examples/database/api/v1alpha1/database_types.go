package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// DatabaseSpec describes a replicated database.
type DatabaseSpec struct {
	// Version is the release of the database, such as "1.0". The schema is migrated before any server gets a newer one.
	// +kubebuilder:validation:Pattern=`^[0-9]+(\.[0-9]+)+$`
	// +kubebuilder:validation:MaxLength=16
	Version string `json:"version"`

	// Replicas is the number of servers. Each has a disk and a Service of its own.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=99
	Replicas int32 `json:"replicas"`

	// Storage is the size of each replica's disk. It can grow, if the default StorageClass allows expansion.
	Storage resource.Quantity `json:"storage"`

	// TLSSecretName names a Secret with the servers' certificate. The servers restart when it is renewed.
	// +kubebuilder:validation:MinLength=1
	TLSSecretName string `json:"tlsSecretName"`

	// HoldRestarts shuts the maintenance window. Migrations and restarts wait, unless the servers are broken.
	// +optional
	HoldRestarts bool `json:"holdRestarts,omitempty"`
}

// DatabaseStatus is what the operator last saw.
type DatabaseStatus struct {
	// Conditions are Synced and Ready.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// Database is a set of servers that replicate to each other.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:validation:XValidation:rule="self.metadata.name.matches('^[a-z][-a-z0-9]{0,35}$')",message="the name begins those of Services and Jobs, so it must start with a letter, and have no dot and at most 36 characters"
// +kubebuilder:printcolumn:name=Version,type=string,JSONPath=`.spec.version`
// +kubebuilder:printcolumn:name=Synced,type=string,JSONPath=`.status.conditions[?(@.type=="Synced")].status`
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
type Database struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec DatabaseSpec `json:"spec"`
	// +optional
	Status DatabaseStatus `json:"status,omitzero"`
}

// DatabaseList is a list of Databases.
// +kubebuilder:object:root=true
type DatabaseList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Database `json:"items"`
}
