package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/induna/induna/cmd/internal/testing/mailstack"
	"github.com/induna/induna/cmd/internal/testing/oauthtest"
)

// TestAccounts runs the scripts that need Postfix, Dovecot and an OAuth provider.
func TestAccounts(t *testing.T) {
	t.Parallel()
	provider := oauthtest.Start(t, "oauth@club.test")
	stack := mailstack.Start(t, "MAIL_PASSWORD=open-sésame", "AUTH_MECHANISMS=plain login oauthbearer xoauth2",
		"OAUTH_INTROSPECTION_URL="+provider.URL+"/introspect", "IMAP_CAPABILITY=IMAP4rev1 SASL-IR")
	testscript.Run(t, testscript.Params{
		Dir: "testdata/accounts", RequireExplicitExec: true, Deadline: time.Now().Add(5 * time.Minute),
		Setup: func(env *testscript.Env) error {
			for name, value := range stack.Env {
				env.Setenv(name, value)
			}
			env.Setenv("PROVIDER", provider.URL)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"await": await, "private": private, "sign-in": signIn,
			"expire": func(*testscript.TestScript, bool, []string) { provider.Expire() },
			"revoke": func(*testscript.TestScript, bool, []string) { provider.Revoke() },
		},
	})
}

// signIn runs induna login for a folder, and opens its link in a browser that is "here" or "elsewhere".
func signIn(ts *testscript.TestScript, _ bool, args []string) {
	login := exec.Command("induna", "login", "--data", ts.MkAbs(args[0]))
	login.Stderr = ts.Stderr()
	keyboard, errIn := login.StdinPipe()
	screen, errOut := login.StdoutPipe()
	ts.Check(cmp.Or(errIn, errOut, login.Start()))
	defer login.Process.Kill() //nolint:errcheck // It has ended already, unless the script is failing.
	for lines := bufio.NewScanner(io.TeeReader(screen, ts.Stdout())); lines.Scan(); {
		link := strings.TrimSpace(lines.Text())
		if !strings.HasPrefix(link, ts.Getenv("PROVIDER")) {
			continue
		}
		if args[1] == "here" {
			ts.Check(cmp.Or(keyboard.Close(), oauthtest.Browse(link)))
			continue
		}
		browser := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
		page, err := browser.Get(link)
		ts.Check(err)
		ts.Check(page.Body.Close())
		fmt.Fprintf(keyboard, "done\n%s\n", page.Header.Get("Location"))
	}
	ts.Check(login.Wait())
}
