package message

import (
	"cmp"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
	"github.com/induna/induna/mailer/quote"
)

// Contents is a letter's body, taken apart to be shown. None of it is made safe.
type Contents struct {
	// Text is drawn from the HTML if the letter has no plain form.
	Text, HTML string
	Enclosures []Enclosure
	// Proof is as in Outgoing.
	Proof string
	// Fault is why some or all of the body is missing.
	Fault error
}

// Enclosure is an attached file or an inline picture.
type Enclosure struct {
	// Name and MediaType are as the sender gave them.
	Name, MediaType string
	// ContentID is what follows "cid:" where the HTML refers to it. RFC 2392.
	ContentID string
	Data      []byte
	// Exact is true of a file that must arrive byte for byte, even if it is plain text.
	Exact bool
}

// Unpack takes a letter's body apart. It never fails: it keeps what it can read,
// and reports the rest in Fault.
func Unpack(a Arrival, limits Limits) Contents {
	if a.tooLarge(limits) {
		return Contents{Fault: ErrTooLarge}
	}
	root, body := splitLetter(a.Raw)
	parts := partReader{limits: limits, keep: everyPart}
	c := Contents{Fault: parts.readLetter(&root, body, 0)}
	c.Proof = root.header.Get(proofField)
	if root.cut && c.Fault == nil {
		c.Fault = ErrGarbled
	}
	// With no boundary to be found, all that can be shown is the body as it stands.
	if root.multipart() && c.Fault != nil {
		c.Text = root.start(maxShownBytes).legibleText()
	}
	for _, p := range root.leaves() {
		err := c.add(p)
		c.Fault = cmp.Or(c.Fault, err)
	}
	if c.Text == "" && c.HTML != "" {
		c.Text = quote.HTMLToText(c.HTML)
	}
	return c
}

// maxShownBytes is the largest text that is shown as a letter's body. A larger one is given as a file.
const maxShownBytes = 4 << 20

// add takes the first text of each kind as the body. Any more is enclosed, so nothing is hidden.
func (c *Contents) add(p part) error {
	isBody := !p.attached && len(p.data) <= maxShownBytes
	switch {
	case isBody && p.kind == "text/plain" && c.Text == "":
		text, err := p.text()
		c.Text = p.unflow(text)
		return err
	case isBody && p.html() && c.HTML == "":
		text, err := p.text()
		c.HTML = text
		return err
	}
	c.Enclosures = append(c.Enclosures, Enclosure{
		Name: prose.Clean(p.fileName), MediaType: p.kind, ContentID: strings.Trim(p.field("Content-Id"), "<> "), Data: p.data,
	})
	return p.damage
}
