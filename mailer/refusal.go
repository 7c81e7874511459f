package mailer

import (
	"errors"
	"fmt"

	"github.com/emersion/go-smtp"

	"github.com/induna/induna/mailer/message"
)

// Refusal is a server's refusal of one letter, which has therefore not gone.
type Refusal struct {
	Fault message.DeliveryFault
	Cause error
	// HungUp is true if the connection cannot be used again.
	HungUp bool
}

func (r *Refusal) Error() string { return r.Cause.Error() }

// BusyError is a server's request to come back later, which has nothing to do with any one letter.
type BusyError struct {
	Cause error
	// AtLogin is true if it put off the login, as Gmail does after too many.
	AtLogin bool
}

func (e *BusyError) Error() string { return e.Cause.Error() }
func (e *BusyError) Unwrap() error { return e.Cause }

// saysBusy is true of a reply by which a server closes the connection (RFC 5321 §3.8), or by which Exchange says that it has too many.
func saysBusy(reply *smtp.SMTPError) bool { return reply.Code == 421 || reply.Code == 432 }

// orBusy marks such a reply, and leaves any other error as it is.
func orBusy(err error) error {
	if reply, ok := errors.AsType[*smtp.SMTPError](err); ok && saysBusy(reply) {
		return &BusyError{Cause: err}
	}
	return err
}

// fullReply has a reply's text as the server gave it. The library leaves out the enhanced code, by which providers' help pages go.
type fullReply struct{ reply *smtp.SMTPError }

func (f fullReply) Unwrap() error { return f.reply }

func (f fullReply) Error() string {
	if code := f.reply.EnhancedCode; code[0] > 0 {
		return fmt.Sprintf("SMTP error %03d %d.%d.%d %s", f.reply.Code, code[0], code[1], code[2], f.reply.Message)
	}
	return fmt.Sprintf("SMTP error %03d %s", f.reply.Code, f.reply.Message)
}

// stage is the SMTP command that was refused.
type stage int

const (
	atSender stage = iota
	atRecipient
	atData
)

// blame reads a reply by RFC 3463 §3, and by its words where that leaves doubt. It is only
// what the server claims: the outbox goes by what becomes of other letters.
func blame(reply *smtp.SMTPError, at stage) message.DeliveryFault {
	subject := reply.EnhancedCode[1]
	detail := reply.EnhancedCode[2]
	coded := reply.EnhancedCode[0] > 0 && subject+detail > 0
	mailboxFull := subject == 2 && detail == 2 || !coded && reply.Code == 552
	congested := subject == 4 && detail == 5 && !reply.Temporary()
	aboutMailbox := at == atRecipient && subject == 2
	badSenderCode := reply.Code == 530 || subject == 1 && (detail == 7 || detail == 8)
	switch {
	case at == atRecipient && mailboxFull:
		return message.Deferred
	case congested, message.NamesQuota(reply.Message) && !aboutMailbox:
		return message.OverQuota
	case reply.Temporary():
		return message.Deferred
	case at == atSender, badSenderCode, message.NamesSender(reply.Message):
		return message.BadSender
	case at == atRecipient && message.NamesMailbox(fullReply{reply}.Error()):
		return message.BadRecipient
	}
	return message.Rejected
}
