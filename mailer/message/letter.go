package message

import (
	"errors"
	"slices"
	"time"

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

func (l Limits) text() quote.Limits { return quote.Limits{Bytes: l.TextBytes, Lines: l.TextLines} }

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
	// Prepared is set if the letter was fetched by one of an inbox's background workers.
	Prepared Prepared
}

// Prepared is what has been worked out about a letter before it is handed over.
type Prepared interface {
	// Release is called once, whether or not the letter was handed over.
	Release()
}

// Letter is an incoming letter as read. It is stored as JSON under these field names.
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
	// They hold no quotation, except within press or the like.
	Lines []string
	// Blocks are the passages that ReadWithBlocks has kept as they were written.
	Blocks []quote.Block `json:",omitempty"`
	// Cited are those quoted lines in press that stood where our own letter was being quoted.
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

// ReadHeader is Read for a letter's header alone. Any body is ignored.
func ReadHeader(raw []byte) Letter {
	header, _ := headerFields(raw)
	return Read(Arrival{Raw: header}, DefaultLimits())
}

func readWith(a Arrival, r bodyReader) Letter {
	root, body := splitLetter(a.Raw)
	header := root.header
	l := Letter{Subject: subjectOf(root), Forged: failedDMARC(header), Recipients: recipientsOf(header), Thread: threadOf(root)}
	l.Name, l.From = senderOf(header)
	l.Answered = findKeys(header.Get("In-Reply-To") + " " + l.Subject)

	r.parties = partiesOf(root, l)
	switch {
	case a.Fault != nil:
		l.Fault = a.Fault
		body = nil
	case a.tooLarge(r.limits):
		l.Fault = ErrTooLarge
		body = nil
	default:
		l.Fault = r.fill(&l, &root, body)
	}
	l.Omitted = withoutSecrets(append(l.Omitted, afterSignOff(l.Lines)...))
	l.Lines, l.SignOn = withoutSignOn(l.Lines)
	l.Subject = WithoutPassword(l.Subject)
	newEvidence(root, body, l, r.quotes).judge(&l)
	// A player may forward our letter as a file, and type orders beside it.
	l.Mentioned = slices.Concat(r.keys, findKeys(enclosedText(root)), findKeys(header.Get("References")))
	return l
}

func (a Arrival) tooLarge(limits Limits) bool {
	return max(a.Size, int64(len(a.Raw))) > limits.LetterBytes
}

// Readable reports whether the letter's text could be read. If not, its Fault says why.
func (l Letter) Readable() bool { return l.Fault == nil }
