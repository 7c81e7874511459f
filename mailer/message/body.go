package message

import (
	"errors"
	"slices"
	"strings"

	"github.com/induna/induna/mailer/quote"
)

// maxHTMLBytes is the most HTML that is laid out for one letter, not counting pictures.
const maxHTMLBytes = 4 << 20

// bodyReader finds the typed text among a letter's sections.
type bodyReader struct {
	limits  Limits
	parties quote.Parties
	keys    []Key
	// quotes is set if the body holds a quotation.
	quotes bool
	// apart keeps attached text out of the typed lines.
	apart bool
}

// read returns what was typed in the body, and then in attached text files.
func (r *bodyReader) read(root section) (quote.Typed, error) {
	all, err := r.body(root)
	if err != nil {
		return quote.Typed{}, err
	}
	r.quotes = all.Quotes
	// The files share one sheet, so that many cost no more than one.
	files := r.newPage()
	for _, s := range root.leaves() {
		if strings.HasSuffix(s.kind, "pgp-encrypted") || strings.HasSuffix(s.kind, "pkcs7-mime") {
			return quote.Typed{}, ErrEncrypted
		}
		if !s.textFile() || r.apart {
			continue
		}
		files.Clear()
		text, err := r.typed(files, []section{s})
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

// body prefers the richest form (RFC 2046 §5.1.4), since plain text made from
// HTML is often wrapped or run together.
func (r *bodyReader) body(root section) (quote.Typed, error) {
	rich := root.bodySections(true)
	plain := root.bodySections(false)
	// More could have followed any part but the last form of the body.
	if root.cut && root.kind != "multipart/alternative" {
		return quote.Typed{}, ErrGarbled
	}
	if !slices.ContainsFunc(rich, section.hasData) {
		rich = slices.DeleteFunc(root.leaves(), func(s section) bool { return s.kind != tnefBodyKind })
	}
	page := r.newPage()
	text, err := r.typed(page, rich)
	isHTML := func(s section) bool { return s.kind == "text/html" }
	if len(text.Lines) > 0 && len(r.keys) > 0 || !slices.ContainsFunc(rich, isHTML) || slices.ContainsFunc(plain, isHTML) {
		return text, err
	}
	other, otherErr := r.typed(r.newPage(), plain)
	// Plain text may have lost the marks of a quotation, so it overrules readable
	// HTML only if it shows where the quotation is.
	unread := err != nil && !errors.Is(err, ErrUnclear) || page.Empty()
	if len(text.Lines) == 0 && otherErr == nil && (unread && (len(other.Lines) > 0 || err == nil) || other.Quotes) {
		return other, nil
	}
	if page.Empty() && err == nil {
		return quote.Typed{}, otherErr
	}
	return text, err
}

// typed reads sections as one text, because a quotation may go on after a picture.
func (r *bodyReader) typed(page *quote.Page, sections []section) (quote.Typed, error) {
	htmlBytes := 0
	for _, s := range sections {
		text, err := s.text()
		if err != nil || s.cut {
			return quote.Typed{}, ErrGarbled
		}
		if s.kind == "text/html" {
			text = quote.WithoutInlineData(text)
			htmlBytes += len(text)
			if htmlBytes > maxHTMLBytes {
				return quote.Typed{}, ErrTooLong
			}
			page.AddHTML(text)
		} else {
			page.AddText(s.unflow(text))
		}
		if page.Full() {
			break
		}
	}
	return page.Typed(r.parties)
}

// newPage returns one that gathers the keys in all its lines.
func (r *bodyReader) newPage() *quote.Page {
	return quote.NewPage(r.limits.text(), func(line string) { r.keys = addKeys(r.keys, line) })
}

func (s section) hasData() bool { return len(s.body) > 64 || strings.TrimSpace(string(s.body)) != "" }

// bodySections lists the texts that make up the body, taking of each set of
// alternatives the last or the first that has any.
func (s section) bodySections(richest bool) []section {
	if s.children == nil {
		if _, attached := s.file(); attached || s.kind != "text/plain" && s.kind != "text/html" {
			return nil
		}
		return []section{s}
	}
	var all []section
	for _, child := range s.children {
		switch texts := child.bodySections(richest); {
		case s.kind != "multipart/alternative":
			all = append(all, texts...)
		case slices.ContainsFunc(texts, section.hasData) && (richest || all == nil):
			all = texts
		}
	}
	return all
}

var textExtensions = []string{".txt", ".text", ".md", ".ord", ".orders"}

// textFile reports whether a section is an attached file that may hold orders.
func (s section) textFile() bool {
	name, attached := s.file()
	return attached && (s.kind == "text/plain" && extension(name) == "" || slices.Contains(textExtensions, extension(name))) && !s.box()
}

// unflow joins the lines that a sender's program broke, if a section says that it did. RFC 3676 §4.
func (s section) unflow(text string) string {
	if !strings.EqualFold(s.params["format"], "flowed") {
		return text
	}
	deleteSpace := strings.EqualFold(s.params["delsp"], "yes")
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
