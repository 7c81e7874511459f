// Package builtin offers Induna's own games to any program: Zulu War with its
// command odds, Diplomacy with its commands adjudicate and board, and the table.
package builtin

import (
	"github.com/induna/induna/cmd/app"
	"github.com/induna/induna/cmd/internal/games"
)

// Games returns the built-in games, with Zulu War first.
func Games() []app.Game {
	kits := games.Kits()
	commands := map[string][]app.Command{
		"zuluwar": {{
			Name: "odds", Help: "Work out the chances in a Zulu War battle.", Flags: &oddsCommand{},
		}},
		"diplomacy": {{
			Name: "adjudicate", Help: "Play Diplomacy phases, given as JSON Lines on standard input.", Flags: &adjudicateCommand{},
		}, {
			Name: "board", Help: "List, check, draw and convert Diplomacy boards.", Flags: &boardCommand{},
		}},
	}
	var all []app.Game
	for _, rules := range games.All() {
		name := rules.About().Name
		all = append(all, app.Game{Rules: rules, Kit: kits[name], Commands: commands[name]})
	}
	return all
}
