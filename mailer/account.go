package mailer

import (
	"crypto/x509"
	"fmt"
	"net"
	"strings"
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
