package message

import (
	"bufio"
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message/mail"
	"github.com/emersion/go-message/textproto"

	"github.com/induna/induna/mailer/internal/prose"
	"github.com/induna/induna/mailer/quote"
)

// MaxHeaderBytes is the most that is read of a letter's header, and maxFieldBytes
// the most of a field that has to be parsed. Real ones are a tenth of these.
const (
	MaxHeaderBytes = 256 << 10
	maxFieldBytes  = 4 << 10
)

// Field returns the value of a field in a letter's header, or "" if there is none.
func Field(raw []byte, name string) string {
	root, _ := splitLetter(raw)
	return root.field(name)
}

// splitLetter returns a letter as a part that has only its header, and the body that has yet to be read.
func splitLetter(raw []byte) (root part, body []byte) {
	// A letter saved on an old Macintosh has lines that end in CR alone.
	start := prose.UpTo(raw, maxFieldBytes)
	if bytes.Count(start, []byte("\r")) > 1 && !bytes.Contains(start, []byte("\n")) {
		raw = bytes.ReplaceAll(raw, []byte("\r"), []byte("\n"))
	}
	fields, body := headerFields(raw)
	header, _ := textproto.ReadHeader(bufio.NewReader(bytes.NewReader(fields))) // It fails only at a line that is no field.
	return newPart(header), body
}

// headerFields leaves out any header line that is no field, such as the "From " line of a mailbox file.
// The library would stop there, and a letter whose sender is not known cannot even be refused.
func headerFields(raw []byte) (header, body []byte) {
	keep := false
	for line := range bytes.Lines(raw) {
		raw = raw[len(line):]
		if line[0] <= '\r' && len(bytes.TrimRight(line, "\r\n")) == 0 {
			break
		}
		fits := len(header)+len(line) <= MaxHeaderBytes
		if line[0] != ' ' && line[0] != '\t' {
			keep = fits && startsField(line)
		}
		if keep && fits {
			header = append(header, line...)
		}
	}
	return append(header, "\r\n\r\n"...), raw
}

// startsField reports whether a line starts with a name and a colon. RFC 5322 §2.2, §4.5.
func startsField(line []byte) bool {
	name, _, found := bytes.Cut(line, []byte(":"))
	if !found {
		return false
	}
	name = bytes.TrimRight(name, " \t")
	return len(name) > 0 && !bytes.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' })
}

// firstToken is a field's value without its parameters and comments, in lower case.
func firstToken(value string) string {
	if end := strings.IndexAny(value, "; \t("); end >= 0 {
		value = value[:end]
	}
	return strings.ToLower(value)
}

// messageIDs finds each word between angle brackets.
func messageIDs(field string) (ids []string) {
	_, field, _ = strings.Cut(field, "<")
	for piece := range strings.SplitSeq(field, "<") {
		if id, _, closed := strings.Cut(piece, ">"); closed && id != "" && !strings.ContainsAny(id, " \t\r\n\f") {
			ids = append(ids, id)
		}
	}
	return ids
}

// threadOf gives the References of an answer. RFC 5322 §3.6.4.
func threadOf(p part) []string {
	own := messageIDs(p.header.Get("Message-Id"))
	earlier := messageIDs(p.header.Get("References"))
	if own == nil {
		return nil
	}
	if parents := messageIDs(p.header.Get("In-Reply-To")); earlier == nil && len(parents) == 1 {
		earlier = parents
	}
	// Our own letters end their References with their Message-ID, which a reply then adds again.
	earlier = slices.CompactFunc(earlier, func(a, b string) bool { return a == b && postmarkPattern.MatchString(a) })
	earlier = slices.DeleteFunc(earlier, func(id string) bool { return id == own[0] })
	// The first stays, since programs know a thread by it. RFC 5537 §3.4.4.
	if extra := len(earlier) + 1 - maxThread; extra > 0 {
		earlier = slices.Delete(earlier, 1, 1+extra)
	}
	return append(earlier, own[0])
}

// replyPrefixes matches "Re: AW: [EXTERNAL] Fwd:" and the like.
var replyPrefixes = regexp.MustCompile(`^(?:(?:\[[^\]]*\]\s*)*[\pL\d\[\]]{1,6} ?[:：]\s*)+`)

// partiesOf picks from a header what an introduction to a quotation may repeat.
func partiesOf(root part, l Letter) quote.Parties {
	const (
		most     = 4
		shortest = 4
	)
	var p quote.Parties
	if subject := strings.ToLower(replyPrefixes.ReplaceAllString(l.Subject, "")); len(subject) >= 2*shortest {
		p.Subject = subject
	}
	for _, name := range []string{l.From, l.Name} {
		if len(name) >= shortest {
			p.Sender = append(p.Sender, strings.ToLower(name))
		}
	}
	to := root.field("To")
	p.Addresses = addressesIn(to, most)
	list, _ := mail.ParseAddressList(to) // The addresses alone will do.
	for _, address := range list[:min(len(list), most)] {
		if len(address.Name) >= shortest {
			p.Names = append(p.Names, strings.ToLower(strings.Trim(address.Name, "'")))
		}
	}
	return p
}

// maxThread keeps the References of a long game short.
const maxThread = 10

func subjectOf(p part) string {
	return strings.TrimSpace(strings.ReplaceAll(prose.Clean(decodeWords(p.field("Subject"))), "\n", " "))
}

var angleAddress = regexp.MustCompile(`^[^<>]*<([^<>]+)>\s*$`)

func senderOf(h mail.Header) (name, address string) {
	if len(h.Values("From")) != 1 || len(h.Get("From")) > maxFieldBytes {
		return "", ""
	}
	if from, err := h.AddressList("From"); err == nil && len(from) == 1 {
		name = from[0].Name
		address = from[0].Address
	} else if m := angleAddress.FindStringSubmatch(h.Get("From")); err != nil && m != nil {
		// The name is malformed, but there is no doubt of the address.
		address = m[1]
	}
	if !plainAddress(address) {
		return "", ""
	}
	return name, address
}
