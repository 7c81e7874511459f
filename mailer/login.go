package mailer

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-smtp"
)

// LoginError is a refusal of the account's credentials. Trying again soon will
// not help, and may get the account locked.
type LoginError struct{ Cause error }

func (e *LoginError) Error() string { return e.Cause.Error() }
func (e *LoginError) Unwrap() error { return e.Cause }

// ErrNoStartTLS is returned when a server will not encrypt the connection. Someone
// on the way may have struck out its offer (RFC 3207 §6), so no login is sent.
var ErrNoStartTLS = errors.New("the server will not start encryption with STARTTLS, so no login was sent")

// TokenSource supplies OAuth access tokens to any number of goroutines.
type TokenSource interface {
	// Token returns one that should be good. Refused is empty, or one that a server
	// has just turned down. The error is a *LoginError if only a person can mend it.
	Token(ctx context.Context, refused string) (string, error)
}

// loginIMAP secures a connection and logs in on it.
func (a Account) loginIMAP(ctx context.Context, c *connection, options *imapclient.Options) (*imapclient.Client, error) {
	return withSecret(ctx, a, c, func(secret string) (*imapclient.Client, error) { return a.tryIMAP(c, *options, secret) })
}

// loginSMTP secures a connection and logs in on it.
func (a Account) loginSMTP(ctx context.Context, c *connection) (*smtp.Client, error) {
	return withSecret(ctx, a, c, func(secret string) (*smtp.Client, error) { return a.trySMTP(c, secret) })
}

// withSecret tries the password, or a token and if need be a newer one.
func withSecret[C any](ctx context.Context, a Account, c *connection, try func(secret string) (*C, error)) (*C, error) {
	if a.Tokens == nil {
		return try(a.Password)
	}
	token, err := a.Tokens.Token(ctx, "")
	if err != nil {
		return nil, err
	}
	client, err := try(token)
	if refusal, ok := errors.AsType[*LoginError](err); !ok || !blamesCredentials(refusal.Cause) {
		return client, err
	}
	// A token can be withdrawn before its time, and our clock may be wrong.
	token, err = a.Tokens.Token(ctx, token)
	if err != nil {
		return nil, err
	}
	// The SMTP library follows a refusal with a stray "*", at which Postfix hangs up.
	if err := c.connect(ctx); err != nil {
		return nil, err
	}
	return try(token)
}

func (a Account) tryIMAP(c *connection, options imapclient.Options, secret string) (*imapclient.Client, error) {
	client, err := a.newIMAPClient(c, &options)
	if err != nil {
		return nil, err
	}
	if err := client.WaitGreeting(); err != nil {
		return nil, err
	}
	if client.State() == imap.ConnStateAuthenticated {
		return client, nil
	}
	// RFC 9051 §6.2.1: what the server offered before STARTTLS is not to be believed.
	caps, err := client.Capability().Wait()
	if err != nil {
		return nil, err
	}
	mechanism, err := a.choose(a.offeredByIMAP(caps))
	if err != nil {
		return nil, err
	}
	s := newSASLClient(mechanism, a.IMAP, a.Username, secret)
	if mechanism == Login && !caps.Has(imap.CapLoginDisabled) {
		return client, loginOutcome(client.Login(a.Username, secret).Wait(), s.wireForms(secret))
	}
	return client, loginOutcome(client.Authenticate(s), s.wireForms(secret))
}

func (a Account) offeredByIMAP(caps imap.CapSet) (offered []Mechanism) {
	for _, name := range caps.AuthMechanisms() {
		offered = append(offered, Mechanism(strings.ToUpper(name)))
	}
	if !caps.Has(imap.CapLoginDisabled) {
		// The LOGIN command is the most widely used, but only PLAIN is sure to be read as UTF-8.
		ascii := !strings.ContainsFunc(a.Username+a.Password, func(r rune) bool { return r > unicode.MaxASCII })
		if a.Tokens == nil && ascii {
			return []Mechanism{Login}
		}
		offered = append(offered, Login)
	}
	slices.Sort(offered)
	return slices.Compact(offered)
}

func (a Account) trySMTP(c *connection, secret string) (*smtp.Client, error) {
	client, err := a.greet(c)
	if err != nil {
		return nil, orBusy(err)
	}
	var offered []Mechanism
	_, names := client.Extension("AUTH")
	for name := range strings.FieldsSeq(strings.ToUpper(names)) {
		offered = append(offered, Mechanism(name))
	}
	mechanism, err := a.choose(offered)
	if err != nil {
		return nil, err
	}
	s := newSASLClient(mechanism, a.SMTP, a.Username, secret)
	err = loginOutcome(client.Auth(s), s.wireForms(secret))
	if reply, ok := errors.AsType[*smtp.SMTPError](err); ok && reply.Temporary() {
		return client, &BusyError{Cause: err, AtLogin: true}
	}
	return client, err
}

// loginOutcome makes a server's answer to a login safe to show, and marks a refusal.
func loginOutcome(answer error, secrets []string) error {
	answer = Redact(answer, secrets...)
	if blamesCredentials(answer) {
		return &LoginError{Cause: answer}
	}
	return answer
}

// blamesCredentials tells a refused login from a server that cannot check one just now.
func blamesCredentials(err error) bool {
	if reply, ok := errors.AsType[*imap.Error](err); ok {
		return !slices.Contains([]imap.ResponseCode{ // RFC 5530 §3
			imap.ResponseCodeUnavailable, imap.ResponseCodeLimit, imap.ResponseCodeInUse, imap.ResponseCodeServerBug,
		}, reply.Code)
	}
	reply, ok := errors.AsType[*smtp.SMTPError](err)
	return ok && !reply.Temporary() // RFC 4954 §6
}
