package fiveyears

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-message/mail"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/mailer/postoffice"
)

const (
	outOfService = "out of service"
	noSuchUser   = "no such user"
)

// provider puts the world's mail system behind IMAP and SMTP.
type provider struct {
	*world
	imap, smtp, password string
	mailbox              *imapclient.Client
	deliveries           chan delivery
	// The program is resting once it has asked for IDLE, which ends a round.
	resting atomic.Bool
	rounds  atomic.Int64
}

// delivery is a letter from the program, which waits for the world to take or refuse it.
type delivery struct {
	letter message.Outgoing
	result chan error
}

func newProvider(w *world) *provider {
	office, err := postoffice.Open(postoffice.Options{File: filepath.Join(w.t.TempDir(), "mail"), Log: slog.New(slog.DiscardHandler)})
	w.must(err)
	forIMAP, errIMAP := net.Listen("tcp", "127.0.0.1:0")
	forSMTP, errSMTP := net.Listen("tcp", "127.0.0.1:0")
	mailbox, err := imapclient.DialInsecure(office.IMAP, nil)
	w.must(err)
	w.must(errIMAP)
	w.must(errSMTP)
	w.must(mailbox.Login(w.Address, office.Password).Wait())
	p := &provider{
		world: w, imap: forIMAP.Addr().String(), smtp: forSMTP.Addr().String(), password: office.Password,
		mailbox: mailbox, deliveries: make(chan delivery),
	}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &submission{provider: p}, nil }))
	server.AllowInsecureAuth = true
	go func() { _ = server.Serve(forSMTP) }()
	go func() {
		for conn, err := forIMAP.Accept(); err == nil; conn, err = forIMAP.Accept() {
			go p.relay(conn, office.IMAP)
		}
	}()
	w.t.Cleanup(func() { _ = errors.Join(server.Close(), forIMAP.Close(), mailbox.Close(), office.Close()) })
	return p
}

// relay passes IMAP on, and notes when the program rests.
func (p *provider) relay(client net.Conn, to string) {
	defer client.Close()
	server, err := net.Dial("tcp", to)
	if err != nil {
		return
	}
	defer server.Close()
	go func() { _, _ = io.Copy(client, server); _ = client.Close() }()
	for commands := bufio.NewReader(client); err == nil; {
		var line string
		line, err = commands.ReadString('\n')
		if line == "DONE\r\n" {
			p.resting.Store(false)
		} else if strings.HasSuffix(line, " IDLE\r\n") {
			p.resting.Store(true)
			p.rounds.Add(1)
		}
		_, _ = io.WriteString(server, line)
	}
}

// deliver puts the waiting letters in the inbox, each under the time at which it came.
func (p *provider) deliver() {
	for ; len(p.inbox) > 0; p.inbox = p.inbox[1:] {
		command := p.mailbox.Append("INBOX", int64(len(p.inbox[0].Raw)), &imap.AppendOptions{Time: p.inbox[0].Received})
		_, errWrite := command.Write(p.inbox[0].Raw)
		errClose := command.Close()
		_, err := command.Wait()
		p.must(errWrite)
		p.must(errClose)
		p.must(err)
	}
}

func (p *provider) drained() bool {
	status, err := p.mailbox.Status("INBOX", &imap.StatusOptions{NumMessages: true}).Wait()
	p.must(err)
	return *status.NumMessages == 0 && p.resting.Load()
}

// submission is one SMTP connection.
type submission struct {
	*provider
	to string
}

func (*submission) AuthMechanisms() []string { return []string{sasl.Plain} }

func (*submission) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, _, _ string) error { return nil }), nil
}

func (*submission) Reset() {}

func (*submission) Logout() error { return nil }

func (*submission) Mail(string, *smtp.MailOptions) error { return nil }

func (s *submission) Rcpt(to string, _ *smtp.RcptOptions) error { s.to = to; return nil }

func (s *submission) Data(r io.Reader) error {
	letter, err := readLetter(r)
	if err != nil {
		return err
	}
	if s.to == s.Address {
		return nil // It is the program's probe of its account.
	}
	letter.To = s.to
	h := delivery{letter, make(chan error)}
	s.deliveries <- h
	err = <-h.result
	if _, refused := errors.AsType[*mailer.Refusal](err); refused {
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: noSuchUser}
	} else if err != nil {
		return &smtp.SMTPError{Code: 421, EnhancedCode: smtp.EnhancedCode{4, 3, 2}, Message: outOfService}
	}
	return nil
}

func readLetter(r io.Reader) (letter message.Outgoing, err error) {
	parts, err := mail.CreateReader(r)
	if err != nil {
		return letter, err
	}
	letter.Subject, err = parts.Header.Subject()
	if err != nil {
		return letter, fmt.Errorf("reading the subject: %w", err)
	}
	letter.MessageID, err = parts.Header.MessageID()
	if err != nil {
		return letter, fmt.Errorf("reading the Message-ID: %w", err)
	}
	letter.Date, err = parts.Header.Date()
	if err != nil {
		return letter, fmt.Errorf("reading the date: %w", err)
	}
	for part, err := parts.NextPart(); !errors.Is(err, io.EOF); part, err = parts.NextPart() {
		if err != nil {
			return letter, err
		}
		body, err := io.ReadAll(part.Body)
		if err != nil {
			return letter, err
		}
		switch kind := part.Header.Get("Content-Type"); {
		case strings.HasPrefix(kind, "text/plain") && letter.Text == "":
			letter.Text = string(bytes.ReplaceAll(body, []byte("\r\n"), []byte("\n")))
		case strings.HasPrefix(kind, "text/html") && letter.HTML == "":
			letter.HTML = string(body)
		}
	}
	return letter, nil
}
