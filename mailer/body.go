package mailer

import (
	"errors"
	"slices"
	"strings"
)

// maxHTMLBytes is the most HTML that is laid out for one letter, not counting pictures.
const maxHTMLBytes = 4 << 20

// bodyReader finds the typed text among a letter's sections.
type bodyReader struct {
	limits  Limits
	parties parties
	keys    []Key
	// quotes is set if the body holds a quotation.
	quotes bool
	// apart keeps attached text out of the typed lines.
	apart bool
}

// read returns what was typed in the body, and then in attached text files.
func (r *bodyReader) read(root section) (typedText, error) {
	all, err := r.body(root)
	if err != nil {
		return typedText{}, err
	}
	r.quotes = all.quotes
	// The files share one sheet, so that many cost no more than one.
	files := newSheet(r.limits)
	for _, s := range root.leaves() {
		if strings.HasSuffix(s.kind, "pgp-encrypted") || strings.HasSuffix(s.kind, "pkcs7-mime") {
			return typedText{}, ErrEncrypted
		}
		if !s.textFile() || r.apart {
			continue
		}
		files.lines = nil
		text, err := r.typed(files, []section{s})
		if err != nil {
			return typedText{}, err
		}
		all.lines = append(all.lines, text.lines...)
		all.omitted = append(all.omitted, text.omitted...)
		all.cited = append(all.cited, text.cited...)
		if !r.limits.allow(all.lines) {
			break
		}
	}
	if !r.limits.allow(all.lines) {
		return typedText{}, ErrTooLong
	}
	return all, nil
}

func (l Limits) allow(lines []string) bool {
	size := 0
	count := 0
	for _, line := range lines {
		size += len(line) + 1
		if line != "" {
			count++
		}
	}
	return size-1 <= l.TextBytes && count <= l.TextLines
}

// body prefers the richest form (RFC 2046 §5.1.4), since plain text made from
// HTML is often wrapped or run together.
func (r *bodyReader) body(root section) (typedText, error) {
	rich := root.bodySections(true)
	plain := root.bodySections(false)
	// More could have followed any part but the last form of the body.
	if root.cut && root.kind != "multipart/alternative" {
		return typedText{}, ErrGarbled
	}
	if !slices.ContainsFunc(rich, section.hasData) {
		rich = slices.DeleteFunc(root.leaves(), func(s section) bool { return s.kind != tnefBodyKind })
	}
	page := newSheet(r.limits)
	text, err := r.typed(page, rich)
	isHTML := func(s section) bool { return s.kind == "text/html" }
	if len(text.lines) > 0 && len(r.keys) > 0 || !slices.ContainsFunc(rich, isHTML) || slices.ContainsFunc(plain, isHTML) {
		return text, err
	}
	other, otherErr := r.typed(newSheet(r.limits), plain)
	// Plain text may have lost the marks of a quotation, so it overrules readable
	// HTML only if it shows where the quotation is.
	unread := err != nil && !errors.Is(err, ErrUnclear) || len(page.lines) == 0
	if len(text.lines) == 0 && otherErr == nil && (unread && (len(other.lines) > 0 || err == nil) || other.quotes) {
		return other, nil
	}
	if len(page.lines) == 0 && err == nil {
		return typedText{}, otherErr
	}
	return text, err
}

// typed reads sections as one text, because a quotation may go on after a picture.
func (r *bodyReader) typed(page *sheet, sections []section) (typedText, error) {
	htmlBytes := 0
	for _, s := range sections {
		text, err := s.text()
		if err != nil || s.cut {
			return typedText{}, ErrGarbled
		}
		if s.kind == "text/html" {
			text = withoutInlineData(text)
			htmlBytes += len(text)
			if htmlBytes > maxHTMLBytes {
				return typedText{}, ErrTooLong
			}
			page.addHTML(text)
		} else {
			page.addText(s.unflow(text))
		}
		if page.full {
			break
		}
	}
	for _, key := range page.keys {
		r.keys = addKeys(r.keys, string(key))
	}
	if page.full {
		return typedText{}, ErrTooLong
	}
	return typedIn(page.lines, r.parties, r.limits)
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
