// Package operator runs sharded databases. It is written from the manual as a user would write it, and uses only
// hashdrift's public API.
package operator

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Owner is the operator's name, and the API group of its parents.
const Owner = "shards.lab.test"

// Database is the parent.
type Database struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   Spec   `json:"spec"`
	Status Status `json:"status,omitzero"`
}

// Spec is what the user asks for.
type Spec struct {
	// Version is the tag of the servers' image. Each version has a migration, which runs before any server gets it.
	Version string `json:"version"`
	// Each shard is a StatefulSet with that many replicas, that partition, and disks of that size.
	Shards    int32 `json:"shards"`
	Replicas  int32 `json:"replicas"`
	Partition int32 `json:"partition"`
	DiskGi    int64 `json:"diskGi"`
	// DeleteDisks has the claims and the password go with the Database. Otherwise they outlive it.
	DeleteDisks bool `json:"deleteDisks"`
	// A server reads Buffers only when it starts. It reloads LogLevel by itself.
	Buffers  int `json:"buffers"`
	LogLevel int `json:"logLevel"`
	// Autoscaled gives the proxy an autoscaler.
	Autoscaled bool `json:"autoscaled"`
	// Archived adds a custom resource, whose own operator gives it a claim.
	Archived bool `json:"archived"`
	// SharedWith is a namespace that gets a Secret with the password. It may be empty.
	SharedWith string `json:"sharedWith"`
}

// Status has the conditions Synced and Ready.
type Status struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// DatabaseList is a list of Databases.
type DatabaseList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Database `json:"items"`
}

// DeepCopy returns a copy that shares nothing with d.
func (d *Database) DeepCopy() *Database {
	c := *d
	c.ObjectMeta, c.Status.Conditions = *d.ObjectMeta.DeepCopy(), slices.Clone(d.Status.Conditions)
	return &c
}

// DeepCopyObject implements [runtime.Object].
func (d *Database) DeepCopyObject() runtime.Object { return d.DeepCopy() }

// DeepCopyObject implements [runtime.Object].
func (l *DatabaseList) DeepCopyObject() runtime.Object {
	c := &DatabaseList{TypeMeta: l.TypeMeta, ListMeta: *l.DeepCopy()}
	for i := range l.Items {
		c.Items = append(c.Items, *l.Items[i].DeepCopy())
	}
	return c
}

// The kinds that are not built in. The test cluster does not serve that of the monitor.
var (
	DatabaseKind = schema.GroupVersionKind{Group: Owner, Version: "v1", Kind: "Database"}
	ArchiveKind  = schema.GroupVersionKind{Group: "conformance.test", Version: "v1", Kind: "Widget"}
	monitorKind  = schema.GroupVersionKind{Group: "monitoring.coreos.com", Version: "v1", Kind: "ServiceMonitor"}
)

// AddToScheme registers the parent's kind.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(DatabaseKind.GroupVersion(), &Database{}, &DatabaseList{})
	metav1.AddToGroupVersion(scheme, DatabaseKind.GroupVersion())
	return nil
}
