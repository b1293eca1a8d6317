package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var pods = schema.GroupResource{Resource: "pods"}

// answer has a code and no reason, as a webhook's refusal and a failed apply do.
func answer(code int32, message string) error {
	return &apierrors.StatusError{ErrStatus: metav1.Status{Status: metav1.StatusFailure, Code: code, Message: message}}
}

// invalid is a failed validation. Each cause's message is as the server sends it.
func invalid(kind string, causes ...metav1.StatusCause) error {
	text := ""
	for i, cause := range causes {
		if i > 0 {
			text += ", "
		}
		text += cause.Field + ": " + cause.Message
	}
	if len(causes) > 1 {
		text = "[" + text + "]"
	}
	return &apierrors.StatusError{ErrStatus: metav1.Status{
		Status: metav1.StatusFailure, Code: http.StatusUnprocessableEntity, Reason: metav1.StatusReasonInvalid,
		Message: kind + ` "web" is invalid: ` + text, Details: &metav1.StatusDetails{Kind: kind, Name: "web", Causes: causes},
	}}
}

func badValue(field, message string) metav1.StatusCause {
	return metav1.StatusCause{Type: metav1.CauseTypeFieldValueInvalid, Field: field, Message: message}
}

func forbidden(field, message string) metav1.StatusCause {
	return metav1.StatusCause{Type: metav1.CauseTypeForbidden, Field: field, Message: "Forbidden: " + message}
}

const overQuota = "exceeded quota: compute, requested: pods=1, used: pods=2, limited: pods=2"

func TestWhatAnAnswerMeans(t *testing.T) {
	const denied = `admission webhook "policy.example.com" denied the request: no`
	for _, c := range []struct {
		why               string
		err               error
		refusal, obstacle bool
	}{
		{"validation says no", invalid("Pod", forbidden("spec", "no")), true, false},
		{"it says so inside another error", fmt.Errorf("writing: %w", invalid("Pod", forbidden("spec", "no"))), true, false},
		{"a webhook says no with 400", answer(400, denied), true, false},
		{"a webhook says no with 403", answer(403, denied), true, false},
		{"a webhook says no with 406", answer(406, denied), true, false},
		{"a quota is full", apierrors.NewForbidden(pods, "web", errors.New(overQuota)), true, false},

		{"the server cannot read the apply", apierrors.NewBadRequest("error decoding YAML"), true, true},
		{"it may be too large only with its managedFields", apierrors.NewRequestEntityTooLargeError("limit is 3145728"), true, true},
		{"a field is unknown", answer(500, "failed to create typed patch object: .spec.new: field not declared in schema"), false, true},
		{"a key is repeated", answer(500, `failed to create typed patch object: .spec.env: duplicate entries for key [name="A"]`), false, true},
		{"an aggregated server has no apply", answer(415, "the body of the request was in an unknown format"), false, true},

		{"a webhook is down", apierrors.NewInternalError(errors.New("failed calling webhook")), false, false},
		{"the object has changed", apierrors.NewConflict(pods, "web", errors.New("modified")), false, false},
		{"it is there already", apierrors.NewAlreadyExists(pods, "web"), false, false},
		{"it is gone", apierrors.NewNotFound(pods, "web"), false, false},
		{"our token has expired", apierrors.NewUnauthorized("expired"), false, false},
		{"the resource has no such verb", apierrors.NewMethodNotSupported(pods, "patch"), false, false},
		{"the request took too long", answer(408, "timeout"), false, false},
		{"the version has expired", apierrors.NewResourceExpired("too old"), false, false},
		{"the server is busy", apierrors.NewTooManyRequests("slow down", 1), false, false},
		{"the server is down", apierrors.NewServiceUnavailable("down"), false, false},
		{"there was no answer", context.DeadlineExceeded, false, false},
		{"there was no error", nil, false, false},
	} {
		// Every answer is scrubbed, in one way or the other, before anything reads it.
		for form, err := range map[string]error{"as sent": c.err, "without dumps": withoutDumps(c.err), "without values": WithoutValues(c.err)} {
			if refusal, obstacle := IsRefusal(err), ApplyIsTheObstacle(err); refusal != c.refusal || obstacle != c.obstacle {
				t.Errorf("%s, %s: IsRefusal is %t, and ApplyIsTheObstacle is %t", c.why, form, refusal, obstacle)
			}
		}
	}
}
