package postoffice

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

func (o *Office) newSMTP() *smtp.Server {
	s := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &submission{office: o}, nil }))
	s.Domain = Domain
	s.AllowInsecureAuth = true
	s.MaxMessageBytes = maxLetterBytes
	s.MaxRecipients = 100
	// Providers take the overlong lines that some programs send.
	s.MaxLineLength = 1 << 20
	s.ReadTimeout = 10 * time.Minute
	s.WriteTimeout = time.Minute
	return s
}

// submission is one SMTP connection.
type submission struct {
	office   *Office
	loggedIn bool
	from     string
	to       map[string]bool
}

func (*submission) AuthMechanisms() []string { return []string{sasl.Plain, sasl.Login} }

func (s *submission) Auth(mechanism string) (sasl.Server, error) {
	switch mechanism {
	case sasl.Plain:
		return sasl.NewPlainServer(func(_, username, password string) error { return s.login(username, password) }), nil
	case sasl.Login:
		return &loginServer{check: s.login}, nil
	}
	return nil, smtp.ErrAuthUnknownMechanism
}

func (s *submission) login(username, password string) error {
	_, s.loggedIn = s.office.login(username, password)
	if !s.loggedIn {
		return smtp.ErrAuthFailed
	}
	return nil
}

func (s *submission) Mail(from string, _ *smtp.MailOptions) error {
	if !s.loggedIn {
		return &smtp.SMTPError{Code: 530, EnhancedCode: smtp.EnhancedCode{5, 7, 0}, Message: "Log in first"}
	}
	s.from = from
	s.to = map[string]bool{}
	return nil
}

func (s *submission) Rcpt(to string, _ *smtp.RcptOptions) error {
	if !Serves(to) {
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 2}, Message: "Only " + Domain + " is served here"}
	}
	s.to[owner(to)] = true
	return nil
}

func (s *submission) Data(r io.Reader) error {
	now := time.Now()
	var raw bytes.Buffer
	// RFC 5321 §4.4. The id also tells a letter sent twice from one fetched twice.
	fmt.Fprintf(&raw, "Return-Path: <%s>\r\nReceived: from localhost by %s with ESMTPA id %s;\r\n\t%s\r\n",
		s.from, Domain, rand.Text(), now.Format(time.RFC1123Z))
	if _, err := raw.ReadFrom(r); err != nil {
		return err
	}
	if err := s.office.db.deliver(slices.Sorted(maps.Keys(s.to)), raw.Bytes(), now); err != nil {
		return &smtp.SMTPError{Code: 451, EnhancedCode: smtp.EnhancedCode{4, 3, 0}, Message: "Cannot store the letter: " + err.Error()}
	}
	return nil
}

func (s *submission) Reset() {
	s.from = ""
	s.to = nil
}

func (*submission) Logout() error { return nil }

// loginServer is the LOGIN mechanism, which some mail programs insist on.
type loginServer struct {
	check    func(username, password string) error
	username []byte
}

func (l *loginServer) Next(response []byte) (challenge []byte, done bool, err error) {
	switch {
	case l.username != nil:
		return nil, true, l.check(string(l.username), string(response))
	case response == nil:
		return []byte("Username:"), false, nil
	}
	l.username = response
	return []byte("Password:"), false, nil
}
