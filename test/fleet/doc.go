// Package fleet measures what a fleet of parents costs under hashdrift, under a careful CreateOrUpdate, and under an
// apply in every pass. "make bench-fleet" prints the table, and an ordinary test limits hashdrift's requests.
//
// The parent is the example operator's App, with six children. The operator runs in a process of its own, so that its
// CPU time and its heap are its own. No controller runs beside it: the tests write the children's status themselves.
package fleet
