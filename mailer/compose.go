package mailer

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/mail"
)

// Every letter of ours stands between these lines, so that it can be told from
// what a player typed however it is quoted.
const (
	opener = "~~ Induna ~~"
	closer = "~~ End of letter ~~"
)

var framePattern = regexp.MustCompile(`~~\s*(Induna|End\s+of\s+letter)\s*~~`)

// Outgoing is a letter to one address.
type Outgoing struct {
	To      string `json:"to"`
	Subject string `json:"subject"`
	Text    string `json:"text"`
	// Key, if any, goes in the Message-ID, the subject and the text, since
	// providers rewrite some of these.
	Key Key `json:"key,omitempty"`
	// Thread is the Message-IDs that lead to this letter, ending with the one
	// that it answers.
	Thread []string `json:"thread,omitempty"`
	// MessageID and Date are fixed by Stamp, so that a resend is the same letter.
	MessageID string    `json:"message_id"`
	Date      time.Time `json:"date"`
}

// Stamp dates the letter and gives it a Message-ID in the sender's domain.
func (o *Outgoing) Stamp(from string, now time.Time) {
	var unique [8]byte
	rand.Read(unique[:])
	o.Date, o.MessageID = now, hex.EncodeToString(unique[:])+"@"+from[strings.LastIndex(from, "@")+1:]
	if o.Key != "" {
		o.MessageID = string(o.Key) + "." + o.MessageID
	}
}

// Compose writes the letter as 7-bit MIME, framed and marked as automatic.
func (o Outgoing) Compose(from Account) ([]byte, error) {
	// Relayed text must not be able to close the frame and speak for its reader.
	o.Text = opener + "\n\n" + framePattern.ReplaceAllString(strings.TrimSpace(o.Text), "~ $1 ~") + "\n\n"
	if o.Key != "" {
		o.Subject += " (" + string(o.Key) + ")"
		o.Text += "Reply key: " + string(o.Key) + "\n"
	}
	o.Text += closer + "\n"

	// RFC 3834 §5, and Microsoft's own way to ask for no out-of-office reply.
	var h mail.Header
	h.Set("X-Auto-Response-Suppress", "OOF, AutoReply")
	if h.Set("Auto-Submitted", "auto-generated"); len(o.Thread) > 0 {
		h.Set("Auto-Submitted", "auto-replied")
	}
	return o.write(from, h)
}

// write adds the letter to a header. Nothing in it can start a field of its own.
func (o Outgoing) write(from Account, h mail.Header) ([]byte, error) {
	if !plainAddress(o.To) {
		return nil, fmt.Errorf("%q cannot be written as an address", o.To)
	}
	h.SetContentType("text/plain", map[string]string{"charset": "utf-8"})
	h.Set("Content-Transfer-Encoding", transferEncoding(o.Text))
	if thread := slices.DeleteFunc(slices.Clone(o.Thread), func(id string) bool { return !plainToken(id) }); len(thread) > 0 {
		h.SetMsgIDList("References", thread)
		h.SetMsgIDList("In-Reply-To", thread[len(thread)-1:])
	}
	h.SetMessageID(o.MessageID)
	h.SetDate(o.Date)
	h.SetSubject(strings.Join(strings.FieldsFunc(o.Subject, func(r rune) bool { return r == ' ' || unicode.IsControl(r) }), " "))
	h.SetAddressList("To", []*mail.Address{{Address: o.To}})
	h.SetAddressList("From", []*mail.Address{{Name: from.Name, Address: from.Address}})

	var raw bytes.Buffer
	body, err := message.CreateWriter(&raw, h.Header)
	if err != nil {
		return nil, err
	}
	if _, err := io.WriteString(body, strings.ReplaceAll(o.Text, "\n", "\r\n")); err != nil {
		return nil, err
	}
	err = body.Close()
	return raw.Bytes(), err
}

// transferEncoding leaves text readable as it stands where RFC 5322 §2.1.1 allows.
func transferEncoding(text string) string {
	for line := range strings.SplitSeq(text, "\n") {
		if len(line) > 900 || strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) {
			return "quoted-printable"
		}
	}
	return "7bit"
}
