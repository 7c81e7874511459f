//go:build linux

package bench

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

var storedGames = flag.Int("stored", 100_000, "the games in the larger club")

// pattern is a game to be copied, with all that it has left in the database.
type pattern struct {
	game    store.Game
	journal []engine.Entry
	answers map[engine.Role]store.Answer
}

func (c *club) pattern(name string) (p pattern) {
	must(c.tb, c.Store.View(func(tx *store.Tx) (err error) {
		p.game, err = tx.Games().Get(name)
		if err == nil {
			p.journal, err = tx.Journals().Entries(name)
		}
		p.answers = map[engine.Role]store.Answer{}
		for _, seat := range p.game.Seats {
			if answer, err := tx.Answers().Get(store.SeatRef{Game: name, Role: seat.Role}); err == nil {
				p.answers[seat.Role] = answer
			}
		}
		return err
	}))
	return p
}

// copyInto stores the nth copy, under a name, players, keys and marks of its own.
func (p pattern) copyInto(tb testing.TB, tx *store.Tx, n, pair int, now time.Time) {
	g := p.game
	g.Seats = slices.Clone(g.Seats)
	unique := func(what string, i int) engine.Digest { return sha256.Sum256(fmt.Append(nil, what, n, " ", i)) }
	g.Name = fmt.Sprint("stored-", n)
	g.Ledger.Seed = unique("seed", 0)
	for i := range g.Seats {
		seat := &g.Seats[i]
		ref := store.SeatRef{Game: g.Name, Role: seat.Role}
		member, err := tx.Members().Enrol(player(2*pair+i), "")
		must(tb, err)
		seat.Member = member.ID
		must(tb, tx.Answers().Put(ref, p.answers[seat.Role]))
		for number := range seat.Key {
			secret := unique(string(seat.Role), number)
			must(tb, tx.Keys().Put(message.NewKey([10]byte(secret[:10])), store.KeyRef{SeatRef: ref, Number: number + 1}))
		}
	}
	seen := store.SeenMark{At: now, Folder: mailbox.Handled}
	for i, entry := range p.journal {
		must(tb, tx.Journals().Append(g.Name, entry))
		must(tb, tx.SeenLetters().Put(unique("letter", i), seen))
		must(tb, tx.SeenLetters().Put(unique("delivery", i), seen))
	}
	if g.Status.Over() {
		must(tb, tx.Journals().Pack(g.Name, len(p.journal)))
		must(tb, tx.Results().Add(store.Result{At: now, Pool: g.Pool(), Game: g.Name, Summary: g.Status.Result.Summary}))
	} else {
		_, err := clock.SetTimer(tx, g, now)
		must(tb, err)
		must(tb, tx.Seats().Reindex(g.Name, nil, g.Seats))
	}
	must(tb, tx.Games().IndexID(g))
	must(tb, tx.Games().Put(g))
}

// grownClub has so many games, of which a tenth are running, and a member for every five.
func grownClub(b *testing.B, games int) *club {
	const played = 10
	c := openClub(b, b.TempDir())
	var patterns []pattern
	for n := range played {
		name := fmt.Sprint("played-", n)
		c.begin(name, n)
		if n > 0 {
			c.playOut(name)
		} else {
			c.play(c.turn(name), 2)
		}
		patterns = append(patterns, c.pattern(name))
	}
	// A commit for each would take hours, and a large one would leave more free pages than a club ever has.
	together := max(1, games/2000)
	for first := played; first < games; first += together {
		must(b, c.Store.Update(func(tx *store.Tx) error {
			for n := first; n < min(games, first+together); n++ {
				patterns[n%played].copyInto(b, tx, n, n/played, c.Now())
			}
			return nil
		}))
	}
	return c
}

// BenchmarkGrowth compares a large club with one of 100 games, turn about.
func BenchmarkGrowth(b *testing.B) {
	binary := build(b)
	clubs := []*club{grownClub(b, *storedGames), grownClub(b, 100)}
	both := func(b *testing.B, rounds int, sum func([]time.Duration) time.Duration, measure func(club int) time.Duration) {
		var times [2][]time.Duration
		for n := range 2 * rounds {
			times[n%2] = append(times[n%2], measure(n%2))
		}
		compare(b, "large", sum(times[0]), "small", sum(times[1]))
	}
	b.Run("letter", func(b *testing.B) {
		next := []func() []byte{clubs[0].turns(5), clubs[1].turns(5)}
		both(b, 400, mean, func(n int) time.Duration { took, _ := clubs[n].play(next[n](), 2); return took })
	})
	for _, c := range clubs {
		must(b, c.Store.Close())
	}
	// The first run makes the day's backup, which reads every record.
	b.Run("memory", func(b *testing.B) {
		d := serve(b, binary, clubs[0].data)
		most := 0.0
		until(b, "a backup", func() bool { most = max(most, d.megabytes("RssAnon")); return d.logged("made a backup") })
		info, err := os.Stat(database(clubs[0].data))
		must(b, err)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(most, "peak-MB")
		b.ReportMetric(time.Since(d.Started).Seconds(), "backup-s")
		b.ReportMetric(float64(info.Size())/1e6, "file-MB")
		serve(b, binary, clubs[1].data).await("made a backup", 1)
	})
	b.Run("start-up", func(b *testing.B) {
		both(b, 15, median, func(n int) time.Duration {
			d := serve(b, binary, clubs[n].data)
			defer d.stop()
			return d.await("watching the inbox", 1).Sub(d.Started)
		})
	})
	b.Run("idle-minute", func(b *testing.B) {
		const (
			settling = 5 * time.Second
			minutes  = 2
		)
		large := serve(b, binary, clubs[0].data)
		small := serve(b, binary, clubs[1].data)
		time.Sleep(settling)
		before := large.processor()
		beforeSmall := small.processor()
		time.Sleep(minutes * time.Minute)
		compare(b, "large", (large.processor()-before)/minutes, "small", (small.processor()-beforeSmall)/minutes)
		b.ReportMetric(large.megabytes("RssAnon"), "large-MB")
	})
}
