// Package postoffice is a small mail system on loopback: SMTP in, IMAP out, and
// a mailbox for every name at club.test. It lets a club be tried with no mail account.
//
// It listens only on 127.0.0.1, and sends nothing onward. A letter is on disk, for all of
// its recipients or none, before it is accepted. Deleted mail does not stay in its file.
//
// Start at [Open]. smtp.go takes letters in. folders.go, selection.go, letters.go and search.go
// answer the IMAP commands. database.go, mailbox.go, bodies.go and compact.go keep the mail.
package postoffice
