package testcluster

import (
	"net/http"
	"slices"
	"strings"
	"sync"

	"k8s.io/client-go/rest"
)

// Traffic records the requests that are sent through a config.
type Traffic struct {
	mu       sync.Mutex
	requests []string
}

// Tap returns a copy of config whose requests are recorded.
func (t *Traffic) Tap(config *rest.Config) *rest.Config {
	return Intercept(config, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Context().Err() == nil { // or it is never sent
			verb := r.Method
			if r.URL.Query().Has("watch") {
				verb = "WATCH"
			} else if r.URL.Query().Has("dryRun") {
				verb = "DRY-RUN"
			}
			t.mu.Lock()
			t.requests = append(t.requests, verb+" "+r.URL.Path)
			t.mu.Unlock()
		}
		return next.RoundTrip(r)
	})
}

// Peek is Take that forgets nothing.
func (t *Traffic) Peek() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.requests)
}

// Take returns the requests since the last call, each as a verb and a path.
func (t *Traffic) Take() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	taken := t.requests
	t.requests = nil
	return taken
}

// Writes picks the requests that are not reads.
func Writes(requests []string) []string {
	return slices.DeleteFunc(slices.Clone(requests), func(r string) bool { return strings.HasPrefix(r, "GET ") || strings.HasPrefix(r, "WATCH ") })
}

// Intercept returns a copy of config whose requests go through handle. Its user agent is that of a kubebuilder operator.
func Intercept(config *rest.Config, handle Handler) *rest.Config {
	config = rest.CopyConfig(config)
	config.UserAgent = "manager"
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return interceptor{handle, next} })
	return config
}

type interceptor struct {
	handle Handler
	next   http.RoundTripper
}

func (i interceptor) RoundTrip(r *http.Request) (*http.Response, error) { return i.handle(r, i.next) }
