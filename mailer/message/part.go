package message

import (
	"bufio"
	"bytes"
	"cmp"
	"path"
	"regexp"
	"strings"

	gomessage "github.com/emersion/go-message"
	"github.com/emersion/go-message/mail"
	"github.com/emersion/go-message/textproto"

	"github.com/induna/induna/mailer/internal/prose"
)

// The most that is read of a letter's header, of a part's, and of a field that
// has to be parsed. Real ones are a tenth of these.
const (
	MaxHeaderBytes     = 256 << 10
	maxPartHeaderBytes = 4 << 10
	maxFieldBytes      = 4 << 10
)

// section is an incoming letter, or one MIME part of it. It points into the
// letter's bytes and decodes nothing until asked, so a large picture costs nothing.
type section struct {
	header mail.Header
	// kind is the media type, in lower case.
	kind   string
	params map[string]string
	body   []byte
	// fileName is as the sender gave it, decoded. A section with none may still be attached.
	fileName string
	attached bool
	children []section
	// cut is set if the letter ends within this section, before a closing boundary.
	cut bool
}

func newSection(raw []byte, headerLimit int) section {
	// A letter saved on an old Macintosh has lines that end in CR alone.
	if start := prose.UpTo(raw, maxFieldBytes); headerLimit == MaxHeaderBytes && bytes.Count(start, []byte("\r")) > 1 && !bytes.Contains(start, []byte("\n")) {
		raw = bytes.ReplaceAll(raw, []byte("\r"), []byte("\n"))
	}
	header, body := splitHeader(raw, headerLimit)
	fields, _ := textproto.ReadHeader(bufio.NewReader(bytes.NewReader(header))) // Only whole fields are left.
	s := section{header: mail.Header{Header: gomessage.Header{Header: fields}}, body: body}
	s.kind, s.params = s.parameters("Content-Type")
	if !strings.Contains(s.kind, "/") {
		s.kind = "text/plain" // RFC 2045 §5.2
	}
	s.name(cmp.Or(nameIn(s.field("Content-Disposition"), "filename"), nameIn(s.field("Content-Type"), "name")))
	return s
}

// splitHeader leaves out header lines that are no field, such as the "From "
// line of a mailbox file, so that one of them cannot hide the rest.
func splitHeader(raw []byte, limit int) (header, body []byte) {
	keep := false
	for line := range bytes.Lines(raw) {
		raw = raw[len(line):]
		if line[0] <= '\r' && len(bytes.TrimRight(line, "\r\n")) == 0 {
			break
		}
		fits := len(header)+len(line) <= limit
		if line[0] != ' ' && line[0] != '\t' {
			keep = fits && startsField(line)
		}
		if keep && fits {
			header = append(header, line...)
		}
	}
	return append(header, "\r\n\r\n"...), raw
}

// startsField reports whether a line starts with a name and a colon. RFC 5322 §2.2, §4.5.
func startsField(line []byte) bool {
	name, _, found := bytes.Cut(line, []byte(":"))
	if !found {
		return false
	}
	name = bytes.TrimRight(name, " \t")
	return len(name) > 0 && !bytes.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' })
}

func (s section) field(name string) string { return prose.UpTo(s.header.Get(name), maxFieldBytes) }

var looseParameter = regexp.MustCompile(`([\w-]+)\s*=\s*(?:"([^"]*)"|([^;\s]+))`)

// parameters reads a field such as Content-Type, even if it breaks RFC 2045 §5.1.
func (s section) parameters(name string) (string, map[string]string) {
	text := s.field(name)
	var h gomessage.Header
	h.Set("Content-Disposition", text)
	if value, params, err := h.ContentDisposition(); err == nil {
		return value, params
	}
	params := map[string]string{}
	for _, m := range looseParameter.FindAllStringSubmatch(text, -1) {
		key := strings.ToLower(m[1])
		params[key] = cmp.Or(params[key], m[2], m[3])
	}
	return firstToken(text), params
}

