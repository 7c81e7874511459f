package message

import (
	"regexp"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// excerpt gathers decoded text from anywhere in a letter, to be searched for keys
// and postmarks. Those stand near the top of whatever holds them, so it takes only
// the start of each part, and a bounded amount in all.
type excerpt struct {
	text  strings.Builder
	parts int
	// taken counts bytes before their encoded words are decoded.
	taken int
}

const (
	maxExcerptOfPart = 128 << 10
	maxExcerpt       = 512 << 10
)

// encodedWords matches a run of them in free text. RFC 2047 §2.
var encodedWords = regexp.MustCompile(`(?:=\?[^?\s]+\?[bqBQ]\?[^?\n]*\?=\s*)*=\?[^?\s]+\?[bqBQ]\?[^?\n]*\?=`)

func (e *excerpt) addText(text string) {
	text = prose.UpTo(text, min(maxExcerptOfPart, maxExcerpt-e.taken))
	if text == "" {
		return
	}
	e.taken += len(text)
	// A letter that is returned as plain text still has its own encodings.
	if strings.Contains(text, "=?") {
		text = encodedWords.ReplaceAllStringFunc(text, decodeWords)
	}
	e.text.WriteString(strings.ReplaceAll(text, "=\n", "") + "\n")
}

// addPart takes a part's header and every text within it, enclosed letters included.
func (e *excerpt) addPart(p part) {
	limits := DefaultLimits()
	e.parts++
	if e.parts > limits.Parts || e.taken >= maxExcerpt {
		return
	}
	for fields := p.header.Fields(); fields.Next(); {
		e.addText(fields.Key() + ": " + fields.Value())
	}
	for _, child := range p.children {
		e.addPart(child)
	}
	p = p.start(maxExcerptOfPart)
	switch {
	case p.enclosed() && !strings.Contains(p.kind, "status"):
		limits.Parts -= e.parts
		reader := partReader{limits: limits, keep: part.mayBeText}
		e.addPart(reader.readWhatever(p.data, 0))
	case p.enclosed() || p.multipart() || strings.HasPrefix(p.kind, "text/"):
		e.addText(p.legibleText())
	}
}

// enclosedText is the text of the letters that are enclosed in one.
func enclosedText(root part) string {
	var e excerpt
	for _, p := range root.leaves() {
		if p.enclosed() {
			e.addPart(p)
		}
	}
	return e.text.String()
}
