package mailer

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"slices"
	"strings"
	"unicode"

	"github.com/emersion/go-smtp"
)

// helloName is what we call ourselves in EHLO. Google's relay hangs up on "localhost", and a
// machine's own name would be shown to every reader, so it is the domain of the account's address.
func (a Account) helloName(local net.Addr) string {
	domain := a.Address[strings.LastIndex(a.Address, "@")+1:]
	if strings.Contains(domain, ".") && !strings.ContainsFunc(domain, notInHostName) {
		return domain
	}
	// RFC 5321 §4.1.3.
	host, _, _ := net.SplitHostPort(local.String()) // A TCP address always has a port.
	if strings.Contains(host, ":") {
		return "[IPv6:" + host + "]"
	}
	return "[" + host + "]"
}

// greet returns a client that has said EHLO, on a connection as secure as the account asks for.
func (a Account) greet(c *connection) (*smtp.Client, error) {
	name := a.helloName(c.LocalAddr())
	conn := c.Conn
	if a.SMTP.Security == StartTLS {
		if err := requestTLS(conn, name); err != nil {
			return nil, err
		}
		secure := tls.Client(conn, c.tls)
		conn = greeted{Conn: secure, replies: io.MultiReader(strings.NewReader("220 \r\n"), secure)}
	}
	client := smtp.NewClient(conn)
	return client, client.Hello(name)
}

// greeted is a connection that starts with a greeting. The library waits for one, and a server gives none after STARTTLS.
type greeted struct {
	net.Conn
	replies io.Reader
}

func (g greeted) Read(p []byte) (int, error) { return g.replies.Read(p) }

// requestTLS goes as far as the server's consent to STARTTLS. The library would say "localhost" for this part.
// Anything that the server sends after its consent is dropped, since it was not encrypted. RFC 3207 §4.2.
func requestTLS(conn net.Conn, name string) error {
	const mostBytes = 64 << 10
	text := textproto.NewConn(greeted{Conn: conn, replies: io.LimitReader(conn, mostBytes)})
	if _, err := expect(text, 220); err != nil {
		return err
	}
	if err := text.PrintfLine("EHLO %s", name); err != nil {
		return err
	}
	offers, err := expect(text, 250)
	if err != nil {
		return orNoStartTLS(err)
	}
	if !slices.Contains(strings.Fields(strings.ToUpper(offers)), "STARTTLS") {
		return ErrNoStartTLS
	}
	if err := text.PrintfLine("STARTTLS"); err != nil {
		return err
	}
	_, err = expect(text, 220)
	return orNoStartTLS(err)
}

// orNoStartTLS marks a refusal to encrypt. RFC 3207 §4 has 454 for that, and a server too old for EHLO has one of the others.
func orNoStartTLS(err error) error {
	if reply, ok := errors.AsType[*smtp.SMTPError](err); ok && slices.Contains([]int{454, 500, 502}, reply.Code) {
		return fmt.Errorf("%w (%w)", ErrNoStartTLS, err)
	}
	return err
}

// expect reads a reply, and gives any other than the one wanted as the library would.
func expect(text *textproto.Conn, code int) (string, error) {
	_, words, err := text.ReadResponse(code)
	if reply, ok := errors.AsType[*textproto.Error](err); ok {
		return "", &smtp.SMTPError{Code: reply.Code, Message: reply.Msg}
	}
	return words, err
}

func notInHostName(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && r != '-'
}
