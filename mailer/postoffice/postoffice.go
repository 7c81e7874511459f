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
	db        *database
	listeners []net.Listener
	smtp      *smtp.Server
	imap      *imapserver.Server
	serving   sync.WaitGroup
}

// Open starts a post office. Its mail and password last from one run to the next.
func Open(options Options) (*Office, error) {
	db, err := openDatabase(options.File)
	if err != nil {
		return nil, fmt.Errorf("opening the post office's mail in %s: %w", options.File, err)
	}
	o := &Office{db: db}
	if err := o.listen(options); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the post office: %w", err), o.closeListeners(), db.close())
	}
	// The last run may have ended between a deletion and its compaction.
	if err := db.compact(); err != nil {
		options.Log.Warn("the post office's file still holds deleted mail", "error", err)
	}
	// The servers' own complaints are about clients that hang up, and can quote what was sent.
	quiet := slog.NewLogLogger(slog.DiscardHandler, slog.LevelDebug)
	o.imap = o.newIMAP(quiet)
	o.smtp = o.newSMTP()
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
	last, err := o.db.details()
	if err != nil {
		return err
	}
	o.Password = last.Password
	o.SMTP, err = o.listenAt(options.SMTPPort, last.SMTP)
	if err != nil {
		return err
	}
	o.IMAP, err = o.listenAt(options.IMAPPort, last.IMAP)
	if err != nil {
		return err
	}
	return o.db.putDetails(o.Details)
}

// listenAt adds a listener at a port, or else at the last run's address, or else at any free port. It returns its address.
func (o *Office) listenAt(port int, last string) (string, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil && last != "" {
		listener, err = net.Listen("tcp", last)
	}
	if err != nil {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return "", err
	}
	o.listeners = append(o.listeners, listener)
	return listener.Addr().String(), nil
}

func (o *Office) closeListeners() (err error) {
	for _, listener := range o.listeners {
		err = errors.Join(err, listener.Close())
	}
	return err
}

// Close hangs up on everyone and closes the file.
func (o *Office) Close() error {
	err := o.closeListeners()
	o.serving.Wait()
	// With their listeners gone, these only drop connections.
	_ = o.smtp.Close()
	_ = o.imap.Close()
	return errors.Join(err, o.db.close())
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
