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
	"strings"
	"time"

	"golang.org/x/oauth2"
)

// Visit is a sign-in that is waiting for the host's browser: the authorization
// code grant with PKCE (RFC 7636) and a loopback redirect (RFC 8252 §7.3).
type Visit struct {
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
func (c Client) SignInByBrowser() (*Visit, error) {
	if err := CheckRedirect(c.RedirectURL); err != nil {
		return nil, fmt.Errorf("the redirect address %w", err)
	}
	back, _ := url.Parse(c.RedirectURL)
	host := back.Hostname()
	if net.ParseIP(host) == nil {
		host = "127.0.0.1" // RFC 8252 §8.3: the name might stand for another interface.
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, cmp.Or(back.Port(), "0")))
	if err != nil {
		return nil, fmt.Errorf("listening for the browser: %w", err)
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	back.Host = net.JoinHostPort(back.Hostname(), port)

	v := &Visit{Return: back.String(), client: c, state: rand.Text(), verifier: oauth2.GenerateVerifier(), answers: make(chan url.Values, 1)}
	options := []oauth2.AuthCodeOption{oauth2.SetAuthURLParam("login_hint", c.Username)}
	for name, value := range c.Parameters {
		options = append(options, oauth2.SetAuthURLParam(name, value))
	}
	_, library := c.library(context.Background())
	library.RedirectURL = v.Return
	v.Link = library.AuthCodeURL(v.state, append(options, oauth2.S256ChallengeOption(v.verifier))...)
	v.server = &http.Server{Handler: http.HandlerFunc(v.greet), ReadHeaderTimeout: requestTimeout}
	go v.server.Serve(listener) //nolint:errcheck // It ends in Wait, and pasting works without it.
	return v, nil
}

func (v *Visit) greet(w http.ResponseWriter, r *http.Request) {
	if err := v.take(r.URL.Query()); err != nil {
		http.Error(w, "Induna: "+err.Error()+".", http.StatusBadRequest)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	fmt.Fprintln(w, "Induna has the provider's answer. Close this page, and look at the terminal for the result.")
}

// Paste takes the address at which a browser on another machine ended up.
func (v *Visit) Paste(address string) error {
	_, query, _ := strings.Cut(strings.Trim(address, " \t\r\n\"'<>"), "?")
	query, _, _ = strings.Cut(query, "#")
	values, _ := url.ParseQuery(query) // Whatever is missing is reported below.
	return v.take(values)
}

func (v *Visit) take(answer url.Values) error {
	switch {
	case !answer.Has("state") || answer.Get("code") == "" && answer.Get("error") == "":
		return fmt.Errorf("that is not the whole address that the sign-in ended at, which starts with %s", v.Return)
	case subtle.ConstantTimeCompare([]byte(answer.Get("state")), []byte(v.state)) != 1: // RFC 6749 §10.12
		return errors.New("that address belongs to another sign-in, so start again from the newest link")
	}
	select {
	case v.answers <- answer:
	default: // The page was reloaded.
	}
	return nil
}

// Wait saves the tokens once the browser has returned or its address is pasted.
func (v *Visit) Wait(ctx context.Context) error {
	defer func() {
		// The browser is given a moment to receive its page.
		brief, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_, _ = v.server.Shutdown(brief), v.server.Close()
	}()
	var answer url.Values
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case answer = <-v.answers:
	}
	if refusal := answer.Get("error"); refusal != "" { // RFC 6749 §4.1.2.1
		return fmt.Errorf("%w (%w)", errDeclined, complaint(refusal, answer.Get("error_description")))
	}
	ctx, library := v.client.library(ctx)
	library.RedirectURL = v.Return
	token, err := library.Exchange(ctx, answer.Get("code"), oauth2.VerifierOption(v.verifier))
	if err != nil {
		return v.client.explain(err, errStale, answer.Get("code"), v.verifier)
	}
	return v.client.adopt(ctx, token)
}
