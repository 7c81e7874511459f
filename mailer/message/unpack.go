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
}

// Unpack takes a letter's body apart. It never fails: it keeps what it can read,
// and reports the rest in Fault.
func Unpack(a Arrival, limits Limits) Contents {
	if max(a.Size, int64(len(a.Raw))) > limits.LetterBytes {
		return Contents{Fault: ErrTooLarge}
	}
	root := newSection(a.Raw, MaxHeaderBytes)
	c := Contents{Fault: (&divider{limits: limits}).divide(&root, 0, true)}
	if root.cut && c.Fault == nil {
		c.Fault = ErrGarbled
	}
	// With no boundary to be found, all that can be shown is the body as it stands.
	if root.multipart() && root.children == nil && c.Fault != nil {
		c.Text = decode(prose.UpTo(root.body, maxPartBytes))
	}
	for _, s := range root.leaves() {
		c.Fault = cmp.Or(c.Fault, c.add(s))
	}
	if c.Text == "" && c.HTML != "" {
		c.Text = quote.HTMLToText(c.HTML)
	}
	return c
}

// add takes the first text of each kind as the body. Any more is enclosed, so nothing is hidden.
func (c *Contents) add(s section) error {
	name, attached := s.file()
	data, err := s.data()
	isBody := !attached && len(data) <= maxPartBytes
	switch {
	case isBody && s.kind == "text/plain" && c.Text == "":
		c.Text = s.unflow(mend(s.textOf(data)))
	case isBody && s.kind == "text/html" && c.HTML == "":
		c.HTML = mend(s.textOf(data))
	default:
		c.Enclosures = append(c.Enclosures, Enclosure{
			Name: prose.Clean(name), MediaType: s.kind, ContentID: strings.Trim(s.field("Content-Id"), "<> "), Data: data,
		})
	}
	return err
}
