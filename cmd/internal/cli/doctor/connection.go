package doctor

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/mailer"
)

// explain says what to do about a failure to connect or log in.
func (d *Doctor) explain(ctx context.Context, a mailer.Account, e server, err error) string {
	if advice := explainFromError(d.mail(), e, err); advice != "" {
		return advice
	}
	if advice := explainPort(e, d.listen(ctx, a, e)); advice != "" {
		return advice
	}
	switch {
	case errors.Is(err, mailer.ErrNoStartTLS):
		return explainNoStartTLS(e)
	case errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, context.DeadlineExceeded):
		return fmt.Sprintf("The server took the connection and then fell silent. "+
			"Check %s.port against the provider's instructions, or try again later.", e.table)
	}
	return "The server hung up, or cannot take a login just now. " +
		"Try again in a few minutes; if this lasts, show the detail to the provider."
}

func explainNoStartTLS(e server) string {
	if inClear := (mailer.Server{Addr: e.Addr, Security: mailer.Plaintext}); inClear.Check() == nil {
		return fmt.Sprintf(`The server would not encrypt the connection. `+
			`It is on this machine, so under [%s] you can set security = "none".`, e.table)
	}
	return fmt.Sprintf(`The server would not encrypt the connection, so Induna sent it no password or token. `+
		`Under [%s], try port = %d with security = "tls". `+
		"If these settings used to work, a virus scanner or something on the network may be interfering.", e.table, e.tlsPort)
}

// explainFromError covers the errors that say enough by themselves.
func explainFromError(m *config.Mail, e server, err error) string {
	return cmp.Or(explainToken(err), explainLogin(m, e, err), explainNetwork(e, err), explainCertificate(e, err))
}

// explainNetwork covers the failures that come before any server has answered.
func explainNetwork(e server, err error) string {
	host, port, _ := net.SplitHostPort(e.Addr)
	if lookup, ok := errors.AsType[*net.DNSError](err); ok && lookup.IsNotFound {
		return fmt.Sprintf("No server is named %s. Check the spelling of %s.host against the provider's instructions.",
			host, e.table)
	} else if ok {
		return fmt.Sprintf("The name %s could not be looked up. Check that this machine is connected to the Internet.", host)
	}
	dial, ok := errors.AsType[*net.OpError](err)
	switch {
	case !ok || dial.Op != "dial":
		return ""
	case dial.Timeout():
		return fmt.Sprintf("Nothing answers on port %s. Check %s.host and %[2]s.port (usually %d or %d). "+
			"If they are right, a firewall is in the way; many hosting companies block mail ports until asked.",
			port, e.table, e.tlsPort, e.startTLSPort)
	// The error's number differs from system to system, but this word does not.
	case strings.Contains(dial.Error(), "refused"):
		return fmt.Sprintf("Nothing is listening on port %s of %s. "+
			"Check %s.port (usually %d or %d); if it is right, the server is down.",
			port, host, e.table, e.tlsPort, e.startTLSPort)
	}
	return fmt.Sprintf("There is no way through to %s. "+
		"Check that this machine is connected to the Internet, and that no firewall blocks port %s.", host, port)
}

func explainCertificate(e server, err error) string {
	if wrong, ok := errors.AsType[x509.HostnameError](err); ok {
		names := cmp.Or(strings.Join(wrong.Certificate.DNSNames[:min(3, len(wrong.Certificate.DNSNames))], ", "), "another name")
		return fmt.Sprintf("The server's certificate is for %s, and not for %s. "+
			"If that is your provider, use its name as %s.host.", names, wrong.Host, e.table)
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return fmt.Sprintf("The server's certificate is good only from %s to %s, and this machine thinks that today is %s. "+
			"Correct the clock, or ask the provider to renew the certificate.",
			invalid.Cert.NotBefore.Format(time.DateOnly), invalid.Cert.NotAfter.Format(time.DateOnly),
			time.Now().Format(time.DateOnly))
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "The server's certificate is not signed by anyone whom Induna trusts. " +
			"If the server is your own, name its authority's certificate in mail.ca_file. " +
			"If not, take out any mail.ca_file, and check that this machine's certificates are installed and that no virus scanner is intercepting mail."
	}
	return ""
}

// greeting is how a port answers.
type greeting struct {
	tls bool
	// opening is its first few letters, if it gave any.
	opening string
}

// listen finds out what is on a port, and sends it nothing but the start of TLS.
func (d *Doctor) listen(ctx context.Context, a mailer.Account, e server) greeting {
	ctx, cancel := context.WithTimeout(ctx, d.Timeout)
	defer cancel()
	dialer := &tls.Dialer{Config: &tls.Config{RootCAs: a.Roots, MinVersion: tls.VersionTLS12}}
	conn, err := dialer.DialContext(ctx, "tcp", e.Addr)
	if plain, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return greeting{opening: string(plain.RecordHeader[:])}
	} else if err != nil {
		_, sawCertificate := errors.AsType[*tls.CertificateVerificationError](err)
		return greeting{tls: sawCertificate}
	}
	// The connection is closed when the context ends, as it does on return.
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	var opening [5]byte
	n, _ := io.ReadFull(conn, opening[:]) // Silence is an answer too.
	return greeting{tls: true, opening: string(opening[:n])}
}

func explainPort(e server, g greeting) string {
	protocols := map[string]string{"* OK": "IMAP", "220": "SMTP", "+OK": "POP", "HTTP/": "web pages", "SSH-": "SSH"}
	for opening, protocol := range protocols {
		if strings.HasPrefix(g.opening, opening) && protocol != e.protocol {
			return fmt.Sprintf("This port is for %s, and Induna needs %s here. Check %s.host and %[3]s.port (usually %d or %d).",
				protocol, e.protocol, e.table, e.tlsPort, e.startTLSPort)
		}
	}
	switch {
	case g.tls && e.Security != mailer.ImplicitTLS:
		return fmt.Sprintf(`This port is encrypted from the start. Under [%s], set security = "tls".`, e.table)
	case !g.tls && g.opening != "" && e.Security == mailer.ImplicitTLS:
		return fmt.Sprintf(`This port is not encrypted from the start. Under [%s], set security = "starttls", or try port = %d.`,
			e.table, e.tlsPort)
	}
	return ""
}
