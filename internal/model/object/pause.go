package object

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
)

// A person marks an object so that its owner does not write to it.
//
// Either of two marks pauses an object, whatever its value:
//   - The label <owner>/paused, which kubectl drift pause sets. "kubectl rollout undo"
//     overwrites a Deployment's annotations and leaves its labels alone, so an undo
//     neither ends this pause nor brings an old one back.
//   - The annotation <owner>/paused.
//
// A label has room for only a short form of the reason. The whole reason is in the
// annotation <owner>/pause-reason, which pauses nothing.

// PauseKey returns the key of the label, and of the annotation, that pauses an object.
func PauseKey(owner string) string { return owner + "/paused" }

// PauseReasonKey returns the key of the annotation that has the whole reason for the label.
func PauseReasonKey(owner string) string { return owner + "/pause-reason" }

// PausePaths returns the paths of the label and the annotations that a pause uses.
func PausePaths(owner string) fieldpath.Set {
	return fieldpath.Set{
		fieldpath.Of("metadata", "labels", PauseKey(owner)),
		fieldpath.Of("metadata", "annotations", PauseKey(owner)),
		fieldpath.Of("metadata", "annotations", PauseReasonKey(owner)),
	}
}

// PauseOf tells whether obj itself is paused for owner, and why. The reason may be empty.
func PauseOf(obj metav1.Object, owner string) (reason string, paused bool) {
	key := PauseKey(owner)
	short, labelled := metadataText(obj, "labels", metav1.Object.GetLabels, key)
	if !labelled {
		return Annotation(obj, key)
	}
	// An undo can remove the whole reason, or bring back that of an earlier pause.
	if whole, ok := Annotation(obj, PauseReasonKey(owner)); ok && PauseLabelValue(whole) == short {
		return whole, true
	}
	return short, true
}

// DescribePause says that obj is paused and why, as in "paused: incident 4711". It returns "" if it is not.
func DescribePause(obj metav1.Object, owner string) string {
	if reason, paused := PauseOf(obj, owner); paused {
		return fmt.Sprintf("paused: %.200s", reason)
	}
	return ""
}

var notAlphanumeric = regexp.MustCompile(`[^A-Za-z0-9]+`)

// PauseLabelValue returns the short form of a reason: "incident 4711: bad release" becomes
// "incident-4711-bad-release". Where words are lost, because the reason is too long or is
// not in ASCII, it ends in a digest, so that another reason does not match the same label.
func PauseLabelValue(reason string) string {
	words := strings.Trim(notAlphanumeric.ReplaceAllString(reason, "-"), "-")
	isASCII := utf8.RuneCountInString(reason) == len(reason)
	if isASCII && len(words) <= validation.LabelValueMaxLength {
		return words
	}
	sum := sha256.Sum256([]byte(reason))
	digest := fmt.Sprintf("-%x", sum[:3])
	words = words[:min(len(words), validation.LabelValueMaxLength-len(digest))]
	return strings.TrimPrefix(strings.TrimSuffix(words, "-")+digest, "-")
}
