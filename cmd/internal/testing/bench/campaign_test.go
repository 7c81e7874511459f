//go:build linux

package bench

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// copyingEngine costs next to nothing, since it only copies reports that are ready beside its engine file.
const copyingEngine = `title = "Copies"
run = [["sh", "-c", 'cp "$0"/ready/* .', "{folder}"]]
orders = "orders.{seat}"
reports = ["report.{seat}"]
`

// campaignClub has the campaign "c", whose reports and world are made up afresh for each turn.
type campaignClub struct {
	*club
	folder string
	seats  int
	rng    *rand.Rand
}

func openCampaign(b *testing.B, seats int) *campaignClub {
	c := &campaignClub{club: openClub(b, b.TempDir()), folder: b.TempDir(), seats: seats, rng: rand.New(rand.NewPCG(1, 1))}
	must(b, os.Mkdir(filepath.Join(c.folder, "ready"), 0o700))
	request := admin.NewCampaign{Name: "c", HasWorld: true, Program: &store.Program{Engine: []byte(copyingEngine), Folder: c.folder}}
	for n := range seats {
		request.Players = append(request.Players, admin.Player{Role: engine.Role(fmt.Sprint("p", n)), Address: player(n)})
	}
	_, err := c.Campaigns().StartCampaign(b.Context(), request, bytes.NewReader(nil))
	must(b, err)
	c.collect()
	return c
}

// prose is made up in the manner of an Atlantis report, with numbers that do not repeat.
func (c *campaignClub) prose(size int) []byte {
	words := strings.Fields("plain forest swamp mountain leaders vikings elves horses swords silver grain herbs guard avoid behind")
	word := func() string { return words[c.rng.IntN(len(words))] }
	var text []byte
	for len(text) < size {
		text = fmt.Appendf(text, "* Unit (%d), %s, %d %s, %d %s. Weight: %d.\n", c.rng.IntN(9000), word(), c.rng.IntN(90), word(), c.rng.IntN(900), word(), c.rng.IntN(900))
	}
	return text
}

// prepare writes the next turn's files, and returns what they come to if each is compressed with gzip.
func (c *campaignClub) prepare(reportBytes, worldBytes int) (compressed int) {
	write := func(name string, size int) {
		text := c.prose(size)
		must(c.tb, os.WriteFile(filepath.Join(c.folder, "ready", name), text, 0o600))
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err := w.Write(text)
		must(c.tb, err)
		must(c.tb, w.Close())
		compressed += packed.Len()
	}
	write("world", worldBytes)
	for n := range c.seats {
		write(fmt.Sprint("report.p", n), reportBytes)
	}
	return compressed
}

// runTurn times one up to the commit of its letters.
func (c *campaignClub) runTurn() time.Duration {
	began := time.Now()
	_, err := c.Campaigns().RunTurn(c.tb.Context(), admin.TurnRequest{Name: "c"})
	must(c.tb, err)
	must(c.tb, c.WriteAll())
	took := time.Since(began)
	if sent := c.collect(); len(sent) != c.seats {
		c.tb.Fatalf("%d letters were queued for %d seats", len(sent), c.seats)
	}
	return took
}

// BenchmarkCampaignTurn must be run by itself for its memory to mean anything, since that is the whole process's.
func BenchmarkCampaignTurn(b *testing.B) {
	c := openCampaign(b, 500)
	c.prepare(100_000, 5_000_000)
	took := c.runTurn()
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took.Seconds(), "s/turn")
	b.ReportMetric(float64(usage.Maxrss)/1024, "peak-MB")
}

// BenchmarkCampaignLetter times letters of orders to a small new campaign and a large old one, turn about.
func BenchmarkCampaignLetter(b *testing.B) {
	small := openCampaign(b, 10)
	large := openCampaign(b, 1000)
	must(b, os.WriteFile(filepath.Join(large.folder, "ready", "report.p0"), large.prose(1000), 0o600))
	for range 199 {
		large.runTurn()
	}
	times := map[*campaignClub][]time.Duration{}
	for n := range 300 {
		for _, c := range []*campaignClub{small, large} {
			orders := message.Enclosure{Name: "orders.txt", MediaType: "text/plain", Data: c.prose(2000)}
			took, _ := c.play(c.reply(store.Addressee{To: player(n % (c.seats - 1)), Game: "c"}, "FINAL", orders), 1)
			times[c] = append(times[c], took)
		}
	}
	compare(b, "large", median(times[large]), "small", median(times[small]))
}

func BenchmarkCampaignStorage(b *testing.B) {
	c := openCampaign(b, 30)
	before := c.bytesInUse()
	compressed := 0
	for range 100 {
		compressed += c.prepare(30_000, 500_000)
		c.runTurn()
	}
	stored := c.bytesInUse() - before
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(stored)/1e6, "stored-MB")
	b.ReportMetric(float64(compressed)/1e6, "gzip-MB")
}
