package years

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// drain evicts the replica with that ordinal from each shard, and one pod from each proxy. As a disruption budget
// would have it, a workload that already lacks a pod loses no other. The shards' pods wait for their node's return.
func (g *game) drain(node string) {
	ordinal, err := strconv.Atoi(node)
	world.Must(err)
	g.world.Node.Cordoned = []int32{int32(ordinal)}
	for _, workload := range g.workloadsNow() {
		pods := g.world.State.PodsOf(workload)
		if len(pods) > 1 && world.Count(pods, world.Serves) == int32(len(pods)) {
			g.evict(pods[ordinal])
		}
	}
}

// strand takes the node of the last shard's first pod down.
func (g *game) strand(db *database) {
	shards := g.desired(db).Shards
	if pod := world.Get[*corev1.Pod](g.world.State, shards[len(shards)-1].Servers.Name+"-0"); pod != nil {
		g.world.Node.Stranded = append(g.world.Node.Stranded, pod.Name)
		g.evict(pod)
	}
}

func (g *game) evict(pod *corev1.Pod) {
	g.evicted[pod.UID] = true
	g.world.Delete(pod)
}

// autoscale goes back and forth between two proxies and three. Desired has one.
func (g *game) autoscale(db *database) {
	name := g.desired(db).Proxy.Name
	proxy := world.Get[*appsv1.Deployment](g.world.State, name)
	autoscaler := world.Get[*autoscalingv2.HorizontalPodAutoscaler](g.world.State, name)
	if proxy == nil || autoscaler == nil || world.IsTerminating(proxy) {
		return
	}
	count := int32(2)
	if *proxy.Spec.Replicas == count {
		count++
	}
	if db.manifest.Autoscaled && !g.givenUp[proxy.UID] {
		db.facts.count = count
	}
	g.setScale(proxy, count, "kube-controller-manager")
}

func (g *game) setScale(workload client.Object, replicas int32, manager string) {
	patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, replicas))
	scale := client.WithSubResourceBody(&autoscalingv1.Scale{})
	workload = workload.DeepCopyObject().(client.Object)
	world.Must(g.world.Client.SubResource("scale").Patch(g.ctx, workload, patch, scale, client.FieldOwner(manager)))
}

func (g *game) renew(db *database) {
	certificate := world.Get[*corev1.Secret](g.world.State, g.desired(db).Certificate.Name)
	world.Change(g.world, "cert-manager", certificate, func(s *corev1.Secret) {
		s.Data[corev1.TLSCertKey] = []byte(g.unique())
	})
}

// replace is kubectl replace with the user's file. It wipes the parent's annotations, its finalizer and a pause.
func (g *game) replace(db *database) {
	parent := g.livingParentOf(db)
	if parent == nil {
		return
	}
	g.expectWipedInventory(db)
	replaced := g.asWritten(db)
	replaced.ResourceVersion = parent.ResourceVersion
	world.Must(g.world.Client.Update(g.ctx, replaced, client.FieldOwner("kubectl-replace")))
}

// askForSnapshots gives each shard a backup tool's finalizer, so that its replacement takes more than one pass.
func (g *game) askForSnapshots(db *database) {
	for _, servers := range g.serversOf(db) {
		world.Change(g.world, "backup", servers, func(s *appsv1.StatefulSet) {
			controllerutil.AddFinalizer(s, world.SnapshotFinalizer)
		})
	}
}

// months stands in for a long time. The operator's last write to each workload becomes old, a Job that could never
// start passes its deadline, and the operator is restarted, since what it remembers cannot be made older.
func (g *game) months() {
	for _, workload := range g.workloadsNow() {
		world.Change(g.world, "calendar", workload, g.age)
		g.workloads[workload.GetName()].isRolling = false
	}
	for _, job := range world.All[*batchv1.Job](g.world.State) {
		if neverStarts(job) {
			world.Change(g.world, "calendar", job, func(j *batchv1.Job) {
				j.Spec.ActiveDeadlineSeconds = new(int64(world.PastDeadline))
			})
		}
	}
	g.settle()
	g.restart()
}

// age makes the operator's last write a month older, and with it the writes before that, so that they keep their order.
// It also sets a label, because the server ignores a write that changes only the times in managedFields.
func (g *game) age(obj client.Object) {
	const month = 30 * 24 * time.Hour
	entries := slices.Clone(obj.GetManagedFields())
	var lastWrite time.Time
	for _, entry := range entries {
		if entry.Manager == operator.Owner && entry.Time != nil && entry.Time.After(lastWrite) {
			lastWrite = entry.Time.Time
		}
	}
	for i, entry := range entries {
		if entry.Time != nil && !entry.Time.After(lastWrite) {
			entries[i].Time = new(metav1.NewTime(entry.Time.Add(-month)))
		}
	}
	obj.SetManagedFields(entries)
	obj.SetLabels(labels.Merge(obj.GetLabels(), labels.Set{"month": g.unique()}))
}

func neverStarts(job *batchv1.Job) bool {
	return !world.HasFinished(job) && strings.HasSuffix(world.Image(&job.Spec.Template.Spec), world.Mistyped)
}
