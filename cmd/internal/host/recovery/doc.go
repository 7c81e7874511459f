// Package recovery brings a club back from a backup.
//
// It has two halves. [Restore], which the host's command calls, checks a copy of the backup, marks that as restored
// and swaps it for the database, which is kept aside (restore.go, swap.go). If a daemon is running, it makes the swap
// itself and starts again.
//
// [CatchUp] then runs in the daemon, before anything is played. It reads the logbook from the disk and the mailbox,
// and the handled letters, and has the moderator apply them (catchup.go). It runs at every start, since the logbook
// in the mailbox may show that the whole folder is an old copy. If the backup is older than the history that was
// kept, the gap is recorded, so that the games which it may touch are held (gap.go).
package recovery
