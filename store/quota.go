package store

import (
	"time"

	"github.com/induna/induna/mailer"
)

// Quota is what the mail server last said of the room in the club's mailbox. Its JSON form is a promise.
type Quota struct {
	mailer.Quota
	Checked time.Time `json:"checked"`
}

// Quota returns nil if the server gives none.
func (self Mailboxes) Quota() (*Quota, error) {
	return optional(get[*Quota](self.tx, clubBucket, key("quota")))
}

// PutQuota replaces it.
func (self Mailboxes) PutQuota(quota mailer.Quota, now time.Time) error {
	if quota == (mailer.Quota{}) {
		return self.tx.bucket(clubBucket).Delete(key("quota"))
	}
	return put(self.tx, clubBucket, key("quota"), Quota{Quota: quota, Checked: now.UTC().Truncate(time.Second)})
}
