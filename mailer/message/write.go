package message

import (
	"crypto/sha256"
	"fmt"
	"strings"

	gomessage "github.com/emersion/go-message"
)

// outgoingPart is a piece of a letter being written: some data, or more parts.
type outgoingPart struct {
	header   gomessage.Header
	data     []byte
	children []outgoingPart
}

func textPart(kind, text string) outgoingPart {
	// RFC 5322 §2.3: CR and LF come only together.
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	p := outgoingPart{data: []byte(strings.ReplaceAll(text, "\n", "\r\n"))}
	p.header.SetContentType(kind, map[string]string{"charset": "utf-8"})
	p.header.Set("Content-Transfer-Encoding", transferEncoding(text))
	return p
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

func filePart(e Enclosure, disposition string) outgoingPart {
	e.Name = headerText(e.Name, maxName)
	p := outgoingPart{data: e.Data}
	p.header.SetContentType(e.MediaType, map[string]string{"name": e.Name})
	p.header.Set("Content-Transfer-Encoding", "base64")
	switch {
	case e.MediaType != "text/plain":
	case e.Exact:
		p.header.SetContentType(e.MediaType, map[string]string{"name": e.Name, "charset": "utf-8"})
	default:
		p = textPart(e.MediaType, string(e.Data))
	}
	p.header.SetContentDisposition(disposition, map[string]string{"filename": e.Name})
	return p
}

// body nests a letter's forms as mail programs expect: files beside the whole,
// the HTML as the richer alternative, and its pictures related to it.
// RFC 2046 §5.1, RFC 2387.
func (o Outgoing) body() outgoingPart {
	// Boundaries and Content-IDs come from the Message-ID, so that a resend is the
	// same letter and no program takes one letter's map for another's.
	unique := fmt.Sprintf("%.12x", sha256.Sum256([]byte(o.MessageID)))
	group := func(kind string, params map[string]string, first outgoingPart, rest []outgoingPart) outgoingPart {
		if rest == nil {
			return first
		}
		p := outgoingPart{children: append([]outgoingPart{first}, rest...)}
		params["boundary"] = kind + "-" + unique
		p.header.SetContentType("multipart/"+kind, params)
		return p
	}
	var pictures, files, richer []outgoingPart
	for _, e := range o.Enclosures {
		if e.ContentID == "" {
			files = append(files, filePart(e, "attachment"))
			continue
		}
		id := e.ContentID + "@" + unique
		o.HTML = strings.ReplaceAll(o.HTML, `"cid:`+e.ContentID+`"`, `"cid:`+id+`"`)
		picture := filePart(e, "inline")
		picture.header.Set("Content-ID", "<"+id+">")
		pictures = append(pictures, picture)
	}
	if o.HTML != "" {
		richer = []outgoingPart{group("related", map[string]string{"type": "text/html"}, textPart("text/html", o.HTML), pictures)}
	}
	return group("mixed", map[string]string{}, group("alternative", map[string]string{}, textPart("text/plain", o.Text), richer), files)
}

// size is about what the part's content comes to when it is written.
func (p outgoingPart) size() int {
	size := len(p.data) * 7 / 5
	for _, child := range p.children {
		size += 1000 + child.size()
	}
	return size
}

// writeTo writes the part's content, under a header that is already written, and closes the writer.
func (p outgoingPart) writeTo(w *gomessage.Writer) error {
	if _, err := w.Write(p.data); err != nil {
		return err
	}
	for _, child := range p.children {
		inner, err := w.CreatePart(child.header)
		if err != nil {
			return err
		}
		if err := child.writeTo(inner); err != nil {
			return err
		}
	}
	return w.Close()
}
