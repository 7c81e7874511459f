package mailer

import (
	"bufio"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/emersion/go-imap/v2/imapclient"
)

// scriptedServer is a server that greets, and then gives each line whatever answer its test says.
// In an answer, TAG stands for the tag of the last IMAP command.
func scriptedServer(t *testing.T, security Security, greeting string, answer func(line string) string) (server Server, heard func() string) {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = l.Close() })
	var all strings.Builder
	done := make(chan struct{})
	go func() {
		defer close(done)
		for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
			fmt.Fprintf(conn, "%s\r\n", greeting)
			var tag string
			for lines := bufio.NewScanner(conn); lines.Scan(); {
				if word, _, ok := strings.Cut(lines.Text(), " "); ok {
					tag = word
				}
				fmt.Fprintln(&all, lines.Text())
				fmt.Fprintf(conn, "%s\r\n", strings.NewReplacer("TAG", tag, "\n", "\r\n").Replace(answer(lines.Text())))
			}
			_ = conn.Close()
		}
	}()
	return Server{l.Addr().String(), security}, func() string {
		_ = l.Close()
		<-done
		return all.String()
	}
}

// tryLogin logs in to a scripted server that offers some capabilities, and returns all that was said to it.
func tryLogin(t *testing.T, a Account, protocol, offer string, answer func(string) string) (string, error) {
	t.Helper()
	greeting := map[string]string{"IMAP": "* OK [CAPABILITY IMAP4rev1 SASL-IR] Hello", "SMTP": "220 Hello"}[protocol]
	server, heard := scriptedServer(t, Plaintext, greeting, func(line string) string {
		switch {
		case strings.HasSuffix(line, " CAPABILITY"):
			return "* CAPABILITY IMAP4rev1 SASL-IR " + offer + "\nTAG OK Done"
		case strings.HasPrefix(line, "EHLO"):
			return "250-Hello\n250 AUTH " + offer
		}
		return answer(line)
	})
	a.IMAP = server
	a.SMTP = server
	l, err := a.dial(t.Context(), server)
	must(t, err)
	if protocol == "IMAP" {
		_, err = a.loginIMAP(t.Context(), l, &imapclient.Options{})
	} else {
		_, err = a.loginSMTP(t.Context(), l)
	}
	l.hangUp()
	return heard(), err
}

// countedTokens issues a new token for each refusal.
type countedTokens struct{ refusals int }

func (c *countedTokens) Token(_ context.Context, refused string) (string, error) {
	if refused != "" {
		c.refusals++
	}
	return fmt.Sprint("a-long-access-token-", c.refusals), nil
}

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestTheMechanismSuitsTheServer(t *testing.T) {
	ascii := Account{Username: "m", Password: "sesame"}
	accented := Account{Username: "m", Password: "sésame"}
	token := Account{Username: "m", Tokens: &countedTokens{}}
	forced := Account{Username: "m", Tokens: &countedTokens{}, Mechanism: XOAuth2}
	xoauth2 := "XOAUTH2 " + encoded("user=m\x01auth=Bearer a-long-access-token-0\x01\x01")
	for _, c := range []struct {
		account               Account
		protocol, offer, want string
	}{
		{ascii, "IMAP", "AUTH=PLAIN", `LOGIN "m" "sesame"`},
		{ascii, "IMAP", "LOGINDISABLED AUTH=PLAIN", "AUTHENTICATE PLAIN " + encoded("\x00m\x00sesame")},
		{accented, "IMAP", "AUTH=PLAIN", "AUTHENTICATE PLAIN " + encoded("\x00m\x00sésame")},
		{token, "IMAP", "AUTH=PLAIN AUTH=XOAUTH2", xoauth2},
		{token, "IMAP", "AUTH=XOAUTH2 AUTH=OAUTHBEARER", "AUTHENTICATE OAUTHBEARER "},
		{forced, "IMAP", "AUTH=OAUTHBEARER", xoauth2},
		{accented, "SMTP", "LOGIN PLAIN", "AUTH PLAIN " + encoded("\x00m\x00sésame")},
		{ascii, "SMTP", "XOAUTH2 login", "AUTH LOGIN\n"},
		{token, "SMTP", "LOGIN XOAUTH2", xoauth2},
		{token, "SMTP", "XOAUTH2 OAUTHBEARER", "AUTH OAUTHBEARER "},
		{ascii, "IMAP", "LOGINDISABLED AUTH=XOAUTH2", ""},
		{ascii, "SMTP", "XOAUTH2", ""},
		{token, "IMAP", "AUTH=PLAIN", ""},
		{token, "SMTP", "PLAIN LOGIN", ""},
	} {
		heard, err := tryLogin(t, c.account, c.protocol, c.offer, func(string) string {
			return map[string]string{"IMAP": "TAG OK [CAPABILITY IMAP4rev1] Welcome", "SMTP": "235 Welcome"}[c.protocol]
		})
		_, isMechanismErr := errors.AsType[*MechanismError](err)
		if c.want == "" && (!isMechanismErr || strings.Count(heard, "\n") != 1) || c.want != "" && (err != nil || !strings.Contains(heard, c.want)) {
			t.Errorf("%s offering %s: said %q and got %v, want %q", c.protocol, c.offer, heard, err, c.want)
		}
	}
}

