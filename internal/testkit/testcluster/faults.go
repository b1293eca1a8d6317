package testcluster

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Handler stands between a client and the server. See [Intercept].
type Handler = func(r *http.Request, next http.RoundTripper) (*http.Response, error)

// Faults are the ways in which a request can go wrong, by name.
var Faults = map[string]Handler{
	"conflict": FailWith(http.StatusConflict, metav1.StatusReasonConflict, "injected"),
	"throttle": FailWith(http.StatusTooManyRequests, metav1.StatusReasonTooManyRequests, "injected"),
	"internal": FailWith(http.StatusInternalServerError, metav1.StatusReasonInternalError, "injected"),
	"timeout":  LoseRequest,
	"lost":     LoseResponse,
}

// Respond makes up the server's answer to a request.
func Respond(r *http.Request, code int, body string) *http.Response {
	return &http.Response{StatusCode: code, Request: r, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(strings.NewReader(body))}
}

// FailWith answers every request with an error.
func FailWith(code int, reason metav1.StatusReason, message string) Handler {
	return func(r *http.Request, _ http.RoundTripper) (*http.Response, error) {
		return Respond(r, code, fmt.Sprintf(`{"kind":"Status","apiVersion":"v1","status":"Failure","code":%d,"reason":%q,"message":%q}`, code, reason, message)), nil
	}
}

// LoseRequest times out before the server has seen the request.
func LoseRequest(*http.Request, http.RoundTripper) (*http.Response, error) {
	return nil, context.DeadlineExceeded
}

// LoseResponse times out after the server has carried out the request.
func LoseResponse(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	response, err := next.RoundTrip(r)
	if err == nil {
		err = response.Body.Close()
	}
	return nil, cmp.Or(err, context.DeadlineExceeded)
}
