package operator

import (
	"fmt"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// DatabaseLabel has the parent's name on each child and each pod.
	DatabaseLabel = "database"
	// PartLabel tells apart the pods of the shards, the proxy and the migrations.
	PartLabel = "part"
	// PasswordKey is the key of both Secrets.
	PasswordKey = "password"
	// BuffersKey is the key of a shard's config that needs a restart.
	BuffersKey = "buffers"
	// ImagePrefix comes before the version in the image of a server or a migration.
	ImagePrefix = "database:"
	// ArchiveClaimKey is the annotation in which an archive's operator names its claim, once that is bound.
	ArchiveClaimKey = "archive.lab.test/claim"
)

// Release counts what the operator's own upgrades have changed in its children.
type Release struct {
	// Sidecar is the version of an exporter in every pod of a shard or a proxy. The first release has none.
	Sidecar int
	// ProxySelector and PasswordType change immutable fields.
	ProxySelector, PasswordType int
}

// Children are the desired objects of one Database. Those that it does not ask for are nil.
type Children struct {
	// Password and Connection have no data yet.
	Password, Connection *corev1.Secret
	// Certificate only names the user's Secret.
	Certificate *corev1.Secret
	Migration   *batchv1.Job
	Shards      []Shard
	// Routes is the proxy's config. Its name changes with its data, since the two must change together.
	Routes           *corev1.ConfigMap
	Proxy            *appsv1.Deployment
	ProxyService     *corev1.Service
	Autoscaler       *autoscalingv2.HorizontalPodAutoscaler
	Archive, Monitor *unstructured.Unstructured
}

// Shard is the children of one shard, which all have the same name.
type Shard struct {
	Config  *corev1.ConfigMap
	Peers   *corev1.Service
	Budget  *policyv1.PodDisruptionBudget
	Servers *appsv1.StatefulSet
}

// ChildrenOf builds the children.
func ChildrenOf(db *Database, release Release) Children {
	b := builder{db, release}
	c := Children{
		Password:     &corev1.Secret{ObjectMeta: b.named("password"), Type: b.passwordType()},
		Certificate:  &corev1.Secret{ObjectMeta: b.named("certificate")},
		Migration:    b.migration(),
		Routes:       b.routes(),
		Proxy:        b.proxy(),
		ProxyService: b.service("proxy", ""),
		Monitor:      b.custom(monitorKind, "monitor"),
	}
	for i := range db.Spec.Shards {
		c.Shards = append(c.Shards, b.shard(fmt.Sprint("shard", i)))
	}
	if db.Spec.SharedWith != "" {
		c.Connection = &corev1.Secret{ObjectMeta: b.named("connection")}
		c.Connection.Namespace = db.Spec.SharedWith
	}
	if db.Spec.Autoscaled {
		c.Autoscaler = b.autoscaler()
	}
	if db.Spec.Archived {
		c.Archive = b.custom(ArchiveKind, "archive")
	}
	return c
}

// All returns the children that are to exist in a cluster with no monitors.
func (c Children) All() []client.Object {
	all := []client.Object{c.Password, c.Migration, c.Routes, c.Proxy, c.ProxyService}
	for _, shard := range c.Shards {
		all = append(all, shard.Config, shard.Peers, shard.Budget, shard.Servers)
	}
	if c.Connection != nil {
		all = append(all, c.Connection)
	}
	if c.Autoscaler != nil {
		all = append(all, c.Autoscaler)
	}
	if c.Archive != nil {
		all = append(all, c.Archive)
	}
	return all
}

type builder struct {
	db      *Database
	release Release
}

func (b builder) nameOf(part string) string { return b.db.Name + "-" + part }

func (b builder) named(part string) metav1.ObjectMeta {
	labels := map[string]string{DatabaseLabel: b.db.Name}
	return metav1.ObjectMeta{Namespace: b.db.Namespace, Name: b.nameOf(part), Labels: labels}
}

func (b builder) podLabels(part string) map[string]string {
	return map[string]string{DatabaseLabel: b.db.Name, PartLabel: part}
}

func (b builder) passwordType() corev1.SecretType {
	return corev1.SecretType(fmt.Sprint(Owner, "/password-", b.release.PasswordType))
}

func (b builder) custom(kind schema.GroupVersionKind, part string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"size": int64(1)}}}
	obj.SetGroupVersionKind(kind)
	obj.SetNamespace(b.db.Namespace)
	obj.SetName(b.nameOf(part))
	obj.SetLabels(b.named(part).Labels)
	return obj
}

func (b builder) service(part, clusterIP string) *corev1.Service {
	return &corev1.Service{ObjectMeta: b.named(part), Spec: corev1.ServiceSpec{
		ClusterIP: clusterIP,
		Selector:  b.podLabels(part),
		Ports:     []corev1.ServicePort{{Name: "sql", Port: 5432, TargetPort: intstr.FromString("sql")}},
	}}
}

