package message

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
	"github.com/induna/induna/mailer/quote"
)

// FullText is all that can be read in a letter, quoted or not, for a search of it.
type FullText struct {
	// From is the sender's address, and Subject the letter's own.
	From, Subject string
	// To has the addresses in the To field.
	To []string
	// Fields are those of every header, and Texts the parts that are text. Enclosed letters count in both.
	Fields, Texts []string
}

// FullTextOf decodes a letter, or as much of its start as is given.
func FullTextOf(raw []byte) FullText {
	root := newSection(raw, MaxHeaderBytes)
	w := FullText{Subject: subjectOf(root), To: Addresses(root.field("To"))}
	_, w.From = senderOf(root.header)
	w.addLetter(root, &divider{limits: DefaultLimits()}, 0)
	return w
}

// addLetter shares one divider among all enclosed letters, so that together they cost no more than one may.
func (w *FullText) addLetter(letter section, d *divider, depth int) {
	_ = d.divide(&letter, depth, true) // The parts before a fault are kept.
	w.addSection(letter, d, depth)
}

func (w *FullText) addSection(s section, d *divider, depth int) {
	for fields := s.header.Fields(); fields.Next(); {
		w.Fields = append(w.Fields, prose.Clean(decodeWords(prose.UpTo(fields.Value(), maxFieldBytes))))
	}
	for _, child := range s.children {
		w.addSection(child, d, depth+1)
	}
	if s.children != nil {
		return
	}
	switch {
	case s.enclosed() && depth < d.limits.Depth:
		data, _ := s.data() // What is cut short may still be read.
		w.addLetter(newSection(data, MaxHeaderBytes), d, depth+1)
	case s.kind == "text/html":
		text, _ := s.text()
		w.Texts = append(w.Texts, prose.Clean(quote.WithoutTags(quote.WithoutInlineData(text))))
	case strings.HasPrefix(s.kind, "text/") || s.multipart() || s.textFile() || strings.Contains(s.kind, "json"):
		text, _ := s.text()
		w.Texts = append(w.Texts, prose.Clean(strings.ReplaceAll(text, "\r", "\n")))
	}
}

// Ours reports whether the letter starts as those that Compose writes do. A person's reply to one does not.
func (w FullText) Ours() bool {
	return len(w.Texts) > 0 && quote.IsFramed(w.Texts[0])
}

// Addresses lists, once each and in lower case, those that stand anywhere in the letter.
func (w FullText) Addresses() []string {
	all := Addresses(strings.ToLower(strings.Join(slices.Concat(w.Fields, w.Texts), "\n")))
	slices.Sort(all)
	return slices.Compact(all)
}

// anyAddress leaves out the quotation marks that may stand round an address.
var anyAddress = regexp.MustCompile("[\\pL\\pN_][\\pL\\pN_.+=&%'#$*!?^~`{}|-]*@[\\pL\\pN_-]+(?:\\.[\\pL\\pN_-]+)*")

// Addresses finds those in a text.
func Addresses(text string) (found []string) {
	for word := range strings.FieldsSeq(text) {
		if strings.Contains(word, "@") {
			found = append(found, anyAddress.FindAllString(word, -1)...)
		}
	}
	return found
}

// ReplaceAddresses returns a text with each address in it changed.
func ReplaceAddresses(text string, change func(address string) string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	return anyAddress.ReplaceAllStringFunc(text, change)
}
