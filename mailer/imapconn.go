package mailer

import (
	"bufio"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"

	"github.com/emersion/go-imap/v2/imapclient"
)

// newIMAPClient starts a client on a connection, which it first encrypts if that is for STARTTLS to do.
// The library could do so itself, but then nothing could stand between it and the server's responses.
func (a Account) newIMAPClient(c *connection, options *imapclient.Options) (*imapclient.Client, error) {
	if a.IMAP.Security != StartTLS {
		return imapclient.New(withoutBadFolders(c.Conn, c.Conn), options), nil
	}
	if err := askForTLS(c.Conn); err != nil {
		return nil, err
	}
	secure := tls.Client(c.Conn, c.tls)
	if err := secure.Handshake(); err != nil {
		return nil, err
	}
	// The server does not greet again, and the client waits to be greeted.
	responses := io.MultiReader(strings.NewReader("* OK The connection is encrypted\r\n"), secure)
	return imapclient.New(withoutBadFolders(secure, responses), options), nil
}

// askForTLS takes a new connection as far as the handshake. Whatever else the server
// has sent in clear is left behind in the buffer. RFC 9051 §6.2.1.
func askForTLS(conn net.Conn) error {
	const (
		tag         = "S0"
		mostInClear = 64 << 10
	)
	responses := bufio.NewReader(io.LimitReader(conn, mostInClear))
	greeting, err := readStatus(responses)
	switch {
	case err != nil:
		return fmt.Errorf("reading the server's greeting: %w", err)
	case greeting.word == "PREAUTH":
		// That would skip the encryption. RFC 9051 §7.1.4.
		return fmt.Errorf("%w (it greeted with PREAUTH)", ErrNoStartTLS)
	case greeting.tag != "*" || greeting.word != "OK":
		return fmt.Errorf("the server greeted with %.200q", greeting.line)
	}
	if _, err := io.WriteString(conn, tag+" STARTTLS\r\n"); err != nil {
		return fmt.Errorf("asking for encryption: %w", err)
	}
	for {
		answer, err := readStatus(responses)
		switch {
		case err != nil:
			return fmt.Errorf("asking for encryption: %w", err)
		case answer.tag == tag && answer.word == "OK":
			return nil
		case answer.tag == tag:
			return fmt.Errorf("%w (it answered %.200q)", ErrNoStartTLS, answer.line)
		}
	}
}

// statusLine is a response of one line, such as "* OK Ready".
type statusLine struct{ line, tag, word string }

func readStatus(responses *bufio.Reader) (statusLine, error) {
	line, err := responses.ReadString('\n')
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	line = strings.TrimSpace(line)
	tag, rest, _ := strings.Cut(line, " ")
	word, _, _ := strings.Cut(rest, " ")
	return statusLine{line: line, tag: tag, word: strings.ToUpper(word)}, err
}
