package store

import (
	"errors"
	"strings"
	"time"

	"github.com/induna/induna/mailer/mailbox"
)

// Mailbox is what is remembered of a mail account that the club has read.
type Mailbox struct {
	// Adopted is when the club first read it. Earlier mail is someone else's.
	Adopted   time.Time                           `json:"adopted"`
	Bookmarks map[mailbox.Folder]mailbox.Bookmark `json:"bookmarks"`
}

// Mailboxes stores how far the club has got with reading and tidying each of its mail accounts.
type Mailboxes struct{ tx *Tx }

// Mailboxes gives access to the mailboxes.
func (tx *Tx) Mailboxes() Mailboxes { return Mailboxes{tx} }

// Adopt returns an address's mailbox, which becomes the club's now if it was not before.
func (m Mailboxes) Adopt(address string, now time.Time) (Mailbox, error) {
	box, err := m.Get(address)
	if !errors.Is(err, ErrNotFound) {
		return box, err
	}
	// Mail servers keep time to the second.
	box = Mailbox{Adopted: now.UTC().Truncate(time.Second), Bookmarks: map[mailbox.Folder]mailbox.Bookmark{}}
	err = put(m.tx, mailboxesBucket, addressKey(address), box)
	return box, err
}

// Get returns a mailbox that has been adopted, or ErrNotFound.
func (m Mailboxes) Get(address string) (Mailbox, error) {
	return get[Mailbox](m.tx, mailboxesBucket, addressKey(address))
}

// PutBookmark replaces one bookmark of an adopted mailbox.
func (m Mailboxes) PutBookmark(address string, folder mailbox.Folder, mark mailbox.Bookmark) error {
	box, err := m.Get(address)
	if err != nil {
		return err
	}
	box.Bookmarks[folder] = mark
	return put(m.tx, mailboxesBucket, addressKey(address), box)
}

func sweptKey(address string, folder mailbox.Folder) []byte {
	return key("swept", strings.ToLower(address), string(folder))
}

// SweepProgress returns how far a folder has been searched for passwords and for the mail of erased members.
func (m Mailboxes) SweepProgress(address string, folder mailbox.Folder) (mailbox.Progress, error) {
	return optional(get[mailbox.Progress](m.tx, clubBucket, sweptKey(address, folder)))
}

// PutSweepProgress records how far a folder has been searched.
func (m Mailboxes) PutSweepProgress(address string, folder mailbox.Folder, progress mailbox.Progress) error {
	return put(m.tx, clubBucket, sweptKey(address, folder), progress)
}

// RestartSweeps has every folder searched again from its start.
func (m Mailboxes) RestartSweeps() error { return m.tx.bucket(clubBucket).deletePrefix(key("swept")) }

func prunedKey(address string, folder mailbox.Folder) []byte {
	return key("pruned", strings.ToLower(address), string(folder))
}

// PruneProgress returns how far a folder has been cleared of the club's old mail.
func (m Mailboxes) PruneProgress(address string, folder mailbox.Folder) (mailbox.Progress, error) {
	return optional(get[mailbox.Progress](m.tx, clubBucket, prunedKey(address, folder)))
}

// PutPruneProgress records how far a folder has been cleared.
func (m Mailboxes) PutPruneProgress(address string, folder mailbox.Folder, progress mailbox.Progress) error {
	return put(m.tx, clubBucket, prunedKey(address, folder), progress)
}

// Quota is what the mail server last said of the room in the club's mailbox. Hosts' scripts rely on its JSON form.
type Quota struct {
	mailbox.Quota
	Checked time.Time `json:"checked"`
}

// Quota returns the last quota, or nil if the server gives none.
func (m Mailboxes) Quota() (*Quota, error) {
	return optional(get[*Quota](m.tx, clubBucket, key("quota")))
}

// PutQuota replaces the quota. The zero quota means that there is none.
func (m Mailboxes) PutQuota(quota mailbox.Quota, now time.Time) error {
	if quota == (mailbox.Quota{}) {
		return m.tx.bucket(clubBucket).delete(key("quota"))
	}
	return put(m.tx, clubBucket, key("quota"), Quota{Quota: quota, Checked: now.UTC().Truncate(time.Second)})
}
