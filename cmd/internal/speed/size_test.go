//go:build linux

package speed

import (
	"fmt"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// bytesInUse counts a closed club's pages that are not free, whole.
func bytesInUse(tb testing.TB, data string) (used int) {
	db, err := bolt.Open(database(data), 0o600, &bolt.Options{ReadOnly: true})
	must(tb, err)
	defer db.Close()
	must(tb, db.View(func(tx *bolt.Tx) error {
		return tx.ForEach(func(_ []byte, b *bolt.Bucket) error {
			s := b.Stats()
			used += s.BranchAlloc + s.LeafAlloc
			return nil
		})
	}))
	return used
}

// finishedGames plays whole games by letter, and returns what each added to the database.
func finishedGames(tb testing.TB, games int) (kilobytes, letters float64) {
	c := openClub(tb, tb.TempDir())
	for n := range games {
		c.begin(fmt.Sprint("g", n), n)
		letters += float64(c.playOut(fmt.Sprint("g", n)))
	}
	must(tb, c.Store.Close())
	return float64(bytesInUse(tb, c.data)) / 1000 / float64(games), letters / float64(games)
}

func BenchmarkFinishedGame(b *testing.B) {
	for b.Loop() {
		kilobytes, letters := finishedGames(b, 50)
		b.ReportMetric(kilobytes, "KB/game")
		b.ReportMetric(letters, "letters/game")
	}
	b.ReportMetric(0, "ns/op")
}

func TestAFinishedGameTakesUnder100KB(t *testing.T) {
	if kilobytes, letters := finishedGames(t, 8); kilobytes > 100 || letters < 15 {
		t.Errorf("games of %.0f letters take %.0f KB each", letters, kilobytes)
	}
}
