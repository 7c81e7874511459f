package games

import (
	"bytes"
	"errors"
	"testing"

	"github.com/induna/induna/cmd/app"
	"github.com/induna/induna/cmd/app/apptest"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/enginetest"
)

var disguises = map[string]enginetest.Disguise{
	"zuluwar":   disguiseZuluWar,
	"diplomacy": disguiseDiplomacy,
	"table":     disguiseTable,
}

func TestEveryGameConforms(t *testing.T) {
	for _, rules := range All() {
		about := rules.About()
		t.Run(about.Name, func(t *testing.T) {
			t.Parallel()
			if disguises[about.Name] == nil {
				t.Fatal("the game has no disguise; see docs/develop/adding-a-game.md")
			}
			game := app.Game{Rules: rules, Kit: Kits()[about.Name]}
			suites := apptest.NewSuites(t, game, disguises[about.Name])
			if game.Kit.Pictures["map.png"] != nil {
				suites.Letters.Render = requireMap(suites.Letters.Render)
			}
			// Maps are slow to draw, so a game that has years is stopped after its first.
			if about.Until != nil {
				scenario, err := about.Until(about.Scenario, 1901)
				if err != nil {
					t.Fatal(err)
				}
				suites.Letters.Setup.Scenario = scenario
			}
			suites.Run(t)
		})
	}
}

func requireMap(render func(engine.View) ([]byte, error)) func(engine.View) ([]byte, error) {
	return func(view engine.View) ([]byte, error) {
		sent, err := render(view)
		if err == nil && !bytes.Contains(sent, []byte(`"cid:map.png"`)) {
			return nil, errors.New("a report does not show the map")
		}
		return sent, err
	}
}
