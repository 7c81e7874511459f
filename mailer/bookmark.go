package mailer

import (
	"net/mail"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// leftIn returns the letters that a bookmark says were left where they were.
func leftIn(b mailbox.Bookmark) (set imap.UIDSet) {
	for _, run := range b.Left {
		set.AddRange(imap.UID(run[0]), imap.UID(run[1]))
	}
	return set
}

// withLeft returns the bookmark with other letters as those left.
func withLeft(b mailbox.Bookmark, set imap.UIDSet) mailbox.Bookmark {
	b.Left = nil
	for _, run := range set {
		b.Left = append(b.Left, [2]uint32{uint32(run.Start), uint32(run.Stop)})
	}
	return b
}

func sameBookmark(b, other mailbox.Bookmark) bool {
	return b.Validity == other.Validity && b.Found == other.Found && slices.Equal(b.Left, other.Left)
}

// clockSlack is how far a server's clock may be behind ours.
const clockSlack = time.Hour

// mayPredate reports whether a letter could be from before the mailbox was adopted.
func mayPredate(b mailbox.Bookmark, adopted time.Time, l listed) bool {
	return !adopted.IsZero() && (uint32(l.uid) <= b.Found || l.received.Before(adopted.Add(-clockSlack)))
}

// predates reports whether it is. A mailbox that has been copied or rebuilt may show
// every letter as just received, so the letter's own date counts too.
func predates(adopted time.Time, l listed, header []byte) bool {
	if !l.received.After(adopted) {
		return true
	}
	written, err := mail.ParseDate(message.Field(header, "Date"))
	return err == nil && !written.IsZero() && written.Before(adopted.AddDate(0, 0, -1))
}
