// Package served is the layer for a kind that the cluster may lack: under IfServed, or while its CRD is a child too.
package served

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/engine"
)

// NotServed is the result for an optional kind that the cluster lacks.
var NotServed = engine.Result{Action: engine.Unchanged, Reason: "the cluster does not serve this kind"}

// Layer turns an error that the lack of the kind explains into a result, if the caller has allowed for that.
type Layer struct {
	engine.Base
	Sources *read.Sources
	// IfServed is the option of that name.
	IfServed bool
	// Definition names the kind's CRD if that was ensured earlier in the set. DefinitionExists says how that went.
	Definition       string
	DefinitionExists bool
	// WaitsFor is the reason why the object would not have been created anyway, if there is one.
	WaitsFor string
	// IsWatched is set if the caller wants to know of a missing kind even where that is an error.
	IsWatched bool

	// LacksKind is set once discovery has said so, and IsExcused if that was no error.
	LacksKind, IsExcused bool
}

// Finish implements [engine.Layer].
func (l *Layer) Finish(_ context.Context, o *engine.Object, r engine.Result, err error) (engine.Result, error) {
	if r.Action == engine.Created {
		l.Sources.SetServed(o.GVK)
	}
	if err == nil || !read.MayBeForLackOfKind(err) {
		return r, err
	}
	if isAllowedFor := l.IfServed || l.Definition != "" || l.WaitsFor != ""; !isAllowedFor {
		l.LacksKind = l.IsWatched && l.Sources.LacksKind(o.GVK)
		return r, err
	}
	// Discovery has just said that a new CRD's kind is missing. If it were asked again, it might already list the kind.
	wasNotListedYet := l.Definition != "" && meta.IsNoMatchError(err)
	if !wasNotListedYet && !l.Sources.LacksKind(o.GVK) {
		return r, err
	}
	l.LacksKind, l.IsExcused = true, true
	if err := o.Stored(nil); err != nil {
		return r, err
	}
	switch {
	case l.DefinitionExists:
		return o.WaitToCreate(engine.Wait{Reason: l.Definition + " is not served yet", Poll: engine.CatchUpPoll})
	case l.Definition != "":
		return o.WaitToCreate(engine.Wait{Reason: l.Definition + " is not served yet"})
	case l.IfServed:
		return NotServed, nil
	}
	return o.WaitToCreate(engine.Wait{Reason: l.WaitsFor})
}
