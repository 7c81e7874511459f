package mailer

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// provider is the libraries' own servers, which share no code with the post office.
type provider struct {
	account Account
	user    *imapmemserver.User

	mu     sync.Mutex
	logins int
	sent   []string
	// onCommand, if set, sees each IMAP command that handles a letter, and may fail it.
	onCommand func(command string) error
}

func newProvider(t *testing.T, security Security, caps ...imap.Cap) *provider {
	t.Helper()
	// This server is only a source of a certificate for 127.0.0.1.
	web := httptest.NewTLSServer(nil)
	web.Close()
	certificate := &tls.Config{Certificates: web.TLS.Certificates}
	p := &provider{user: imapmemserver.NewUser("m", "secret")}
	p.account = Account{Address: "m@club.test", Username: "m", Password: "secret", Roots: x509.NewCertPool()}
	p.account.Roots.AddCert(web.Certificate())
	listen := func(server *Server, serve func(net.Listener) error) {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		*server = Server{Addr: l.Addr().String(), Security: security}
		if security == ImplicitTLS {
			l = tls.NewListener(l, certificate)
		}
		t.Cleanup(func() { _ = l.Close() })
		go serve(l) //nolint:errcheck // It ends with its listener.
	}
	quiet := log.New(io.Discard, "", 0)
	options := &imapserver.Options{Caps: imap.CapSet{imap.CapIMAP4rev1: {}}, InsecureAuth: true, Logger: quiet}
	for _, c := range caps {
		options.Caps[c] = struct{}{}
	}
	memory := imapmemserver.New()
	memory.AddUser(p.user)
	must(t, p.user.Create("INBOX", nil))
	options.NewSession = func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
		return faultySession{memory.NewSession().(imapserver.SessionIMAP4rev2), p}, nil, nil
	}
	submission := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &smtpSession{provider: p}, nil }))
	submission.AllowInsecureAuth = true
	submission.ErrorLog = quiet
	if security == StartTLS {
		options.TLSConfig = certificate
		submission.TLSConfig = certificate
	}
	listen(&p.account.IMAP, imapserver.New(options).Serve)
	listen(&p.account.SMTP, submission.Serve)
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type smtpSession struct {
	*provider
	to string
}

func (*smtpSession) AuthMechanisms() []string             { return []string{sasl.Plain} }
func (*smtpSession) Mail(string, *smtp.MailOptions) error { return nil }
func (*smtpSession) Reset()                               {}
func (*smtpSession) Logout() error                        { return nil }

func (s *smtpSession) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, _, password string) error {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.logins++
		if password != "secret" {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *smtpSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = to
	return map[string]error{
		"nobody@club.test": &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "No such user"},
		"quota@club.test":  &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 4, 5}, Message: "Daily limit"},
		"busy@club.test":   &smtp.SMTPError{Code: 450, EnhancedCode: smtp.EnhancedCode{4, 1, 1}, Message: "Later"},
	}[to]
}

func (s *smtpSession) Data(io.Reader) error {
	if s.to == "spam@club.test" {
		return &smtp.SMTPError{Code: 554, EnhancedCode: smtp.EnhancedCode{5, 1, 0}, Message: "Rejected"}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sent = append(s.sent, s.to)
	return nil
}

func (p *provider) deliver(t *testing.T, body string, options imap.AppendOptions) {
	t.Helper()
	_, err := p.user.Append("INBOX", bytes.NewReader([]byte("Subject: s\r\n\r\n"+body)), &options)
	must(t, err)
}

func (p *provider) count(folder mailbox.Folder) int {
	status, err := p.user.Status(string(folder), &imap.StatusOptions{NumMessages: true})
	if err != nil {
		return 0
	}
	return int(*status.NumMessages)
}

var errEnough = errors.New("enough")

// watch files letters by their text until it meets one that says "last".
func (p *provider) watch(t *testing.T, in Inbox) (bodies []string, err error) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	in.Account = p.account
	in.Poll = 20 * time.Millisecond
	in.Limits.LetterBytes = 100
	in.Log = slog.New(slog.DiscardHandler)
	in.Handle = func(a message.Arrival) (mailbox.Folder, error) {
		_, body, _ := strings.Cut(string(a.Raw), "\r\n\r\n")
		bodies = append(bodies, body)
		switch body {
		case "last":
			return mailbox.Handled, errEnough
		case "stay":
			p.deliver(t, "last", imap.AppendOptions{})
			return mailbox.Stay, nil
		}
		return mailbox.Handled, nil
	}
	err = in.Watch(ctx)
	return bodies, err
}

func TestTLSIsVerified(t *testing.T) {
	for _, security := range []Security{ImplicitTLS, StartTLS} {
		p := newProvider(t, security)
		p.deliver(t, "last", imap.AppendOptions{})
		s, err := p.account.Connect(t.Context())
		must(t, err)
		s.Close()
		if _, err := p.watch(t, Inbox{}); !errors.Is(err, errEnough) {
			t.Errorf("%s: %v", security, err)
		}

		p.account.Roots = x509.NewCertPool()
		_, errSMTP := p.account.Connect(t.Context())
		_, errIMAP := p.watch(t, Inbox{})
		for _, err := range []error{errSMTP, errIMAP} {
			if err == nil || !strings.Contains(err.Error(), "certificate") {
				t.Errorf("%s with an unknown authority: %v", security, err)
			}
		}
		if p.logins != 1 {
			t.Errorf("%s: the password was sent %d times", security, p.logins)
		}
	}
}

func TestNoFallingBackToPlaintext(t *testing.T) {
	p := newProvider(t, Plaintext)
	p.deliver(t, "last", imap.AppendOptions{})
	p.account.IMAP.Security = StartTLS
	p.account.SMTP.Security = StartTLS
	_, errSMTP := p.account.Connect(t.Context())
	if bodies, _ := p.watch(t, Inbox{}); errSMTP == nil || bodies != nil || p.logins > 0 {
		t.Errorf("got %v, %q and %d logins", errSMTP, bodies, p.logins)
	}
	for addr, allowed := range map[string]bool{"127.0.0.1:25": true, "[::1]:25": true, "localhost:25": true, "mail.club.test:25": false} {
		if err := (Server{addr, Plaintext}).Check(); (err == nil) != allowed {
			t.Errorf("%s: %v", addr, err)
		}
	}
}

func TestASilentServerIsGivenUp(t *testing.T) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer l.Close()
	silent := Server{l.Addr().String(), Plaintext}
	account := Account{IMAP: silent, SMTP: silent, Timeout: 200 * time.Millisecond}
	_, errSMTP := account.Connect(t.Context())
	for _, err := range []error{errSMTP, (&Inbox{Account: account}).Watch(t.Context())} {
		if err == nil || !strings.Contains(err.Error(), "no answer") {
			t.Errorf("got %v", err)
		}
	}
}
