package mailer

import (
	"encoding/base64"
	"fmt"
	"net"
	"slices"
	"strings"
)

// Mechanism is a way to present a password or a token.
type Mechanism string

// To an IMAP server, Login is the command of that name unless it is disabled.
const (
	Plain       Mechanism = "PLAIN"
	Login       Mechanism = "LOGIN"
	OAuthBearer Mechanism = "OAUTHBEARER"
	XOAuth2     Mechanism = "XOAUTH2"
)

// MechanismError is the cause of a LoginError when a server takes no login of the account's kind.
type MechanismError struct{ Offered []Mechanism }

func (e *MechanismError) Error() string {
	if len(e.Offered) == 0 {
		return "the server offers no way to log in"
	}
	return fmt.Sprintf("the server offers only these ways to log in: %s", e.Offered)
}

// choose picks the best of a server's mechanisms for the account.
func (a Account) choose(offered []Mechanism) (Mechanism, error) {
	if a.Mechanism != "" {
		return a.Mechanism, nil
	}
	wanted := []Mechanism{Plain, Login}
	if a.Tokens != nil {
		wanted = []Mechanism{OAuthBearer, XOAuth2}
	}
	for _, m := range wanted {
		if slices.Contains(offered, m) {
			return m, nil
		}
	}
	return "", &LoginError{Cause: &MechanismError{Offered: offered}}
}

// saslClient is our side of a SASL exchange. None of these mechanisms' answers
// depends on the challenge, whose wording varies from server to server.
type saslClient struct {
	mechanism Mechanism
	first     []byte
	answers   []string
}

func newSASLClient(m Mechanism, server Server, username, secret string) *saslClient {
	switch m {
	case Login:
		return &saslClient{mechanism: m, answers: []string{username, secret}}
	case OAuthBearer:
		// RFC 7628 §3.1. A refusal comes as a challenge, which §3.2.3 has us acknowledge.
		host, port, _ := net.SplitHostPort(server.Addr)                       // It has been dialled.
		name := strings.NewReplacer("=", "=3D", ",", "=2C").Replace(username) // RFC 5801 §4
		first := fmt.Appendf(nil, "n,a=%s,\x01host=%s\x01port=%s\x01auth=Bearer %s\x01\x01", name, host, port, secret)
		return &saslClient{mechanism: m, first: first, answers: []string{"\x01"}}
	case XOAuth2:
		// Google's forerunner of that, where the acknowledgement is empty.
		first := fmt.Appendf(nil, "user=%s\x01auth=Bearer %s\x01\x01", username, secret)
		return &saslClient{mechanism: m, first: first, answers: []string{""}}
	default:
		return &saslClient{mechanism: m, first: []byte("\x00" + username + "\x00" + secret)} // RFC 4616 §2
	}
}

func (s *saslClient) Start() (string, []byte, error) { return string(s.mechanism), s.first, nil }

func (s *saslClient) Next([]byte) ([]byte, error) {
	if len(s.answers) == 0 {
		return nil, fmt.Errorf("the server asked for more than a %s login has to give", s.mechanism)
	}
	// Never nil, which the SMTP library would take for success.
	answer := append([]byte{}, s.answers[0]...)
	s.answers = s.answers[1:]
	return answer, nil
}

// wireForms are the forms in which a secret crosses the wire, and so may be quoted back.
func (s *saslClient) wireForms(secret string) []string {
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(secret) // RFC 3501 §4.3
	return []string{secret, quoted, base64.StdEncoding.EncodeToString([]byte(secret)), base64.StdEncoding.EncodeToString(s.first)}
}
