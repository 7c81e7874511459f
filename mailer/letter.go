package mailer

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message/mail"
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
	ErrTooLong   = errors.New("the letter has too much typed text")
	ErrGarbled   = errors.New("the letter is damaged or cut short")
	ErrEncrypted = errors.New("the letter is encrypted, and the moderator has no key to read it")
	// ErrUnclear refuses a letter where a guess could play an old order or lose a new one.
	ErrUnclear = errors.New("the letter holds the end of a letter of ours, with no top and no quotation marks")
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
	Omitted []Omission `json:",omitempty"`
	// Earlier is for the caller to set. It tells quotations from typing where their form does not.
	Earlier Correspondence `json:"-"`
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
	root := newSection(a.Raw, maxHeaderBytes)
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
	l.Lines = text.lines
	l.Omitted = text.omitted
	for _, line := range text.cited {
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

func partiesOf(s section, l Letter) parties {
	const most, shortest = 4, 4
	var p parties
	if subject := strings.ToLower(replyPrefixes.ReplaceAllString(l.Subject, "")); len(subject) >= 2*shortest {
		p.subject = subject
	}
	for _, name := range []string{l.From, l.Name} {
		if len(name) >= shortest {
			p.sender = append(p.sender, strings.ToLower(name))
		}
	}
	to := s.field("To")
	p.addresses = addressesIn(to, most)
	list, _ := mail.ParseAddressList(to) // The addresses alone will do.
	for _, address := range list[:min(len(list), most)] {
		if len(address.Name) >= shortest {
			p.names = append(p.names, strings.ToLower(strings.Trim(address.Name, "'")))
		}
	}
	return p
}

// maxThread keeps the References of a long game short.
const maxThread = 10

var addressPattern = regexp.MustCompile(`[\w.+=&%'-]+@[\w-]+(?:\.[\w-]+)*`)

func subjectOf(s section) string {
	return strings.TrimSpace(strings.ReplaceAll(clean(decodeWords(s.field("Subject"))), "\n", " "))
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
