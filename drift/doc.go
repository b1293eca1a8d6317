// Package drift tells a Kubernetes operator whether a child object needs a
// write, and makes that write.
//
//	result, err := tracker.Ensure(ctx, desired, drift.ControlledBy(parent))
//
// [Tracker.Ensure] keeps five promises:
//
//  1. Quiet. A settled object costs no API call, also after a restart.
//  2. Right. Every change to desired lands, removals included, and every
//     out-of-band change to a field that desired sets is put back.
//  3. Polite. What the server, a webhook or another controller set is kept,
//     unless it is under [Exact] or blocks a field that desired sets.
//  4. Auditable. [Verify] tells from a live object alone whether it was edited.
//  5. Discreet. No value of a Secret, and nothing that confirms a guess at one,
//     reaches an annotation, result, error, event or log.
//
// It does so with two digests. That of the desired object, kept in an
// annotation, shows whether the operator wants something new. That of the
// fields which the operator's managedFields entry owns shows whether someone
// else changed them, since any edit changes a value or takes its ownership.
//
// [Check] is the same decision with no I/O, for operators that keep their own
// Create and Update.
//
// # Paths
//
// Options take dotted paths or JSON pointers:
//
//	spec.template.spec.containers[name=app].image
//	webhooks[*].clientConfig.caBundle
//	metadata.annotations["example.com/x"]
//	/spec/ports/0/nodePort
//
// An index counts in the desired list, and its item is found in live by key.
package drift
