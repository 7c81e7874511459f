package store

import (
	"errors"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
)

// Mailbox is what is remembered of a mail account that the club has read.
type Mailbox struct {
	// Adopted is when the club first did. Earlier mail is someone else's.
	Adopted   time.Time                         `json:"adopted"`
	Bookmarks map[mailer.Folder]mailer.Bookmark `json:"bookmarks"`
}

// Adopt returns an address's mailbox, which becomes the club's now if it was not before.
func (self Mailboxes) Adopt(address string, now time.Time) (Mailbox, error) {
	box, err := self.tx.Mailboxes().Get(address)
	if !errors.Is(err, ErrNotFound) {
		return box, err
	}
	// Mail servers keep time to the second.
	box = Mailbox{now.UTC().Truncate(time.Second), map[mailer.Folder]mailer.Bookmark{}}
	return box, put(self.tx, mailboxesBucket, addressKey(address), box)
}

// Get returns what Adopt made, or ErrNotFound.
func (self Mailboxes) Get(address string) (Mailbox, error) {
	return get[Mailbox](self.tx, mailboxesBucket, addressKey(address))
}

func sweptKey(address string, folder mailer.Folder) []byte {
	return key("swept", strings.ToLower(address), string(folder))
}

// SweepProgress returns how far a folder has been searched for passwords and for the mail of erased members.
func (self Mailboxes) SweepProgress(address string, folder mailer.Folder) (mailer.Progress, error) {
	return optional(get[mailer.Progress](self.tx, clubBucket, sweptKey(address, folder)))
}

// PutSweepProgress replaces that.
func (self Mailboxes) PutSweepProgress(address string, folder mailer.Folder, progress mailer.Progress) error {
	return put(self.tx, clubBucket, sweptKey(address, folder), progress)
}

// RestartSweeps has every folder searched again from its start.
func (self Mailboxes) RestartSweeps() error {
	return dropWhere(self.tx, clubBucket, key("swept"), func([]byte, mailer.Progress) bool { return true })
}

// PutBookmark replaces one bookmark of an adopted mailbox.
func (self Mailboxes) PutBookmark(address string, folder mailer.Folder, mark mailer.Bookmark) error {
	box, err := self.tx.Mailboxes().Get(address)
	if err != nil {
		return err
	}
	box.Bookmarks[folder] = mark
	return put(self.tx, mailboxesBucket, addressKey(address), box)
}
