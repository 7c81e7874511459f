package engine

import (
	"fmt"
	"strings"
)

// About describes a set of rules.
type About struct {
	// Name is the word given to --rules, and Title the name that players read.
	Name, Title string
	// Version rises whenever the same orders and dice could end differently.
	Version int
	// Roles must all be filled. Nil lets the players name their own.
	Roles []Role
	// Scenario is played when no other is given.
	Scenario []byte
	// Variants are all the built-in scenarios, by name.
	Variants map[string][]byte
	// Showcase, if set, names a variant that is short enough to show or to sample.
	Showcase string
	// Until, if set, returns a scenario changed to end in some year.
	Until func(scenario []byte, year int) ([]byte, error)
	// Entitle is set if a scenario is a box, which members may bring, for a game with a title of its own.
	// It checks one, and returns it with its title: the one given or, if that is empty, the box's own.
	Entitle func(box []byte, title string) ([]byte, string, error)
	// Relays says that the players keep the board themselves, so that their files are passed on, and no bot can stand in.
	Relays bool
	// Overt says that one view tells a finished game's whole story.
	Overt bool
	// SetUpStep says that a game can be asked to open with one.
	SetUpStep bool
	// Handicaps says that it is won on points, which a role can be given at the start.
	Handicaps bool
}

// Sample is the scenario to show the game by.
func (a About) Sample() []byte {
	if a.Showcase != "" {
		return a.Variants[a.Showcase]
	}
	return a.Scenario
}

// Cast is the roles to show the game with.
func (a About) Cast() []Role {
	if a.Roles == nil {
		return []Role{"north", "south"}
	}
	return a.Roles
}

// OwnTitle is that of the game which a scenario is for, if it is not simply the rules'.
func (a About) OwnTitle(scenario []byte) (title string) {
	if a.Entitle != nil {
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
