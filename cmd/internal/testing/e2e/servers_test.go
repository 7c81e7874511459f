//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/testing/mailstack"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

func TestAGameThroughPostfixAndDovecot(t *testing.T) {
	for name, c := range map[string]struct {
		security mailer.Security
		options  []string
	}{
		"STARTTLS": {security: mailer.StartTLS}, "implicit TLS": {security: mailer.ImplicitTLS},
		"no IDLE, MOVE or UIDPLUS": {mailer.ImplicitTLS, []string{"IMAP_CAPABILITY=IMAP4rev1"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stack := mailstack.Start(t, c.options...)
			account := func(address string) mailer.Account { return stack.Account(address, c.security) }
			owner, err := account(moderator).Browse(t.Context())
			must(t, err)
			defer owner.Close()
			// The mailbox has had another life. A copy of it shows every letter as just received.
			const strangers = 30
			for years := range strangers {
				raw, err := message.Fresh("aunt@club.test", moderator, "Help", "HELP", time.Now().AddDate(-years, 0, -3))
				must(t, err)
				must(t, owner.Keep(mailbox.Incoming, raw))
			}
			aunt := openMailbox(t, account("aunt@club.test"))
			master := openMailbox(t, account("master@club.test"))

			h := newHost(t, account(moderator), fmt.Sprintf("ca_file = %q", stack.Env["MAIL_CA"]))
			club := h.found(1, 1, account)
			close(club.gate)
			h.start()
			club.play(t)
			total := h.finishAndCheck(club, account(moderator), strangers)
			if answers := aunt.find(func(letter) bool { return true }); len(answers) > 0 || total.resent > 0 || h.logged("level=WARN") {
				t.Errorf("%d answers to old mail, %d letters sent twice, or a warning", len(answers), total.resent)
			}

			// Postfix here relays for no other domain.
			h.run("game", "new", "astray", "zulu=nobody@example.org", "british=bot")
			h.start()
			h.await("a refusal", func() bool { letters := h.outbox().Letters; return len(letters) == 1 && letters[0].Tries > 0 })
			if listing := h.run("outbox"); !strings.Contains(listing, "nobody@example.org") || !strings.Contains(listing, "554") {
				t.Errorf("the outbox shows:\n%s", listing)
			}

			if findings := h.run("doctor"); !strings.Contains(findings, "held up or given up: 1") || !strings.Contains(findings, "Mail works") {
				t.Errorf("the doctor says:\n%s", findings)
			}

			// A reply that the provider files as junk counts, and so does a bounce.
			h.run("game", "new", "junked", "zulu=zola@club.test", "british=bot")
			zola := openMailbox(t, account("zola@club.test"))
			h.await("a first report", func() bool { return len(zola.find(func(l letter) bool { return l.step == 0 })) > 0 })
			report := zola.find(func(l letter) bool { return l.step == 0 })[0]
			raw, err := message.Reply(report.raw, "zola@club.test", "PASS", time.Now())
			must(t, err)
			must(t, owner.Keep("Junk", raw))
			h.await("the junked turn", func() bool { return len(zola.find(func(l letter) bool { return l.step == 1 })) > 0 })
			must(t, owner.Keep(mailbox.Incoming, append([]byte("Return-Path: <>\r\nFrom: MAILER-DAEMON@club.test\r\nSubject: failure notice\r\n\r\n"+
				"<zola@club.test>: 550 5.1.1 No such user\r\n\r\n--- Below this line is a copy of the message.\r\n\r\n"), report.raw...)))
			h.await("the master's alert", func() bool {
				return len(master.find(func(l letter) bool { return strings.Contains(l.text, "zola@club.test") })) > 0
			})
		})
	}
}
