package quote

import (
	"regexp"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

var uuencoded = regexp.MustCompile(`^begin [0-7]{3} \S`)

// unarmour takes off PGP's armour (RFC 9580 §6.2, §7), and drops the other
// blocks that programs set between a first and a last line of their own.
func unarmour(lines []textLine) ([]textLine, error) {
	out := make([]textLine, 0, len(lines))
	// A block counts only if it ends, so that no typed line can hide those below it.
	last := map[string]int{}
	for i, l := range lines {
		if l.text == "end" || strings.HasPrefix(l.text, "-----END PGP ") || strings.HasSuffix(l.text, "BannerEnd") {
			last[l.text] = i
		}
	}
	signed := false
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		switch end := blockEnd(l.text); {
		case l.quoted():
		case l.text == "-----BEGIN PGP MESSAGE-----":
			return nil, ErrEncrypted
		case l.text == "-----BEGIN PGP SIGNED MESSAGE-----":
			signed = true
			for i+1 < len(lines) && prose.StartsWithAny(lines[i+1].text, armourHeaders) {
				i++
			}
			continue
		case end != "" && last[end] > i:
			signed = false
			for lines[i].text != end {
				i++
			}
			continue
		case signed && l.text == "- --":
			l.text = signatureLine
		case signed:
			l.text = strings.TrimPrefix(l.text, "- ")
		}
		out = append(out, l)
	}
	return out, nil
}

var armourHeaders = prose.Vocabulary("Hash:|Charset:|NotDashEscaped:")

// blockEnd returns the line that ends the block which a line starts, if it starts one.
func blockEnd(text string) string {
	if kind, ok := strings.CutPrefix(text, "-----BEGIN PGP "); ok {
		return "-----END PGP " + kind
	}
	// Proofpoint's warning about outside senders.
	if tag, ok := strings.CutSuffix(text, "BannerStart"); ok {
		return tag + "BannerEnd"
	}
	if strings.HasPrefix(text, "begin ") && uuencoded.MatchString(text) {
		return "end"
	}
	return ""
}
