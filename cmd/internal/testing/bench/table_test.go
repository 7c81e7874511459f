//go:build linux

package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine/table"
	"github.com/induna/induna/store"
)

// tableAged opens a table and plays so many acts at it. It returns a timer of the next.
func (c *club) tableAged(name string, age int) func() time.Duration {
	_, err := c.Start(admin.NewGame{
		Name: name, Rules: "table", ScenarioName: "sampler", Scenario: table.Rules{}.About().Variants["sampler"],
		Players: []admin.Player{{Role: "north", Address: player(0)}, {Role: "south", Address: player(1)}},
	})
	must(c.tb, err)
	c.collect()
	acts := []string{"ROLL 2d6+1 attack", "DRAW events\nSEAL plan: left", "ROLL ON combat 2-1", "PLAY HAND\nREVEAL plan\nRESHUFFLE events", "HIDE Hornet AT A1\nSEARCH A2"}
	played := 0
	act := func() time.Duration {
		took, _ := c.play(c.reply(store.Addressee{To: player(0), Game: name}, acts[played%len(acts)]), 2)
		played++
		return took
	}
	for played < age {
		act()
	}
	return act
}

// BenchmarkTableAct compares the acts around the 5,000th of one table with those around the 50th of tables in another
// club, turn about.
func BenchmarkTableAct(b *testing.B) {
	const (
		tables = 20
		each   = 50
	)
	old := openClub(b, b.TempDir()).tableAged("old", 5000-tables*each/2)
	youngClub := openClub(b, b.TempDir())
	var late, early []time.Duration
	for n := range tables {
		young := youngClub.tableAged(fmt.Sprint("young-", n), 50-each/2)
		for range each {
			late = append(late, old())
			early = append(early, young())
		}
	}
	compare(b, "act5000", mean(late), "act50", mean(early))
}
