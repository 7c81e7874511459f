package message

import (
	"strings"
	"time"

	"github.com/emersion/go-message/mail"
)

// Reply writes what a person's mail program would send in answer to a letter:
// the typed text, above the letter quoted, and any files.
func Reply(raw []byte, from, typed string, now time.Time, files ...Enclosure) ([]byte, error) {
	letter := Read(Arrival{Raw: raw}, DefaultLimits())
	o := Outgoing{To: letter.From, Subject: "Re: " + letter.Subject, Thread: letter.Thread, Enclosures: files}
	o.Stamp(from, now)
	quoted := strings.ReplaceAll("\n"+strings.TrimSpace(Unpack(Arrival{Raw: raw}, DefaultLimits()).Text), "\n", "\n> ")
	o.Text = typed + "\n\n" + letter.From + " wrote:" + quoted + "\n"
	return o.write(From{Address: from}, mail.Header{})
}

// Fresh writes what a person's mail program would send as a new letter.
func Fresh(from, to, subject, typed string, now time.Time, files ...Enclosure) ([]byte, error) {
	o := Outgoing{To: to, Subject: subject, Text: typed + "\n", Enclosures: files}
	o.Stamp(from, now)
	return o.write(From{Address: from}, mail.Header{})
}
