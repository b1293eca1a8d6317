// Package drift keeps a Kubernetes operator's child objects as it wants them,
// and makes no API call for a child that already is.
//
// Make one [Tracker] with [NewForManager]. In Reconcile, build each child from
// nothing and hand it over:
//
//	result, err := tracker.Ensure(ctx, desired, drift.ControlledBy(parent))
//
// For several children, [Tracker.For] returns a [Set], which also collects
// their errors, tells whether they are ready, and prunes those no longer wanted.
// [Tracker.Source] has Reconcile run again when something happens to one of them.
//
// A Tracker keeps eight promises:
//
//  1. Quiet. An object that is as desired costs no API call, also after a restart.
//  2. Right. Afterwards the object is what creating desired afresh would give,
//     plus what others have added. So removals land, and edits are put back.
//  3. Polite. What others have added stays, unless it is under [Exact] or
//     clashes with a field that desired sets. A refused write destroys nothing.
//  4. Capable. It can store whatever a plain Create or Update can.
//  5. Careful. Nothing is pruned that the parent wants, that running pods use, or that has data.
//  6. Calm. Pods end up on the config that is stored, and restart only for that or for a new template.
//  7. Auditable. [Verify] names the edited fields from the live object alone.
//  8. Discreet. No value of a Secret, and nothing that confirms a guess at one,
//     reaches an annotation, result, error, event or log.
//
// The manual, in the folder docs, gives the few exceptions.
//
// # Stamps and managers
//
// A manager is the name under which a program writes to an object, such as
// "kubectl-edit". The API server lists each manager's fields in
// metadata.managedFields. A Tracker's manager is its owner, a name such as
// "web.example.com".
//
// A stamp is the pair of annotations that a Tracker puts on each object. It has
// a digest of the desired object, which shows whether the operator wants something
// new. It has a digest of the fields that the owner manages, which shows whether
// someone else has changed them. And it has a record of the fields that were
// written, which says which those are.
//
// [Check] makes the same decision as Ensure with no I/O, for operators that keep
// their own Create and Update.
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
