package quote

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/induna/induna/mailer/internal/prose"
)

// Parts of the classes and ids that mail programs give their own additions.
// Thunderbird's moz-cite-prefix and Apple's AppleMailSignature are left out on
// purpose: the cursor starts inside them, so they often hold the typed text.
var (
	quotationNames = prose.Vocabulary("yahoo_quoted|__quoted_text__|olk_src_body_section|reference-message-container|" +
		"isreplycontent|isforwardcontent|quoted-content|quotedtext|quoted-text|quoted_text|replyquote|reply-quote")
	wrapperNames   = prose.Vocabulary("gmail_quote|protonmail_quote|zmail_extra|messagereplysection")
	headingNames   = prose.Vocabulary("divrplyfwdmsg|outlookmessageheader")
	signatureNames = prose.Vocabulary("_signature|-signature| signature|__sig_|zmail_sign|signaturesection")
)

// attributes are those of a tag that bear on its meaning, in lower case.
type attributes struct {
	// names holds its class, id and the like. css has no spaces.
	names, css string
	// face is the font that a font tag names.
	face            string
	cite, hidden    bool
	painted, styled bool
}

const longestAttribute = 4 << 10

func readAttributes(tokens *html.Tokenizer, more bool) attributes {
	var a attributes
	for more {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		value = prose.UpTo(value, longestAttribute)
		switch string(key) {
		case "class", "id", "name", "data-marker":
			a.names = prose.UpTo(a.names, 256) + " " + strings.ToLower(string(value))
			a.styled = true
		case "style":
			a.css = strings.ToLower(strings.Join(strings.Fields(string(value)), ""))
			a.styled = true
		case "type":
			a.cite = strings.EqualFold(string(value), "cite")
		case "cite":
			a.cite = true
		case "hidden":
			a.hidden = true
		case "face":
			a.face = strings.ToLower(strings.Join(strings.Fields(string(value)), ""))
		case "bgcolor":
			a.painted = true
		}
	}
	return a
}

func (a attributes) named(names []string) bool {
	return a.names != "" && prose.ContainsAny(a.names, names)
}

// property returns the last value given to a CSS property.
func (a attributes) property(name string) string {
	value := ""
	for declaration := range strings.SplitSeq(a.css, ";") {
		if key, v, _ := strings.Cut(declaration, ":"); key == name {
			value = v
		}
	}
	return value
}

func (a attributes) ruled(properties ...string) bool {
	for _, name := range properties {
		if strings.Contains(a.property(name), "solid") {
			return true
		}
	}
	return false
}

func (a attributes) box(tag atom.Atom) bool {
	return tag == atom.Td || tag == atom.Table || a.ruled("border", "border-style")
}

// elementStyle is what an element passes on to the text within it.
type elementStyle struct {
	markup               markup
	hidden, preformatted bool
	font                 prose.Font
}

// hiddenTags hold text that is not shown, or that is struck out and so has been taken back.
var hiddenTags = []atom.Atom{atom.Style, atom.Script, atom.Title, atom.S, atom.Strike, atom.Del}

// within returns the style inside a tag.
func (s elementStyle) within(tag atom.Atom, a attributes) elementStyle {
	hiddenByStyle := strings.Contains(a.css, "line-through") || strings.Contains(a.css, "display:none")
	s.hidden = s.hidden || a.hidden || hiddenByStyle || slices.Contains(hiddenTags, tag)
	s.preformatted = s.preformatted || tag == atom.Pre || tag == atom.Textarea
	if strings.Contains(a.css, "white-space") {
		spacing := a.property("white-space") + a.property("white-space-collapse")
		s.preformatted = strings.HasPrefix(spacing, "pre") || strings.HasPrefix(spacing, "break")
	}
	if fonts := cmp.Or(a.property("font-family"), a.face); fonts != "" {
		s.font = prose.FontOf(fonts)
	}
	// The outermost markup holds, but that a quotation overrules any other.
	if m := markupOf(tag, a); s.markup == unmarked || m == asQuotation {
		s.markup = m
	}
	return s
}

func markupOf(tag atom.Atom, a attributes) markup {
	switch {
	case a.cite || a.named(quotationNames):
		return asQuotation
	case tag == atom.Blockquote && !a.styled:
		return asIndented
	case tag == atom.Blockquote:
		// Gmail and Apple Mail indent typed text with a blockquote that has no border.
		border := a.property("border")
		if a.ruled("border-left", "border-right") || !strings.Contains(border, "none") && !strings.HasPrefix(border, "0") {
			return asQuotation
		}
	case a.named(headingNames):
		return asHeading
	case a.named(signatureNames):
		return asSignature
	case a.painted, strings.Contains(a.css, "background") && a.box(tag):
		return asBoxed
	case strings.Contains(a.css, "border-left") && a.ruled("border-left"):
		return asBarred
	}
	return unmarked
}
