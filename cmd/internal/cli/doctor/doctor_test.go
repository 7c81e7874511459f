package doctor

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-smtp"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/mail/oauth"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
)

func TestOnlyTheTestLetterIsTouched(t *testing.T) {
	p := newProvider()
	p.before = func() {
		for _, folder := range []string{"INBOX", "Spam"} {
			_, err := p.user.Append(folder, bytes.NewReader([]byte("Subject: "+subject+"OLD\r\n\r\nHello")), &imap.AppendOptions{})
			must(t, err)
		}
	}
	report, err := p.examine(t)
	if err != nil || !strings.Contains(report, `junk folder is "Spam"`) || !strings.Contains(report, "arrived in the inbox. All is well") {
		t.Errorf("got %v: %s", err, report)
	}
	for _, folder := range []string{"INBOX", "Spam", string(mailbox.Handled)} {
		status, err := p.user.Status(folder, &imap.StatusOptions{NumMessages: true, NumUnseen: true})
		must(t, err)
		if *status.NumMessages != 1 || *status.NumUnseen != 1 {
			t.Errorf("%s has %d letters, %d unread", folder, *status.NumMessages, *status.NumUnseen)
		}
	}
}

func reply(code, subject, detail int, text string) error {
	return &smtp.SMTPError{Code: code, EnhancedCode: smtp.EnhancedCode{code / 100, subject, detail}, Message: text}
}

func TestEachProblemIsExplained(t *testing.T) {
	for want, fault := range map[string]func(*provider){
		"Nothing is listening on port": func(p *provider) { p.imap = "port = CLOSED" },
		"fell silent": func(p *provider) {
			p.imap = "port = SILENT"
			p.shortTimeout = true
		},
		`set security = "starttls"`: func(p *provider) { p.imap = "port = IMAP" },
		`set security = "tls"`: func(p *provider) {
			p.smtp = "port = TLS, security = 'starttls'"
			p.settings = "timeout = '500ms'"
		},
		"port is for IMAP, and Induna needs": func(p *provider) { p.smtp = "port = IMAP, security = 'starttls'" },
		"port is for SMTP, and Induna needs": func(p *provider) {
			p.imap = "port = TLS"
			p.settings = "ca_file = 'ca.pem'"
		},
		"not signed by anyone":          func(p *provider) { p.smtp = "port = TLS" },
		`you can set security = "none"`: func(p *provider) { p.smtp = "port = SMTP, security = 'starttls'" },
		"refused the login name or the": func(p *provider) { p.user = imapmemserver.NewUser("games@club.test", "other") },
		"No such: [secret removed]":     func(p *provider) { p.login = reply(535, 7, 8, "No such: open-sesame") },
		"wants an app password":         func(p *provider) { p.login = reply(534, 7, 9, "Application-specific password required") },
		"only OAuth": func(p *provider) {
			p.login = reply(535, 7, 139, "Authentication unsuccessful, basic authentication is disabled.")
		},
		"SMTP is switched off": func(p *provider) {
			p.login = reply(535, 7, 139, "SmtpClientAuthentication is disabled for the Tenant.")
		},
		"Sign in to it in a browser":          func(p *provider) { p.login = reply(534, 7, 14, "Please log in via your web browser") },
		"cannot take a login just now":        func(p *provider) { p.login = reply(454, 7, 0, "Temporary failure") },
		"does not let this login send":        func(p *provider) { p.sender = reply(553, 7, 1, "Sender address rejected: not owned by user") },
		"used up its allowance":               func(p *provider) { p.recipient = reply(550, 4, 5, "Enough for today") },
		"knows no such address":               func(p *provider) { p.recipient = reply(550, 1, 1, "Unknown") },
		"putting letters off":                 func(p *provider) { p.recipient = reply(451, 3, 0, "Later") },
		"accepted, but never arrived":         func(p *provider) { p.folder = "" },
		"Look in the inbox for a notice":      func(p *provider) { p.rewrite = strings.NewReplacer("Subject: ", "Subject: Undeliverable: ") },
		`There is no folder "Rubbish"`:        func(p *provider) { p.settings = "junk_folder = 'Rubbish'" },
		"line 4: mail.shade is not a setting": func(p *provider) { p.settings = "shade = 'red'" },
		"holds no PEM certificate":            func(p *provider) { p.settings = "ca_file = 'password'" },
	} {
		p := newProvider()
		fault(p)
		if report, err := p.examine(t); err == nil || !strings.Contains(report, want) || strings.Contains(report, "open-sesame") {
			t.Errorf("want %q, got %v: %s", want, err, report)
		}
	}
}

