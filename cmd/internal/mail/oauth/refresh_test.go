package oauth_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"
)

func TestARefreshNamesItsScopesAndKeepsATokenThatIsNotReplaced(t *testing.T) {
	_, c := signedIn(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if r.FormValue("scope") != "mail offline_access" || r.FormValue("grant_type") != "refresh_token" || !strings.HasPrefix(r.FormValue("refresh_token"), "refresh-") {
			w.WriteHeader(http.StatusBadRequest)
			_, _ = io.WriteString(w, `{"error": "invalid_request"}`)
			return
		}
		_, _ = io.WriteString(w, `{"access_token": "renewed", "expires_in": 3600}`)
	}))
	defer server.Close()
	saved, err := os.ReadFile(c.File)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(c.File, []byte(strings.ReplaceAll(string(saved), c.TokenURL, server.URL)), 0o600); err != nil {
		t.Fatal(err)
	}
	c.TokenURL = server.URL
	c.Scopes = []string{"mail", "offline_access"}
	for _, wait := range []time.Duration{2 * time.Hour, 4 * time.Hour} {
		if got := token(t, after(c, wait), ""); got != "renewed" {
			t.Errorf("after %s, got %q", wait, got)
		}
	}
}
