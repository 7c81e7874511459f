package doctor

import (
	"bytes"
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/config"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// provider is a mailbox on loopback with whatever faults a test gives it.
type provider struct {
	// These are what the SMTP server says at each step, if not yes.
	login, sender, recipient error
	// folder is where letters are delivered, after rewrite. With none, they are lost.
	folder  string
	rewrite *strings.Replacer
	// imap and smtp stand in the settings. IMAP and SMTP are ports without TLS, TLS
	// is the SMTP server's port with it, and nothing ever answers on SILENT or CLOSED.
	imap, smtp string
	// settings are added under [mail].
	settings string
	// shortTimeout makes the doctor give up at once.
	shortTimeout bool
	// before runs once the folders are made.
	before func()

	user *imapmemserver.User
}

func newProvider() *provider {
	return &provider{
		folder: "INBOX", before: func() {}, rewrite: strings.NewReplacer(), user: imapmemserver.NewUser("games@club.test", "open-sesame"),
		imap: "port = IMAP, security = 'none'", smtp: "port = SMTP, security = 'none'",
	}
}

func (*provider) AuthMechanisms() []string               { return []string{sasl.Plain} }
func (p *provider) Mail(string, *smtp.MailOptions) error { return p.sender }
func (p *provider) Rcpt(string, *smtp.RcptOptions) error { return p.recipient }
func (*provider) Reset()                                 {}
func (*provider) Logout() error                          { return nil }

func (p *provider) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, _, _ string) error { return p.login }), nil
}

func (p *provider) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	if err == nil && p.folder != "" {
		_, err = p.user.Append(p.folder, bytes.NewReader([]byte(p.rewrite.Replace(string(raw)))), &imap.AppendOptions{})
	}
	return err
}

// start returns the ports' numbers for their names, and the TLS port's certificate.
func (p *provider) start(t *testing.T) (*strings.Replacer, []byte) {
	t.Helper()
	// This server is only a source of a certificate for 127.0.0.1.
	web := httptest.NewTLSServer(nil)
	web.Close()
	var ports []string
	listen := func(name string) net.Listener {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		t.Cleanup(func() { _ = l.Close() })
		ports = append(ports, name, fmt.Sprint(l.Addr().(*net.TCPAddr).Port))
		return l
	}
	memory := imapmemserver.New()
	quiet := log.New(io.Discard, "", 0)
	memory.AddUser(p.user)
	must(t, p.user.Create("INBOX", nil))
	must(t, p.user.Create("Spam", nil))
	reader := imapserver.New(&imapserver.Options{
		InsecureAuth: true, Logger: quiet, Caps: imap.CapSet{imap.CapIMAP4rev1: {}, imap.CapMove: {}},
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return memory.NewSession(), nil, nil
		},
	})
	sender := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return p, nil }))
	sender.AllowInsecureAuth = true
	sender.ErrorLog = quiet
	for l, serve := range map[net.Listener]func(net.Listener) error{
		listen("IMAP"): reader.Serve, listen("SMTP"): sender.Serve,
		tls.NewListener(listen("TLS"), &tls.Config{Certificates: web.TLS.Certificates}): sender.Serve,
	} {
		go serve(l) //nolint:errcheck // It ends with its listener.
	}
	// The near end of a connection keeps a port from others, and does not listen on it.
	held, err := net.Dial("tcp", listen("SILENT").Addr().String())
	must(t, err)
	t.Cleanup(func() { _ = held.Close() })
	ports = append(ports, "CLOSED", fmt.Sprint(held.LocalAddr().(*net.TCPAddr).Port))
	return strings.NewReplacer(ports...), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: web.Certificate().Raw})
}

// examine returns the doctor's report on one line.
func (p *provider) examine(t *testing.T) (string, error) {
	t.Helper()
	ports, authority := p.start(t)
	p.before()
	data := filepath.Join(t.TempDir(), "club")
	must(t, os.Mkdir(data, 0o700))
	settings := "[mail]\naddress = 'games@club.test'\npassword_file = 'password'\n" + p.settings +
		ports.Replace(fmt.Sprintf("\nimap = { host = '127.0.0.1', %s }\nsmtp = { host = '127.0.0.1', %s }", p.imap, p.smtp))
	for name, text := range map[string]string{config.FileName: settings, "password": "open-sesame", "ca.pem": string(authority)} {
		must(t, os.WriteFile(filepath.Join(data, name), []byte(text), 0o600))
	}
	var out strings.Builder
	d := Doctor{Out: &out, Timeout: time.Minute}
	if p.shortTimeout {
		d.Timeout = 500 * time.Millisecond
	}
	err := d.Run(t.Context(), func() (config.Config, error) {
		settings, err := config.Load(data, "")
		settings.Rules = games.All()
		settings.Kits = games.Kits()
		return settings, err
	})
	return strings.Join(strings.Fields(out.String()), " "), err
}
