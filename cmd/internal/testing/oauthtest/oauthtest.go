// Package oauthtest is a strict OAuth provider on loopback, for tests. It demands
// PKCE, and honours each code and refresh token only once.
package oauthtest

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/induna/induna/cmd/internal/mail/oauth"
)

// ClientID is the only app that a Provider knows.
const ClientID = "club-app"

// Provider signs one user in to anything, without asking.
type Provider struct {
	// URL has /authorize, /token, /device and /introspect below it.
	URL string

	username        string
	mu              sync.Mutex
	codes           map[string]url.Values
	access, refresh map[string]bool
	renewals, polls int
	down            bool
}

type object map[string]any

// Start runs a provider until the test ends.
func Start(t *testing.T, username string) *Provider {
	p := &Provider{username: username, codes: map[string]url.Values{}, access: map[string]bool{}, refresh: map[string]bool{}}
	server := httptest.NewServer(http.HandlerFunc(p.serve))
	t.Cleanup(server.Close)
	p.URL = server.URL
	return p
}

// Client is the provider's app, not yet signed in.
func (p *Provider) Client(t *testing.T) oauth.Client {
	return oauth.Client{
		ID: ClientID, AuthURL: p.URL + "/authorize", TokenURL: p.URL + "/token", DeviceURL: p.URL + "/device",
		RedirectURL: "http://127.0.0.1", Scopes: []string{"mail"}, Username: p.username, File: filepath.Join(t.TempDir(), "token.json"),
	}
}

// SignIn plays the host and the browser.
func SignIn(t *testing.T, c oauth.Client) {
	t.Helper()
	signIn, err := c.SignInByBrowser()
	if err == nil {
		err = Browse(signIn.Link)
	}
	if err == nil {
		err = signIn.Wait(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
}

// Browse opens a link and follows it to its end.
func Browse(link string) error {
	page, err := http.Get(link)
	if err != nil {
		return err
	}
	return page.Body.Close()
}

func (p *Provider) change(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f()
}

// Expire withdraws every access token early.
func (p *Provider) Expire() { p.change(func() { clear(p.access) }) }

// Revoke withdraws every token.
func (p *Provider) Revoke() { p.change(func() { clear(p.access); clear(p.refresh) }) }

// SetDown begins or ends an outage of the token endpoint.
func (p *Provider) SetDown(down bool) { p.change(func() { p.down = down }) }

// Renewals counts the refresh tokens honoured.
func (p *Provider) Renewals() (n int) {
	p.change(func() { n = p.renewals })
	return n
}

func (p *Provider) serve(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var answer object
	switch {
	case r.URL.Path == "/introspect": // RFC 7662 §2
		answer = object{"active": p.access[r.FormValue("token")], "username": p.username}
	case r.FormValue("client_id") != ClientID:
		answer = object{"error": "invalid_client"}
	case r.URL.Path == "/authorize":
		code := rand.Text()
		p.codes[code] = r.Form
		query := url.Values{"code": {code}, "state": {r.FormValue("state")}}
		http.Redirect(w, r, r.FormValue("redirect_uri")+"?"+query.Encode(), http.StatusFound)
		return
	case r.URL.Path == "/device":
		answer = object{
			"device_code": "device", "user_code": "ABCD-EFGH", "verification_uri": p.URL + "/enter", "expires_in": 600, "interval": 1,
		}
	case p.down:
		http.Error(w, "Cannot handle "+r.Form.Encode(), http.StatusBadGateway)
		return
	default:
		answer = p.token(r.Form)
	}
	w.Header().Set("Content-Type", "application/json")
	if answer["error"] != nil {
		w.WriteHeader(http.StatusBadRequest)
	}
	_ = json.NewEncoder(w).Encode(answer) // The client reports a broken answer.
}

func (p *Provider) token(form url.Values) object {
	switch form.Get("grant_type") {
	case "authorization_code":
		asked := p.codes[form.Get("code")]
		digest := sha256.Sum256([]byte(form.Get("code_verifier")))
		delete(p.codes, form.Get("code"))
		challenge := base64.RawURLEncoding.EncodeToString(digest[:])
		if asked.Get("code_challenge") != challenge || asked.Get("redirect_uri") != form.Get("redirect_uri") {
			return object{"error": "invalid_grant"}
		}
	case "refresh_token":
		old := form.Get("refresh_token")
		if !p.refresh[old] {
			return object{"error": "invalid_grant", "error_description": "Token " + old + " has been revoked.\r\nTrace ID: 1"}
		}
		delete(p.refresh, old)
		p.renewals++
	default:
		p.polls++
		if p.polls == 1 {
			return object{"error": "authorization_pending"}
		}
	}
	// As long as Microsoft's, which do not fit on an SMTP command line.
	access := "access-" + strings.Repeat(rand.Text(), 80)
	refresh := "refresh-" + rand.Text()
	p.access[access] = true
	p.refresh[refresh] = true
	return object{"access_token": access, "refresh_token": refresh, "token_type": "Bearer", "expires_in": 3600}
}
