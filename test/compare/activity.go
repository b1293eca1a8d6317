package main

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"
)

// counts says what an operator has sent and seen.
type counts struct {
	reads, dryRuns, writes int
	// events counts only new events that the server has stored, and not those that are folded into a series.
	events int
	// seen counts the writes that have reached the operator's informer.
	seen int
}

// activity counts an operator's requests and notifications. Waiting for it costs no CPU time, which polling would.
type activity struct {
	mu      sync.Mutex
	counts  counts
	changed chan struct{}
}

func newActivity() *activity { return &activity{changed: make(chan struct{}, 1)} }

// add increases one of a.counts.
func (a *activity) add(count *int) {
	a.mu.Lock()
	*count++
	a.mu.Unlock()
	select {
	case a.changed <- struct{}{}:
	default:
	}
}

func (a *activity) reset() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.counts = counts{}
}

func (a *activity) current() counts {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.counts
}

func (a *activity) waitUntil(done func(counts) bool) error {
	timeout := time.After(30 * time.Second)
	for !done(a.current()) {
		select {
		case <-a.changed:
		case <-timeout:
			return fmt.Errorf("an event or a notification is missing after %+v", a.current())
		}
	}
	return nil
}

// roundTrip sends a request and counts it.
func (a *activity) roundTrip(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	response, err := next.RoundTrip(r)
	switch {
	case err != nil:
		return nil, err
	case strings.Contains(r.URL.RawQuery, "watch=true"): // The informer renews its watch whatever the operator does.
	case r.Method == http.MethodGet:
		a.add(&a.counts.reads)
	case strings.HasPrefix(r.URL.Path, "/apis/events.k8s.io/"):
		if response.StatusCode == http.StatusCreated {
			response.Body = &eventBody{response.Body, a}
		}
	case strings.Contains(r.URL.RawQuery, "dryRun="):
		a.add(&a.counts.dryRuns)
	default:
		a.add(&a.counts.writes)
	}
	return response, nil
}

// eventBody counts an event once the recorder has read the server's answer.
type eventBody struct {
	io.ReadCloser
	activity *activity
}

func (b *eventBody) Close() error {
	defer b.activity.add(&b.activity.counts.events)
	return b.ReadCloser.Close()
}
