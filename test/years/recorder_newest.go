//go:build newest

package years

import "sigs.k8s.io/controller-runtime/pkg/recorder"

type eventRecorder = recorder.EventRecorder
