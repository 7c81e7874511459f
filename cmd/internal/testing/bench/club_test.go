//go:build linux

package bench

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/config"
	service "github.com/induna/induna/cmd/internal/host/daemon"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/moderator/outgoing"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

const clubAddress = "moderator@club.test"

func TestMain(m *testing.M) {
	service.TuneCollector()
	m.Run()
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// club is a moderator on a data folder, whose mail is carried by hand.
type club struct {
	*moderator.Moderator
	*admin.Admin
	*outgoing.Handler
	tb   testing.TB
	data string
	// newest has each seat's last letter, by game and address.
	newest map[store.Addressee]message.Outgoing
}

func database(data string) string { return filepath.Join(data, "induna.db") }

func openClub(tb testing.TB, data string) *club {
	settings, err := config.Load(data, "")
	must(tb, err)
	db, err := store.Open(database(data), time.Now())
	must(tb, err)
	tb.Cleanup(func() { _ = db.Close() })
	pages, err := games.Kits().Load()
	must(tb, err)
	settings.KeyedPerHour = 1e9
	m := &moderator.Moderator{
		Settings: settings.Settings, Store: db, Rules: games.All(), Pages: pages, Now: time.Now,
		Entropy: rand.NewChaCha8([32]byte{}), Log: slog.New(slog.DiscardHandler),
	}
	return &club{
		Moderator: m, Admin: admin.New(m), Handler: outgoing.New(m),
		tb: tb, data: data, newest: map[store.Addressee]message.Outgoing{},
	}
}

// collect empties the outbox and the logbook, as the daemon would.
func (c *club) collect() (sent []store.QueuedMessage) {
	must(c.tb, c.WriteAll())
	must(c.tb, c.Store.Update(func(tx *store.Tx) error {
		queue, err := tx.Outbox().All()
		must(c.tb, err)
		for _, q := range queue {
			queued, err := tx.Outbox().Message(q)
			must(c.tb, err)
			sent = append(sent, queued)
			c.newest[store.Addressee{To: q.To, Game: q.Game}] = queued.Letter
			must(c.tb, tx.Sent().Add(q, c.Now()))
			must(c.tb, c.Dispatched(tx, q))
		}
		last, err := tx.Logbook().LastPosition()
		must(c.tb, err)
		return tx.Logbook().DeleteThrough(store.LogLine{Place: last, At: c.Now()})
	}))
	return sent
}

func player(n int) string { return fmt.Sprintf("player%d@club.test", n) }

// begin starts a game of Zulu War between the nth pair of players.
func (c *club) begin(game string, pair int) {
	_, err := c.Start(admin.NewGame{Name: game, Rules: "zuluwar", Players: []admin.Player{
		{Role: "zulu", Address: player(2 * pair)}, {Role: "british", Address: player(2*pair + 1)},
	}})
	must(c.tb, err)
	c.collect()
}

// seal is the part of a Message-ID that depends on when a game's letters came.
var seal = regexp.MustCompile(`\.s\d+x[0-9a-f]+`)

// reply answers a seat's newest letter, with that quoted below.
func (c *club) reply(seat store.Addressee, typed string, files ...message.Enclosure) []byte {
	letter := c.newest[seat]
	letter.MessageID = seal.ReplaceAllString(letter.MessageID, "")
	raw, err := letter.Compose(message.From{Address: clubAddress})
	must(c.tb, err)
	raw, err = message.Reply(raw, seat.To, typed, time.Now(), files...)
	must(c.tb, err)
	return raw
}

// awaited returns whose move it is, with no address once the game is over.
func (c *club) awaited(game string) (store.Addressee, engine.Role) {
	summary, err := c.Show(store.SeatRef{Game: game})
	must(c.tb, err)
	if summary.Over {
		return store.Addressee{}, ""
	}
	p := summary.Players[slices.IndexFunc(summary.Players, func(p admin.Player) bool { return summary.Awaits(p.Role) })]
	return store.Addressee{To: p.Address, Game: game}, p.Role
}

// turn returns a letter with the plain bot's next move, or nil once the game is over.
func (c *club) turn(game string) []byte {
	seat, role := c.awaited(game)
	if seat.To == "" {
		return nil
	}
	advice, err := c.Advise(moderator.AdviceRequest{Seat: store.SeatRef{Game: game, Role: role}, Skill: engine.Plain})
	must(c.tb, err)
	return c.reply(seat, strings.Join(advice.Orders, "\n"))
}

// play hands in a letter that must get so many answers, and times it up to its commit.
func (c *club) play(raw []byte, answers int) (time.Duration, []store.QueuedMessage) {
	began := time.Now()
	folder, err := c.Receive(message.Arrival{Raw: raw, Received: c.Now()})
	took := time.Since(began)
	must(c.tb, err)
	sent := c.collect()
	if folder != mailbox.Handled || len(sent) != answers {
		c.tb.Fatalf("this letter was filed in %s, and had %d answers:\n%.600s", folder, len(sent), raw)
	}
	return took, sent
}

// playOut plays a game to its end, and counts its letters.
func (c *club) playOut(game string) (letters int) {
	for raw := c.turn(game); raw != nil; raw = c.turn(game) {
		c.play(raw, 2)
		letters++
	}
	return letters
}

// turns returns a source of turn letters from so many games at once, each replaced when it ends.
func (c *club) turns(games int) func() []byte {
	next := 0
	begun := make([]int, games)
	return func() []byte {
		n := next % games
		for next++; ; {
			if begun[n] > 0 {
				if raw := c.turn(fmt.Sprint("timed-", n, "-", begun[n])); raw != nil {
					return raw
				}
			}
			begun[n]++
			c.begin(fmt.Sprint("timed-", n, "-", begun[n]), n)
		}
	}
}

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

func mean(times []time.Duration) (sum time.Duration) {
	for _, t := range times {
		sum += t
	}
	return sum / time.Duration(len(times))
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// compare reports two times and their ratio, in place of the usual time for an operation.
func compare(b *testing.B, name string, d time.Duration, baseName string, base time.Duration) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ms(d), name+"-ms")
	b.ReportMetric(ms(base), baseName+"-ms")
	b.ReportMetric(float64(d)/float64(base), name+"/"+baseName)
}
