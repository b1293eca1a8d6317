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

// formsOf returns an answer in each form, since it is scrubbed in one way or the other before anything reads it.
func formsOf(err error) map[string]error {
	return map[string]error{"as sent": err, "without dumps": withoutDumps(err), "without values": WithoutValues(err)}
}

func TestMayRefuseTheVersion(t *testing.T) {
	for _, c := range []struct {
		why  string
		err  error
		want bool
	}{
		{"validation names the version", invalid("Pool", badValue("metadata.resourceVersion", "must be empty")), true},
		{"validation names another field", invalid("Pool", badValue("spec.size", "must be positive")), false},
		{"a bad request names no field, so it may be about any", apierrors.NewBadRequest("no"), true},
		{"a 500 names the version", answer(500, "resourceVersion should not be set on objects to be created"), true},
		{"a 500 names it as a Go field", answer(500, "error with field Metadata.ResourceVersion"), true},
		{"etcd has a new leader", answer(500, "etcdserver: leader changed"), false},
		{"a webhook is down", apierrors.NewInternalError(errors.New("failed calling webhook")), false},
		{"no apply of this object can work", answer(500, "failed to create typed patch object"), false},
		{"a conflict means that the object exists", apierrors.NewConflict(pods, "web", errors.New("resourceVersion differs")), false},
		{"there was no error", nil, false},
	} {
		for form, err := range formsOf(c.err) {
			if got := MayRefuseTheVersion(err); got != c.want {
				t.Errorf("%s, %s: got %t", c.why, form, got)
			}
		}
	}
}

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
		{"the stored object does not fit the schema", answer(500, "failed to create typed live object (shop/web; v1, Kind=Pod): .spec.a: expected string"), false, true},
		{"a value does not fit the Go type", answer(500, "failed to convert new object (shop/web; /v1, Kind=Pod) to proper version: quantities must match"), false, true},
		{"an entry is at a dropped version", answer(500, "request to convert CR to an invalid group/version: example.com/v1alpha1"), false, true},
		{"etcd finds it too large", answer(500, "etcdserver: request is too large"), false, true},
		{"so does etcd's client", answer(500, "rpc error: code = ResourceExhausted desc = trying to send message larger than max (2200000 vs. 2097152)"), false, true},
		{"an aggregated server has no apply", answer(415, "the body of the request was in an unknown format"), false, true},

		{"a webhook is down", apierrors.NewInternalError(errors.New("failed calling webhook")), false, false},
		{"a webhook fails with a bare 500, in any words", answer(500, denied+": failed to merge config"), false, false},
		{"a conversion webhook is down", answer(500, "failed to prune fields: conversion webhook for example.com/v1, Kind=Widget failed: EOF"), false, false},
		{"etcd has a new leader", answer(500, "etcdserver: leader changed"), false, false},
		{"etcd is slow", answer(500, "etcdserver: request timed out"), false, false},
		{"a proxy fails without a word", answer(500, ""), false, false},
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
		for form, err := range formsOf(c.err) {
			if refusal, obstacle := IsRefusal(err), ApplyIsTheObstacle(err); refusal != c.refusal || obstacle != c.obstacle {
				t.Errorf("%s, %s: IsRefusal is %t, and ApplyIsTheObstacle is %t", c.why, form, refusal, obstacle)
			}
		}
	}
}
