// Package histories plays seeded random histories on a real API server, judges
// each step by an independent oracle, and shrinks the histories that fail.
//
// The oracle knows only what the server returned before and after each step, and
// what a fresh object would be. It never reads managedFields or the stamp, so it
// cannot share a mistake with the library. README.md has a map of the files.
package histories
