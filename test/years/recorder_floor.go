//go:build !newest

package years

import "k8s.io/client-go/tools/events"

// eventRecorder is what a manager returns, which differs between the releases of controller-runtime.
type eventRecorder = events.EventRecorder
