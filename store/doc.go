// Package store keeps a club in one bbolt file: its members and competitions, its games and their
// journals, the letters that it has seen, and those that it has yet to send. It knows no game's
// rules and no mail protocol.
//
// All work is done in a transaction, by [Store.View] or [Store.Update]. A [Tx] has an accessor for
// each subject, and each subject has a file of its own:
//
//	err := db.Update(func(tx *store.Tx) error {
//		game, err := tx.Games().Get("ulundi")
//		...
//		return tx.Games().Put(game)
//	})
//
// # Guarantees
//
//   - An Update is on disk whole, or not at all. So a letter's seen mark, journal entries, timers
//     and answers can be committed together.
//   - Every record has a checksum, and the database keeps their total. Damage is reported as a
//     [DamageError], after which every transaction fails and the file is left as it is.
//   - Once [Store.Compact] has returned, nothing that was deleted earlier is in any byte of the file.
//   - Transactions go on during a backup, a check or a compaction.
//   - A file of an older format is upgraded when it is opened, after a copy has been put beside it.
//     Buckets' names, keys and JSON tags are stored, so they never change.
//
// # The logbook
//
// A backup lacks whatever happened after it was made. Each change that matters therefore also adds a
// [LogLine], which is copied to the logbook outside the database and replayed by a restore. A game is
// logged as the acts that changed it, and the club's other records as a [Row] each.
//
// # Where to start
//
// store.go has opening and transactions. A record is written by put (records.go), which encodes it
// (encoding.go) into a bucket (buckets.go). ladders.go is a short example of a subject. The file as
// a whole is looked after by check.go, backup.go, compact.go and migrations.go.
package store