func TestWhatDoesNotStopPlayIsOnlyNoted(t *testing.T) {
	for want, habit := range map[string]func(*provider){
		"but in the junk folder": func(p *provider) {
			p.folder = "Spam"
			p.rewrite = strings.NewReplacer("Subject: ", "Subject: ***SPAM*** ")
		},
		"changed the sender to anne@": func(p *provider) { p.rewrite = strings.NewReplacer(`" <games@`, `" <anne@`) },
		"replaced the letter's":       func(p *provider) { p.rewrite = strings.NewReplacer("Message-Id: <", "Message-Id: <x") },
		"check for forgery": func(p *provider) {
			p.rewrite = strings.NewReplacer("Subject: ", "Authentication-Results: mx.club.test; dmarc=fail\r\nSubject: ")
		},
	} {
		p := newProvider()
		habit(p)
		if report, err := p.examine(t); err != nil || !strings.Contains(report, want) || strings.Count(report, " note ") != 1 {
			t.Errorf("want %q, got %v: %s", want, err, report)
		}
	}
}

// These failures would need another machine, so their errors are made by hand and nothing is dialled.
func TestFailuresFarAwayAreExplained(t *testing.T) {
	dial := func(err error) error { return &net.OpError{Op: "dial", Net: "tcp", Err: err} }
	certificate := &x509.Certificate{DNSNames: []string{"mail.example.net"}, NotAfter: time.Date(2020, 1, 22, 0, 0, 0, 0, time.UTC)}
	mechanismError := func(offered ...mailer.Mechanism) error {
		return &mailer.LoginError{Cause: &mailer.MechanismError{Offered: offered}}
	}
	e := imapServer(mailer.Account{IMAP: mailer.Server{Addr: "imap.example.org:993", Security: mailer.ImplicitTLS}})
	for want, err := range map[string]error{
		"No server is named imap.example.org": dial(&net.DNSError{IsNotFound: true}),
		"could not be looked up":              dial(&net.DNSError{IsTimeout: true}),
		"Nothing answers on port 993":         dial(os.ErrDeadlineExceeded),
		"no way through":                      dial(errors.New("network is unreachable")),
		"is for mail.example.net":             &tls.CertificateVerificationError{Err: x509.HostnameError{Certificate: certificate}},
		"to 2020-01-22":                       &tls.CertificateVerificationError{Err: x509.CertificateInvalidError{Cert: certificate, Reason: x509.Expired}},
		"only OAuth":                          mechanismError(mailer.XOAuth2),
		"takes no login that":                 mechanismError("GSSAPI"),
		"no need to sign in again":            fmt.Errorf("%w: %w", oauth.ErrUnavailable, dial(&net.DNSError{IsNotFound: true})),
		"does not accept the app":             &mailer.LoginError{Cause: oauth.ErrClient},
	} {
		if got := explainFromError(&config.Mail{}, e, fmt.Errorf("connecting: %w", err)); !strings.Contains(got, want) {
			t.Errorf("%v: got %q, want %q", err, got, want)
		}
	}
	for provider, want := range map[string]string{"gmail": "2-Step Verification", "fastmail": "only an app password", "outlook": "only OAuth"} {
		preset, err := config.FindPreset(provider)
		must(t, err)
		if got := explainFromError(&config.Mail{Preset: preset}, e, &mailer.LoginError{Cause: errors.New("no")}); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", provider, got, want)
		}
	}
}

func TestClearTextIsSuggestedOnlyOnThisMachine(t *testing.T) {
	for addr, want := range map[string]bool{"localhost:587": true, "mail.example.org:587": false} {
		advice := explainNoStartTLS(smtpServer(mailer.Account{SMTP: mailer.Server{Addr: addr}}))
		if !strings.Contains(advice, "would not encrypt the connection") || strings.Contains(advice, `"none"`) != want {
			t.Errorf("%s: %s", addr, advice)
		}
	}
}
