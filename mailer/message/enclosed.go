package message

import (
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// enclosed reports whether a section is another letter, or its header. RFC 2046 §5.2, RFC 6522 §4.
func (s section) enclosed() bool {
	name, _ := s.file()
	return strings.HasPrefix(s.kind, "message/") || s.kind == "text/rfc822-headers" || extension(name) == ".eml"
}

// gleaner gathers decoded text from anywhere in a letter, to be searched for keys
// and postmarks. Those stand near the top of whatever holds them, so it takes only
// the start of each part, and a bounded amount in all.
type gleaner struct {
	text  strings.Builder
	parts int
	// taken counts bytes before they are decoded.
	taken int
}

const (
	maxGleanedPart = 128 << 10
	maxGleaned     = 512 << 10
)

func (g *gleaner) add(text string) {
	text = prose.UpTo(text, min(maxGleanedPart, maxGleaned-g.taken))
	if text == "" {
		return
	}
	g.taken += len(text)
	// A letter that is returned as plain text still has its own encodings.
	if strings.Contains(text, "=?") {
		text = decodeWords(text)
	}
	g.text.WriteString(strings.ReplaceAll(text, "=\n", "") + "\n")
}

// glean takes a section's header and every text within it, enclosed letters included.
func (g *gleaner) glean(s section) {
	limits := DefaultLimits()
	g.parts++
	if g.parts > limits.Parts || g.taken >= maxGleaned {
		return
	}
	for fields := s.header.Fields(); fields.Next(); {
		g.add(fields.Key() + ": " + fields.Value())
	}
	for _, child := range s.children {
		g.glean(child)
	}
	if s.children != nil || !s.enclosed() && !s.multipart() && !strings.HasPrefix(s.kind, "text/") {
		return
	}
	s.body = prose.UpTo(s.body, maxGleanedPart)
	data, _ := s.data() // What is cut short may still hold a key.
	if !s.enclosed() || strings.Contains(s.kind, "status") {
		g.add(s.textOf(data))
		return
	}
	inner := newSection(data, MaxHeaderBytes)
	limits.Parts -= g.parts
	_ = (&divider{limits: limits}).divide(&inner, 0, true) // A returned letter is often cut short.
	g.glean(inner)
}

// enclosedText is the text of the letters that are enclosed in one.
func enclosedText(root section) string {
	var g gleaner
	for _, s := range root.leaves() {
		if s.enclosed() {
			g.glean(s)
		}
	}
	return g.text.String()
}
