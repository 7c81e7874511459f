package engine

import (
	"fmt"
	"slices"
	"strings"
)

// Role is a side in a game, in lower case.
type Role string

// Public is the role of an onlooker. Umpire sees everything, so its view is for
// the history of a game that has ended.
const (
	Public Role = ""
	Umpire Role = "*"
)

// Reserved reports whether a name would be misread in an order or a subject.
func (r Role) Reserved() bool {
	return slices.Contains([]Role{"all", "check", "to", "with", "from"}, r)
}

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

// Skill is how hard a bot thinks. It is a count of work and never a time, so the
// same view and randomness always give the same orders.
type Skill string

// Plain follows rules of thumb. Quick and Full search, where a game has a search.
const (
	Plain Skill = "plain"
	Quick Skill = "quick"
	Full  Skill = "full"
)

// Skills lists them, weakest first.
func Skills() []Skill { return []Skill{Plain, Quick, Full} }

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

// Setup is everything that a game pins when it starts.
type Setup struct {
	// Rules and Version are as in About.
	Rules    string
	Version  int
	Roles    []Role
	Scenario []byte
	// SetUpStep lets those who move second give standing orders before the first turn.
	SetUpStep bool
	Handicap  Handicap
}

// Handicap is the victory points that roles start with.
type Handicap map[Role]int

// MostHandicap is the most points that a role can be given.
const MostHandicap = 999

// MostSeats is the most roles that a game can have.
const MostSeats = 50

// Admit reports why these rules cannot play a set-up's version or roles.
func (a About) Admit(s Setup) error {
	if s.Version < 1 || s.Version > a.Version {
		return fmt.Errorf("this game uses version %d of the %s rules, and this program knows versions up to %d",
			s.Version, a.Title, a.Version)
	}
	if s.SetUpStep && !a.SetUpStep {
		return fmt.Errorf("%s has no set-up step", a.Title)
	}
	for role, points := range s.Handicap {
		if !a.Handicaps || !slices.Contains(s.Roles, role) || points < 1 || points > MostHandicap {
			return fmt.Errorf("in %s, the role %q cannot be given %d points", a.Title, role, points)
		}
	}
	if n := len(s.Roles); a.Roles == nil && (n < 2 || n > MostSeats) {
		return fmt.Errorf("this game is for 2 to %d players, not %d", MostSeats, n)
	}
	for i, role := range s.Roles {
		switch {
		case role == Public || role == Umpire:
			return fmt.Errorf("every seat in %s needs a role", a.Title)
		case role.Reserved():
			return fmt.Errorf("%q has a meaning of its own in letters, so it cannot name a role", role)
		case slices.Contains(s.Roles[:i], role):
			return fmt.Errorf("the role %s is given twice", role)
		case a.Roles != nil && !slices.Contains(a.Roles, role):
			return fmt.Errorf("%s has no role %q; its roles are %s", a.Title, role, JoinRoles(a.Roles))
		}
	}
	for _, role := range a.Roles {
		if !slices.Contains(s.Roles, role) {
			return fmt.Errorf("%s needs a player for the role %s", a.Title, role)
		}
	}
	return nil
}

// JoinRoles lists roles with commas between.
func JoinRoles(roles []Role) string {
	names := make([]string, len(roles))
	for i, role := range roles {
		names[i] = string(role)
	}
	return strings.Join(names, ", ")
}

// Outcome is what came of playing orders.
type Outcome struct {
	// Step is true if others can tell that the game moved on, and false for
	// sealed and standing orders. Only a step may roll dice.
	Step   bool
	Events []Event
}

// Reading is a view's opinion of some typed lines.
type Reading struct {
	// Lines has one entry for each line given, in order.
	Lines []Line
	// Decides is true if the orders answer the role's decision point. Orders
	// that do not, such as standing orders, may come with an older key.
	Decides bool
	// Interim is true of deciding orders that are not those which the game is waiting for.
	Interim bool
	// Secret is true if an order, right or wrong, holds what others must not read. It Lodges if that is
	// a text, of which an attached file might be thought a part.
	Secret, Lodges bool
	// OutOfTurn is true if the role may not give these orders at present.
	OutOfTurn bool
	// Remarks are sentences about the orders as a whole, such as what they leave undone.
	Remarks []string
}

// Verdict says what a typed line is.
type Verdict int

// A line is Ignored unless it is an order or looks like an attempt at one. A
// Query asks the rules something, and is answered but never played.
const (
	Ignored Verdict = iota
	Accepted
	Wrong
	Query
)

// Line is one typed line and what was made of it.
type Line struct {
	Text    string
	Verdict Verdict
	// Note is an order or query as understood, or why a wrong one is wrong.
	Note string
	// Suggestion is a likely correction, if there is one.
	Suggestion string
}

// With returns the lines that got a verdict.
func (r Reading) With(v Verdict) []Line {
	var lines []Line
	for _, line := range r.Lines {
		if line.Verdict == v {
			lines = append(lines, line)
		}
	}
	return lines
}

// Orders returns, as typed, every line that was accepted or wrong.
func (r Reading) Orders() []string {
	var orders []string
	for _, line := range r.Lines {
		if line.Verdict == Accepted || line.Verdict == Wrong {
			orders = append(orders, line.Text)
		}
	}
	return orders
}
