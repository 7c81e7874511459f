package moderator_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/store"
)

func TestATournamentThatPlayDidNotDecideHasNoWinner(t *testing.T) {
	noResult := func(c *clubhouse, game, _, _ string) { c.does(master, "END "+game) }
	draw := func(c *clubhouse, game, zulu, british string) {
		c.order(zulu, game, "DRAW")
		c.order(british, game, "DRAW")
	}
	for name, play := range map[string]struct {
		format string
		end    func(c *clubhouse, game, zulu, british string)
	}{
		"a round-robin with no results": {"ROUND-ROBIN", noResult},
		"a Swiss with only byes":        {"SWISS", noResult},
		"a knockout of draws":           {"KNOCKOUT", draw},
		"a final with no result": {"KNOCKOUT", func(c *clubhouse, game, zulu, british string) {
			if game == "cup-r2-1" {
				noResult(c, game, zulu, british)
			} else {
				c.byAlphabet(game, zulu, british)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			c := entered(t, play.format, "Anne", "Bob", "Carol")
			c.does(master, "START cup")
			c.wait(0)
			for games := 1; games > 0; {
				games, _ = c.round(func(game, zulu, british string) { play.end(c, game, zulu, british) })
			}
			c.says(c.newest[anne], "cup ends with no winner", "!won by", "!Anne goes on")
			c.does(bob, "TOURNAMENTS cup", "ended with no winner")
		})
	}
}

func TestADatabaseErrorIsNotTheSendersMistake(t *testing.T) {
	file := filepath.Join(t.TempDir(), "db")
	c := clubIn(t, file, 1).admit()
	c.does(master, "TOURNAMENT cup KNOCKOUT")
	stored, err := os.ReadFile(file)
	c.must(err)
	damaged, err := os.OpenFile(file, os.O_WRONLY, 0)
	c.must(err)
	_, err = damaged.Write(bytes.ReplaceAll(stored, []byte(`"knockout"`), []byte(`"knockoff"`)))
	c.must(errors.Join(err, damaged.Close()))

	var obeyed error
	_ = c.Store.Update(func(tx *store.Tx) error { // It fails whatever becomes of the command.
		commands := command.Read([]string{"TOURNAMENT cup SWISS"}, "", func(string) bool { return false }).Commands
		_, obeyed = club.Run(c.In(tx).Club, clubtx.Sender{Host: true}, commands)
		return obeyed
	})
	if _, ok := errors.AsType[*store.DamageError](obeyed); !ok {
		t.Errorf("the command gave %v, and not the damage", obeyed)
	}
}
