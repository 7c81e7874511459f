// Package oauth gets a provider's leave to use a mailbox, and keeps the tokens
// that stand for it fresh and safe on disk.
package oauth

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"time"

	"golang.org/x/oauth2"

	"github.com/induna/induna/mailer"
)

// What can go wrong. All but ErrUnavailable come inside a *mailer.LoginError.
var (
	ErrNoToken     = errors.New("the account is not signed in; run: `induna login`")
	ErrRevoked     = errors.New("the provider has withdrawn its permission; run: `induna login`")
	ErrClient      = errors.New("the provider does not accept the app described under [mail.oauth]")
	ErrUnavailable = errors.New("the provider's sign-in service is not working")
)

// Client is an app that the host has registered with a provider.
type Client struct {
	ID, Secret string
	// DeviceURL is empty if the provider has no device flow for mail.
	AuthURL, TokenURL, DeviceURL string
	// RedirectURL is on loopback. Without a port, any free one is used (RFC 8252 §7.3).
	RedirectURL string
	Scopes      []string
	// Parameters are added to the address of the sign-in page.
	Parameters map[string]string
	// Username is the mailbox, and File is where its tokens are kept.
	Username, File string
	// Roots are the authorities to trust; nil means the system's.
	Roots *x509.CertPool
}

const requestTimeout = 30 * time.Second

// CheckEndpoint reports why secrets could not safely be sent to an address. RFC 6749 §3.2.
func CheckEndpoint(address string) error {
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Hostname() == "" || u.User != nil || u.Scheme != "https" && u.Scheme != "http":
		return errors.New("must be a web address that starts with https://")
	case u.Scheme == "http" && !loopback(u.Hostname()):
		return fmt.Errorf("would send secrets in clear to %s; it must start with https://", u.Hostname())
	}
	return nil
}

// CheckRedirect reports why a browser's return could not be awaited at an address.
func CheckRedirect(address string) error {
	if u, err := url.Parse(address); err != nil || u.Scheme != "http" || !loopback(u.Hostname()) {
		return errors.New("must be on this machine, such as http://127.0.0.1 or http://localhost:8400")
	}
	return nil
}

func loopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// stayHome stops a connection in clear that a resolver has sent off this machine.
func stayHome(_, address string, _ syscall.RawConn) error {
	if host, _, _ := net.SplitHostPort(address); !net.ParseIP(host).IsLoopback() {
		return fmt.Errorf("secrets would be sent in clear to %s", host)
	}
	return nil
}

// guarded carries requests only where CheckEndpoint allows.
type guarded struct{ roots *x509.CertPool }

func (g guarded) RoundTrip(r *http.Request) (*http.Response, error) {
	if err := CheckEndpoint(r.URL.String()); err != nil {
		return nil, err
	}
	transport := &http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: g.roots, MinVersion: tls.VersionTLS12}}
	if r.URL.Scheme == "https" {
		transport.Proxy = http.ProxyFromEnvironment
	} else {
		transport.DialContext = (&net.Dialer{Control: stayHome}).DialContext
	}
	return transport.RoundTrip(r)
}

// library returns the client as the OAuth library wants it.
func (c Client) library(ctx context.Context) (context.Context, *oauth2.Config) {
	web := &http.Client{
		Transport: guarded{c.Roots}, Timeout: requestTimeout,
		// A redirect would carry the request's secrets to a host that nobody chose.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return context.WithValue(ctx, oauth2.HTTPClient, web), &oauth2.Config{
		ClientID: c.ID, ClientSecret: c.Secret, Scopes: c.Scopes,
		// Left to guess the style, the library sends every refused request twice.
		Endpoint: oauth2.Endpoint{AuthURL: c.AuthURL, TokenURL: c.TokenURL, DeviceAuthURL: c.DeviceURL, AuthStyle: oauth2.AuthStyleInParams},
	}
}

// explain sorts a token server's failure by who can mend it, and takes out the
// secrets that were sent. A grant that is no good is reported as badGrant.
func (c Client) explain(err, badGrant error, secrets ...string) error {
	secrets = append(secrets, c.Secret)
	reply, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok {
		return fmt.Errorf("%w: %w", ErrUnavailable, mailer.Redact(err, secrets...))
	}
	// The library's own text would quote the whole body.
	status := reply.Response.StatusCode
	if reply.ErrorCode == "" {
		return fmt.Errorf("%w: it answered %d %s", ErrUnavailable, status, http.StatusText(status))
	}
	said := mailer.Redact(complaint(reply.ErrorCode, reply.ErrorDescription), secrets...)
	kind := ErrClient
	switch reply.ErrorCode { // RFC 6749 §5.2, RFC 8628 §3.5 and OpenID Connect Core §3.1.2.6
	case "invalid_grant", "expired_token", "interaction_required", "login_required", "consent_required":
		kind = badGrant
	case "access_denied", "authorization_declined":
		kind = errDeclined
	case "temporarily_unavailable", "server_error":
		status = http.StatusServiceUnavailable
	}
	if status >= http.StatusInternalServerError || status == http.StatusTooManyRequests {
		return fmt.Errorf("%w: %w", ErrUnavailable, said)
	}
	return &mailer.LoginError{Cause: fmt.Errorf("%w (%w)", kind, said)}
}

// complaint keeps the first line of a description, after which Microsoft adds tracing numbers.
func complaint(code, description string) error {
	description, _, _ = strings.Cut(description, "\n")
	return fmt.Errorf("%.300q", strings.TrimSuffix(code+": "+strings.TrimSpace(description), ": "))
}
