package kinds

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
)

// Hidden stands for a Secret's value in anything that people read.
const Hidden = "(hidden)"

// IsSecret tells whether objects of that kind hold values that must not get out.
func IsSecret(gvk schema.GroupVersionKind) bool { return gvk.Group == "" && gvk.Kind == "Secret" }

// Hashable returns obj as its hash annotation covers it: a Secret loses its values.
func Hashable(obj object.Object, gvk schema.GroupVersionKind) (object.Object, error) {
	if !IsSecret(gvk) {
		return obj, nil
	}
	body, err := object.Body(obj, gvk)
	return object.Wrap(Veil(body, nil)), err
}

// Veil returns a copy of a Secret with its keys but not its values, since a
// digest of those would confirm a guess. kubectl's annotation repeats them.
// If own is given, a value outside it is marked, as ownership is all that can show its edit.
func Veil(secret tree, own *ownership.Set) tree {
	mark := func(part *ownership.Set) string {
		if own != nil && part == nil {
			return "AA=="
		}
		return ""
	}
	out := tree{}
	maps.Copy(out, secret)
	keys := tree{}
	for _, field := range []string{"data", "stringData"} {
		values, _ := out[field].(tree)
		for key := range values {
			keys[key] = mark(own.Field("data").Field(key))
		}
		delete(out, field)
	}
	if len(keys) > 0 {
		out["data"] = keys
	}
	if lastApplied.Find(out) != nil {
		out["metadata"] = maps.Clone(object.Map(out, "metadata"))
		annotations := maps.Clone(object.Annotations(out))
		annotations[corev1.LastAppliedConfigAnnotation] = mark(own.Field("metadata").Field("annotations").Field(corev1.LastAppliedConfigAnnotation))
		object.Map(out, "metadata")["annotations"] = annotations
	}
	return out
}

var lastApplied = fieldpath.Of("metadata", "annotations", corev1.LastAppliedConfigAnnotation)

// Veiled tells whether [Veil] keeps the value at path out of digests.
func Veiled(path fieldpath.Path) bool {
	return path[0].Name == "data" || path[len(path)-1].Name == corev1.LastAppliedConfigAnnotation
}

// Showable tells whether a Secret's value at path may be shown. Annotations may
// not, since deployment tools copy whole manifests into them.
func Showable(path fieldpath.Path) bool {
	if path[0].Name == "metadata" {
		return len(path) > 1 && path[1].Name != "annotations"
	}
	return path[0].Name == "type" || path[0].Name == "immutable"
}

// Scrub keeps the code, the reason and the field paths of the server's answer
// about a Secret. Its messages, and those of webhooks, can quote values.
func Scrub(err error) error {
	var answer apierrors.APIStatus
	if !errors.As(err, &answer) {
		return err
	}
	was := answer.Status()
	status := metav1.Status{Status: was.Status, Code: was.Code, Reason: was.Reason, Details: &metav1.StatusDetails{}}
	words := []string{fmt.Sprintf("the server answered %d", was.Code)}
	if was.Reason != "" {
		words[0] += " " + string(was.Reason)
	}
	if was.Details != nil {
		status.Details.RetryAfterSeconds = was.Details.RetryAfterSeconds
		for _, cause := range was.Details.Causes {
			status.Details.Causes = append(status.Details.Causes, metav1.StatusCause{Type: cause.Type, Field: cause.Field})
			words = append(words, strings.TrimSpace(string(cause.Type)+" "+cause.Field))
		}
	}
	status.Message = strings.Join(words, ": ") + " (its message is withheld, as it may quote the Secret)"
	return &apierrors.StatusError{ErrStatus: status}
}

func foldStringData(secret tree) error {
	for _, field := range []string{"data", "stringData"} {
		values, ok := secret[field].(tree)
		if !ok && secret[field] != nil {
			return fmt.Errorf("%s is not a map", field)
		}
		for key, value := range values {
			text, ok := value.(string)
			if !ok {
				return fmt.Errorf("%s is not a string", fieldpath.Of(field, key))
			}
			if field == "stringData" {
				object.Map(secret, "data")[key] = base64.StdEncoding.EncodeToString([]byte(text))
			}
		}
	}
	delete(secret, "stringData")
	return nil
}
