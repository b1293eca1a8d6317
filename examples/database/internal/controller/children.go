package controller

import (
	"fmt"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/hashdrift/hashdrift/examples/database/api/v1alpha1"
)

const port = 5432

func named(db *v1alpha1.Database, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: db.Namespace, Name: name}
}

// serverLabels select the servers' pods, and not those of a migration.
func serverLabels(db *v1alpha1.Database) map[string]string {
	return map[string]string{"db.example.com/server-of": db.Name}
}

const repository = "example.com/database"

func image(db *v1alpha1.Database) string { return repository + ":" + db.Spec.Version }

// headlessService lets the servers find each other, which they must do before they are ready.
func headlessService(db *v1alpha1.Database) *corev1.Service {
	return &corev1.Service{ObjectMeta: named(db, db.Name), Spec: corev1.ServiceSpec{
		ClusterIP:                corev1.ClusterIPNone,
		PublishNotReadyAddresses: true,
		Selector:                 serverLabels(db),
		Ports:                    []corev1.ServicePort{{Name: "sql", Port: port}},
	}}
}

// replicaService gives clients an address for one server that outlasts its pod.
func replicaService(db *v1alpha1.Database, ordinal int32) *corev1.Service {
	pod := fmt.Sprintf("%s-%d", db.Name, ordinal)
	return &corev1.Service{ObjectMeta: named(db, pod), Spec: corev1.ServiceSpec{
		Selector: map[string]string{appsv1.StatefulSetPodNameLabel: pod},
		Ports:    []corev1.ServicePort{{Name: "sql", Port: port}},
	}}
}

// tlsSecret only names the user's Secret, for RollOn. The operator never writes it.
func tlsSecret(db *v1alpha1.Database) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: named(db, db.Spec.TLSSecretName)}
}

func statefulSet(db *v1alpha1.Database) *appsv1.StatefulSet {
	server := corev1.Container{
		Name:  "server",
		Image: image(db),
		Args:  []string{"serve", "--peers=" + db.Name},
		Ports: []corev1.ContainerPort{{Name: "sql", ContainerPort: port}},
		// Without a probe, a server is ready as soon as it starts, and a roll would stop the next one too early.
		ReadinessProbe: &corev1.Probe{ProbeHandler: corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromString("sql")}}},
		VolumeMounts:   []corev1.VolumeMount{{Name: "data", MountPath: "/data"}, {Name: "tls", MountPath: "/tls", ReadOnly: true}},
	}
	tls := corev1.Volume{Name: "tls", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: db.Spec.TLSSecretName}}}
	data := corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: "data"}, Spec: corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: db.Spec.Storage}},
	}}
	return &appsv1.StatefulSet{ObjectMeta: named(db, db.Name), Spec: appsv1.StatefulSetSpec{
		Replicas:    &db.Spec.Replicas,
		ServiceName: db.Name,
		Selector:    &metav1.LabelSelector{MatchLabels: serverLabels(db)},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: serverLabels(db)},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{server}, Volumes: []corev1.Volume{tls}},
		},
		VolumeClaimTemplates: []corev1.PersistentVolumeClaim{data},
	}}
}

// migration has the version in its name, so each new version gets a Job of its own.
func migration(db *v1alpha1.Database) *batchv1.Job {
	name := db.Name + "-migrate-" + strings.ReplaceAll(db.Spec.Version, ".", "-")
	return &batchv1.Job{ObjectMeta: named(db, name), Spec: batchv1.JobSpec{
		// A person looks at a migration that has failed before it runs again.
		BackoffLimit: new(int32(0)),
		// With a mistyped version it can never start, and the next migration would wait for it.
		ActiveDeadlineSeconds: new(int64(time.Hour.Seconds())),
		Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{
			RestartPolicy: corev1.RestartPolicyNever,
			Containers:    []corev1.Container{{Name: "migrate", Image: image(db), Args: []string{"migrate", "--host=" + db.Name}}},
		}},
	}}
}
