package store

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/induna/induna/engine"
)

func TestAnUpgradeIndexesRunningAndHeldGames(t *testing.T) {
	file := filepath.Join(t.TempDir(), "db")
	s, err := Open(file, time.Time{})
	must(t, err)
	games := []Game{
		{Name: "Held", Rules: "known", Arrangements: Arrangements{Hold: &Hold{Cause: HoldBehind}}},
		{Name: "Orphan", Rules: "lost"},
		{Name: "Moved", Rules: "lost", Arrangements: Arrangements{Hold: &Hold{Cause: HoldMoved}}},
		{Name: "Over", Rules: "lost", Status: engine.Status{Result: &engine.Result{}}},
	}
	for n := range 50 {
		games = append(games, Game{Name: fmt.Sprint("g", n), Rules: []string{"a", "known", "z"}[n%3]})
	}
	must(t, s.Update(func(tx *Tx) error {
		for _, g := range games {
			must(t, put(tx, gamesBucket, gameKey(g.Name), g))
		}
		return put(tx, clubBucket, key("format"), 1)
	}))
	must(t, s.Close())

	s, err = Open(file, time.Time{})
	must(t, err)
	defer s.Close()
	must(t, s.View(func(tx *Tx) error {
		asked := 0
		orphans, err := tx.Games().RunningWithoutRules(func(rules string, _ int) bool { asked++; return rules != "lost" }, 20)
		must(t, err)
		held, err := tx.Games().OnHold(20)
		if !slices.Equal(orphans, []RulesInUse{{Rules: "lost", Game: "Orphan"}}) || !slices.Equal(held, []string{"Held"}) || asked != 4 {
			t.Errorf("without rules: %v, after %d questions; on hold: %v", orphans, asked, held)
		}
		return err
	}))
}
