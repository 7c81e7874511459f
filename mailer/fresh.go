package mailer

import (
	"time"

	"github.com/emersion/go-message/mail"
)

// Fresh writes what a person's mail program would send as a new letter.
func Fresh(from, to, subject, typed string, now time.Time, files ...Enclosure) ([]byte, error) {
	o := Outgoing{To: to, Subject: subject, Text: typed + "\n", Enclosures: files}
	o.Stamp(from, now)
	return o.write(Account{Address: from}, mail.Header{})
}
