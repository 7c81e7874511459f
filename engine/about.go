package engine

import (
	"fmt"
	"strings"
)

// About describes a set of rules. Only Name, Title and Version must be set.
type About struct {
	// Name is the word given to --rules, and Title the name that players read.
	Name, Title string
	// Version rises whenever the same orders and dice could end differently.
	Version int
	// Shape is how turns are taken. It is AlternatingTurns unless set.
	Shape Shape
	// Roles must all be filled. If there are none, the players name their own.
	Roles []Role

	// Scenario is played when no other is given.
	Scenario []byte
	// Variants are all the built-in scenarios, by name.
	Variants map[string][]byte
	// Showcase, if set, names a variant that is short enough for a demonstration.
	Showcase string
	// Until, if set, returns a scenario changed to end in some year.
	Until func(scenario []byte, year int) ([]byte, error)
	// Entitle is set if a scenario is a box, which members may bring, for a game with a title of its own.
	// It checks a box, and returns it with its title: the one given or, if that is empty, the box's own.
	Entitle func(box []byte, title string) ([]byte, string, error)

	// Boards is set if the game can be played on other boards than the usual one, whose Roles these are.
	Boards Boards
	// Historian is set if old games can be brought in from elsewhere.
	Historian Historian

	// NoDice says that the game never rolls any.
	NoDice bool
	// NoBot says that the bot cannot play the game properly, so it is never given a player's seat.
	NoBot bool
	// Relays says that the players keep the board themselves, so the files that they attach are passed on.
	Relays bool
	// Overt says that the Umpire's view tells a finished game's whole story, so the archive
	// need not tell it again from each role's side.
	Overt bool
	// SetUpStep says that a game can be asked to open with a step for standing orders. See Setup.SetUpStep.
	SetUpStep bool
	// Handicaps says that the game is won on points, which a role can be given at the start.
	Handicaps bool
	// PartialDraws says that the game can be played with that option, and Teams with teams or a referee. See Options.
	PartialDraws, Teams bool
	// Fog says that it can be played with that option.
	Fog bool
	// Centres says that its State is a Scorer.
	Centres bool
	// OpenPosition says that every role sees the whole position, unless there is fog, so that it is no secret whether an order is right.
	OpenPosition bool
}

// PlayersNameRoles reports whether the players choose names for their roles, and so how many there are.
func (a About) PlayersNameRoles() bool { return len(a.Roles) == 0 }

// CanSeat reports whether the game can be played by some number of players.
func (a About) CanSeat(players int) bool {
	if a.PlayersNameRoles() {
		return players >= 2 && players <= MostSeats
	}
	return players == len(a.Roles)
}

// TakesBoxes reports whether members may bring a box and a title of their own.
func (a About) TakesBoxes() bool { return a.Entitle != nil }

// Sample is the scenario for a demonstration.
func (a About) Sample() []byte {
	if a.Showcase != "" {
		return a.Variants[a.Showcase]
	}
	return a.Scenario
}

// SampleRoles are the roles for a demonstration.
func (a About) SampleRoles() []Role {
	if a.PlayersNameRoles() {
		return []Role{"north", "south"}
	}
	return a.Roles
}

// BoxTitle is the title that a box gives its game. It is empty if the game goes by the title of the rules.
func (a About) BoxTitle(scenario []byte) (title string) {
	if a.TakesBoxes() {
		_, title, _ = a.Entitle(scenario, "") // Open reports any mistake.
	}
	return title
}

// Library is the games that a program knows.
type Library []Rules

// Find returns the rules with a name, in any letter case.
func (l Library) Find(name string) (Rules, error) {
	var known []string
	for _, rules := range l {
		if strings.EqualFold(rules.About().Name, name) {
			return rules, nil
		}
		known = append(known, rules.About().Name)
	}
	return nil, fmt.Errorf("there are no rules called %q; the choices are: %s", name, strings.Join(known, ", "))
}
