//go:build linux

package bench

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// bareCommit returns a timer of one small record's commit to a database of its own.
func bareCommit(b *testing.B) func() time.Duration {
	db, err := bolt.Open(filepath.Join(b.TempDir(), "bare.db"), 0o600, nil)
	must(b, err)
	b.Cleanup(func() { _ = db.Close() })
	return func() time.Duration {
		began := time.Now()
		must(b, db.Update(func(tx *bolt.Tx) error {
			bucket, err := tx.CreateBucketIfNotExists([]byte("records"))
			if err != nil {
				return err
			}
			return bucket.Put(binary.BigEndian.AppendUint64(nil, uint64(tx.ID())), make([]byte, 100))
		}))
		return time.Since(began)
	}
}

// BenchmarkLetter times letters from their bytes to their commit, turn about with bare commits.
func BenchmarkLetter(b *testing.B) {
	against := func(b *testing.B, letter func() time.Duration) {
		commit := bareCommit(b)
		var letters, commits []time.Duration
		for b.Loop() {
			letters = append(letters, letter())
			commits = append(commits, commit())
		}
		compare(b, "letter", mean(letters), "commit", mean(commits))
	}
	b.Run("receipt", func(b *testing.B) {
		c := openClub(b, b.TempDir())
		n := 0
		c.begin("g", 0)
		seat, _ := c.awaited("g")
		against(b, func() time.Duration {
			n++
			took, _ := c.play(c.reply(seat, fmt.Sprintf("SET BLUFF %+d", n%2+1)), 1)
			return took
		})
	})
	b.Run("turn", func(b *testing.B) {
		c := openClub(b, b.TempDir())
		next := c.turns(10)
		against(b, func() time.Duration { took, _ := c.play(next(), 2); return took })
	})
}

// BenchmarkReport makes a queued report ready to send, with its HTML and its map.
func BenchmarkReport(b *testing.B) {
	c := openClub(b, b.TempDir())
	var queued []store.QueuedMessage
	for next := c.turns(4); len(queued) < 100; {
		_, sent := c.play(next(), 2)
		queued = append(queued, sent...)
	}
	n := 0
	size := 0
	for b.ReportAllocs(); b.Loop(); n++ {
		raw, err := c.RenderRich(queued[n%len(queued)]).Compose(message.From{Address: clubAddress})
		must(b, err)
		size += len(raw)
	}
	b.ReportMetric(float64(size/n)/1000, "KB/report")
}
