// Package mailbox names the folders of the club's mailbox, and holds the little that is remembered
// about them between runs. It is plain data, so that the store can keep it and know nothing of IMAP.
package mailbox

// Folder is a place in a mailbox.
type Folder string

// The folders that a person reads.
const (
	Incoming Folder = "INBOX"
	Sent     Folder = "Sent"
)

// Where a letter goes once it has been dealt with.
const (
	Stay     Folder = ""
	Handled  Folder = "Induna-Handled"
	SetAside Folder = "Induna-Set-Aside"
)

// Trash names, in a sweep, the folder that letters are deleted through. On most servers there is none.
const Trash Folder = "Trash"

// Logbook is the folder that holds the club's notes to itself.
const Logbook Folder = "Induna-Logbook"
