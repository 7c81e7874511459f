//go:build linux

package bench

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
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
		if p.game, err = tx.Games().Get(name); err == nil {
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

// stamp stores the nth copy, under a name, players, keys and marks of its own.
func (p pattern) stamp(tx *store.Tx, n, pair int, now time.Time) (err error) {
	g := p.game
	g.Seats = slices.Clone(g.Seats)
	unique := func(what string, i int) engine.Digest { return sha256.Sum256(fmt.Append(nil, what, n, " ", i)) }
	g.Name, g.Ledger.Seed = fmt.Sprint("stored-", n), unique("seed", 0)
	for i := range g.Seats {
		seat, ref := &g.Seats[i], store.SeatRef{Game: g.Name, Role: g.Seats[i].Role}
		member, errMember := tx.MembersTable().Enrol(player(2*pair+i), "")
		seat.Member, err = member.ID, errors.Join(err, errMember, tx.Answers().Put(ref, p.answers[seat.Role]))
		for number := range seat.Key {
			secret := unique(string(seat.Role), number)
			err = errors.Join(err, tx.Keys().Put(message.NewKey([10]byte(secret[:10])), store.KeyRef{SeatRef: ref, Number: number + 1}))
		}
	}
	for i, entry := range p.journal {
		seen := store.SeenMark{At: now, Folder: mailbox.Handled}
		err = errors.Join(err, tx.Journals().Append(g.Name, entry), tx.SeenLetters().Put(unique("letter", i), seen), tx.SeenLetters().Put(unique("delivery", i), seen))
	}
	if g.Status.Over() {
		err = errors.Join(err, tx.Journals().Pack(g.Name, len(p.journal)), tx.ResultsTable().Add(store.Result{At: now, Pool: g.Pool(), Game: g.Name, Summary: g.Status.Result.Summary}))
	} else {
		_, errClock := clock.Schedule(tx, g, now)
		err = errors.Join(err, errClock, tx.Seats().Reindex(g.Name, nil, g.Seats))
	}
	return errors.Join(err, tx.Games().IndexID(g), tx.Games().Put(g))
}

// grownClub has so many games, of which a tenth are running, and a member for every five.
func grownClub(b *testing.B, games int) *club {
	const played = 10
	c := openClub(b, b.TempDir())
	var patterns []pattern
	for n := range played {
		name := fmt.Sprint("played-", n)
		if c.begin(name, n); n > 0 {
			c.playOut(name)
		} else {
			c.play(c.turn(name), 2)
		}
		patterns = append(patterns, c.pattern(name))
	}
	// A commit for each would take hours, and a large one would leave more free pages than a club ever has.
	together := max(1, games/2000)
	for first := played; first < games; first += together {
		must(b, c.Store.Update(func(tx *store.Tx) (err error) {
			for n := first; n < min(games, first+together); n++ {
				err = errors.Join(err, patterns[n%played].stamp(tx, n, n/played, c.Now()))
			}
			return err
		}))
	}
	return c
}

// BenchmarkGrowth compares a large club with one of 100 games, turn about.
func BenchmarkGrowth(b *testing.B) {
	program, clubs := build(b), []*club{grownClub(b, *storedGames), grownClub(b, 100)}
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
		d, most := serve(b, program, clubs[0].data), 0.0
		until(b, "a backup", func() bool { most = max(most, d.megabytes("RssAnon")); return d.logged("made a backup") })
		info, err := os.Stat(database(clubs[0].data))
		must(b, err)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(most, "peak-MB")
		b.ReportMetric(time.Since(d.began).Seconds(), "backup-s")
		b.ReportMetric(float64(info.Size())/1e6, "file-MB")
		serve(b, program, clubs[1].data).await("made a backup", 1)
	})
	b.Run("start-up", func(b *testing.B) {
		both(b, 15, median, func(n int) time.Duration {
			d := serve(b, program, clubs[n].data)
			defer d.stop()
			return d.await("watching the inbox", 1).Sub(d.began)
		})
	})
	b.Run("idle-minute", func(b *testing.B) {
		const settling, minutes = 5 * time.Second, 2
		large, small := serve(b, program, clubs[0].data), serve(b, program, clubs[1].data)
		time.Sleep(settling)
		before, beforeSmall := large.processor(), small.processor()
		time.Sleep(minutes * time.Minute)
		compare(b, "large", (large.processor()-before)/minutes, "small", (small.processor()-beforeSmall)/minutes)
		b.ReportMetric(large.megabytes("RssAnon"), "large-MB")
	})
}
