package message

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/induna/induna/mailer/quote"
)

// maxHTMLBytes is the most HTML that is laid out for one letter, not counting pictures.
const maxHTMLBytes = 4 << 20

// bodyReader finds the typed text and the files among a letter's parts.
type bodyReader struct {
	limits  Limits
	parties quote.Parties
	// apart keeps attached text out of the typed lines.
	apart bool
	// marks are those of the blocks that are to be lifted out of the body.
	marks []quote.Marks

	// keys are those in all the text that has been read, and quotes is set if the body holds a quotation.
	keys   []Key
	quotes bool
}

// fill gives a letter its text and its files, or nothing at all if any of them cannot be read.
func (r *bodyReader) fill(l *Letter, root *part, body []byte) error {
	parts := partReader{limits: r.limits, keep: r.wants}
	if err := parts.readLetter(root, body, 0); err != nil {
		return err
	}
	text, err := r.read(*root)
	if err != nil {
		return err
	}
	found, err := r.attachments(*root)
	if err != nil {
		return err
	}
	if text.Blank() && slices.ContainsFunc(root.leaves(), part.winmail) && found.boxes == nil && found.files == nil {
		return ErrWinmail
	}
	l.Lines = text.Lines
	l.Omitted = text.Omitted
	l.Blocks = text.Blocks
	for _, line := range text.Cited {
		kept, _ := withoutSignOn([]string{line})
		l.Cited = append(l.Cited, kept...)
	}
	l.Boxes = found.boxes
	l.Files = found.files
	l.Unread = found.unread
	return nil
}

// wants reports whether a part's data will be needed.
func (r *bodyReader) wants(p part) bool { return p.mayBeText() || r.apart && p.attached }

// read returns what was typed in the body, and then in attached text files.
func (r *bodyReader) read(root part) (quote.Typed, error) {
	all, err := r.body(root)
	if err != nil {
		return quote.Typed{}, err
	}
	r.quotes = all.Quotes
	// The files share one page, so that many cost no more than one.
	files := r.newPage()
	for _, p := range root.leaves() {
		if err := p.sealed(); err != nil {
			return quote.Typed{}, err
		}
		if !p.textFile() || r.apart {
			continue
		}
		files.Clear()
		text, err := r.typed(files, []part{p})
		if err != nil {
			return quote.Typed{}, err
		}
		all.Lines = append(all.Lines, text.Lines...)
		all.Omitted = append(all.Omitted, text.Omitted...)
		all.Cited = append(all.Cited, text.Cited...)
		if !r.limits.text().Allow(all.Lines) {
			break
		}
	}
	if !r.limits.text().Allow(all.Lines) {
		return quote.Typed{}, ErrTooLong
	}
	return all, nil
}

// sealed returns an error for a part that hides its text by PGP or S/MIME. RFC 3156 §4, RFC 8551 §3.2.
func (p part) sealed() error {
	smime := strings.HasSuffix(p.kind, "pkcs7-mime")
	switch {
	case smime && strings.EqualFold(p.params["smime-type"], "signed-data"):
		return ErrOpaqueSigned
	case smime || strings.HasSuffix(p.kind, "pgp-encrypted"):
		return ErrEncrypted
	}
	return nil
}

// body prefers the richest form (RFC 2046 §5.1.4), since plain text made from
// HTML is often wrapped or run together.
func (r *bodyReader) body(root part) (quote.Typed, error) {
	// More could have followed any part but the last form of the body.
	if root.cut && root.kind != "multipart/alternative" {
		return quote.Typed{}, ErrGarbled
	}
	richParts := root.bodyParts(true)
	plainParts := root.bodyParts(false)
	page := r.newBodyPage()
	rich, errRich := r.typed(page, richParts)
	hasPlainForm := slices.ContainsFunc(richParts, part.html) && !slices.ContainsFunc(plainParts, part.html)
	if !hasPlainForm || !rich.Blank() && len(r.keys) > 0 {
		return rich, errRich
	}

	// The plain form is read even if the HTML had typed lines, since it may hold the only key.
	plain, errPlain := r.typed(r.newBodyPage(), plainParts)
	richIsEmpty := errRich == nil && page.Empty()
	richIsUnreadable := errRich != nil && (page.Empty() || !errors.Is(errRich, ErrUnclear))
	switch {
	case richIsEmpty:
		return plain, errPlain
	case !rich.Blank() || errPlain != nil:
		return rich, errRich
	// Plain text may have lost the marks of a quotation, so it overrules readable HTML only if it shows where the quotation is.
	case plain.Quotes, richIsUnreadable && !plain.Blank():
		return plain, nil
	}
	return rich, errRich
}