func TestARefusedTokenIsRenewedOnce(t *testing.T) {
	for mechanism, acknowledgement := range map[string]string{"XOAUTH2": "", "OAUTHBEARER": "AQ=="} {
		tokens := &countedTokens{}
		heard, err := tryLogin(t, Account{Username: "m", Tokens: tokens}, "SMTP", mechanism, func(line string) string {
			if strings.HasPrefix(line, "AUTH") {
				return "334 " + encoded(`{"status":"401"}`)
			}
			return "535 5.7.8 Not accepted"
		})
		_, refused := errors.AsType[*LoginError](err)
		if lines := strings.Split(heard, "\n"); !refused || tokens.refusals != 1 || strings.Count(heard, "AUTH ") != 2 || lines[2] != acknowledgement {
			t.Errorf("%s: %d renewals, said %q and got %v", mechanism, tokens.refusals, heard, err)
		}
	}
}

func TestABusyServerIsNotABadLogin(t *testing.T) {
	for protocol, answer := range map[string]string{"IMAP": "TAG NO [UNAVAILABLE] Later", "SMTP": "454 4.7.0 Later"} {
		_, err := tryLogin(t, Account{Username: "m", Password: "sesame"}, protocol, "PLAIN", func(string) string { return answer })
		if _, refused := errors.AsType[*LoginError](err); err == nil || refused {
			t.Errorf("%s: got %v", protocol, err)
		}
	}
}

func TestAQuotedSecretStaysOutOfTheError(t *testing.T) {
	for _, a := range []Account{{Password: `op"en`}, {Password: "a password that is cut short", Mechanism: Plain}, {Tokens: &countedTokens{}}} {
		for protocol, refusal := range map[string]string{"IMAP": "TAG BAD Unknown: ", "SMTP": "535 Unknown: "} {
			var quoted string
			_, err := tryLogin(t, a, protocol, "PLAIN XOAUTH2 AUTH=XOAUTH2", func(line string) string {
				if line == "*" {
					return "501 Cancelled"
				}
				words := strings.Fields(line)
				quoted = strings.Trim(words[len(words)-1], `"`)
				quoted = quoted[:min(len(quoted), 24)]
				return refusal + quoted
			})
			if err == nil || !strings.HasSuffix(err.Error(), "Unknown: [secret removed]") {
				t.Errorf("%s quoting %q: got %v", protocol, quoted, err)
			}
		}
	}
}

func TestNoLoginWithoutTheEncryptionAskedFor(t *testing.T) {
	for _, c := range []struct{ greeting, answer string }{
		{"* OK [CAPABILITY IMAP4rev1 AUTH=PLAIN] Hello", "TAG BAD Unknown command"},
		{"* PREAUTH [CAPABILITY IMAP4rev1] Come in", "TAG BAD Already logged in"},
		{"220 Hello", "250-Hello\n250 AUTH PLAIN"},
		{"220 Hello", "250-Hello\n250-STARTTLS\n250 AUTH PLAIN\n454 Not now"},
	} {
		server, heard := scriptedServer(t, StartTLS, c.greeting, func(string) string { return c.answer })
		a := Account{Username: "m", Password: "sesame", IMAP: server, SMTP: server}
		var err error
		if c.greeting[0] == '*' {
			_, err = a.Browse(t.Context())
		} else {
			_, err = a.Connect(t.Context())
		}
		said := strings.Fields(heard())
		if !errors.Is(err, ErrNoStartTLS) || slices.ContainsFunc([]string{"LOGIN", "AUTH", "AUTHENTICATE", "SELECT"}, func(w string) bool { return slices.Contains(said, w) }) {
			t.Errorf("%q then %q: said %q and got %v", c.greeting, c.answer, said, err)
		}
	}
}

// remoteConn claims to lead to another machine. It leads nowhere.
type remoteConn struct{ net.Conn }

func (remoteConn) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 143} }
func (remoteConn) Close() error         { return nil }

func TestLocalhostMustReallyBeThisMachine(t *testing.T) {
	l := &connection{server: Server{"localhost:143", Plaintext}}
	if err := l.adopt(remoteConn{}); err == nil || !strings.Contains(err.Error(), "in clear to 192.0.2.1") || l.Conn != nil {
		t.Errorf("got %v", err)
	}
	l.server.Security = StartTLS
	must(t, l.adopt(remoteConn{}))
}
