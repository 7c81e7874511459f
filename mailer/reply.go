package mailer

import (
	"bytes"
	"io"
	"strings"
	"time"

	"github.com/emersion/go-message/mail"
)

// PlainText returns a letter's first plain text part whole, or nothing.
func PlainText(raw []byte) string {
	r, err := mail.CreateReader(bytes.NewReader(raw))
	for usable(err) {
		var part *mail.Part
		if part, err = r.NextPart(); part != nil && strings.HasPrefix(part.Header.Get("Content-Type"), "text/plain") {
			text, _ := io.ReadAll(part.Body) // What could be read is all there is to show.
			return DecodeText(text)
		}
	}
	return ""
}

// Reply writes what a person's mail program would send in answer to a letter:
// the typed text, above the letter quoted.
func Reply(raw []byte, from, typed string, now time.Time) ([]byte, error) {
	letter := Read(Arrival{Raw: raw}, DefaultLimits())
	o := Outgoing{To: letter.From, Subject: "Re: " + letter.Subject, Thread: letter.Thread}
	o.Stamp(from, now)
	quote := strings.ReplaceAll("\n"+strings.TrimSpace(PlainText(raw)), "\n", "\n> ")
	o.Text = typed + "\n\n" + letter.From + " wrote:" + quote + "\n"
	return o.write(Account{Address: from}, mail.Header{})
}
