package plan

// Refusal is a write that the server will not take, however its plan is adjusted.
type Refusal struct {
	// Err is the server's answer, with anything that explains it.
	Err error
	// Immutable lists the changed fields that only a new object could have. It is empty for a plain no.
	Immutable []string
	// MayReplace is set if the caller allows the object to be replaced for them.
	MayReplace bool

	// Answer is the text of the refusal as the server first gave it. The same text again means that nothing has changed.
	Answer string
	// ReplacementAnswer is how the server refused a new object, if that is all that kept a replacement from being tried.
	ReplacementAnswer string
}

func (r *Refusal) Error() string { return r.Err.Error() }

func (r *Refusal) Unwrap() error { return r.Err }
