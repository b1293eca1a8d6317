// Package years plays seeded random histories of a whole database operator, on kube-apiserver and
// kube-controller-manager. An oracle watches the cluster, and a history that fails is shrunk.
//
// The oracle reads no stamp, so it cannot share a mistake with the library. README.md has a map of the files.
package years
