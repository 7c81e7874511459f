//go:build linux

package bench

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/club/oldfiles"
	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/site"
	"github.com/induna/induna/cmd/internal/moderator/admin"
)

// importHistory gives a club some rated old results over 20 years, with a past member for every ten games.
// A third of the games are for seven, and the two players of the first pair are in a tenth each.
func (c *club) importHistory(games int) {
	rng := rand.New(rand.NewPCG(1, 2))
	sheet := []string{"name,date,game,players,sides,outcome,event"}
	for i := range games {
		title := "Zulu War"
		sides := []string{"Zulu", "British"}
		if i%3 == 0 {
			title = "Diplomacy"
			sides = strings.Fields("Austria England France Germany Italy Russia Turkey")
		}
		var players []string
		for _, n := range rng.Perm(games / 10)[:len(sides)] {
			players = append(players, fmt.Sprint("Past Member", n))
		}
		if i%10 < 2 {
			players[0] = fmt.Sprint("Present Member", i%10)
		}
		date := time.Date(2000, 1, 1+i*20*365/games, 0, 0, 0, 0, time.UTC)
		sheet = append(sheet, fmt.Sprintf("old-%d,%s,%s,%s,%s,%s,Cup %d", i, date.Format(time.DateOnly), title,
			strings.Join(players, "; "), strings.Join(sides, "; "), players[rng.IntN(len(players))], i/50))
	}
	reader := oldfiles.NewReader(oldfiles.Options{Rules: c.Rules, Zone: time.UTC, Now: c.Now(), Rated: true})
	must(c.tb, reader.Add(oldfiles.Source{Path: "results.csv"}, strings.NewReader(strings.Join(sheet, "\n"))))
	_, err := c.ImportOld(admin.OldBatch{Arrivals: slices.Collect(reader.Arrivals())})
	must(c.tb, errors.Join(append(reader.Faults, err)...))
}

// largestList returns the size of the largest file on a site that is no one game's.
func largestList(tb testing.TB, folder string) (size int64) {
	must(tb, filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == "games" {
			return fs.SkipDir
		}
		info, err := entry.Info()
		if err == nil && !entry.IsDir() {
			size = max(size, info.Size())
		}
		return err
	}))
	return size
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// siteCost is that of one update of the site.
type siteCost struct {
	took        time.Duration
	files       int
	allocations uint64
}

func reportMedian(b *testing.B, change string, costs []siteCost) {
	slices.SortFunc(costs, func(x, y siteCost) int { return cmp.Compare(x.took, y.took) })
	median := costs[len(costs)/2]
	b.ReportMetric(median.took.Seconds()*1000, change+"-ms")
	b.ReportMetric(float64(median.files), change+"-files")
	b.ReportMetric(float64(median.allocations), change+"-allocs")
}

// BenchmarkSite times the daemon's update of the site after a move, and after the end of a rated game, in clubs with a short
// and a long history. It also times the first build, and a check of the whole site by the host's command.
func BenchmarkSite(b *testing.B) {
	for _, history := range []int{100, 10_000} {
		b.Run(fmt.Sprint("games=", history), func(b *testing.B) {
			c := openClub(b, b.TempDir())
			for n := range 2 {
				_, err := c.ImportRoster(admin.Roster{File: fmt.Appendf(nil, "address,name\n%s,Present Member%d\n", player(n), n)})
				must(b, err)
			}
			c.importHistory(history)
			settings, err := config.Load(c.data, "")
			must(b, err)
			settings.Rules = c.Rules
			settings.Kits = games.Kits()
			settings.Archive = b.TempDir()
			endpoint := &control.Club{Moderator: c.Moderator}
			follower := site.Follow(settings, endpoint, c.Pages)
			defer follower.Close()
			update := func() (cost siteCost) {
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				began := time.Now()
				work, err := follower.Update(b.Context())
				cost.took = time.Since(began)
				must(b, err)
				runtime.ReadMemStats(&after)
				cost.files = work.Written
				cost.allocations = after.Mallocs - before.Mallocs
				return cost
			}
			idle := liveHeap()
			first := update()
			held := liveHeap() - idle

			var moves, ends []siteCost
			for b.Loop() {
				game := fmt.Sprint("new-", len(moves))
				_, err := c.Start(admin.NewGame{Name: game, Rules: "zuluwar", Rated: true, Players: []admin.Player{
					{Role: "zulu", Address: player(0)}, {Role: "british", Address: player(1)},
				}})
				must(b, err)
				c.collect()
				update()
				c.play(c.turn(game), 2)
				moves = append(moves, update())
				_, err = c.Command(admin.MasterCommand{Lines: []string{"ADJUDICATE " + game + " zulu"}})
				must(b, err)
				ends = append(ends, update())
			}
			began := time.Now()
			_, err = site.Build(b.Context(), settings, endpoint, settings.Archive, nil)
			must(b, err)
			b.ReportMetric(time.Since(began).Seconds(), "check-s")
			b.ReportMetric(first.took.Seconds(), "first-build-s")
			reportMedian(b, "move", moves)
			reportMedian(b, "end", ends)
			b.ReportMetric(float64(largestList(b, settings.Archive))/1000, "largest-list-KB")
			b.ReportMetric(held/1e6, "held-MB")
			b.ReportMetric(0, "ns/op")
		})
	}
}
