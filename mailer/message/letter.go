package message

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-message/mail"

	"github.com/induna/induna/mailer/internal/prose"
	"github.com/induna/induna/mailer/quote"
)

// Limits bound what one letter may cost to read.
type Limits struct {
	LetterBytes int64
	Depth       int
	Parts       int
	TextBytes   int
	TextLines   int
}

// DefaultLimits are far above anything that a player needs.
func DefaultLimits() Limits {
	return Limits{LetterBytes: 25 << 20, Depth: 20, Parts: 200, TextBytes: 64 << 10, TextLines: 1000}
}

// Why a letter's text was not read.
var (
	ErrTooLarge  = errors.New("the letter is too large")
	ErrTooDeep   = errors.New("the letter has too many parts, or parts within parts")
	ErrTooLong   = quote.ErrTooLong
	ErrGarbled   = errors.New("the letter is damaged or cut short")
	ErrEncrypted = quote.ErrEncrypted
	ErrUnclear   = quote.ErrUnclear
	// ErrUnknownCharset is for text that is labelled with a character set that has no decoder.
	ErrUnknownCharset = errors.New("the letter is in an unknown character set")
	// ErrWrongCharset is for typed text that cannot be in the character set of its label, or in UTF-8 if it has no label.
	ErrWrongCharset = errors.New("the letter has text that is not in the character set that it claims")
	// ErrEncoding is for damaged base64 or quoted-printable, and for any other transfer encoding.
	ErrEncoding = errors.New("the letter's transfer encoding cannot be undone")
	// ErrWinmail is for a letter with nothing typed outside Outlook's own format.
	ErrWinmail = errors.New("the letter is packed in a winmail.dat, which only Outlook can open; send it as HTML or plain text")
	// ErrOpaqueSigned is for a letter whose text is inside its S/MIME signature. RFC 8551 §3.5.2.
	ErrOpaqueSigned = errors.New("the letter is packed inside its S/MIME signature; send it unsigned, or signed as clear text")
)

// Letter is an incoming letter as read.
type Letter struct {
	// From is a bare address, or empty if the letter has no single usable one.
	From, Name string
	Subject    string
	// Recipients are the addresses in To and Cc.
	Recipients []string
	// Thread is what an answer to this letter should carry.
	Thread []string
	// Answered holds keys from the letter being replied to, surest first.
	// Mentioned holds any others, from the text and older references.
	Answered, Mentioned []Key
	// Machine is true of bounces, automatic replies and list mail.
	Machine bool
	// Marks is set if nothing makes it Machine but header fields that are also put on people's letters.
	// Whoever knows the sender's keys can then judge better.
	Marks *Marks `json:",omitempty"`
	// Bounce is set if the letter is one.
	Bounce *Bounce
	// Forged is true if the receiving server reported a DMARC failure.
	Forged bool
	// Lines are what the sender typed, with one empty line between paragraphs.
	// They hold no quotation, except within press or another message.
	Lines []string
	// Cited are those quoted lines in a message that stood where our own letter was being quoted.
	Cited []string `json:",omitempty"`
	// Omitted is all the text that is not in Lines. Strays picks from it what may have been typed.
	Omitted []quote.Omission `json:",omitempty"`
	// Earlier is for the caller to set. It tells quotations from typing where their form does not.
	Earlier quote.Correspondence `json:"-"`
	// Unread names the attached files that are neither read nor among the Boxes and Files.
	Unread []string `json:",omitempty"`
	// Boxes are the attached TOML files. Files are all that are attached, and only ReadApart gives them.
	Boxes, Files []Attachment `json:",omitempty"`
	// Fault is why Lines is empty, if the text could not be read.
	Fault error `json:"-"`
	// SignOn is the word before the password, if the letter had such a line. No password is ever in Lines.
	SignOn string `json:"-"`
}

// Read takes a letter apart. It never fails: what it cannot read, it reports in Fault.
func Read(a Arrival, limits Limits) Letter { return readWith(a, bodyReader{limits: limits}) }

// ReadApart is Read, but leaves attached files as Files, and adds no text of theirs to the Lines.
func ReadApart(a Arrival, limits Limits) Letter {
	return readWith(a, bodyReader{limits: limits, apart: true})
}

