package app

import (
	"strings"
	"testing"

	"github.com/induna/induna/engine/enginetest/toys"
)

type emptyCommand struct{}

func (emptyCommand) Run() error { return nil }

func TestAMistakeInTheListOfGamesIsNamed(t *testing.T) {
	auction := Game{Rules: toys.Auction{}}
	clashing := Game{Rules: toys.Tavern{}, Commands: []Command{{Name: "serve", Flags: &emptyCommand{}}}}
	for want, games := range map[string][]Game{
		"built with no games":            nil,
		"game 2 of the program has no r": {auction, {}},
		"two games called auction":       {auction, auction},
		"two commands called serve":      {auction, clashing},
	} {
		program, err := newProgram(games)
		if err == nil {
			_, err = program.Parser()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
