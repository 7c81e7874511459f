// Package daemon starts, wires and stops the loops that keep a club's mail moving. It does none of their work.
//
// [Run] locks the data folder, opens the club, its control socket and, if there is no mail account, the built-in post
// office. It then starts the loops that loops.go lists. Each lives in a package of its own, and has the same shape: a
// struct of what it needs, whose Run method repeats a round of work until the context ends (see the package wait).
//
// The loops hand each other work only through the database. A commit rings their bells, and each then looks for what
// it has to do, so a crash between any two of them loses nothing. Nothing is played until the package recovery has
// shown that the database is not an old copy. If the database is found damaged, every loop stops, and letters wait in
// the inbox.
package daemon