// firstToken is a field's value without its parameters and comments, in lower case.
func firstToken(value string) string {
	if end := strings.IndexAny(value, "; \t("); end >= 0 {
		value = value[:end]
	}
	return strings.ToLower(value)
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func (s section) multipart() bool { return strings.HasPrefix(s.kind, "multipart/") }

// leaves lists the sections that hold data, in order. An enclosed letter is one leaf.
func (s section) leaves() []section {
	if !s.multipart() && s.children == nil {
		return []section{s}
	}
	var all []section
	for _, child := range s.children {
		all = append(all, child.leaves()...)
	}
	return all
}

// divider finds the parts of a letter, within limits.
type divider struct {
	limits Limits
	parts  int
	// unwrapped counts the signatures and winmail.dat files opened, each of which may be a copy of the whole letter.
	unwrapped int
}

// divide fills in a section's children, and keeps those found before any fault.
// atEnd says that nothing follows the section. RFC 2046 §5.1.1.
func (d *divider) divide(s *section, depth int, atEnd bool) error {
	if !s.multipart() {
		return d.unwrap(s, depth)
	}
	if depth >= d.limits.Depth {
		return ErrTooDeep
	}
	mark := []byte("--" + s.params["boundary"])
	_, rest, found, closed := cutAtBoundary(s.body, mark)
	if !found || len(mark) == 2 {
		// A gateway that reduces a letter to its text may leave the old type behind.
		if len(s.body) == 0 || bytes.Contains(bytes.ToLower(prose.UpTo(s.body, MaxHeaderBytes)), []byte("content-type:")) {
			return ErrGarbled
		}
		s.kind = "text/plain"
		return nil
	}
	for found && !closed {
		var raw []byte
		raw, rest, found, closed = cutAtBoundary(rest, mark)
		// Some programs end with a boundary that lacks its last two dashes.
		if !found && len(bytes.TrimSpace(raw)) == 0 {
			break
		}
		d.parts++
		if d.parts > d.limits.Parts {
			return ErrTooDeep
		}
		child := newSection(raw, maxPartHeaderBytes)
		child.cut = atEnd && !found
		s.cut = child.cut
		err := d.divide(&child, depth+1, child.cut)
		s.children = append(s.children, child)
		if err != nil {
			return err
		}
	}
	return nil
}

// cutAtBoundary cuts around the next line that is a boundary, and says whether it was the last.
func cutAtBoundary(body, mark []byte) (before, after []byte, found, closed bool) {
	before = body
	after = body
	for needle := append([]byte("\n"), mark...); ; {
		at := len(body) - len(after)
		if at > 0 || !bytes.HasPrefix(body, mark) {
			next := bytes.Index(after, needle)
			if next < 0 {
				return body, nil, false, false
			}
			at += next + 1
		}
		after = body[at+len(mark):]
		tail, last := bytes.CutPrefix(after, []byte("--"))
		tail = bytes.TrimLeft(tail, " \t\r")
		if len(tail) == 0 || tail[0] == '\n' {
			before = bytes.TrimSuffix(bytes.TrimSuffix(before[:at], []byte("\n")), []byte("\r"))
			return before, bytes.TrimPrefix(tail, []byte("\n")), true, last
		}
	}
}

// unwrap gives a section that hides parts of its own those parts as children.
func (d *divider) unwrap(s *section, depth int) error {
	const maxUnwrapped = 2
	name, _ := s.file()
	signed := strings.HasSuffix(s.kind, "pkcs7-mime")
	if !signed && !strings.HasSuffix(s.kind, "ms-tnef") && !strings.EqualFold(name, "winmail.dat") {
		return nil
	}
	d.unwrapped++
	if d.unwrapped > maxUnwrapped {
		return ErrTooDeep
	}
	data, _ := s.data() // The formats within show their own damage.
	if !signed {
		s.children = tnefSections(data, d.limits.Parts-d.parts+1)
		d.parts += len(s.children)
		if d.parts > d.limits.Parts {
			return ErrTooDeep
		}
		return nil
	}
	content := signedContent(data)
	if content == nil {
		return nil
	}
	s.children = []section{newSection(content, MaxHeaderBytes)}
	return d.divide(&s.children[0], depth, false)
}