// pod names its node, because the test cluster has no scheduler.
func (b builder) pod(labels map[string]string, image string, volumes ...corev1.Volume) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: maps.Clone(labels)}, Spec: corev1.PodSpec{
		NodeName:   "node",
		Containers: []corev1.Container{{Name: "main", Image: image}},
		Volumes:    append(volumes, b.secretVolume("password")),
	}}
}

func (b builder) withSidecar(pod corev1.PodTemplateSpec) corev1.PodTemplateSpec {
	if b.release.Sidecar > 0 {
		exporter := corev1.Container{Name: "exporter", Image: fmt.Sprint("exporter:", b.release.Sidecar)}
		pod.Spec.Containers = append(pod.Spec.Containers, exporter)
	}
	return pod
}

func (b builder) secretVolume(part string) corev1.Volume {
	source := &corev1.SecretVolumeSource{SecretName: b.nameOf(part)}
	return corev1.Volume{Name: part, VolumeSource: corev1.VolumeSource{Secret: source}}
}

func configVolume(config *corev1.ConfigMap) corev1.Volume {
	source := &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: config.Name}}
	return corev1.Volume{Name: "config", VolumeSource: corev1.VolumeSource{ConfigMap: source}}
}

func (b builder) migration() *batchv1.Job {
	pod := b.pod(b.podLabels("migration"), ImagePrefix+b.db.Spec.Version)
	pod.Spec.RestartPolicy = corev1.RestartPolicyNever
	return &batchv1.Job{ObjectMeta: b.named("migrate-" + b.db.Spec.Version), Spec: batchv1.JobSpec{
		BackoffLimit:          new(int32(0)),
		ActiveDeadlineSeconds: new(int64(24 * 60 * 60)),
		Template:              pod,
	}}
}

func (b builder) shard(part string) Shard {
	spec, selector := b.db.Spec, &metav1.LabelSelector{MatchLabels: b.podLabels(part)}
	config := &corev1.ConfigMap{ObjectMeta: b.named(part), Data: map[string]string{
		BuffersKey: fmt.Sprint(spec.Buffers),
		"logLevel": fmt.Sprint(spec.LogLevel),
	}}
	pod := b.pod(b.podLabels(part), ImagePrefix+spec.Version, configVolume(config), b.secretVolume("certificate"))
	return Shard{
		Config: config,
		Peers:  b.service(part, corev1.ClusterIPNone),
		Budget: &policyv1.PodDisruptionBudget{ObjectMeta: b.named(part), Spec: policyv1.PodDisruptionBudgetSpec{
			MaxUnavailable: new(intstr.FromInt32(1)),
			Selector:       selector,
		}},
		Servers: &appsv1.StatefulSet{ObjectMeta: b.named(part), Spec: appsv1.StatefulSetSpec{
			Replicas:    &spec.Replicas,
			ServiceName: b.nameOf(part),
			Selector:    selector,
			Template:    b.withSidecar(pod),
			UpdateStrategy: appsv1.StatefulSetUpdateStrategy{
				Type:          appsv1.RollingUpdateStatefulSetStrategyType,
				RollingUpdate: &appsv1.RollingUpdateStatefulSetStrategy{Partition: &spec.Partition},
			},
			VolumeClaimTemplates:                 []corev1.PersistentVolumeClaim{b.disk()},
			PersistentVolumeClaimRetentionPolicy: b.retention(),
		}},
	}
}

func (b builder) disk() corev1.PersistentVolumeClaim {
	size := corev1.ResourceList{corev1.ResourceStorage: resource.MustParse(fmt.Sprint(b.db.Spec.DiskGi, "Gi"))}
	disk := corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: "data"}}
	disk.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
	disk.Spec.Resources.Requests = size
	return disk
}

func (b builder) retention() *appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy {
	whenDeleted := appsv1.RetainPersistentVolumeClaimRetentionPolicyType
	if b.db.Spec.DeleteDisks {
		whenDeleted = appsv1.DeletePersistentVolumeClaimRetentionPolicyType
	}
	return &appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{WhenDeleted: whenDeleted}
}

func (b builder) routes() *corev1.ConfigMap {
	shards := fmt.Sprint(b.db.Spec.Shards)
	return &corev1.ConfigMap{ObjectMeta: b.named("routes-" + shards), Data: map[string]string{"shards": shards}}
}

func (b builder) proxy() *appsv1.Deployment {
	labels := b.podLabels("proxy")
	labels["layout"] = fmt.Sprint(b.release.ProxySelector)
	return &appsv1.Deployment{ObjectMeta: b.named("proxy"), Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(1)),
		Selector: &metav1.LabelSelector{MatchLabels: labels},
		Template: b.withSidecar(b.pod(labels, "proxy:1", configVolume(b.routes()))),
	}}
}

func (b builder) autoscaler() *autoscalingv2.HorizontalPodAutoscaler {
	proxy := autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: b.nameOf("proxy")}
	return &autoscalingv2.HorizontalPodAutoscaler{
		ObjectMeta: b.named("proxy"),
		Spec:       autoscalingv2.HorizontalPodAutoscalerSpec{ScaleTargetRef: proxy, MaxReplicas: 3},
	}
}
