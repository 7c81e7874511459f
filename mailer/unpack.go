package mailer

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"strings"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/textproto"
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
	header, body := splitHeader(a.Raw)
	fields, errHeader := textproto.ReadHeader(bufio.NewReader(bytes.NewReader(header)))
	entity, err := message.New(message.Header{Header: fields}, bytes.NewReader(body))
	if errHeader != nil || !usable(err) {
		return Contents{Text: decode(body), Fault: ErrGarbled}
	}
	u := unpacker{limits: limits}
	u.Fault = u.walk(entity, 0)
	if u.Text == "" && u.HTML != "" {
		u.Text = htmlToText(u.HTML)
	}
	return u.Contents
}

type unpacker struct {
	Contents
	limits Limits
	parts  int
}

func (u *unpacker) walk(e *message.Entity, depth int) error {
	parts := e.MultipartReader()
	if parts == nil {
		return u.leaf(e)
	}
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a letter cut short.
			return nil
		}
		if !usable(err) {
			return ErrGarbled
		}
		if u.parts++; u.parts > u.limits.Parts || depth >= u.limits.Depth {
			return ErrTooDeep
		}
		if err := u.walk(part, depth+1); err != nil {
			return err
		}
	}
}

// leaf takes the first text of each kind as the body. Any more is enclosed, so nothing is hidden.
func (u *unpacker) leaf(e *message.Entity) error {
	kind, params, _ := e.Header.ContentType()
	disposition, file, _ := e.Header.ContentDisposition()
	name := cmp.Or(file["filename"], params["name"])
	data, err := io.ReadAll(e.Body)
	isBody := disposition != "attachment" && name == "" && len(data) <= maxPartBytes
	switch {
	case isBody && strings.HasPrefix(kind, "text/plain") && u.Text == "":
		if u.Text = decode(data); strings.EqualFold(params["format"], "flowed") {
			u.Text = strings.TrimPrefix(unflow(u.Text, strings.EqualFold(params["delsp"], "yes")), "\n")
		}
	case isBody && kind == "text/html" && u.HTML == "":
		u.HTML = decode(data)
	default:
		u.Enclosures = append(u.Enclosures, Enclosure{
			Name: clean(name), MediaType: kind, ContentID: strings.Trim(e.Header.Get("Content-Id"), "<> "), Data: data,
		})
	}
	if err != nil {
		return ErrGarbled
	}
	return nil
}
