package mailstack_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/mail/oauth"
	"github.com/induna/induna/cmd/internal/testing/mailstack"
	"github.com/induna/induna/cmd/internal/testing/oauthtest"
	"github.com/induna/induna/mailer"
)

const address = "games@club.test"

var securities = []mailer.Security{mailer.StartTLS, mailer.ImplicitTLS}

// logins log in to Dovecot and to Postfix.
var logins = map[string]func(*testing.T, mailer.Account) error{
	"IMAP": func(t *testing.T, a mailer.Account) error {
		c, err := a.Browse(t.Context())
		if err == nil {
			c.Close()
		}
		return err
	},
	"SMTP": func(t *testing.T, a mailer.Account) error {
		s, err := a.Connect(t.Context())
		if err == nil {
			s.Close()
		}
		return err
	},
}

func refused(err error) bool {
	_, is := errors.AsType[*mailer.LoginError](err)
	return is
}

func TestPasswords(t *testing.T) {
	t.Parallel()
	stack := mailstack.Start(t, "MAIL_PASSWORD=sésame-Ключ")
	for protocol, login := range logins {
		for _, security := range securities {
			for _, mechanism := range []mailer.Mechanism{"", mailer.Plain, mailer.Login} {
				a := stack.Account(address, security)
				a.Mechanism = mechanism
				if err := login(t, a); err != nil {
					t.Errorf("%s, %s, %q: %v", protocol, security, mechanism, err)
				}
			}
		}
		a := stack.Account(address, mailer.StartTLS)
		a.Password = "sesame"
		if err := login(t, a); !refused(err) {
			t.Errorf("%s with a wrong password: %v", protocol, err)
		}
	}
}

func TestTokens(t *testing.T) {
	t.Parallel()
	for _, mechanism := range []string{"OAUTHBEARER", "XOAUTH2"} {
		t.Run(mechanism, func(t *testing.T) {
			t.Parallel()
			provider := oauthtest.Start(t, address)
			stack := mailstack.Start(t, "AUTH_MECHANISMS="+mechanism, "OAUTH_INTROSPECTION_URL="+provider.URL+"/introspect")
			tokens := &oauth.Source{Client: provider.Client(t), Now: time.Now}
			for protocol, login := range logins {
				oauthtest.SignIn(t, tokens.Client)
				before := provider.Renewals()
				var a mailer.Account
				for _, security := range securities {
					a = stack.Account(address, security)
					a.Password = ""
					a.Tokens = tokens
					if err := login(t, a); err != nil || provider.Renewals() != before {
						t.Errorf("%s, %s: %v", protocol, security, err)
					}
				}
				provider.Expire()
				if err := login(t, a); err != nil || provider.Renewals() != before+1 {
					t.Errorf("%s with a withdrawn token: %v", protocol, err)
				}
				provider.Revoke()
				if err := login(t, a); !refused(err) || !errors.Is(err, oauth.ErrRevoked) {
					t.Errorf("%s with a revoked grant: %v", protocol, err)
				}
			}
			if log, err := os.ReadFile(filepath.Join(stack.Dir, "dovecot.log")); !strings.Contains(string(log), "method="+mechanism) {
				t.Errorf("Dovecot logged %q, %v", log, err)
			}
		})
	}
}
