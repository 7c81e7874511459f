// Package purge takes an erased member out of everything that one transaction cannot reach.
//
// The club erases a member from its own tables at once, and leaves a store.Purge that lists what remains. The daemon
// works through that list with an [Eraser]: the database and its backups (database.go), the logbook (logbook.go) and
// the mail folders (mailbox.go). Each task can be done twice with no harm, so a crash only delays it.
//
// Acts and hashes are never touched, so every record still verifies and every game can still be restored. Where another
// member's letter must go, a transcript of it takes its place (transcript.go), and a restore plays that as the letter.
// The same knowledge of the mail folders tells which old letters may be pruned (pruning.go).
package purge
