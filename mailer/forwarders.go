package mailer

import (
	"io"
	"time"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/mailer/quote"
)

//go:fix inline
type Outgoing = message.Outgoing

//go:fix inline
type Arrival = message.Arrival

//go:fix inline
type Enclosure = message.Enclosure

//go:fix inline
type Letter = message.Letter

//go:fix inline
type Attachment = message.Attachment

//go:fix inline
type Key = message.Key

//go:fix inline
type Contents = message.Contents

//go:fix inline
type Findings = message.Findings

//go:fix inline
type Prepared = message.Prepared

//go:fix inline
type Limits = message.Limits

//go:fix inline
type Bounce = message.Bounce

//go:fix inline
type Wording = message.FullText

//go:fix inline
const Bounced = message.Bounced

//go:fix inline
const Rejected = message.Rejected

//go:fix inline
const BadRecipient = message.BadRecipient

//go:fix inline
type Folder = mailbox.Folder

//go:fix inline
const Stay = mailbox.Stay

//go:fix inline
const Handled = mailbox.Handled

//go:fix inline
const SetAside = mailbox.SetAside

//go:fix inline
type Omission = quote.Omission

//go:fix inline
type Place = quote.Place

//go:fix inline
type Stray = quote.Stray

//go:fix inline
const InSignature = quote.InSignature

//go:fix inline
const InIntroduction = quote.InIntroduction

//go:fix inline
const AfterSignOff = quote.AfterSignOff

//go:fix inline
const InOurLetter = quote.InOurLetter

//go:fix inline
const InQuotation = quote.InQuotation

//go:fix inline
const Unattributed = quote.Unattributed

//go:fix inline
type Slow = SlowError

//go:fix inline
type Concern = Conversation

var ErrTooLarge = message.ErrTooLarge
var ErrTooDeep = message.ErrTooDeep
var ErrTooLong = message.ErrTooLong
var ErrGarbled = message.ErrGarbled
var ErrEncrypted = message.ErrEncrypted
var ErrUnclear = message.ErrUnclear

//go:fix inline
func DefaultLimits() message.Limits { return message.DefaultLimits() }

//go:fix inline
func Likeness(reason string) string { return message.ReasonPattern(reason) }

//go:fix inline
func Reply(raw []byte, from, typed string, now time.Time, files ...Enclosure) ([]byte, error) {
	return message.Reply(raw, from, typed, now, files...)
}

//go:fix inline
func Read(a message.Arrival, limits message.Limits) message.Letter { return message.Read(a, limits) }

//go:fix inline
func ReadApart(a message.Arrival, limits message.Limits) message.Letter {
	return message.ReadApart(a, limits)
}

//go:fix inline
func Unpack(a message.Arrival, limits message.Limits) message.Contents {
	return message.Unpack(a, limits)
}

//go:fix inline
func ParseAddress(text string) (string, error) { return message.ParseAddress(text) }

//go:fix inline
func StripKeys(text string) string { return message.StripKeys(text) }

//go:fix inline
func DecodeText(data []byte) string { return message.DecodeText(data) }

//go:fix inline
func Fresh(from, to, subject, typed string, now time.Time, files ...Enclosure) ([]byte, error) {
	return message.Fresh(from, to, subject, typed, now, files...)
}

//go:fix inline
func WithoutAddresses(reason string) string { return message.WithoutAddresses(reason) }

//go:fix inline
func NewKey(bits [10]byte) message.Key { return message.NewKey(bits) }

//go:fix inline
func WithoutPassword(line string) string { return message.WithoutPassword(line) }

//go:fix inline
func NamesMailbox(reason string) bool { return message.NamesMailbox(reason) }

//go:fix inline
func Composed(start []byte) bool { return message.Composed(start) }

//go:fix inline
func ReadMbox(file io.Reader, mostBytes int64, take func(raw []byte, only bool) error) error {
	return message.ReadMbox(file, mostBytes, take)
}

//go:fix inline
func AppendMbox(mbox []byte, from string, date time.Time, raw []byte) []byte {
	return message.AppendMbox(mbox, from, date, raw)
}

//go:fix inline
func IsReplacement(raw []byte) bool { return message.IsReplacement(raw) }

//go:fix inline
func HasAddress(text string) bool { return message.HasAddress(text) }

//go:fix inline
func WordingOf(raw []byte) message.FullText { return message.FullTextOf(raw) }

//go:fix inline
func HasQuotationMark(line string) bool { return quote.HasQuotationMark(line) }
