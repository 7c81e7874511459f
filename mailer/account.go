// Package mailer takes letters in over IMAP, finds what their senders typed,
// and sends letters out over SMTP. It knows nothing of games.
package mailer

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/induna/induna/mailer/message"
)

// Account is a mailbox and the way to reach it.
type Account struct {
	// Name and Address stand in the From line.
	Name, Address      string
	Username, Password string
	IMAP, SMTP         Server
	// Tokens, if set, are used in place of the password.
	Tokens TokenSource
	// Mechanism, if set, is used whatever the servers offer.
	Mechanism Mechanism
	// Roots are the authorities to trust; nil means the system's.
	Roots *x509.CertPool
	// Timeout limits each exchange with a server; zero means two minutes.
	Timeout time.Duration
}

// From is the account as the sender of a letter.
func (a Account) From() message.From { return message.From{Name: a.Name, Address: a.Address} }

// Server is one end of an account.
type Server struct {
	// Addr is host:port.
	Addr     string
	Security Security
}

// Security is how a connection is encrypted.
type Security string

// Plaintext is refused for any host that is not this machine.
const (
	ImplicitTLS Security = "tls"
	StartTLS    Security = "starttls"
	Plaintext   Security = "none"
)

// Check reports why a password could not safely be sent to the server.
func (s Server) Check() error {
	host, _, err := net.SplitHostPort(s.Addr)
	switch {
	case err != nil:
		return err
	case s.Security == ImplicitTLS || s.Security == StartTLS:
		return nil
	case s.Security != Plaintext:
		return fmt.Errorf("security must be %q, %q or %q, not %q", ImplicitTLS, StartTLS, Plaintext, s.Security)
	case !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback():
		return fmt.Errorf("security %q would send the password in clear to %s; use %q or %q", Plaintext, host, ImplicitTLS, StartTLS)
	}
	return nil
}

// line is a connection whose every exchange is timed. Neither mail library takes
// a context, and both can wait for ever on a silent server.
type line struct {
	net.Conn
	server  Server
	tls     *tls.Config
	timeout time.Duration

	// mu keeps hangUp from missing a connection that connect is putting in place.
	mu     sync.Mutex
	hungUp bool
}

func (a Account) dial(ctx context.Context, s Server) (*line, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	host, _, _ := net.SplitHostPort(s.Addr)
	l := &line{
		server: s, timeout: cmp.Or(a.Timeout, 2*time.Minute),
		tls: &tls.Config{ServerName: host, RootCAs: a.Roots, MinVersion: tls.VersionTLS12},
	}
	return l, l.connect(ctx)
}

// connect makes the line's connection, or a new one in its place.
func (l *line) connect(ctx context.Context) error {
	dialer := &net.Dialer{Timeout: l.timeout}
	dial := dialer.DialContext
	if l.server.Security == ImplicitTLS {
		dial = (&tls.Dialer{NetDialer: dialer, Config: l.tls}).DialContext
	}
	conn, err := dial(ctx, "tcp", l.server.Addr)
	if err != nil {
		return err
	}
	return l.adopt(conn)
}

// adopt checks the address that was reached, since a resolver can send even
// "localhost" elsewhere (RFC 6761 §6.3).
func (l *line) adopt(conn net.Conn) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	err := Server{conn.RemoteAddr().String(), l.server.Security}.Check()
	if l.hungUp {
		err = net.ErrClosed
	}
	if err == nil {
		l.Conn, conn = conn, l.Conn
	}
	if conn != nil {
		_ = conn.Close() // It is whichever of the two is not wanted.
	}
	return err
}

// timed runs one exchange, and hangs up if it takes too long.
func (l *line) timed(what string, exchange func() error) error { return l.carry(what, 0, exchange) }

// carry is timed, with longer allowed for some bytes to cross a slow link.
func (l *line) carry(what string, bytes int64, exchange func() error) error {
	const slowest = 100 << 10 // bytes a second
	timeout := l.timeout + time.Duration(bytes/slowest)*time.Second
	watchdog := time.AfterFunc(timeout, l.hangUp)
	err := exchange()
	if !watchdog.Stop() && err != nil {
		return fmt.Errorf("%s: %w", what, silence(timeout))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	return nil
}

// silence is how long a server went without answering.
type silence time.Duration

func (s silence) Error() string { return "no answer in " + time.Duration(s).String() }
func (silence) Unwrap() error   { return os.ErrDeadlineExceeded }

func (l *line) hangUp() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.hungUp = true
	_ = l.Close()
}
