package oauth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"golang.org/x/oauth2"

	"github.com/induna/induna/cmd/internal/host/datadir"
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
	f, err := os.OpenFile(c.File+".lock", os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("locking the token file: %w", err)
	}
	datadir.GiveToOwner(f)
	unlock = func() { _ = f.Close() } // The lock goes with the file, even if we are killed.
	for {
		got, err := datadir.TryLock(f)
		if got {
			return unlock, nil
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			unlock()
			return nil, fmt.Errorf("locking the token file: %w", err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (c Client) load() (g grant, err error) {
	text, err := os.ReadFile(c.File)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = ErrNoToken
	case err != nil:
		return g, fmt.Errorf("reading the token file: %w", err)
	case json.Unmarshal([]byte(mailer.DecodeText(text)), &g) != nil || g.Refresh == "":
		err = fmt.Errorf("%s is damaged, so %w", c.File, ErrNoToken)
	case g.ClientID != c.ID || g.TokenURL != c.TokenURL:
		err = fmt.Errorf("%s was made for another app or provider, so %w", c.File, ErrNoToken)
	default:
		return g, nil
	}
	return g, &mailer.LoginError{Cause: err}
}

// save leaves the old file or the new one, whenever the power fails.
func (c Client) save(g grant) error {
	draft, err := atomicfile.New(c.File, 0o600)
	if err != nil {
		return fmt.Errorf("saving the token file: %w", err)
	}
	defer draft.Discard()
	datadir.GiveToOwner(draft.File)
	if err := json.NewEncoder(draft).Encode(g); err != nil {
		return fmt.Errorf("saving the token file: %w", err)
	}
	if err := draft.Commit(); err != nil {
		return fmt.Errorf("saving the token file: %w", err)
	}
	return nil
}
