// Package logbook keeps, outside the database, the changes that a backup would lack, so that a restored club loses no
// move and rolls no die twice.
//
// Each transaction that changes the club leaves a line in the database. A [Writer] copies those lines to a [Folder]
// on disk at once, and to the club's own [Mailbox] soon after, which outlives the disk. Lines are written in pages
// (page.go). They hold seeds and hidden orders, so a page is sealed with a [Key] that only the database and its
// backups have. A page that is damaged or cut short is skipped, and spoils no other.
//
// Pages are only ever appended, except that an erasure rewrites them (rewrite.go), and pruning deletes the oldest.
package logbook
