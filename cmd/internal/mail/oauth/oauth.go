// Package oauth signs in to a mail provider with OAuth 2.0, and keeps the tokens fresh and safe on disk.
//
// The host signs in once, in a browser (browser.go) or with a code on another device (device.go). From then on a
// [Source] gives the mailer an access token for each login, and renews it as needed. The token file is locked while
// it is used, so the daemon and a command never spend one refresh token twice. No secret goes over the network in
// clear, follows a redirect or appears in an error.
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
	if err != nil || !isWebAddress(u) {
		return errors.New("must be a web address that starts with https://")
	}
	if u.Scheme == "http" && !loopback(u.Hostname()) {
		return fmt.Errorf("would send secrets in clear to %s; it must start with https://", u.Hostname())
	}
	return nil
}

func isWebAddress(u *url.URL) bool {
	isWeb := u.Scheme == "https" || u.Scheme == "http"
	return isWeb && u.Hostname() != "" && u.User == nil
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

// requireLoopback stops a connection in clear that a resolver has sent off this machine.
func requireLoopback(_, address string, _ syscall.RawConn) error {
	if host, _, _ := net.SplitHostPort(address); !net.ParseIP(host).IsLoopback() {
		return fmt.Errorf("secrets would be sent in clear to %s", host)
	}
	return nil
}

// safeTransport carries requests only where CheckEndpoint allows.
type safeTransport struct{ roots *x509.CertPool }

func (g safeTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	if err := CheckEndpoint(r.URL.String()); err != nil {
		return nil, err
	}
	transport := &http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: g.roots, MinVersion: tls.VersionTLS12}}
	if r.URL.Scheme == "https" {
		transport.Proxy = http.ProxyFromEnvironment
	} else {
		transport.DialContext = (&net.Dialer{Control: requireLoopback}).DialContext
	}
	return transport.RoundTrip(r)
}

// config returns the client as the OAuth library wants it, with a context that carries a safe HTTP client.
func (c Client) config(ctx context.Context) (context.Context, *oauth2.Config) {
	web := &http.Client{
		Transport: safeTransport{c.Roots}, Timeout: requestTimeout,
		// A redirect would carry the request's secrets to a host that nobody chose.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return context.WithValue(ctx, oauth2.HTTPClient, web), &oauth2.Config{
		ClientID: c.ID, ClientSecret: c.Secret, Scopes: c.Scopes,
		// Left to guess the style, the library sends every refused request twice.
		Endpoint: oauth2.Endpoint{
			AuthURL: c.AuthURL, TokenURL: c.TokenURL, DeviceAuthURL: c.DeviceURL, AuthStyle: oauth2.AuthStyleInParams,
		},
	}
}

// classify sorts a token server's failure by who can mend it, and takes out the secrets that were sent. A grant that
// is no good is reported as badGrant.
func (c Client) classify(err, badGrant error, secrets ...string) error {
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
	cause := mailer.Redact(serverError(reply.ErrorCode, reply.ErrorDescription), secrets...)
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
		return fmt.Errorf("%w: %w", ErrUnavailable, cause)
	}
	return &mailer.LoginError{Cause: fmt.Errorf("%w (%w)", kind, cause)}
}

// serverError keeps the first line of a description, after which Microsoft adds tracing numbers.
func serverError(code, description string) error {
	description, _, _ = strings.Cut(description, "\n")
	return fmt.Errorf("%.300q", strings.TrimSuffix(code+": "+strings.TrimSpace(description), ": "))
}

var (
	errDeclined  = errors.New("permission was not given")
	errExpired   = errors.New("the sign-in took too long or was already used; to try again, run: `induna login`")
	errNoRefresh = errors.New("the provider gave no refresh token, so the sign-in would not last; mail.oauth.scopes may need offline_access")
)
