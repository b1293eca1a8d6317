//go:build !newest

package testcluster

// The priority queue of controller-runtime v0.23.3 can deadlock when it is shut down while it hands an item to a worker.
// Tests stop busy managers all the time, so they use the plain queue with that version.
const usePriorityQueue = false
