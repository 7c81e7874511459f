package message

import (
	"bytes"
	"errors"
	"io"
	"math"
	"path"
	"strings"

	gomessage "github.com/emersion/go-message"
	"github.com/emersion/go-message/mail"
	"github.com/emersion/go-message/textproto"

	"github.com/induna/induna/mailer/internal/prose"
)

// part is an incoming letter, or one MIME part of it. It holds either data or more parts.
type part struct {
	header mail.Header
	// kind is the media type, in lower case, and params are its parameters.
	kind   string
	params map[string]string
	// fileName is as the sender gave it, decoded. A part with none may still be attached.
	fileName string
	attached bool

	children []part
	// data is the content without its transfer encoding. If damage is set, it is only what came before the damage.
	data   []byte
	damage error
	// cut is true if the letter ends within this part, before a closing boundary.
	cut bool
	// unclosed is true of a multipart that lacks its closing boundary. That does no harm if the part round it is whole.
	unclosed bool
}

// newPart returns a part whose content has yet to be read.
func newPart(header textproto.Header) part {
	p := part{header: mail.Header{Header: gomessage.Header{Header: header}}}
	p.kind, p.params = parameters(p.field("Content-Type"))
	if !strings.Contains(p.kind, "/") {
		p.kind = "text/plain" // RFC 2045 §5.2
	}
	p.readFileName()
	return p
}

// field returns a header field's value, cut to a length that is cheap to parse.
func (p part) field(name string) string { return prose.UpTo(p.header.Get(name), maxFieldBytes) }

func (p part) multipart() bool { return strings.HasPrefix(p.kind, "multipart/") }

// enclosed reports whether a part is another letter, or its header. RFC 2046 §5.2, RFC 6522 §4.
func (p part) enclosed() bool {
	return strings.HasPrefix(p.kind, "message/") || p.kind == "text/rfc822-headers" || p.extension() == ".eml"
}

// winmail reports whether a part is in Outlook's own format, TNEF, which is never opened.
func (p part) winmail() bool {
	return strings.HasSuffix(p.kind, "ms-tnef") || strings.EqualFold(p.fileName, winmailName)
}

const winmailName = "winmail.dat"

func (p part) extension() string { return strings.ToLower(path.Ext(p.fileName)) }

// leaves lists the parts that hold data, in order. An enclosed letter is one leaf.
func (p part) leaves() []part {
	if !p.multipart() {
		return []part{p}
	}
	var all []part
	for _, child := range p.children {
		all = append(all, child.leaves()...)
	}
	return all
}

// start returns the part with at most some bytes of its data.
func (p part) start(size int) part {
	p.data = prose.UpTo(p.data, size)
	return p
}

// The library reads a part's header whole, and each field costs it some hundreds of bytes.
// These bound one header, with any preamble before it, and the fields of all a letter's parts.
const (
	maxPartHeaderBytes = 64 << 10
	maxPartFields      = 10_000
)

// partReader reads the parts of a letter with go-message, within limits. It passes over the letter once.
type partReader struct {
	limits Limits
	// keep picks the parts whose data is wanted, so that a large picture need cost no memory.
	keep          func(part) bool
	parts, fields int
}

func everyPart(part) bool { return true }

// readWhatever returns as much of a letter's text parts as can be read, for a search of one that may be cut short.
func (r *partReader) readWhatever(raw []byte, depth int) part {
	root, body := splitLetter(raw)
	_ = r.readLetter(&root, body, depth) // The parts before a fault are kept.
	return root
}

// readLetter gives a letter its content, and keeps the parts that came before any fault.
func (r *partReader) readLetter(root *part, body []byte, depth int) error {
	err := r.read(root, bytes.NewBuffer(body), depth)
	for p := root; p.unclosed; {
		p.cut = true
		p = &p.children[len(p.children)-1]
		p.cut = true
	}
	// With no parts to be found, the body as it stands is all that there is to search or show.
	if root.multipart() && root.children == nil {
		root.data = body
	}
	return err
}

func (r *partReader) read(p *part, body io.Reader, depth int) error {
	switch {
	case p.multipart():
		return r.readChildren(p, body, depth)
	case r.keep(*p):
		p.data, p.damage = decodeTransfer(firstToken(p.field("Content-Transfer-Encoding")), body)
	}
	return nil
}

// readChildren reads the parts of a multipart. RFC 2046 §5.1.1.
func (r *partReader) readChildren(p *part, body io.Reader, depth int) error {
	if depth >= r.limits.Depth {
		return ErrTooDeep
	}
	source := &io.LimitedReader{R: body}
	children := textproto.NewMultipartReader(source, p.params["boundary"])
	for !p.unclosed {
		source.N = maxPartHeaderBytes
		next, err := children.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil || source.N == 0 {
			return ErrGarbled
		}
		source.N = math.MaxInt64

		content := &partContent{source: next}
		// Some programs end with a boundary that lacks its last two dashes.
		if next.Header.Len() == 0 && content.missing() {
			return nil
		}
		r.parts++
		r.fields += next.Header.Len()
		if r.parts > r.limits.Parts || r.fields > maxPartFields {
			return ErrTooDeep
		}
		child := newPart(next.Header)
		err = r.read(&child, content, depth+1)
		p.children = append(p.children, child)
		if err != nil {
			return err
		}
		if _, err := io.Copy(io.Discard, content); err != nil {
			return ErrGarbled
		}
		p.unclosed = content.unclosed
	}
	return nil
}

// partContent reads one part. The library reports a missing boundary with the error that a decoder
// gives for damaged data, so this notes it apart, and ends as a whole part would.
type partContent struct {
	source   io.Reader
	unclosed bool
}

// Read fills p if it can. The library stops at each line that starts as its boundary does, and
// through twenty nested parts those short reads would come down to single bytes.
func (c *partContent) Read(p []byte) (int, error) {
	filled := 0
	for {
		n, err := c.source.Read(p[filled:])
		filled += n
		switch {
		case err == nil && filled < len(p):
		case errors.Is(err, io.ErrUnexpectedEOF):
			c.unclosed = true
			return filled, io.EOF
		default:
			return filled, err
		}
	}
}

// missing reports whether the multipart ends where this part should begin.
func (c *partContent) missing() bool {
	n, _ := c.Read(nil) // Any other error comes again with the next read.
	return n == 0 && c.unclosed
}
