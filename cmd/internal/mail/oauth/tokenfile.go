package oauth

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/oauth2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/induna/induna/cmd/internal/system/datadir"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store/atomicfile"
)

// grant is what the token file holds.
type grant struct {
	// These say who issued the tokens, which are never shown to another provider.
	ClientID string `json:"client_id"`
	TokenURL string `json:"token_url"`

	Access  string `json:"access_token"`
	Refresh string `json:"refresh_token"`
	// Both times are zero if the provider gave no lifetime.
	RenewAt time.Time `json:"renew_at,omitzero"`
	Expiry  time.Time `json:"expiry,omitzero"`
}

// renewAhead is how long before its expiry a token is replaced.
const renewAhead = 5 * time.Minute

func (c Client) newGrant(t *oauth2.Token, now time.Time) grant {
	g := grant{ClientID: c.ID, TokenURL: c.TokenURL, Access: t.AccessToken, Refresh: t.RefreshToken}
	if !t.Expiry.IsZero() {
		life := time.Until(t.Expiry)
		g.Expiry = now.Add(life).UTC()
		g.RenewAt = g.Expiry.Add(-min(renewAhead, life/2))
	}
	return g
}

// lock keeps every other process and goroutine from the token file. A provider
// may honour a refresh token only once, and take a second use for theft (RFC 9700 §4.14.2).
func (c Client) lock(ctx context.Context) (unlock func(), err error) {
	const pollEvery = 20 * time.Millisecond
	lock := flock.New(c.File+".lock", flock.SetFlag(os.O_RDWR|os.O_CREATE))
	if _, err := lock.TryLockContext(ctx, pollEvery); err != nil {
		return nil, fmt.Errorf("locking the token file: %w", err)
	}
	datadir.HandToOwner(lock.Path())
	return func() { _ = lock.Unlock() }, nil // If that fails, the lock goes with the process.
}

// load reads the token file. If only a new sign-in can help, the error is a *mailer.LoginError.
func (c Client) load() (grant, error) {
	data, err := os.ReadFile(c.File)
	if errors.Is(err, fs.ErrNotExist) {
		return grant{}, &mailer.LoginError{Cause: ErrNoToken}
	}
	if err != nil {
		return grant{}, fmt.Errorf("reading the token file: %w", err)
	}
	// A host who has copied the file from another machine may have saved it with a byte order mark.
	text := transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop))
	var g grant
	if err := json.NewDecoder(text).Decode(&g); err != nil || g.Refresh == "" {
		return grant{}, &mailer.LoginError{Cause: fmt.Errorf("%s is damaged, so %w", c.File, ErrNoToken)}
	}
	if g.ClientID != c.ID || g.TokenURL != c.TokenURL {
		return grant{}, &mailer.LoginError{Cause: fmt.Errorf("%s was made for another app or provider, so %w", c.File, ErrNoToken)}
	}
	return g, nil
}

// save leaves the old file or the new one, whenever the power fails.
func (c Client) save(g grant) error {
	draft, err := atomicfile.New(c.File, 0o600)
	if err != nil {
		return fmt.Errorf("saving the token file: %w", err)
	}
	defer draft.Discard()
	datadir.HandToOwner(draft.Name())
	if err := json.NewEncoder(draft).Encode(g); err != nil {
		return fmt.Errorf("saving the token file: %w", err)
	}
	if err := draft.Commit(); err != nil {
		return fmt.Errorf("saving the token file: %w", err)
	}
	return nil
}

// saveToken saves a sign-in's tokens over any earlier ones.
func (c Client) saveToken(ctx context.Context, token *oauth2.Token) error {
	if token.RefreshToken == "" {
		return errNoRefresh
	}
	unlock, err := c.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	return c.save(c.newGrant(token, time.Now()))
}