func readWith(a Arrival, r bodyReader) Letter {
	limits := r.limits
	root := newSection(a.Raw, MaxHeaderBytes)
	h := root.header
	l := Letter{Subject: subjectOf(root), Forged: failedDMARC(h), Recipients: recipientsOf(h), Thread: threadOf(root)}
	l.Name, l.From = senderOf(h)
	l.Answered = findKeys(h.Get("In-Reply-To") + " " + l.Subject)

	r.parties = partiesOf(root, l)
	switch {
	case a.Fault != nil:
		l.Fault = a.Fault
		root.body = nil
	case max(a.Size, int64(len(a.Raw))) > limits.LetterBytes:
		l.Fault = ErrTooLarge
		root.body = nil
	default:
		l.Fault = r.fill(&l, &root)
	}
	l.Omitted = withoutSecrets(append(l.Omitted, afterSignOff(l.Lines)...))
	l.Lines, l.SignOn = withoutSignOn(l.Lines)
	l.Subject = WithoutPassword(l.Subject)
	originOf(root, l, r.quotes).judge(&l)
	// A player may forward our letter as a file, and type orders beside it.
	l.Mentioned = slices.Concat(r.keys, findKeys(enclosedText(root)), findKeys(h.Get("References")))
	return l
}

// fill gives a letter its text and its files.
func (r *bodyReader) fill(l *Letter, root *section) error {
	if err := (&divider{limits: r.limits}).divide(root, 0, true); err != nil {
		return err
	}
	text, err := r.read(*root)
	if err != nil {
		return err
	}
	if err := r.attach(l, *root); err != nil {
		return err
	}
	l.Lines = text.Lines
	l.Omitted = text.Omitted
	for _, line := range text.Cited {
		kept, _ := withoutSignOn([]string{line})
		l.Cited = append(l.Cited, kept...)
	}
	return nil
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
func threadOf(s section) []string {
	own := messageIDs(s.header.Get("Message-Id"))
	earlier := messageIDs(s.header.Get("References"))
	if own == nil {
		return nil
	}
	if parents := messageIDs(s.header.Get("In-Reply-To")); earlier == nil && len(parents) == 1 {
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

func partiesOf(s section, l Letter) quote.Parties {
	const most, shortest = 4, 4
	var p quote.Parties
	if subject := strings.ToLower(replyPrefixes.ReplaceAllString(l.Subject, "")); len(subject) >= 2*shortest {
		p.Subject = subject
	}
	for _, name := range []string{l.From, l.Name} {
		if len(name) >= shortest {
			p.Sender = append(p.Sender, strings.ToLower(name))
		}
	}
	to := s.field("To")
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

func subjectOf(s section) string {
	return strings.TrimSpace(strings.ReplaceAll(prose.Clean(decodeWords(s.field("Subject"))), "\n", " "))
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

// Arrival is one letter as the server holds it.
type Arrival struct {
	Raw  []byte
	Size int64
	// Received is when the server took it in.
	Received time.Time
	// Fault is the limit that the server showed the letter to pass, if any. Raw is
	// then only the header.
	Fault error
	// Junk is true of a letter that the server filed as junk, and Old of one that
	// was in the mailbox before it was the club's.
	Junk, Old bool
	// Prepared is set if the letter came through a lane.
	Prepared Prepared
}

// Prepared is what has been worked out about a letter before it is handed over.
type Prepared interface {
	// Release is called once, whether or not the letter was handed over.
	Release()
}

// ReadHeader is Read for a letter's header alone. Any body is ignored.
func ReadHeader(raw []byte) Letter {
	header, _ := splitHeader(raw, MaxHeaderBytes)
	return Read(Arrival{Raw: header}, DefaultLimits())
}

// Field returns the value of a field in a letter's header, or "" if there is none.
func Field(raw []byte, name string) string { return newSection(raw, MaxHeaderBytes).field(name) }

func (l Limits) text() quote.Limits { return quote.Limits{Bytes: l.TextBytes, Lines: l.TextLines} }
