// Package families plays seeded random histories of one parent and its children on a real API server,
// judges each Reconcile by an independent oracle, and shrinks the histories that fail.
//
// The package plays Kubernetes' controllers itself. The oracle knows what the server holds and what
// the pods started on, and never reads a stamp. README.md has a map of the files.
package families