// typed reads some parts as one text, because a quotation may go on after a picture.
func (r *bodyReader) typed(page *quote.Page, parts []part) (quote.Typed, error) {
	htmlBytes := 0
	misfit := false
	for _, p := range parts {
		text, err := p.text()
		if err != nil {
			return quote.Typed{}, err
		}
		// UTF-16 with no byte order mark passes for UTF-8 in which half the bytes are zero.
		if p.attached {
			text = strings.ReplaceAll(strings.TrimRight(text, "\x00"), "\x00", replacement)
		}
		misfit = misfit || strings.Count(text, replacement) > bytes.Count(p.data, []byte(replacement))
		if p.html() {
			text = quote.WithoutInlineData(text)
			htmlBytes += len(text)
			if htmlBytes > maxHTMLBytes {
				return quote.Typed{}, ErrTooLong
			}
			page.AddHTML(text)
		} else {
			page.AddText(p.unflow(text))
		}
		if page.Full() {
			break
		}
	}
	typed, err := page.Typed(r.parties)
	// Bytes that do not fit the charset do no harm in a quotation or in a gateway's footer.
	spoilt := func(lines []string) bool {
		return slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, replacement) })
	}
	if misfit && (spoilt(typed.Lines) || slices.ContainsFunc(typed.Blocks, func(b quote.Block) bool { return spoilt(b.Lines) })) {
		return quote.Typed{}, ErrWrongCharset
	}
	return typed, err
}

// replacement is what a decoder gives for bytes that are not in its charset.
const replacement = "\ufffd"

// newPage returns one that gathers the keys in all its lines.
func (r *bodyReader) newPage() *quote.Page {
	return quote.NewPage(r.limits.text(), func(line string) { r.keys = addKeys(r.keys, line) })
}

func (r *bodyReader) newBodyPage() *quote.Page {
	page := r.newPage()
	page.Lift(r.marks)
	return page
}

func (p part) html() bool { return p.kind == "text/html" }

func (p part) blank() bool { return p.damage == nil && len(bytes.TrimSpace(p.data)) == 0 }

// bodyParts lists the texts that make up the body. Of each set of alternatives it takes
// the last that is not blank if richest is true, and otherwise the first.
func (p part) bodyParts(richest bool) []part {
	if !p.multipart() {
		if p.attached || p.kind != "text/plain" && !p.html() {
			return nil
		}
		return []part{p}
	}
	var all []part
	for _, child := range p.children {
		texts := child.bodyParts(richest)
		hasText := slices.ContainsFunc(texts, func(text part) bool { return !text.blank() })
		switch {
		case p.kind != "multipart/alternative":
			all = append(all, texts...)
		case hasText && (richest || all == nil):
			all = texts
		}
	}
	return all
}

// unflow joins the lines that a sender's program broke, if a part says that it did. RFC 3676 §4.
func (p part) unflow(text string) string {
	if !strings.EqualFold(p.params["format"], "flowed") {
		return text
	}
	deleteSpace := strings.EqualFold(p.params["delsp"], "yes")
	var out strings.Builder
	out.Grow(len(text) + 1)
	open := false
	openDepth := 0
	for line := range strings.SplitSeq(text, "\n") {
		content := strings.TrimLeft(line, ">")
		depth := len(line) - len(content)
		content = strings.TrimPrefix(content, " ")
		marks := line[:len(line)-len(content)]
		if depth == 0 {
			marks = ""
		}
		signature := content == "-- "
		if !open || depth != openDepth || signature {
			out.WriteByte('\n')
			out.WriteString(marks)
		}
		open = strings.HasSuffix(content, " ") && !signature
		openDepth = depth
		if open && deleteSpace {
			content = content[:len(content)-1]
		}
		out.WriteString(content)
	}
	return out.String()[1:]
}
