package mailer

import (
	"errors"
	"net"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"github.com/induna/induna/mailer/message"
)

func TestRefusalsLeaveTheConnectionUsable(t *testing.T) {
	p := newProvider(t, Plaintext)
	s, err := p.account.Connect(t.Context())
	must(t, err)
	defer s.Close()
	for name, fault := range map[string]message.DeliveryFault{"nobody": message.BadRecipient, "quota": message.OverQuota, "busy": message.Deferred, "spam": message.Rejected, "bad address": message.BadRecipient} {
		refusal, ok := errors.AsType[*Refusal](s.Send(message.Outgoing{To: name + "@club.test"}))
		if !ok || refusal.Fault != fault || refusal.HungUp {
			t.Errorf("%s: got %+v", name, refusal)
		}
		must(t, s.Send(message.Outgoing{To: "anne@club.test"}))
	}
	if len(p.sent) != 5 {
		t.Errorf("sent %q", p.sent)
	}
}

func TestARefusalIsBlamedOnTheRightParty(t *testing.T) {
	none := smtp.NoEnhancedCode
	for _, c := range []struct {
		at       stage
		code     int
		enhanced smtp.EnhancedCode
		words    string
		want     message.DeliveryFault
	}{
		{atRecipient, 550, smtp.EnhancedCode{5, 1, 1}, "User unknown", message.BadRecipient},
		{atRecipient, 550, smtp.EnhancedCode{5, 2, 1}, "The account is disabled", message.BadRecipient},
		{atRecipient, 550, smtp.EnhancedCode{5, 0, 0}, "No such user here", message.BadRecipient},
		{atRecipient, 553, none, "Malformed", message.BadRecipient},
		{atRecipient, 552, smtp.EnhancedCode{5, 2, 2}, "Mailbox over quota", message.Deferred},
		{atRecipient, 552, none, "User is over quota", message.Deferred},
		{atRecipient, 450, smtp.EnhancedCode{4, 2, 1}, "The user is receiving mail over a rate limit", message.Deferred},
		{atRecipient, 450, smtp.EnhancedCode{4, 7, 1}, "Greylisted", message.Deferred},
		{atRecipient, 554, smtp.EnhancedCode{5, 7, 1}, "Relay access denied", message.Rejected},
		{atRecipient, 553, smtp.EnhancedCode{5, 7, 1}, "Sender address rejected: not owned by user", message.BadSender},
		{atRecipient, 550, smtp.EnhancedCode{5, 1, 8}, "Access denied", message.BadSender},
		{atRecipient, 550, none, "Daily sending quota exceeded", message.OverQuota},
		{atSender, 530, smtp.EnhancedCode{5, 7, 0}, "Log in first", message.BadSender},
		{atSender, 550, smtp.EnhancedCode{5, 4, 5}, "No more today", message.OverQuota},
		{atSender, 451, smtp.EnhancedCode{4, 7, 1}, "Too many messages this hour", message.OverQuota},
		{atData, 554, smtp.EnhancedCode{5, 2, 0}, "SubmissionQuotaExceededException", message.OverQuota},
		{atData, 554, smtp.EnhancedCode{5, 2, 252}, "SendAsDenied", message.BadSender},
		{atData, 552, smtp.EnhancedCode{5, 3, 4}, "Message size limit exceeded", message.Rejected},
		{atData, 550, smtp.EnhancedCode{5, 7, 1}, "Looks like spam", message.Rejected},
		{atData, 451, smtp.EnhancedCode{4, 3, 0}, "Queue file write error", message.Deferred},
	} {
		if got := blame(&smtp.SMTPError{Code: c.code, EnhancedCode: c.enhanced, Message: c.words}, c.at); got != c.want {
			t.Errorf("%d %s: got %q, want %q", c.code, c.words, got, c.want)
		}
	}
}

func TestOnlyAQuotaIsShownAsOne(t *testing.T) {
	busy := &smtp.SMTPError{Code: 421, EnhancedCode: smtp.EnhancedCode{4, 4, 5}, Message: "Server busy, try again later."}
	if got := blame(busy, atSender); got != message.Deferred {
		t.Errorf("a busy server is %q", got)
	}
	if got := blame(&smtp.SMTPError{Code: 550, Message: "relay not permitted"}, atRecipient); got != message.Rejected {
		t.Errorf("a refusal to relay is %q", got)
	}
}

func TestEHLOGivesTheAccountsDomainBeforeEncryptionToo(t *testing.T) {
	ours, theirs := net.Pipe()
	defer ours.Close()
	heard := make(chan string, 1)
	go func() {
		defer theirs.Close()
		line := make([]byte, 100)
		_, _ = theirs.Write([]byte("220 Ready\r\n"))
		n, _ := theirs.Read(line)
		heard <- string(line[:n])
		_, _ = theirs.Write([]byte("421 4.7.0 Try again later\r\n"))
	}()
	_, err := Account{Address: "m@club.test", SMTP: Server{Security: StartTLS}}.trySMTP(&connection{Conn: ours}, "")
	if _, busy := errors.AsType[*BusyError](err); !busy || <-heard != "EHLO club.test\r\n" {
		t.Errorf("got %v", err)
	}
	if got := (Account{Address: "m@localhost"}).helloName(&net.TCPAddr{IP: net.IPv6loopback}); got != "[IPv6:::1]" {
		t.Errorf("with no domain the name is %q", got)
	}
}

func TestAnIdleConnectionIsUsedAgainUnlessItWasDropped(t *testing.T) {
	p := newProvider(t, Plaintext)
	s, err := p.account.Connect(t.Context())
	must(t, err)
	defer s.Close()
	s.used = time.Now().Add(-time.Minute)
	must(t, s.Send(message.Outgoing{To: "anne@club.test"}))
	s.used = time.Now().Add(-time.Minute)
	s.conn.hangUp()
	if err := s.Send(message.Outgoing{To: "anne@club.test"}); !errors.Is(err, ErrStale) {
		t.Errorf("got %v", err)
	}
}
