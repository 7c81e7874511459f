package mailer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/emersion/go-smtp"

	"github.com/induna/induna/mailer/message"
)

// sendGrace lets a letter in flight finish when the context ends. Cutting it off
// would leave its fate unknown, and it would be sent again.
const sendGrace = 3 * time.Second

// idleAfter is how long a connection may rest before it is tested.
const idleAfter = time.Second

// Sender is one logged-in SMTP connection.
type Sender struct {
	account Account
	line    *line
	client  *smtp.Client
	release func() bool
	// used is when the server last took or refused a letter.
	used time.Time
}

// ErrStale is returned when the server has dropped a connection that was idle. The letter was not tried.
var ErrStale = errors.New("the server has closed an idle connection")

// Connect logs in to the account's SMTP server.
func (a Account) Connect(ctx context.Context) (*Sender, error) {
	l, err := a.dial(ctx, a.SMTP)
	if err != nil {
		return nil, fmt.Errorf("connecting to the SMTP server: %w", err)
	}
	s := &Sender{account: a, line: l, release: context.AfterFunc(ctx, func() { time.AfterFunc(sendGrace, l.hangUp) })}
	err = l.timed("logging in to the SMTP server", func() (err error) { s.client, err = a.loginSMTP(ctx, l); return err })
	if err != nil {
		s.release()
		l.hangUp()
		return nil, err
	}
	return s, nil
}

// Send submits a letter. After any error but a *Refusal, the connection is
// unusable and the letter may or may not have gone.
func (s *Sender) Send(o message.Outgoing) error {
	raw, err := o.Compose(s.account.From())
	if err != nil {
		return &Refusal{Fault: message.BadRecipient, Cause: err}
	}
	return s.Submit(o.To, raw)
}

// Submit is Send for a letter already written.
func (s *Sender) Submit(to string, raw []byte) error {
	return s.line.carry("sending a letter", int64(len(raw)), func() error {
		defer func() { s.used = time.Now() }()
		if !s.used.IsZero() && time.Since(s.used) > idleAfter && s.client.Noop() != nil {
			return ErrStale
		}
		if err := s.client.Mail(s.account.Address, nil); err != nil {
			return s.refusal(err, atSender)
		}
		if err := s.client.Rcpt(to, nil); err != nil {
			return s.refusal(err, atRecipient)
		}
		data, err := s.client.Data()
		if err == nil {
			_, err = bytes.NewReader(raw).WriteTo(data)
			if err == nil {
				err = data.Close()
			}
		}
		return s.refusal(err, atData)
	})
}

func (s *Sender) refusal(err error, at stage) error {
	reply, ok := errors.AsType[*smtp.SMTPError](err)
	if !ok {
		return err
	}
	fault := blame(reply, at)
	err = fullReply{reply}
	// A server that is busy or closing down has nothing against this letter.
	if fault == message.Deferred && (at == atSender || reply.Code == 421 || reply.Code == 432) {
		return orBusy(err)
	}
	// The failed transaction stays open until it is reset.
	return &Refusal{Fault: fault, Cause: err, HungUp: s.client.Reset() != nil}
}

// Close says goodbye and hangs up.
func (s *Sender) Close() {
	_ = s.line.timed("", s.client.Quit) // Every letter's fate is already known.
	s.release()
	s.line.hangUp()
}
