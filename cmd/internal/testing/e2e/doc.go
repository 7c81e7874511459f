// Package e2e holds the tests that play whole games against the real program
// while its disk, its connections and the process itself fail. They need Linux.
package e2e
