package games

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/induna/induna/cmd/internal/toys/raid"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/enginetest"
	"github.com/induna/induna/templates"
)

var disguises = map[string]func([]byte, engine.Role, *rand.Rand) ([]byte, error){
	"zuluwar":   disguiseZuluWar,
	"diplomacy": disguiseDiplomacy,
	"table":     disguiseTable,
	"raid":      disguiseRaid,
}

// illustrated are the games whose reports must have a picture.
var illustrated = []string{"zuluwar", "diplomacy"}

func TestEveryGameConforms(t *testing.T) {
	pages, err := Kits().Load(os.DirFS("../toys/raid/letters"))
	if err != nil {
		t.Fatal(err)
	}
	for _, rules := range append(All(), raid.Rules{}) {
		about := rules.About()
		if disguises[about.Name] == nil {
			t.Fatalf("%s has no disguise; see docs/adding-a-game.md", about.Name)
		}
		// A third seat shows what two must keep from it.
		if about.Roles == nil {
			about.Roles = append(about.Cast(), "east")
		}
		plain := enginetest.Suite{
			Rules: rules, Setup: engine.Setup{Version: about.Version, Roles: about.Roles, Scenario: about.Sample()},
			Skill: engine.Plain, Games: 45, MaxActs: 1000, Disguise: disguises[about.Name],
		}
		worded, searching := plain, plain
		worded.Games, worded.Setup.SetUpStep = 3, about.SetUpStep
		worded.Render = func(view engine.View) ([]byte, error) {
			letter := templates.Letter{Report: true, News: true, Game: templates.Game{
				Name: "g", Rules: about.Name, Role: about.Roles[0], View: view, Status: engine.Status{WaitingFor: about.Roles},
			}}
			page, errPage := pages.Write(letter)
			rich, errRich := pages.Illustrate(letter)
			if rich.HTML == "" || len(rich.Enclosures) == 0 && slices.Contains(illustrated, about.Name) {
				return nil, errors.Join(errors.New("a report has no HTML, or no picture"), errRich)
			}
			sent := []byte(page.Subject + page.Text + rich.HTML)
			for _, picture := range rich.Enclosures {
				sent = append(sent, picture.Data...)
			}
			return sent, errPage
		}
		searching.Games, searching.Skill = 1, engine.Quick
		// More roles make for long games, and for many views of each position.
		if len(about.Roles) > 2 {
			plain.Games, worded.Games = 6, 1
		}
		if about.Until != nil {
			if worded.Setup.Scenario, err = about.Until(about.Scenario, 1901); err != nil {
				t.Fatal(err)
			}
		}
		for name, suite := range map[string]enginetest.Suite{"views": plain, "reports": worded, "searching bot": searching} {
			t.Run(about.Name+" "+name, func(t *testing.T) {
				t.Parallel()
				if err := suite.Check(); err != nil {
					t.Error(err)
				}
			})
		}
	}
}
