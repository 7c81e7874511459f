package moderator_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/moderator/outgoing"
	"github.com/induna/induna/cmd/internal/moderator/purge"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

const (
	zola = "zola@club.test" // plays the Zulus
	anne = "anne@club.test" // plays the British
	eve  = "eve@club.test"  // has no seat

	day = 24 * time.Hour
)

// clubhouse is a moderator with a fake clock and fixed entropy, whose mail is carried by hand.
type clubhouse struct {
	*moderator.Moderator
	*admin.Admin
	*outgoing.Handler
	*purge.Eraser
	t      testing.TB
	now    time.Time
	log    bytes.Buffer
	newest map[string]message.Outgoing
	// about has the newest with a key, by address and a space, and any game after that.
	about map[string]message.Outgoing
	// queued is each newest letter as it waited, to be given its HTML.
	queued map[string]store.QueuedMessage
	ranks  map[string]store.Rank
	posted int
	// filed is every letter that has been dealt with, as the mailbox keeps them.
	filed []message.Arrival
}

func newClub(t testing.TB, seed byte, pages ...fs.FS) *clubhouse {
	t.Helper()
	return clubIn(t, filepath.Join(t.TempDir(), "db"), seed, pages...)
}

func clubIn(t testing.TB, file string, seed byte, pages ...fs.FS) *clubhouse {
	t.Helper()
	c := &clubhouse{t: t, now: time.Date(2027, 1, 11, 9, 0, 0, 0, time.UTC), newest: map[string]message.Outgoing{}, queued: map[string]store.QueuedMessage{}}
	c.ranks = map[string]store.Rank{}
	c.about = map[string]message.Outgoing{}
	db, err := store.Open(file, c.now)
	c.must(err)
	t.Cleanup(func() { _ = db.Close() })
	set, err := games.Kits().Load(pages...)
	c.must(err)
	c.Moderator = &moderator.Moderator{
		Settings: moderator.Settings{
			Club: "Induna", Skill: engine.Plain, Poll: 6 * time.Hour, Policy: policy.Policy{
				Address: "moderator@club.test", Zone: time.UTC, Admission: policy.Open, Vacation: 30 * day, Established: 5,
				Terms: store.Terms{Pace: 3 * day, Grace: day, Late: store.DefaultOrders},
			},
			Limits: message.DefaultLimits(), KeylessPerAddress: 5, KeylessInAll: 50, KeyedPerHour: 120,
		},
		Store: db, Rules: games.All(), Pages: set, Now: func() time.Time { return c.now },
		Entropy: rand.NewChaCha8([32]byte{seed}), Log: slog.New(slog.NewTextHandler(&c.log, nil)),
	}
	c.restart()
	return c
}

// restart makes the moderator forget all that it has not stored.
func (c *clubhouse) restart() {
	old := c.Moderator
	c.Moderator = &moderator.Moderator{
		Settings: old.Settings, Store: old.Store, Rules: old.Rules, Pages: old.Pages, Now: old.Now, Entropy: old.Entropy, Log: old.Log,
	}
	c.Admin = admin.New(c.Moderator)
	c.Handler = outgoing.New(c.Moderator)
	c.Eraser = purge.New(c.Moderator)
}

// zuluWar is a club with the game "g" just begun.
func zuluWar(t *testing.T) *clubhouse {
	c := newClub(t, 1)
	c.start("g", "zuluwar", "zulu="+zola, "british="+anne)
	return c
}

func (c *clubhouse) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *clubhouse) start(name, rules string, players ...string) post {
	c.t.Helper()
	request := admin.NewGame{Name: name, Rules: rules}
	for _, player := range players {
		role, address, _ := strings.Cut(player, "=")
		request.Players = append(request.Players, admin.Player{Role: engine.Role(role), Address: address})
	}
	_, err := c.Start(request)
	c.must(err)
	return c.collect()
}

// post is what one event sent, by address.
type post map[string]message.Outgoing

// collect empties the outbox, and holds the moderator to one letter a person.
func (c *clubhouse) collect() post {
	c.t.Helper()
	c.must(c.WriteAll())
	sent := post{}
	c.must(c.Store.Update(func(tx *store.Tx) error {
		queue, err := tx.Outbox().All()
		for _, label := range queue {
			q, err := tx.Outbox().Message(label)
			c.must(err)
			c.ranks[label.To] = label.Rank
			if _, twice := sent[q.Letter.To]; twice {
				c.t.Errorf("one event made two letters to %s", q.Letter.To)
			}
			sent[q.Letter.To] = q.Letter
			c.newest[q.Letter.To] = q.Letter
			c.queued[q.Letter.To] = q
			if member, _ := tx.Members().ByAddress(label.To); label.Game != "" || q.Letter.Key == replykey.OfMember(tx, member) {
				c.about[label.To+" "+label.Game] = q.Letter
			}
			c.must(errors.Join(tx.Outbox().Delete(label), c.Dispatched(tx, label)))
		}
		return err
	}))
	return sent
}

// arrival gives a letter its own trace field, as a mail server would.
func (c *clubhouse) arrival(raw string) message.Arrival {
	c.posted++
	return message.Arrival{Raw: fmt.Appendf(nil, "Received: by club.test id %d\r\n%s", c.posted, raw), Received: c.now}
}

