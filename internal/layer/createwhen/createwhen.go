// Package createwhen is the layer for the option CreateWhen. It is the simplest layer, and so the one to read first.
package createwhen

import (
	"context"

	"github.com/hashdrift/hashdrift/internal/engine"
)

// Layer holds back the creation of an object, and nothing else.
type Layer struct {
	engine.Base
	Reason string
}

// Want implements [engine.Layer].
func (l *Layer) Want(_ context.Context, _ *engine.Object, w *engine.Want) error {
	if w.Live == nil && w.Wait.Reason == "" {
		w.Wait = engine.Wait{Reason: l.Reason, ForItsTurn: true}
	}
	return nil
}
