package message

import (
	"slices"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
	"github.com/induna/induna/mailer/quote"
)

// FullText is all that can be read in a letter, quoted or not, so that it can be searched.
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
	// One reader serves all the enclosed letters, so that together they cost no more than one may.
	reader := &partReader{limits: DefaultLimits(), keep: part.mayBeText}
	root := reader.readWhatever(raw, 0)
	f := FullText{Subject: subjectOf(root), To: Addresses(root.field("To"))}
	_, f.From = senderOf(root.header)
	f.add(root, reader, 0)
	return f
}

func (f *FullText) add(p part, reader *partReader, depth int) {
	for fields := p.header.Fields(); fields.Next(); {
		f.Fields = append(f.Fields, prose.Clean(decodeWords(prose.UpTo(fields.Value(), maxFieldBytes))))
	}
	for _, child := range p.children {
		f.add(child, reader, depth+1)
	}
	switch {
	case p.enclosed() && depth < reader.limits.Depth:
		f.add(reader.readWhatever(p.data, depth+1), reader, depth+1)
	case p.html():
		f.Texts = append(f.Texts, prose.Clean(quote.WithoutTags(quote.WithoutInlineData(p.legibleText()))))
	case strings.HasPrefix(p.kind, "text/"), strings.Contains(p.kind, "json"), p.textFile(), p.multipart() && p.data != nil:
		f.Texts = append(f.Texts, prose.Clean(p.legibleText()))
	}
}

// Ours reports whether the letter starts as those that Compose writes do. A person's reply to one does not.
func (f FullText) Ours() bool {
	return len(f.Texts) > 0 && quote.IsFramed(f.Texts[0])
}

// Addresses lists, once each and in lower case, those that stand anywhere in the letter.
func (f FullText) Addresses() []string {
	all := Addresses(strings.ToLower(strings.Join(slices.Concat(f.Fields, f.Texts), "\n")))
	slices.Sort(all)
	return slices.Compact(all)
}
