package mailer

import (
	"errors"
	"io"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // Without it, windows-1252 is unknown.
	"golang.org/x/text/encoding/charmap"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxPartBytes is the most read of one text part, quotation and markup included.
const maxPartBytes = 4 << 20

// bodyReader walks a letter's MIME parts for typed text.
type bodyReader struct {
	limits Limits
	parts  int
	keys   []Key
	// encloses is set on meeting another letter, or a report on one, as a part.
	encloses bool
}

// typedText is what some parts held. Attached lines follow those of the body.
type typedText struct {
	body, attached []string
	found          bool
}

func (r *bodyReader) read(h message.Header, body io.Reader) ([]string, error) {
	entity, err := message.New(h, body)
	if !usable(err) {
		return nil, ErrGarbled
	}
	text, err := r.walk(entity, 0)
	if err != nil {
		return nil, err
	}
	lines, size, count := paragraphs(append(text.body, text.attached...)), 0, 0
	for _, line := range lines {
		if size += len(line) + 1; line != "" {
			count++
		}
	}
	if size-1 > r.limits.TextBytes || count > r.limits.TextLines {
		return nil, ErrTooLong
	}
	return lines, nil
}

// usable lets an unknown charset through, since orders are ASCII in nearly all.
func usable(err error) bool {
	return err == nil || message.IsUnknownCharset(err) || message.IsUnknownEncoding(err)
}

func (r *bodyReader) walk(e *message.Entity, depth int) (typedText, error) {
	parts := e.MultipartReader()
	if parts == nil {
		return r.leaf(e)
	}
	if depth >= r.limits.Depth {
		return typedText{}, ErrTooDeep
	}
	kind, _, _ := e.Header.ContentType()
	var all typedText
	for {
		part, err := parts.NextPart()
		// Only a bare EOF marks the closing boundary; a wrapped one is a letter cut short.
		if err == io.EOF { //nolint:errorlint // See above.
			return all, nil
		}
		if !usable(err) {
			return all, ErrGarbled
		}
		if r.parts++; r.parts > r.limits.Parts {
			return all, ErrTooDeep
		}
		text, err := r.walk(part, depth+1)
		if err != nil {
			return all, err
		}
		all.attached = append(all.attached, text.attached...)
		switch {
		case kind != "multipart/alternative":
			all.body = append(all.body, text.body...)
		// RFC 2046 §5.1.4: the last form is the truest. Plain text made from HTML
		// is often wrapped or run together.
		case text.found:
			all.body = text.body
		}
		all.found = all.found || text.found
	}
}

func (r *bodyReader) leaf(e *message.Entity) (typedText, error) {
	kind, params, _ := e.Header.ContentType()
	disposition, file, _ := e.Header.ContentDisposition()
	name := file["filename"]
	if name == "" {
		name = params["name"]
	}
	r.encloses = r.encloses || strings.HasPrefix(kind, "message/")
	attached := disposition == "attachment" || name != ""
	isText := strings.HasPrefix(kind, "text/plain") && path.Ext(name) == "" || strings.EqualFold(path.Ext(name), ".txt")
	if !isText && (kind != "text/html" || attached) {
		return typedText{}, nil
	}
	data, err := io.ReadAll(io.LimitReader(e.Body, maxPartBytes+1))
	if len(data) > maxPartBytes {
		return typedText{}, ErrTooLong
	}
	if err != nil {
		return typedText{}, errors.Join(ErrGarbled, err)
	}
	text := decode(data)
	if !isText {
		text = htmlToText(text)
	} else if strings.EqualFold(params["format"], "flowed") {
		text = unflow(text, strings.EqualFold(params["delsp"], "yes"))
	}
	text = clean(text)
	r.keys = append(r.keys, findKeys(text)...)
	if attached {
		return typedText{attached: typed(text)}, nil
	}
	return typedText{body: typed(text), found: strings.TrimSpace(text) != ""}, nil
}

// DecodeText reads text as editors save it: UTF-8 or UTF-16, with or without a
// byte order mark, or else windows-1252. Its lines end in LF, and the
// no-break spaces that come with text copied from a page are made plain.
func DecodeText(data []byte) string { return strings.ReplaceAll(decode(data), "\u00a0", " ") }

// decode keeps no-break spaces, which neither HTML nor flowed text treats as spaces.
func decode(data []byte) string {
	fallback := textunicode.UTF8.NewDecoder()
	switch {
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		fallback = textunicode.UTF16(textunicode.LittleEndian, textunicode.IgnoreBOM).NewDecoder()
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		fallback = textunicode.UTF16(textunicode.BigEndian, textunicode.IgnoreBOM).NewDecoder()
	case !utf8.Valid(data):
		fallback = charmap.Windows1252.NewDecoder()
	}
	// These decoders replace what they cannot read, and do not fail.
	data, _, _ = transform.Bytes(textunicode.BOMOverride(fallback), data)
	return lineEnds.Replace(string(data))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// clean drops what cannot be seen, and makes every kind of space a plain one.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r == '\u2028' || r == '\u2029':
			return '\n'
		case r >= 0x80 && r <= 0x9f:
			// No one types these: they are windows-1252 labelled as Latin-1.
			return charmap.Windows1252.DecodeByte(byte(r))
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, text)
}

// unflow joins the lines that a sender's program broke. RFC 3676 §4.
func unflow(text string, deleteSpace bool) string {
	var out strings.Builder
	open, openDepth := false, 0
	for line := range strings.SplitSeq(text, "\n") {
		content := strings.TrimLeft(line, ">")
		depth := len(line) - len(content)
		content = strings.TrimPrefix(content, " ")
		signature := content == "-- "
		if !open || depth != openDepth || signature {
			out.WriteString("\n" + line[:depth])
		}
		open, openDepth = strings.HasSuffix(content, " ") && !signature, depth
		if open && deleteSpace {
			content = content[:len(content)-1]
		}
		out.WriteString(content)
	}
	return out.String()
}

// paragraphs leaves one empty line wherever there were any between text.
func paragraphs(lines []string) []string {
	var out []string
	gap := false
	for _, line := range lines {
		if line == "" {
			gap = len(out) > 0
			continue
		}
		if gap {
			out = append(out, "")
		}
		out, gap = append(out, line), false
	}
	return out
}
