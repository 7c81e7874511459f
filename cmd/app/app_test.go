package app

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/induna/induna/engine/enginetest/toys"
	"github.com/induna/induna/templates"
)

func TestMain(m *testing.M) {
	words := fstest.MapFS{"report.tmpl": {Data: []byte(`{{define "position"}}Bid now.{{end}}`)}}
	testscript.Main(m, map[string]func(){
		"with-auction": func() { Main(Game{Rules: toys.Auction{}, Kit: templates.Kit{Files: words}}) },
		"with-tavern":  func() { Main(Game{Rules: toys.Tavern{}}) },
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", RequireExplicitExec: true})
}

type emptyCommand struct{}

func (emptyCommand) Run() error { return nil }

func TestAMistakeInTheListOfGamesIsNamed(t *testing.T) {
	auction := Game{Rules: toys.Auction{}}
	clashing := Game{Rules: toys.Tavern{}, Commands: []Command{{Name: "serve", Flags: &emptyCommand{}}}}
	for want, games := range map[string][]Game{
		"built with no games":       nil,
		"game 2 of the program":     {auction, {}},
		"two games called auction":  {auction, auction},
		"two commands called serve": {auction, clashing},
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
