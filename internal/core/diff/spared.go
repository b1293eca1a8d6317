package diff

import (
	"strings"

	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
)

// These fields are ignored although no option says so, because writing them would start a fight that we cannot win.

func (f *Field) isSpared() bool { return f.IsOthersBookkeeping() || f.awaitsInjectedBundle() }

// IsOthersBookkeeping tells whether f is the stamp of another operator, a parent's note on its children, the mark of a
// replacement, or a controller's own annotation. Even Exact leaves those alone.
func (f *Field) IsOthersBookkeeping() bool {
	isAnnotation := f.Parent != nil && f.Parent.Is("metadata", "annotations")
	sentByUs := f.Desired != nil || f.Sent != nil
	if !isAnnotation || sentByUs {
		return false
	}
	if key := f.Step.Name; canon.IsStamp(key) || canon.IsParentsNote(key) || strings.HasSuffix(key, canon.ReplacingSuffix) {
		return true
	}
	return f.UnderExact() && kinds.IsControllersAnnotation(f.Step.Name)
}

// awaitsInjectedBundle tells whether desired has a placeholder for a caBundle. That does replace a real bundle which only we own.
func (f *Field) awaitsInjectedBundle() bool {
	if f.Step.Name != "caBundle" || !kinds.TakesInjectedBundle(f.input.GVK) {
		return false
	}
	isReal := f.HasLiveValue() && !kinds.IsPlaceholderBundle(f.Live)
	isOursAlone := f.AppliedByUs() && !f.HasOtherManager()
	isOurRealBundle := isReal && isOursAlone
	return kinds.IsPlaceholderBundle(f.Desired) && !isOurRealBundle
}
