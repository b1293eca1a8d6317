package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
)

// "kubectl rollout undo" gives a Deployment the template and the stamp of an earlier revision. The two agree, so that stamp shows
// no edit. But the controller has copied each stamp to a ReplicaSet, and the one with the owner's last stamp is usually still there.

var (
	deploymentKind      = appsv1.SchemeGroupVersion.WithKind("Deployment").GroupKind()
	replicaSetsResource = Resource{appsv1.SchemeGroupVersion.WithResource("replicasets"), "ReplicaSet", true}
)

// The annotations in which the controller numbers a ReplicaSet. One that it uses again gets a new number, and keeps the old ones as a history.
const (
	revisionKey        = "deployment.kubernetes.io/revision"
	revisionHistoryKey = "deployment.kubernetes.io/revision-history"
)

// revision is what one ReplicaSet keeps of its Deployment's stamp.
type revision struct {
	name, hash, liveCheck   string
	created                 time.Time
	firstNumber, lastNumber int
}

// revisions has those of each Deployment and owner.
type revisions map[reference][]revision

// learn keeps obj's stamps if it is a Deployment's ReplicaSet.
func (all revisions) learn(obj *unstructured.Unstructured) {
	if obj.GroupVersionKind().GroupKind() != replicaSetsResource.GroupKind() {
		return
	}
	controller := metav1.GetControllerOfNoCopy(obj)
	if controller == nil || controller.Kind != deploymentKind.Kind {
		return
	}
	oldest, _, _ := strings.Cut(annotation(obj, revisionHistoryKey), ",")
	first, _ := strconv.Atoi(cmp.Or(oldest, annotation(obj, revisionKey))) // one with no number counts as the oldest
	last, _ := strconv.Atoi(annotation(obj, revisionKey))
	for _, owner := range ownersIn(annotationsOf(obj), annotate.HashKey) {
		deployment := newReference(deploymentKind, obj.GetNamespace(), controller.Name, owner)
		all[deployment] = append(all[deployment], revision{
			name: replicaSetsResource.Name(obj.GetName()), created: obj.GetCreationTimestamp().Time, firstNumber: first, lastNumber: last,
			hash: annotation(obj, annotate.HashKey(owner)), liveCheck: annotation(obj, annotate.LiveCheckKey(owner)),
		})
	}
}

func (f *Finding) isUndone() bool {
	return f.Reason == stamp.OlderStampIsBack && f.groupKind() == deploymentKind
}

// examineUndone compares a Deployment with the owner's last stamp. The finding is what the stamp that is back shows.
func (all revisions) examineUndone(obj *unstructured.Unstructured, byOlder *Finding) *Finding {
	owner := byOlder.Owner
	current := annotation(obj, annotate.HashKey(owner))
	last, certain := lastStamp(all[byOlder.reference()], current, ownersEntry(obj, owner).Time)
	if last.hash == "" {
		byOlder.Reason += "; no ReplicaSet with a later stamp was found, so the fields that the undo changed are not known"
		return byOlder
	}
	if last.hash == current { // a second undo has gone back to where the first one started
		return byOlder
	}
	restamped := obj.DeepCopy()
	annotations := annotationsOf(restamped)
	annotations[annotate.HashKey(owner)], annotations[annotate.LiveCheckKey(owner)] = last.hash, last.liveCheck
	f := Filter{}.examine(restamped, owner)
	f.Parent = byOlder.Parent
	if !f.isUndone() || !f.Stamp.Recorded {
		byOlder.Reason += fmt.Sprintf("; the later stamp on %s has no record that can be read, so the fields that the undo changed are not known", last.name)
		return byOlder
	}
	f.Reason += "; the fields are compared with the last stamp, on " + last.name
	if !certain {
		f.Reason = byOlder.Reason + "; the fields are compared with the stamp before the last undo, on " + last.name
	}
	f.countAsEdits(byOlder)
	return f
}

// countAsEdits moves to the suspects each addition that is none by the older stamp. The owner
// wrote it in that release and has dropped it since, so it will remove it again.
func (f *Finding) countAsEdits(byOlder *Finding) {
	byOthers := slices.Concat(byOlder.AddedByHand, byOlder.AddedByOthers)
	for _, additions := range []*[]drift.Change{&f.AddedByHand, &f.AddedByOthers} {
		*additions = slices.DeleteFunc(*additions, func(c drift.Change) bool {
			wasTheOwners := !slices.ContainsFunc(byOthers, func(other drift.Change) bool { return other.Path == c.Path })
			if wasTheOwners {
				f.Suspects = append(f.Suspects, c)
			}
			return wasTheOwners
		})
	}
}

// lastStamp returns the revision with the stamp of the owner's last write, or the zero revision if none has another stamp than the current.
//
// That is the stamp which appeared last, unless the owner has gone back to an earlier template. The numbers do not tell
// that from an undo. Where they leave both open, it takes the stamp before the last undo, and is not certain.
func lastStamp(all []revision, current string, lastWrite time.Time) (last revision, certain bool) {
	var newest, beforeUndo revision
	appeared := map[string]bool{}
	for _, r := range slices.SortedFunc(slices.Values(all), func(a, b revision) int { return cmp.Compare(a.firstNumber, b.firstNumber) }) {
		if !appeared[r.hash] {
			appeared[r.hash], newest = true, r
		}
		if r.hash != current && r.lastNumber >= beforeUndo.lastNumber {
			beforeUndo = r
		}
	}
	if cameFromLastWrite := !lastWrite.IsZero() && !newest.created.Before(lastWrite); cameFromLastWrite {
		return newest, true
	}
	return beforeUndo, beforeUndo.hash == newest.hash
}

// examine is [Filter.examine] for an object in a cluster, where the ReplicaSets of a Deployment that was undone can be read.
func (s *scan) examine(ctx context.Context, obj *unstructured.Unstructured, owner string) *Finding {
	f := s.Filter.examine(obj, owner)
	if !f.isUndone() {
		return f
	}
	if _, isRead := s.revisions[f.Namespace]; !isRead {
		s.revisions[f.Namespace] = s.readRevisions(ctx, f.Namespace)
	}
	if s.revisions[f.Namespace] == nil {
		return f
	}
	return s.revisions[f.Namespace].examineUndone(obj, f)
}

// readRevisions returns nil if the ReplicaSets cannot be read.
func (s *scan) readRevisions(ctx context.Context, namespace string) revisions {
	all, sets := revisions{}, query{Resource: replicaSetsResource, namespace: namespace, accept: metadataOnly}
	if err := s.each(ctx, sets, all.learn); err != nil {
		s.Sink.Remark(fmt.Sprintf("The fields that an undo changed are not shown without the ReplicaSets: %v", err))
		return nil
	}
	return all
}
