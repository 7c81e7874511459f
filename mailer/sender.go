package mailer

import (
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
	conn    *connection
	client  *smtp.Client
	release func() bool
	// used is when the server last took or refused a letter.
	used time.Time
}

// ErrStale is returned when the server has dropped a connection that was idle. The letter was not tried.
var ErrStale = errors.New("the server has closed an idle connection")

// Connect logs in to the account's SMTP server.
func (a Account) Connect(ctx context.Context) (*Sender, error) {
	c, err := a.dial(ctx, a.SMTP)
	if err != nil {
		return nil, fmt.Errorf("connecting to the SMTP server: %w", err)
	}
	s := &Sender{account: a, conn: c}
	s.release = context.AfterFunc(ctx, func() { time.AfterFunc(sendGrace, c.hangUp) })
	s.client, err = timed(c, "logging in to the SMTP server", func() (*smtp.Client, error) { return a.loginSMTP(ctx, c) })
	if err != nil {
		s.release()
		c.hangUp()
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
	return s.conn.transfer("sending a letter", int64(len(raw)), func() error {
		defer func() { s.used = time.Now() }()
		rested := !s.used.IsZero() && time.Since(s.used) > idleAfter
		if rested && s.client.Noop() != nil {
			return ErrStale
		}
		if err := s.client.Mail(s.account.Address, nil); err != nil {
			return s.refusal(err, atSender)
		}
		if err := s.client.Rcpt(to, nil); err != nil {
			return s.refusal(err, atRecipient)
		}
		return s.refusal(s.writeData(raw), atData)
	})
}

func (s *Sender) writeData(raw []byte) error {
	data, err := s.client.Data()
	if err != nil {
		return err
	}
	// To close after a failed write would offer the server half a letter.
	if _, err := data.Write(raw); err != nil {
		return err
	}
	return data.Close()
}

// refusal turns a server's reply into a *Refusal or a *BusyError, and leaves any other error as it is.
func (s *Sender) refusal(err error, at stage) error {
	reply, ok := errors.AsType[*smtp.SMTPError](err)
	if !ok {
		return err
	}
	fault := blame(reply, at)
	err = fullReply{reply}
	// A server that is busy or closing down has nothing against this letter.
	if fault == message.Deferred && (at == atSender || saysBusy(reply)) {
		return orBusy(err)
	}
	// The failed transaction stays open until it is reset.
	errReset := s.client.Reset()
	return &Refusal{Fault: fault, Cause: err, HungUp: errReset != nil}
}

// Close says goodbye and hangs up.
func (s *Sender) Close() {
	_ = s.conn.exchange("saying goodbye", s.client.Quit) // Every letter's fate is already known.
	s.release()
	s.conn.hangUp()
}
