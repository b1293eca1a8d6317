//go:build newest

package testcluster

const usePriorityQueue = true
