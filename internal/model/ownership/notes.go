package ownership

// NotesManager is the field manager for what we keep on a parent, on a pod, or on a workload whose write waits.
// It is not the owner, whose child such an object may be.
const NotesManager = "hashdrift-notes"
