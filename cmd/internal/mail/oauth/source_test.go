package oauth_test

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/mail/oauth"
	"github.com/induna/induna/cmd/internal/testing/oauthtest"
	"github.com/induna/induna/mailer"
)

func signedIn(t *testing.T) (*oauthtest.Provider, oauth.Client) {
	t.Helper()
	p := oauthtest.Start(t, "games@club.test")
	c := p.Client(t)
	oauthtest.SignIn(t, c)
	return p, c
}

// after is a source in another process, some time from now.
func after(c oauth.Client, wait time.Duration) *oauth.Source {
	return &oauth.Source{Client: c, Now: func() time.Time { return time.Now().Add(wait) }}
}

func token(t *testing.T, s *oauth.Source, refused string) string {
	t.Helper()
	got, err := s.Token(t.Context(), refused)
	if err != nil || got == "" {
		t.Errorf("got %q, %v", got, err)
	}
	return got
}

func needsAPerson(err error) bool {
	_, is := errors.AsType[*mailer.LoginError](err)
	return is
}

func TestATokenIsRenewedBeforeItExpires(t *testing.T) {
	p, c := signedIn(t)
	first := token(t, after(c, 0), "")
	if token(t, after(c, 40*time.Minute), "") != first || p.Renewals() != 0 {
		t.Error("a good token was renewed")
	}
	// Each renewal works only with the refresh token that the last one saved.
	for i := 1; i <= 3; i++ {
		if token(t, after(c, time.Duration(i)*57*time.Minute), "") == first || p.Renewals() != i {
			t.Errorf("%d renewals, want %d", p.Renewals(), i)
		}
	}
	if info, err := os.Stat(c.File); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestManyRefusalsOfOneTokenRenewItOnce(t *testing.T) {
	p, c := signedIn(t)
	first := token(t, after(c, 0), "")
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			if token(t, after(c, 0), first) == first {
				t.Error("the refused token came back")
			}
		})
	}
	all.Wait()
	if p.Renewals() != 1 {
		t.Errorf("%d renewals", p.Renewals())
	}
}

func TestARevokedGrantNeedsANewSignIn(t *testing.T) {
	p, c := signedIn(t)
	daemon := after(c, 2*time.Hour)
	p.Revoke()
	_, err := daemon.Token(t.Context(), "")
	if !needsAPerson(err) || !errors.Is(err, oauth.ErrRevoked) || !strings.Contains(err.Error(), "induna login") || strings.Contains(err.Error(), "refresh-") {
		t.Errorf("got %v", err)
	}
	oauthtest.SignIn(t, c)
	token(t, daemon, "")
}

func TestAnOutageIsNotABadLogin(t *testing.T) {
	p, c := signedIn(t)
	p.SetDown(true)
	token(t, after(c, 56*time.Minute), "") // Due for renewal, but still good.
	_, err := after(c, 2*time.Hour).Token(t.Context(), "")
	if needsAPerson(err) || !errors.Is(err, oauth.ErrUnavailable) || strings.Contains(err.Error(), "refresh-") {
		t.Errorf("got %v", err)
	}
	p.SetDown(false)
	token(t, after(c, 2*time.Hour), "")
}

func TestARenewalThatCannotBeSavedIsNotLost(t *testing.T) {
	p, c := signedIn(t)
	s := after(c, 2*time.Hour)
	// Once the old token has been read, a folder gets in the way of the new one.
	s.Now = sync.OnceValue(func() time.Time {
		if err := os.Rename(c.File, c.File+".aside"); err != nil {
			t.Fatal(err)
		}
		if err := os.Mkdir(c.File, 0o700); err != nil {
			t.Fatal(err)
		}
		return time.Now().Add(2 * time.Hour)
	})
	if _, err := s.Token(t.Context(), ""); err == nil || needsAPerson(err) || p.Renewals() != 1 {
		t.Fatalf("got %v after %d renewals", err, p.Renewals())
	}
	if err := os.Remove(c.File); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(c.File+".aside", c.File); err != nil {
		t.Fatal(err)
	}
	token(t, s, "")
	token(t, after(c, 4*time.Hour), "")
	if p.Renewals() != 2 {
		t.Errorf("%d renewals", p.Renewals())
	}
}

func TestAnUnusableFileAsksForASignIn(t *testing.T) {
	p, c := signedIn(t)
	moved := c
	damaged := p.Client(t)
	moved.TokenURL += "/elsewhere"
	if err := os.WriteFile(damaged.File, []byte(`{"refresh_token": "refr`), 0o600); err != nil {
		t.Fatal(err)
	}
	for want, c := range map[string]oauth.Client{"another app or provider": moved, "damaged": damaged, "not signed in": p.Client(t)} {
		if _, err := after(c, 0).Token(t.Context(), ""); !needsAPerson(err) || !errors.Is(err, oauth.ErrNoToken) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
