package message

import (
	"strings"

	"github.com/induna/induna/mailer/quote"
)

// This file recognises our own letters, when a sweep of the mailbox meets them.

// Composed reports whether a letter, of which only the start is needed, is one that Compose wrote.
// It has three signs, and any two will do. A provider may replace the Message-ID, or rebuild
// the body, whereas a person who sends our words again, and a responder that quotes them, show only one.
func Composed(start []byte) bool {
	root, _ := splitLetter(start)
	signs := 0
	if strings.HasPrefix(strings.ToLower(root.field("Auto-Submitted")), "auto-") {
		signs++
	}
	if postmarkPattern.MatchString(root.field("Message-Id")) {
		signs++
	}
	if signs == 1 && opensAsOurs(start) {
		signs++
	}
	return signs >= 2
}

// opensAsOurs also knows a letter of which only the HTML was kept, where the title and styles come before the body.
func opensAsOurs(start []byte) bool {
	if FullTextOf(start).Ours() {
		return true
	}
	reader := partReader{limits: DefaultLimits(), keep: part.html}
	page := reader.readWhatever(start, 0)
	for len(page.children) > 0 {
		page = page.children[0]
	}
	return page.html() && quote.IsFramedHTML(page.legibleText())
}

// WasAppended reports whether a letter of ours was put straight in a folder, and never sent: it is a replacement, or to its own sender.
func WasAppended(start []byte) bool {
	root, _ := splitLetter(start)
	_, from := senderOf(root.header)
	return IsReplacement(start) || strings.EqualFold(strings.Join(Addresses(root.field("To")), " "), from)
}

// IsReplacement reports whether a letter's header says that a sweep stored it. Anyone can write such a header.
func IsReplacement(raw []byte) bool {
	return Field(raw, ReplacesField) != ""
}

// ReplacesField is the header field by which a letter that a sweep stored names the one that it replaces.
const ReplacesField = "Induna-Replaces"
