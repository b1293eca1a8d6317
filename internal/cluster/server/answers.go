package server

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Error texts have no common shape, so answers are told apart by their codes, and then by dry runs.
// Only where a code has several meanings do the server's own words count.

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
func ApplyIsTheObstacle(err error) bool {
	switch status := statusOf(err); status.Code {
	case http.StatusInternalServerError:
		return obstacleIn(status) != ""
	case http.StatusRequestEntityTooLarge, http.StatusUnsupportedMediaType:
		return true
	case http.StatusBadRequest: // without this reason, it is a webhook's
		return status.Reason == metav1.StatusReasonBadRequest
	}
	return false
}

// obstacles are the server's words for an apply that can never work. It answers 500 with no reason
// for these, as it does for a failure that passes, such as "etcdserver: leader changed".
var obstacles = []string{
	// Our object or the stored one does not fit the schema, as with an unknown field, or a repeated or missing list key.
	"failed to create typed patch object",
	"failed to create typed live object",
	"failed to create manager for existing fields",
	"field not declared in schema",
	"duplicate entries for key",
	// The merge has failed, or its result does not fit the Go type or the API version of another entry.
	"failed to merge config",
	"failed to prune fields",
	"failed to compare objects",
	"failed to convert new object",
	"failed to convert new typed object",
	"failed to convert old object",
	"failed to convert live object",
	"failed to convert to unversioned",
	// An entry of managedFields is corrupt, or is at an API version that the CRD has dropped.
	"failed to decode managed fields",
	"request to convert CR to an invalid group/version",
	// The object is too large for etcd with its managedFields. The server drops those for any other write.
	"etcdserver: request is too large",
	"message larger than max",
}

// fromWebhook matches the failure of a webhook, which may pass even if the server wraps it in the words of an obstacle.
var fromWebhook = regexp.MustCompile(`admission webhook "|conversion webhook for `)

// obstacleIn returns the entry of obstacles that an answer has, or "" if it has none.
func obstacleIn(status metav1.Status) string {
	isBare500 := status.Code == http.StatusInternalServerError && status.Reason == metav1.StatusReasonUnknown
	if !isBare500 || fromWebhook.MatchString(status.Message) {
		return ""
	}
	for _, words := range obstacles {
		if strings.Contains(status.Message, words) {
			return words
		}
	}
	return ""
}

var resourceVersion = regexp.MustCompile(`(?i)resource[ _]?version`)

// MayRefuseTheVersion tells whether a create may have failed for carrying a resourceVersion. Some aggregated
// servers refuse that as invalid, as a bad request or with a 500. A 500 has to say so, since most of those pass.
func MayRefuseTheVersion(err error) bool {
	if apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) {
		named := NamedFields(err)
		return len(named) == 0 || slices.ContainsFunc(named, resourceVersion.MatchString)
	}
	return is500AboutVersion(statusOf(err))
}

func is500AboutVersion(status metav1.Status) bool {
	return status.Code == http.StatusInternalServerError && resourceVersion.MatchString(status.Message)
}

// NamedFields returns the fields that a refusal names.
func NamedFields(err error) (fields []string) {
	for _, cause := range causesOf(err) {
		if cause.Field != "" && cause.Field != "<nil>" {
			fields = append(fields, cause.Field)
		}
	}
	return fields
}

// LacksRights tells whether the server has refused a request for who sent it, whatever its content.
func LacksRights(err error) bool {
	status := statusOf(err)
	return status.Code == http.StatusForbidden && missingRights.MatchString(status.Message)
}

// The words of the authorizer, and of the admission plugin OwnerReferencesPermissionEnforcement, which OpenShift turns on.
const (
	mayNotUseVerb        = `User "[^"]*" cannot `
	mayNotDeleteChild    = `cannot set an ownerRef on a resource you can't delete`
	mayNotFinalizeParent = `cannot set blockOwnerDeletion if an ownerReference refers to a resource you can't set finalizers on`

	forbiddenPrefix = `^[a-z0-9.-]+ ("[^"]*" )?is forbidden: `
	anyMissingVerb  = mayNotUseVerb + `|` + mayNotDeleteChild + `|` + mayNotFinalizeParent
)

var missingRights = regexp.MustCompile(forbiddenPrefix + `(` + anyMissingVerb + `)`)

// withMissingVerb adds the verb to a refusal of an owner reference, since the server's words do not name it.
func withMissingVerb(err error) error {
	switch message := statusOf(err).Message; {
	case !LacksRights(err):
		return err
	case strings.Contains(message, mayNotDeleteChild):
		return fmt.Errorf("on this cluster, changing an object's owner references needs the verb delete on it: %w", err)
	case strings.Contains(message, mayNotFinalizeParent):
		return fmt.Errorf("on this cluster, an owner reference needs the verb update on the parent's finalizers: %w", err)
	}
	return err
}

// AnothersError is about an object that is written for the sake of a child, such as its parent or one of its claims.
// It keeps the name apart, for an event that may not quote the error.
type AnothersError struct {
	// Name is the object's, such as "Pod shop/db-0".
	Name string
	Err  error
}

func (e *AnothersError) Error() string { return e.Name + ": " + e.Err.Error() }

func (e *AnothersError) Unwrap() error { return e.Err }

// AboutAnother returns err as an [*AnothersError] about this object, or nil if it is nil.
func (c *Client) AboutAnother(err error) error {
	if err == nil {
		return nil
	}
	return &AnothersError{object.Name(c.GVK.Kind, c.Key), err}
}
