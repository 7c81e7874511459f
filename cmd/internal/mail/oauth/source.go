package oauth

import (
	"context"
	"errors"
	"net/url"
	"sync"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

// renewGrace lets a renewal finish when the context ends, since its answer may
// hold the only copy of the next refresh token.
const renewGrace = 5 * time.Second

// Source is a mailer.TokenSource. It reads the file for every login, so it sees
// what any other process has put there.
type Source struct {
	Client Client
	Now    func() time.Time

	mu sync.Mutex
	// unsaved is a renewal that the disk would not take, and onDisk is the grant that it is to replace.
	unsaved, onDisk grant
}

// Token returns an access token, renewed if it is near its expiry or was refused.
func (s *Source) Token(ctx context.Context, refused string) (string, error) {
	unlock, err := s.Client.lock(ctx)
	if err != nil {
		return "", err
	}
	defer unlock()
	s.mu.Lock()
	defer s.mu.Unlock()

	g, err := s.Client.load()
	if err == nil && g.Refresh == s.onDisk.Refresh && g.Access == s.onDisk.Access {
		g = s.unsaved
		err = s.save(g, s.onDisk)
	}
	if err != nil {
		return "", err
	}
	goodUntil := func(t time.Time) bool {
		return g.Access != refused && g.Access != "" && (t.IsZero() || s.Now().Before(t))
	}
	if goodUntil(g.RenewAt) {
		return g.Access, nil
	}
	next, err := s.renew(ctx, g)
	switch {
	case errors.Is(err, ErrUnavailable) && goodUntil(g.Expiry):
		return g.Access, nil
	case err != nil:
		return "", err
	}
	return next.Access, s.save(next, g)
}

// save writes a grant over an old one. If the disk will not take it, it is remembered for the next call.
func (s *Source) save(g, old grant) error {
	if err := s.Client.save(g); err != nil {
		s.unsaved = g
		s.onDisk = old
		return err
	}
	s.unsaved = grant{}
	s.onDisk = grant{}
	return nil
}

// renew spends the refresh token. RFC 6749 §6.
func (s *Source) renew(ctx context.Context, g grant) (grant, error) {
	renewCtx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(renewGrace, cancel) })()
	renewCtx, config := s.Client.config(renewCtx)
	token, err := refresh(renewCtx, config, g.Refresh)
	if err != nil {
		return grant{}, s.Client.classify(err, ErrRevoked, g.Refresh)
	}
	return s.Client.newGrant(token, s.Now()), nil
}

// refresh names the scopes again, which RFC 6749 §6 allows and Microsoft can demand. The library's
// own renewal cannot, so this uses the one kind of request to which it lets parameters be added.
func refresh(ctx context.Context, config *oauth2.Config, refreshToken string) (*oauth2.Token, error) {
	request := clientcredentials.Config{
		ClientID: config.ClientID, ClientSecret: config.ClientSecret, Scopes: config.Scopes,
		TokenURL: config.Endpoint.TokenURL, AuthStyle: config.Endpoint.AuthStyle,
		EndpointParams: url.Values{"grant_type": {"refresh_token"}, "refresh_token": {refreshToken}},
	}
	return request.Token(ctx)
}
