//go:build linux

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// bytesInUse counts the database's pages that are not free, whole.
func (c *club) bytesInUse() (used int) {
	file := filepath.Join(c.data, "copy.db") // The club has the original locked.
	copyFile(c.tb, database(c.data), file)
	defer func() { must(c.tb, os.Remove(file)) }()
	db, err := bolt.Open(file, 0o600, &bolt.Options{ReadOnly: true})
	must(c.tb, err)
	defer db.Close()
	must(c.tb, db.View(func(tx *bolt.Tx) error {
		return tx.ForEach(func(_ []byte, b *bolt.Bucket) error {
			s := b.Stats()
			used += s.BranchAlloc + s.LeafAlloc
			return nil
		})
	}))
	return used
}

// footprint is what some games took, in all.
type footprint struct{ games, letters, bytes int }

func (f footprint) kilobytes() float64 { return float64(f.bytes) / 1000 / float64(f.games) }

// finishedGames plays whole games by letter, and counts what they add to the database. A long one has 25 letters or more.
func finishedGames(tb testing.TB, games int) (all, long footprint) {
	c := openClub(tb, tb.TempDir())
	// The first game also stores the scenario.
	c.begin("first", games)
	c.playOut("first")
	for n := range games {
		before := c.bytesInUse()
		c.begin(fmt.Sprint("g", n), n)
		letters := c.playOut(fmt.Sprint("g", n))
		bytes := c.bytesInUse() - before
		all = footprint{all.games + 1, all.letters + letters, all.bytes + bytes}
		if letters >= 25 {
			long = footprint{long.games + 1, long.letters + letters, long.bytes + bytes}
		}
	}
	return all, long
}

func BenchmarkFinishedGame(b *testing.B) {
	all, long := finishedGames(b, 200)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(all.kilobytes(), "KB/game")
	b.ReportMetric(float64(all.letters)/float64(all.games), "letters/game")
	b.ReportMetric(long.kilobytes(), "KB/long-game")
	b.ReportMetric(float64(long.letters)/float64(long.games), "letters/long-game")
	b.ReportMetric(float64(long.games), "long-games")
}

func TestAFinishedGameTakesUnder100KB(t *testing.T) {
	if all, _ := finishedGames(t, 8); all.kilobytes() > 100 || all.letters < 80 {
		t.Errorf("%d games, with %d letters in all, take %.0f KB each", all.games, all.letters, all.kilobytes())
	}
}
