// Package erasure takes an erased member out of everything that the erasure's own transaction could not reach. It
// also clears the mail folders of the passwords that players type out of habit from other moderators.
//
// The transaction leaves a list of tasks in the database. Each may be repeated, so a kill or an outage only delays
// it. Their order matters:
//
//  1. The logbook on disk. A member's past addresses are learnt from it before it is redacted (logbook.go).
//  2. The logbook in the mailbox. It is brought up to date before the member's letters are deleted,
//     so that a restore never needs one of those.
//  3. The member's address, once the last letter to them has gone (databases.go).
//  4. The mail folders (folders.go).
//  5. The database's free pages and the backups, which come last because they are slow.
package erasure
