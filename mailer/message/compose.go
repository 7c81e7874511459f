package message

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	gomessage "github.com/emersion/go-message"
	"github.com/emersion/go-message/mail"

	"github.com/induna/induna/mailer/internal/prose"
	"github.com/induna/induna/mailer/quote"
)

// Outgoing is a letter to one address. It is stored as JSON while it waits to be sent.
type Outgoing struct {
	To      string `json:"to"`
	Subject string `json:"subject"`
	Text    string `json:"text"`
	// HTML, if any, says the same as Text. It shows an enclosure that has a
	// ContentID by the URL "cid:ID". Neither is stored: they are made on sending.
	HTML       string      `json:"-"`
	Enclosures []Enclosure `json:"-"`
	// Proof, if any, is hashes with their labels, which go in the header for a program to check. It too is made on sending.
	Proof string `json:"-"`
	// Key, if any, goes in the Message-ID, the subject and the text, since
	// providers rewrite some of these.
	Key Key `json:"key,omitempty"`
	// Thread is the Message-IDs that lead to this letter, ending with the one
	// that it answers.
	Thread []string `json:"thread,omitempty"`
	// Answer marks a reply even to a letter that had no Message-ID.
	Answer bool `json:"answer,omitempty"`
	// Unsubscribe is set on bulk mail, to the subject of a letter by which its reader can stop it.
	Unsubscribe string `json:"unsubscribe,omitempty"`
	// MessageID and Date are fixed by Stamp, so that a resend is the same letter.
	MessageID string    `json:"message_id"`
	Date      time.Time `json:"date"`
}

// From is the sender of an Outgoing letter.
type From struct{ Name, Address string }

// Stamp dates the letter and gives it a Message-ID in the sender's domain. Any
// tags, of letters and digits, go in that too, and so come back in a reply's Thread.
func (o *Outgoing) Stamp(from string, now time.Time, tags ...string) {
	domain := from[strings.LastIndex(from, "@")+1:]
	words := append(slices.Clip(tags), string(newPostmark(now)))
	o.Date = now
	o.MessageID = strings.Join(words, ".") + "@" + domain
	if o.Key != "" {
		o.MessageID = string(o.Key) + "." + o.MessageID
	}
}

const proofField = "X-Induna-Proof"

// maxSubject keeps even a subject with no spaces well within a line. RFC 5322 §2.1.1.
const maxSubject = 200

// Compose writes the letter as 7-bit MIME, framed and marked as automatic.
func (o Outgoing) Compose(from From) ([]byte, error) {
	// The subject is cut before the key is added, so that the key is never lost.
	o.Subject = prose.SingleLine(o.Subject, maxSubject)
	if o.Key != "" {
		o.Subject += " (" + string(o.Key) + ")"
	}
	o.Text = quote.FrameText(o.Text, string(o.Key))
	o.HTML = quote.FrameHTML(o.HTML, string(o.Key))
	// A file may come back with a reply, and must not then be read as orders.
	o.Enclosures = slices.Clone(o.Enclosures)
	for i, e := range o.Enclosures {
		if e.MediaType == "text/plain" && !e.Exact {
			o.Enclosures[i].Data = []byte(quote.FrameText(string(e.Data), ""))
		}
	}

	// RFC 3834 §5, and Microsoft's own way to ask for no out-of-office reply.
	var h mail.Header
	h.Set("X-Auto-Response-Suppress", "OOF, AutoReply")
	h.Set("Auto-Submitted", "auto-generated")
	if o.Answer || len(o.Thread) > 0 {
		h.Set("Auto-Submitted", "auto-replied")
	}
	if o.Proof != "" {
		h.Set(proofField, strings.Join(strings.Fields(o.Proof), " "))
	}
	if o.Unsubscribe != "" {
		h.Set("List-Unsubscribe", "<"+mailto(from.Address, o.Unsubscribe)+">") // RFC 2369 §3.2
	}
	// Outlook.com replaces the Message-ID but keeps References, so ours goes there too, to come back in replies and bounces.
	if o.MessageID != "" {
		h.SetMsgIDList("References", append(o.references(), o.MessageID))
	}
	return o.write(from, h)
}

// mailto writes the address of a letter with a subject. RFC 6068 §2.
func mailto(address, subject string) string {
	escape := func(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
	return "mailto:" + strings.ReplaceAll(escape(address), "%40", "@") + "?subject=" + escape(subject)
}

// references are those of the thread's Message-IDs that can be written.
func (o Outgoing) references() []string {
	return slices.DeleteFunc(slices.Clone(o.Thread), func(id string) bool { return !plainToken(id) })
}

// write adds the letter to a header. Nothing in it can start a field of its own.
func (o Outgoing) write(from From, h mail.Header) ([]byte, error) {
	for _, address := range []string{o.To, from.Address} {
		if _, err := mail.ParseAddress((&mail.Address{Address: address}).String()); err != nil || !plainAddress(address) {
			return nil, fmt.Errorf("%q cannot be written as an address", address)
		}
	}
	if o.MessageID != "" && !plainToken(o.MessageID) {
		return nil, errors.New("the letter has no usable Message-ID")
	}
	body := o.body()
	for fields := body.header.Fields(); fields.Next(); {
		h.Set(fields.Key(), fields.Value())
	}
	thread := o.references()
	if len(thread) > 0 {
		h.SetMsgIDList("In-Reply-To", thread[len(thread)-1:])
	}
	if len(thread) > 0 && !h.Has("References") {
		h.SetMsgIDList("References", thread)
	}
	h.SetMessageID(o.MessageID)
	h.SetDate(o.Date)
	h.SetSubject(headerText(o.Subject, 2*maxSubject))
	h.SetAddressList("To", []*mail.Address{{Address: o.To}})
	// net/mail leaves a backslash bare in an encoded name, against RFC 2047 §5.
	name := headerText(strings.ReplaceAll(from.Name, `\`, "/"), maxName)
	h.SetAddressList("From", []*mail.Address{{Name: name, Address: from.Address}})

	raw := bytes.NewBuffer(make([]byte, 0, 2000+body.size()))
	w, err := gomessage.CreateWriter(raw, h.Header)
	if err != nil {
		return nil, fmt.Errorf("writing the letter's header: %w", err)
	}
	if err := body.writeTo(w); err != nil {
		return nil, fmt.Errorf("writing the letter's body: %w", err)
	}
	return raw.Bytes(), nil
}

// maxName bounds a sender's name and a file's, which cannot always be folded.
const maxName = 60

// headerText makes one short line. It breaks up "=?", lest the reader's program
// decode a player's words into something else. RFC 2047 §7.
func headerText(text string, letters int) string {
	return strings.ReplaceAll(prose.SingleLine(text, letters), "=?", "= ?")
}
