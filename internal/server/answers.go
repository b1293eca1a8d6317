package server

import (
	"errors"
	"net/http"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Error texts have no common shape, so answers are told apart by their codes, and then by dry runs.

// statusOf returns the server's answer behind an error. Its code is 0 if there was none.
func statusOf(err error) metav1.Status {
	var answer apierrors.APIStatus
	if !errors.As(err, &answer) {
		return metav1.Status{}
	}
	return answer.Status()
}

func causesOf(err error) []metav1.StatusCause {
	if details := statusOf(err).Details; details != nil {
		return details.Causes
	}
	return nil
}

// notAboutContent are the 4xx codes that say nothing about what was sent.
var notAboutContent = []int32{
	http.StatusUnauthorized, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusRequestTimeout,
	http.StatusConflict, http.StatusGone, http.StatusUnsupportedMediaType, http.StatusTooManyRequests,
}

// IsRefusal tells the server's no from a failure to get an answer. Validation
// says no with 422, and a webhook with any code, mostly 400, 403 or 406.
func IsRefusal(err error) bool {
	code := statusOf(err).Code
	return code >= 400 && code < 500 && !slices.Contains(notAboutContent, code)
}

// IsRace tells whether a write failed because the object was not as it was read.
func IsRace(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

// IsTooLarge tells whether a refusal is about a size or a count. Whatever others have stored, it is not in our way.
func IsTooLarge(err error) bool {
	return statusOf(err).Code == http.StatusRequestEntityTooLarge || slices.ContainsFunc(causesOf(err), func(cause metav1.StatusCause) bool {
		return cause.Type == metav1.CauseTypeTooLong || cause.Type == metav1.CauseTypeTooMany
	})
}

// ApplyIsTheObstacle tells whether a Create or a patch may succeed where an apply has failed.
// The server answers 500, with no reason, for a field that it does not know, a repeated or missing
// list key, an entry at a dropped API version, and an object that is too large with its managedFields.
func ApplyIsTheObstacle(err error) bool {
	switch status := statusOf(err); status.Code {
	case http.StatusInternalServerError:
		return status.Reason == metav1.StatusReasonUnknown
	case http.StatusRequestEntityTooLarge, http.StatusUnsupportedMediaType:
		return true
	case http.StatusBadRequest: // without this reason, it is a webhook's
		return status.Reason == metav1.StatusReasonBadRequest
	}
	return false
}

// IsServerError tells whether the server answered 500.
func IsServerError(err error) bool { return statusOf(err).Code == http.StatusInternalServerError }

// NamedFields returns the fields that a refusal names.
func NamedFields(err error) (fields []string) {
	for _, cause := range causesOf(err) {
		if cause.Field != "" && cause.Field != "<nil>" {
			fields = append(fields, cause.Field)
		}
	}
	return fields
}

// KindIsGone tells whether a write found no such resource, as after its CRD was deleted. A missing namespace has a name.
func KindIsGone(err error) bool {
	status := statusOf(err)
	return status.Code == http.StatusNotFound && (status.Details == nil || status.Details.Kind != "namespaces")
}
