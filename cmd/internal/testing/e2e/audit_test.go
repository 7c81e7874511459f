//go:build linux

package e2e

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/store"
)

// read looks in the database, which the daemon must not have.
func (h *host) read(look func(*store.Tx) error) {
	db, err := store.Open(filepath.Join(h.data, "induna.db"), time.Now())
	must(h.t, err)
	defer db.Close()
	must(h.t, db.View(look))
}

// found starts some games, a quarter of them against the bot, and works out how each must go.
func (h *host) found(count int, seed uint64, account func(address string) mailer.Account) *club {
	c := &club{gate: make(chan struct{})}
	for n := range count {
		g := &game{name: fmt.Sprint("g", n), boxes: map[engine.Role]*playerMailbox{}, rng: rand.New(rand.NewPCG(seed, uint64(n)))}
		args := []string{"game", "new", g.name}
		for i, role := range []engine.Role{"zulu", "british"} {
			address := "bot"
			if n%8 != 1+4*i {
				address = fmt.Sprintf("%s%d@club.test", role, n)
				g.boxes[role] = openMailbox(h.t, account(address))
			}
			args = append(args, fmt.Sprint(role, "=", address))
		}
		h.run(args...)
		h.read(g.replay)
		c.games = append(c.games, g)
	}
	return c
}

// replay plays the game in memory from its stored seed.
func (g *game) replay(tx *store.Tx) error {
	stored, err := tx.Games().Get(g.name)
	if err != nil {
		return err
	}
	rules := games.All()[0]
	setup := engine.Setup{Version: stored.Version, Roles: stored.Ledger.Roles, Scenario: rules.About().Scenario}
	loaded, err := rules.Open(setup)
	if err != nil {
		return err
	}
	match, entry, err := engine.Begin(loaded, setup, stored.Ledger.Seed, stored.Started)
	for g.script = []engine.Entry{entry}; err == nil && !match.State.Status().Over(); g.script = append(g.script, entry) {
		// The bot brings on battles, and passing makes the game last.
		role := match.State.Status().WaitingFor[0]
		orders := match.BotOrders(role, engine.Plain)
		if pass := []string{"PASS"}; g.boxes[role] != nil && g.rng.IntN(3) == 0 && match.State.View(role).Check(pass).With(engine.Wrong) == nil {
			orders = pass
		}
		entry, err = match.Apply(engine.Act{Kind: engine.ActOrders, Role: role, Lines: orders})
	}
	return err
}

// totals is what a run came to.
type totals struct{ letters, duplicates, steps, dice, received, resent int }

// finishAndCheck waits for the games to end and the mail to clear, then stops the daemon and checks everything.
func (h *host) finishAndCheck(c *club, account mailer.Account, strangers int) (total totals) {
	h.await("the games to end", func() bool { return c.playing.Load() == 0 })
	client, err := account.Browse(h.t.Context())
	must(h.t, err)
	defer client.Close()
	count := func(folder mailbox.Folder) int {
		ids, err := client.Search(folder, mailer.Filter{})
		must(h.t, err)
		return len(ids)
	}
	h.await("the inbox and outbox to empty", func() bool {
		return count(mailbox.Incoming) == strangers && len(h.outbox().Letters) == 0
	})
	h.signal(syscall.SIGTERM)
	for _, g := range c.games {
		h.read(func(tx *store.Tx) error {
			journal, err := tx.Journals().Entries(g.name)
			h.checkJournal(g, journal, &total)
			return err
		})
		h.checkMail(g, &total)
	}
	if kept := count(mailbox.Handled); kept < total.letters+total.duplicates || count(mailbox.SetAside) > 0 {
		h.t.Errorf("%d letters were sent, and %d are filed as handled", total.letters+total.duplicates, kept)
	}
	return total
}

// checkJournal holds a game to one entry for each letter, and to the script's dice.
func (h *host) checkJournal(g *game, journal []engine.Entry, total *totals) {
	played := slices.DeleteFunc(slices.Clone(journal), func(e engine.Entry) bool { return e.Kind == engine.ActPress })
	press := slices.DeleteFunc(slices.Clone(g.posted), func(p sentLetter) bool { return p.press == "" })
	if len(played) != len(g.script) || len(journal)-len(played) != len(press) {
		h.t.Fatalf("%s: %d steps and %d press, want %d and %d", g.name, len(played), len(journal)-len(played), len(g.script), len(press))
	}
	for step, want := range g.script {
		if got := played[step]; !reflect.DeepEqual(got.Dice, want.Dice) || !reflect.DeepEqual(got.Proof, want.Proof) || !slices.Equal(got.Orders, want.Orders) {
			h.t.Errorf("%s: step %d is %+v, want %+v", g.name, step, got, want)
		}
		total.dice += want.Proof.Rolled
	}
	total.steps += len(g.script) - 1
}

// checkMail holds the moderator to one answer for each letter, and one telling of each step and press.
func (h *host) checkMail(g *game, total *totals) {
	expect := func(box *playerMailbox, want int, what string, wanted func(letter) bool) {
		within(10*time.Second, func() bool { return len(box.find(wanted)) >= want })
		if got := len(box.find(wanted)); got != want {
			h.t.Errorf("%s has %d letters with %s, want %d", box.account.Address, got, what, want)
		}
	}
	for _, p := range g.posted {
		total.letters++
		total.duplicates += p.copies - 1
		expect(g.boxes[p.from], p.copies, "an answer to "+p.id, func(l letter) bool { return l.answers == p.id })
		if box := g.boxes[enemy[p.from]]; box != nil && p.press != "" {
			expect(box, 1, p.press, func(l letter) bool { return l.answers == "" && strings.Contains(l.text, p.press) })
		}
	}
	for role, box := range g.boxes {
		for step, entry := range g.script {
			// The mover's report is the answer to their letter, counted above.
			if entry.Role != role {
				expect(box, 1, fmt.Sprint("step ", step), func(l letter) bool { return l.step == step })
			}
			for _, l := range box.find(func(l letter) bool { return l.step == step && step > 0 }) {
				if !strings.Contains(l.text, entry.Proof.Key.String()) || !strings.Contains(l.text, entry.Proof.Orders.String()) {
					h.t.Errorf("%s was shown other dice for step %d", box.account.Address, step)
				}
			}
		}
		box.mu.Lock()
		total.received += len(box.letters)
		total.resent += box.copies
		box.mu.Unlock()
	}
}
