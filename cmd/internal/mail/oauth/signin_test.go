package oauth_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/mail/oauth"
	"github.com/induna/induna/cmd/internal/testing/oauthtest"
)

// browseElsewhere returns the address at which a browser on another machine would be stranded.
func browseElsewhere(t *testing.T, c oauth.Client) (*oauth.BrowserSignIn, string) {
	t.Helper()
	signIn, err := c.SignInByBrowser()
	if err != nil {
		t.Fatal(err)
	}
	browser := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	page, err := browser.Get(signIn.Link)
	if err != nil {
		t.Fatal(err)
	}
	defer page.Body.Close()
	return signIn, page.Header.Get("Location")
}

func TestAPastedAddressSignsIn(t *testing.T) {
	c := oauthtest.Start(t, "games@club.test").Client(t)
	signIn, address := browseElsewhere(t, c)
	for _, wrong := range []string{"yes", signIn.Link, signIn.Return + "?code=x", signIn.Return + "?code=x&state=old"} {
		if signIn.Paste(wrong) == nil {
			t.Errorf("%q was taken", wrong)
		}
	}
	if err := signIn.Paste(` "` + strings.TrimPrefix(address, "http://") + "#\"\r\n"); err != nil {
		t.Fatal(err)
	}
	if err := signIn.Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	token(t, after(c, 0), "")
}

func TestDecliningSavesNothing(t *testing.T) {
	c := oauthtest.Start(t, "games@club.test").Client(t)
	signIn, address := browseElsewhere(t, c)
	back, _ := url.Parse(address)
	if err := oauthtest.Browse(signIn.Return + "?error=access_denied&state=" + back.Query().Get("state")); err != nil {
		t.Fatal(err)
	}
	err := signIn.Wait(t.Context())
	if _, absent := os.Stat(c.File); err == nil || !strings.Contains(err.Error(), "permission was not given") || absent == nil {
		t.Errorf("got %v", err)
	}
}

func TestTheDeviceFlow(t *testing.T) {
	t.Parallel()
	c := oauthtest.Start(t, "games@club.test").Client(t)
	var shown string
	if err := c.SignInByDevice(t.Context(), func(_, code string) { shown = code }); err != nil || shown != "ABCD-EFGH" {
		t.Fatalf("got %q, %v", shown, err)
	}
	token(t, after(c, 0), "")
	c.ID = "unknown"
	if err := c.SignInByDevice(t.Context(), nil); !errors.Is(err, oauth.ErrClient) {
		t.Errorf("got %v", err)
	}
}

func TestSecretsDoNotFollowARedirect(t *testing.T) {
	c := oauthtest.Start(t, "games@club.test").Client(t)
	detour := httptest.NewServer(http.RedirectHandler(c.TokenURL, http.StatusTemporaryRedirect))
	defer detour.Close()
	c.TokenURL = detour.URL
	signIn, address := browseElsewhere(t, c)
	if err := signIn.Paste(address); err != nil {
		t.Fatal(err)
	}
	if err := signIn.Wait(t.Context()); err == nil || !strings.Contains(err.Error(), "307") {
		t.Errorf("got %v", err)
	}
}
