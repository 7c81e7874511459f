// Package apptest tests a game as a program would run it, from inside or outside this module.
//
// [Conform] plays it at random, and holds its rules, letters and pictures to the
// engine's contract and to secrecy. [Start] begins one game that a test then plays
// by letters, through the real daemon and its post office on this machine.
package apptest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/induna/induna/cmd/app"
	"github.com/induna/induna/cmd/internal/host/config"

	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/enginetest"
	"github.com/induna/induna/templates"
)

// Conform runs the whole conformance suite on a game. The disguise may be nil only if the game has no secrets.
func Conform(t *testing.T, game app.Game, disguise enginetest.Disguise) {
	t.Helper()
	NewSuites(t, game, disguise).Run(t)
}

// Suites are the runs that Conform makes. A test may change them first, to give a long game a shorter scenario, say.
type Suites struct {
	// Views plays many games, and compares only views and the plain bot's orders.
	Views enginetest.Suite
	// Letters plays a few, and also compares each report's text, HTML and pictures.
	Letters enginetest.Suite
	// SearchingBot plays one with the bot's quick skill.
	SearchingBot enginetest.Suite

	game app.Game
}

// NewSuites returns the usual runs for a game, on its sample scenario.
func NewSuites(t *testing.T, game app.Game, disguise enginetest.Disguise) Suites {
	t.Helper()
	about := game.Rules.About()
	roles := about.SampleRoles()
	// A third seat shows what two must keep from it.
	if about.PlayersNameRoles() {
		roles = append(roles, "east")
	}
	set, err := withGame(config.Config{}, game).Kits.Load()
	if err != nil {
		t.Fatalf("loading the templates: %v", err)
	}
	suite := enginetest.Suite{
		Rules: game.Rules, Setup: engine.Setup{Version: about.Version, Roles: roles, Scenario: about.Sample()},
		Skill: engine.Plain, Games: 45, MaxActs: 1000, Disguise: disguise,
	}
	s := Suites{Views: suite, Letters: suite, SearchingBot: suite, game: game}
	s.Letters.Games = 3
	s.Letters.Setup.SetUpStep = about.SetUpStep
	s.Letters.Render = func(view engine.View) ([]byte, error) {
		known := templates.Game{Name: "g", Rules: about.Name, Role: roles[0], View: view, Status: engine.Status{WaitingFor: roles}}
		return renderReport(set, game.Kit, known)
	}
	s.SearchingBot.Games = 1
	s.SearchingBot.Skill = engine.Quick
	// More roles make for long games, and for many views of each position.
	if len(roles) > 2 {
		s.Views.Games = 6
		s.Letters.Games = 1
	}
	return s
}

// Run makes each run a parallel subtest. One more writes every kind of letter and page with the game's templates.
func (s Suites) Run(t *testing.T) {
	t.Helper()
	noOverrides := t.TempDir()
	checks := map[string]func() error{
		"views":                s.Views.Check,
		"letters":              s.Letters.Check,
		"searching bot":        s.SearchingBot.Check,
		"every kind of letter": func() error { return instance.CheckTemplates(withGame(config.Config{}, s.game), noOverrides) },
	}
	for name, check := range checks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if err := check(); err != nil {
				t.Error(err)
			}
		})
	}
}

// renderReport returns all that a view could put in a letter: a report in both forms, and every picture.
func renderReport(set *templates.Set, kit templates.Kit, game templates.Game) ([]byte, error) {
	letter := templates.Letter{Report: true, News: true, Game: game}
	page, err := set.Write(letter)
	if err != nil {
		return nil, err
	}
	rich, err := set.Illustrate(letter)
	if err != nil {
		return nil, err
	}
	if rich.HTML == "" {
		return nil, errors.New("the report is too long to have any HTML")
	}
	sent := []byte(page.Subject + page.Text + rich.HTML)
	notShown := maps.Clone(kit.Pictures)
	for _, file := range rich.Enclosures {
		sent = append(sent, file.Data...)
		delete(notShown, file.Name)
	}
	// A picture that no report shows may be in a receipt.
	for _, name := range slices.Sorted(maps.Keys(notShown)) {
		png, err := notShown[name](game.View)
		if err != nil {
			return nil, fmt.Errorf("drawing %s: %w", name, err)
		}
		sent = append(sent, png...)
	}
	return sent, nil
}

// withGame returns some settings for a program that has one game and no other.
func withGame(settings config.Config, game app.Game) config.Config {
	settings.Rules = engine.Library{game.Rules}
	settings.Kits = templates.Kits{game.Rules.About().Name: game.Kit}
	return settings
}