func (c *clubhouse) deliver(raw string) post {
	c.t.Helper()
	c.filed = append(c.filed, c.arrival(raw))
	folder, err := c.Receive(c.filed[len(c.filed)-1])
	c.must(err)
	if folder != mailbox.Handled {
		c.t.Fatalf("filed in %q:\n%s", folder, &c.log)
	}
	return c.collect()
}

// answer is a mail program's reply to one of our letters, with it quoted below.
func (c *clubhouse) answer(to message.Outgoing, from, typed string) string {
	c.t.Helper()
	raw, err := to.Compose(message.From{Address: c.Address})
	c.must(err)
	raw, err = message.Reply(raw, from, typed, c.now)
	c.must(err)
	return string(raw)
}

// reply answers a player's newest letter.
func (c *clubhouse) reply(from, typed string) post {
	c.t.Helper()
	return c.deliver(c.answer(c.newest[from], from, typed))
}

func (c *clubhouse) game() (g store.Game) {
	c.t.Helper()
	c.must(c.Store.View(func(tx *store.Tx) (err error) { g, err = tx.Games().Get("g"); return err }))
	return g
}

func (c *clubhouse) summary(name string) admin.Summary {
	c.t.Helper()
	summary, err := c.Show(store.SeatRef{Game: name})
	c.must(err)
	return summary
}

func (c *clubhouse) deadline(name string) time.Time { return c.summary(name).Deadline }

func (c *clubhouse) journal() (entries []engine.Entry) {
	c.t.Helper()
	c.must(c.Store.View(func(tx *store.Tx) (err error) { entries, err = tx.Journals().Entries("g"); return err }))
	return entries
}

func (c *clubhouse) export(as engine.Role) []byte {
	c.t.Helper()
	file, err := c.Export(store.SeatRef{Game: "g", Role: as})
	c.must(err)
	return file
}

// fingerprint changes with anything in the game "g", except that a player has been heard from.
func (c *clubhouse) fingerprint() string {
	g := c.game()
	for i := range g.Seats {
		g.Seats[i].Playing = false
		g.Seats[i].MissedInARow = 0
		g.Seats[i].Untold = nil
	}
	return fmt.Sprint(g.Seats, g.Ledger.Head, string(g.State), c.deadline("g"))
}

// inert delivers a letter that must change nothing in the game "g" and get one answer.
func (c *clubhouse) inert(raw, answeredTo string, says ...string) message.Outgoing {
	c.t.Helper()
	before := c.fingerprint()
	sent := c.deliver(raw)
	if c.fingerprint() != before {
		c.t.Errorf("the game changed, after\n%.400s", raw)
	}
	if len(sent) != 1 {
		c.t.Errorf("%d letters were sent, after\n%.400s", len(sent), raw)
	}
	c.says(sent[answeredTo], says...)
	return sent[answeredTo]
}

func (c *clubhouse) inertReply(from, typed string, says ...string) message.Outgoing {
	c.t.Helper()
	return c.inert(c.answer(c.newest[from], from, typed), from, says...)
}

// says checks a letter for phrases, however it is wrapped. A phrase after "!" must be absent.
// It fails for a letter that was never sent, from which every phrase would be.
func (c *clubhouse) says(letter message.Outgoing, phrases ...string) {
	c.t.Helper()
	if letter.Text == "" {
		c.t.Errorf("no letter was sent, so it cannot be checked for %q", phrases)
		return
	}
	text := strings.Join(strings.Fields(letter.Subject+" "+letter.Text), " ")
	for _, phrase := range phrases {
		if unwanted, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, unwanted) == absent {
			c.t.Errorf("want %q in the letter to %q:\n%s\n%.1500s", phrase, letter.To, letter.Subject, letter.Text)
		}
	}
}

// playOut lets the bot choose both players' orders until the game ends.
func (c *clubhouse) playOut(each func(from string, orders []string, sent post)) {
	c.t.Helper()
	for status := c.game().Status; !status.Over(); status = c.game().Status {
		from := map[engine.Role]string{"zulu": zola, "british": anne}[status.WaitingFor[0]]
		advice, err := c.Advise(moderator.AdviceRequest{Seat: store.SeatRef{Game: "g", Role: status.WaitingFor[0]}, Skill: engine.Plain})
		c.must(err)
		c.now = c.now.Add(26 * time.Hour)
		sent := c.reply(from, strings.Join(advice.Orders, "\n"))
		if len(sent) != 2 {
			c.t.Fatalf("%q was not played:\n%s", advice.Orders, sent[from].Text)
		}
		each(from, advice.Orders, sent)
	}
}

// complaints stands in for a test, and counts its failures.
type complaints struct {
	testing.TB
	count int
}

func (c *complaints) Errorf(string, ...any) { c.count++ }

func TestAnAbsentPhraseCannotPassOnALetterThatWasNeverSent(t *testing.T) {
	c := zuluWar(t)
	sent := c.reply(zola, "STATUS")
	heard := &complaints{TB: t}
	c.t = heard
	c.says(sent[zola], "!Not done")
	if heard.count != 0 {
		t.Error("the answer that was sent did not pass")
	}
	c.says(sent[anne], "!Not done")
	if heard.count != 1 {
		t.Error("a letter that was never sent passed")
	}
}
