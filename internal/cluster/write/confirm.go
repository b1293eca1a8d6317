package write

import (
	"context"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Restamp makes the stamp fit the object as it is, and writes nothing else.
func (w *Writer) Restamp(ctx context.Context, p plan.Plan) (Written, error) {
	return w.confirm(ctx, p, stamp.Prediction{Stamp: p.Live.Stamp}, Written{Stored: unstructuredOf(p.Live)})
}

// confirm makes the live check fit the object as the server stored it, if the predicted one does not.
func (w *Writer) confirm(ctx context.Context, p plan.Plan, sent stamp.Prediction, out Written) (Written, error) {
	if out.OthersMayHaveWritten {
		return out, nil // what is stored may contain someone's edit
	}
	draft := p.Draft()
	stored, err := w.decode(out.Stored)
	if err != nil {
		return out, err
	}
	s, dropped, err := draft.Confirm(sent, stored)
	if err != nil {
		return out, err
	}
	out.Dropped = dropped
	text, err := stamp.LiveCheckText(s)
	was, wasKept := object.Annotation(out.Stored, annotate.LiveCheckKey(w.Server.Owner))
	wasStripped := !stored.Stamped || (!wasKept && sent.Record != "") // by a webhook, which would do so again
	if err != nil || text == was {
		return out, err
	}
	if out.Discarded || wasStripped {
		return out, nil
	}
	out, err = w.writeLiveCheck(ctx, p, s, draft.CompareBody(stored), out)
	if server.IsRefusal(err) { // as by a webhook that refuses every update. The predicted stamp is in place, and has the record.
		return out, nil
	}
	content, _ := object.Content(out.Stored, w.Server.GVK, w.Server.Owner) // An unstructured object gives no error.
	out.OthersMayHaveWritten = out.OthersMayHaveWritten || !object.Equal(stored.Content, content)
	return out, err
}
