// Package postoffice is a small mail system on loopback: SMTP in, IMAP out, and
// a mailbox for every name at club.test. It sends nothing onward.
package postoffice

import (
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"sync"

	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-smtp"

	"github.com/induna/induna/mailer"
)

// Domain is the only one served. RFC 2606 keeps it off the Internet.
const Domain = "club.test"

// maxLetterBytes is above the moderator's own limit, which has the better answer.
const maxLetterBytes = 64 << 20

// Options says where a post office keeps its mail and would like to listen.
type Options struct {
	File string
	// If a port is taken, the one used last time is tried, and then any free one.
	SMTPPort, IMAPPort int
	Log                *slog.Logger
}

// Details is what a mail program needs to use a post office.
type Details struct {
	SMTP     string `json:"smtp"`
	IMAP     string `json:"imap"`
	Password string `json:"password"`
}

// Account returns the settings for one address.
func (d Details) Account(address string) mailer.Account {
	return mailer.Account{
		Address: address, Username: address, Password: d.Password,
		IMAP: mailer.Server{Addr: d.IMAP, Security: mailer.Plaintext},
		SMTP: mailer.Server{Addr: d.SMTP, Security: mailer.Plaintext},
	}
}

// Office is a running post office.
type Office struct {
	Details
	vault     *vault
	listeners []net.Listener
	smtp      *smtp.Server
	imap      *imapserver.Server
	serving   sync.WaitGroup
}

// Open starts a post office. Its mail and password last from one run to the next.
func Open(options Options) (*Office, error) {
	v, err := openVault(options.File)
	if err != nil {
		return nil, fmt.Errorf("opening the post office's mail in %s: %w", options.File, err)
	}
	o := &Office{vault: v}
	if err := o.listen(options); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the post office: %w", err), o.closeListeners(), v.db.Close())
	}
	// The servers' own complaints are about clients that hang up, and can quote what was sent.
	quiet := slog.NewLogLogger(slog.DiscardHandler, slog.LevelDebug)
	o.smtp, o.imap = o.newSMTP(), o.newIMAP(quiet)
	o.smtp.ErrorLog = quiet
	for i, serve := range []func(net.Listener) error{o.smtp.Serve, o.imap.Serve} {
		o.serving.Go(func() {
			if err := serve(o.listeners[i]); err != nil && !errors.Is(err, net.ErrClosed) {
				options.Log.Error("the post office stopped listening", "error", err)
			}
		})
	}
	return o, nil
}

func (o *Office) listen(options Options) error {
	last, err := o.vault.details()
	if err != nil {
		return err
	}
	for _, wish := range [][]string{
		{fmt.Sprint("127.0.0.1:", options.SMTPPort), last.SMTP}, {fmt.Sprint("127.0.0.1:", options.IMAPPort), last.IMAP},
	} {
		var listener net.Listener
		for _, addr := range append(wish, "127.0.0.1:0") {
			if listener == nil && addr != "" {
				listener, err = net.Listen("tcp", addr)
			}
		}
		if err != nil {
			return err
		}
		o.listeners = append(o.listeners, listener)
	}
	o.Details = Details{o.listeners[0].Addr().String(), o.listeners[1].Addr().String(), last.Password}
	return o.vault.keepDetails(o.Details)
}

func (o *Office) closeListeners() (err error) {
	for _, listener := range o.listeners {
		err = errors.Join(err, listener.Close())
	}
	return err
}

// Close hangs up on everyone and puts the mail away.
func (o *Office) Close() error {
	err := o.closeListeners()
	o.serving.Wait()
	// With their listeners gone, these only drop connections.
	_, _ = o.smtp.Close(), o.imap.Close()
	return errors.Join(err, o.vault.db.Close())
}

// Serves reports whether an address has a mailbox here.
func Serves(address string) bool { return owner(address) != "" }

// owner returns the mailbox that an address reaches, or nothing.
func owner(address string) string {
	name, ok := strings.CutSuffix(strings.ToLower(address), "@"+Domain)
	name, _, _ = strings.Cut(name, "+")
	if !ok || len(name) > 64 || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r == '@' }) {
		return ""
	}
	return name
}

// login returns the mailbox for a user name, given with or without the domain.
func (o *Office) login(username, password string) (string, bool) {
	if !strings.Contains(username, "@") {
		username += "@" + Domain
	}
	name := owner(username)
	return name, name != "" && subtle.ConstantTimeCompare([]byte(password), []byte(o.Password)) == 1
}
