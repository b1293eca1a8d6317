package audit

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/document"
)

// largestBaseline is in bytes. An item with nothing to say takes about 500.
const largestBaseline = 256 << 20

// Baseline is an earlier report, which says what objects there were.
type Baseline struct {
	// Coverage and Excluded say what the earlier scan looked at.
	Coverage json.RawMessage
	Excluded []string
	items    map[reference]baselineItem
}

// baselineItem is the part of a [Finding] that is still true when its object has gone.
type baselineItem struct {
	APIVersion, Kind, Namespace, Name, Owner string
	Parent                                   *Parent
	State                                    drift.State
	Inventoried                              bool
}

var errNoReport = errors.New("it is not a report of kubectl drift audit -o json")

// ReadBaseline reads the output of audit -o json.
func ReadBaseline(r io.Reader) (*Baseline, error) {
	var report struct {
		Items   []baselineItem
		Summary struct {
			Stamped    *int
			Excluded   []string
			NotChecked []json.RawMessage
		}
		Coverage json.RawMessage
	}
	text := &io.LimitedReader{R: document.AsUTF8(r), N: largestBaseline + 1}
	decoder := json.NewDecoder(text)
	// The decoder's errors are not passed on. They quote the file, which may be a dump with Secrets that was named by mistake.
	switch err := decoder.Decode(&report); {
	case text.N == 0:
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", largestBaseline>>20)
	case errors.Is(err, io.EOF):
		return nil, errors.New("it is empty; a shell empties the file to which it sends the output before the plugin can read it")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("it ends before the report does")
	case err != nil, report.Summary.Stamped == nil:
		return nil, errNoReport
	case decoder.More():
		return nil, errors.New("more text follows the report")
	case len(report.Summary.NotChecked) > 0:
		return nil, errors.New("its scan was incomplete, so it may lack objects; use an earlier report, or make one that leaves out with --exclude what cannot be read")
	}
	baseline, listed := &Baseline{Coverage: report.Coverage, Excluded: report.Summary.Excluded, items: map[reference]baselineItem{}}, 0
	for _, item := range report.Items {
		if slices.Contains([]string{item.APIVersion, item.Kind, item.Name, item.Owner}, "") {
			return nil, errNoReport
		}
		if item.State != drift.Inherited {
			baseline.items[item.asMissing().reference()] = item
			listed++
		}
	}
	if listed < *report.Summary.Stamped {
		return nil, fmt.Errorf("it lists only %d of its %d objects; make a baseline without --findings", listed, *report.Summary.Stamped)
	}
	return baseline, nil
}

// asMissing returns the finding for when the object is not found.
func (item baselineItem) asMissing() *Finding {
	f := &Finding{
		APIVersion: item.APIVersion, Kind: item.Kind, Namespace: item.Namespace, Name: item.Name,
		Owner: item.Owner, State: Missing, Inventoried: item.Inventoried,
	}
	if p := item.Parent; p != nil {
		f.Parent = &Parent{Group: p.Group, Kind: p.Kind, Namespace: p.Namespace, Name: p.Name} // its pause may have ended
	}
	return f
}
