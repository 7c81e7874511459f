package oauth

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"golang.org/x/oauth2"
)

// BrowserSignIn is a sign-in that is waiting for the host's browser: the authorization
// code grant with PKCE (RFC 7636) and a loopback redirect (RFC 8252 §7.3).
type BrowserSignIn struct {
	// Link is the page for the host to open.
	Link string
	// Return is where the provider will send the browser afterwards.
	Return string

	client          Client
	state, verifier string
	server          *http.Server
	answers         chan url.Values
}

// SignInByBrowser starts to listen for a browser's return. The caller must call Wait.
func (c Client) SignInByBrowser() (*BrowserSignIn, error) {
	if err := CheckRedirect(c.RedirectURL); err != nil {
		return nil, fmt.Errorf("the redirect address %w", err)
	}
	back, _ := url.Parse(c.RedirectURL) // CheckRedirect has parsed it.
	host := back.Hostname()
	if net.ParseIP(host) == nil {
		host = "127.0.0.1" // RFC 8252 §8.3: the name might stand for another interface.
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, cmp.Or(back.Port(), "0")))
	if err != nil {
		return nil, fmt.Errorf("listening for the browser: %w", err)
	}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	back.Host = net.JoinHostPort(back.Hostname(), port)

	s := &BrowserSignIn{
		Return: back.String(), client: c, state: rand.Text(), verifier: oauth2.GenerateVerifier(),
		answers: make(chan url.Values, 1),
	}
	options := []oauth2.AuthCodeOption{oauth2.SetAuthURLParam("login_hint", c.Username)}
	for name, value := range c.Parameters {
		options = append(options, oauth2.SetAuthURLParam(name, value))
	}
	_, config := c.config(context.Background())
	config.RedirectURL = s.Return
	s.Link = config.AuthCodeURL(s.state, append(options, oauth2.S256ChallengeOption(s.verifier))...)
	s.server = &http.Server{Handler: http.HandlerFunc(s.handleRedirect), ReadHeaderTimeout: requestTimeout}
	go s.server.Serve(listener) //nolint:errcheck // It ends in Wait, and pasting works without it.
	return s, nil
}

func (s *BrowserSignIn) handleRedirect(w http.ResponseWriter, r *http.Request) {
	if err := s.take(r.URL.Query()); err != nil {
		http.Error(w, "Induna: "+err.Error()+".", http.StatusBadRequest)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	fmt.Fprintln(w, "Induna has the provider's answer. Close this page, and look at the terminal for the result.")
}

// Paste takes the address at which a browser on another machine ended up.
func (s *BrowserSignIn) Paste(address string) error {
	_, query, _ := strings.Cut(strings.Trim(address, " \t\r\n\"'<>"), "?")
	query, _, _ = strings.Cut(query, "#")
	values, _ := url.ParseQuery(query) // Whatever is missing is reported below.
	return s.take(values)
}

func (s *BrowserSignIn) take(answer url.Values) error {
	switch {
	case !answer.Has("state") || answer.Get("code") == "" && answer.Get("error") == "":
		return fmt.Errorf("that is not the whole address that the sign-in ended at, which starts with %s", s.Return)
	case subtle.ConstantTimeCompare([]byte(answer.Get("state")), []byte(s.state)) != 1: // RFC 6749 §10.12
		return errors.New("that address belongs to another sign-in, so start again from the newest link")
	}
	select {
	case s.answers <- answer:
	default: // The page was reloaded.
	}
	return nil
}

// Wait saves the tokens once the browser has returned or its address is pasted.
func (s *BrowserSignIn) Wait(ctx context.Context) error {
	defer func() {
		// The browser is given a moment to receive its page.
		graceCtx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = s.server.Shutdown(graceCtx) // Whatever is still open is closed below.
		_ = s.server.Close()
	}()
	var answer url.Values
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case answer = <-s.answers:
	}
	if refusal := answer.Get("error"); refusal != "" { // RFC 6749 §4.1.2.1
		return fmt.Errorf("%w (%w)", errDeclined, serverError(refusal, answer.Get("error_description")))
	}
	ctx, config := s.client.config(ctx)
	config.RedirectURL = s.Return
	token, err := config.Exchange(ctx, answer.Get("code"), oauth2.VerifierOption(s.verifier))
	if err != nil {
		return s.client.classify(err, errExpired, answer.Get("code"), s.verifier)
	}
	return s.client.saveToken(ctx, token)
}
