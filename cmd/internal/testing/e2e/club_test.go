//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/testing/mailstack"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
)

// member writes to a running club, and waits for its letters.
type member struct {
	*playerMailbox
	h *host
}

func (m member) expect(words string) letter {
	m.h.t.Helper()
	says := func(l letter) bool { return strings.Contains(strings.Join(strings.Fields(l.text), " "), words) }
	m.h.await(fmt.Sprintf("%q at %s", words, m.account.Address), func() bool { return len(m.find(says)) > 0 })
	return m.find(says)[0]
}

func (m member) reply(to letter, typed string) {
	raw, err := message.Reply(to.raw, m.account.Address, typed, time.Now())
	must(m.h.t, err)
	must(m.h.t, m.submit(m.h.t.Context(), raw))
}

func (m member) register(name string) {
	raw, err := message.Fresh(m.account.Address, moderator, "Joining", "REGISTER "+name, time.Now())
	must(m.h.t, err)
	must(m.h.t, m.submit(m.h.t.Context(), raw))
}

func realClub(t *testing.T) (*host, func(name string) member) {
	stack := mailstack.Start(t)
	account := func(address string) mailer.Account { return stack.Account(address, mailer.StartTLS) }
	h := newHost(t, account(moderator), fmt.Sprintf("ca_file = %q", stack.Env["MAIL_CA"]))
	h.start()
	h.await("the daemon", func() bool { return h.logged("watching the inbox") })
	return h, func(name string) member { return member{openMailbox(t, account(name+"@club.test")), h} }
}

func TestASwissOfSixteenThroughPostfixAndDovecot(t *testing.T) {
	t.Parallel()
	h, open := realClub(t)
	names := strings.Fields("master anne bheki carol dumi erin farid grace hugh ines jabu kofi lindi marta nigel olga piet")
	members := map[string]member{}
	for _, name := range names {
		members[name] = open(name)
		members[name].register(name + " x")
	}
	for _, m := range members {
		m.reply(m.expect("Reply CONFIRM"), "Yes")
	}
	for _, m := range members {
		m.expect("Welcome,")
	}
	master := members["master"]
	master.reply(master.expect("Welcome,"), "TOURNAMENT spring SWISS ROUNDS 4")
	for _, name := range names[1:] {
		members[name].reply(members[name].expect("ENTER spring"), "FORMAT TEXT\nENTER spring")
	}
	for _, name := range names[1:] {
		members[name].expect("You have entered")
	}
	master.reply(master.expect("ENTER spring"), "START spring")

	// Whoever is later in the alphabet resigns.
	for round := 1; round <= 4; round++ {
		for i, name := range names[1:] {
			report := members[name].expect(fmt.Sprintf("in round %d of the tournament", round))
			for _, better := range names[1 : 1+i] {
				if strings.Contains(strings.Join(strings.Fields(report.text), " "), " "+better+" x, as ") {
					members[name].reply(report, "RESIGN")
				}
			}
		}
		if round == 2 {
			h.signal(syscall.SIGKILL)
			h.start()
		}
	}
	members["piet"].expect("It was won by anne x")
	var standings []struct{ Players []struct{ Games, Won int } }
	must(t, json.Unmarshal([]byte(h.run("standings", "--json")), &standings))
	if players := standings[0].Players; len(players) != 16 || players[0].Won != 4 || players[15].Games != 4 {
		t.Errorf("the standings are %+v", players)
	}
	if checked := h.run("check"); !strings.Contains(checked, ": 32.") || h.logged("level=ERROR") {
		t.Errorf("the log has an error, or the check says: %s", checked)
	}
}

func TestTheInboxIsDrainedBeforeADeadlineIsEnforced(t *testing.T) {
	t.Parallel()
	h, open := realClub(t)
	zola := open("zola")
	anne := open("anne")
	h.run("game", "new", "g", "--pace", "12s", "--grace", "0", "--late", "forfeit", "zulu=zola@club.test", "british=anne@club.test")
	report := zola.expect("It is your move")
	h.await("the outbox", func() bool { return len(h.outbox().Letters) == 0 })
	h.signal(syscall.SIGKILL)
	zola.reply(report, "PASS")
	var g struct{ Deadline time.Time }
	must(t, json.Unmarshal([]byte(h.run("game", "show", "g", "--json")), &g))
	time.Sleep(time.Until(g.Deadline) + time.Second)
	h.start()
	anne.expect("This is a reminder")
	zola.expect("The player of british forfeited")
}
