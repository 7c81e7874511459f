package store

import (
	"slices"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// Terms are what players agree to before a game starts.
type Terms struct {
	// Pace is the time allowed for each step, and Grace how much more passes before the Late policy applies.
	Pace  time.Duration `json:"pace"`
	Grace time.Duration `json:"grace"`
	Late  LatePolicy    `json:"late"`
	Rated bool          `json:"rated,omitempty"`
	// Scoring, if set, gives each player a score when the game ends. If it is rated ByScore, ratings follow that and not only who won.
	Scoring Scoring `json:"scoring,omitempty"`
	ByScore bool    `json:"by_score,omitempty"`
	Manners
	Timing
}

// Scoring is a system that gives a score to each player of a game for many.
type Scoring string

// Only DrawSize can score a game that has no centres.
const (
	DrawSize    Scoring = "draw size"
	Squares     Scoring = "sum of squares"
	Carnage     Scoring = "Carnage"
	CarnageTied Scoring = "Carnage, tied"
	Carnage2023 Scoring = "Carnage 2023"
	CDiplo100   Scoring = "C-Diplo 100"
	CDiplo80    Scoring = "C-Diplo 80"
	Tribute     Scoring = "Tribute"
	OpenTribute Scoring = "OpenTribute"
	ManorCon    Scoring = "ManorCon"
)

// Timing is when turns that everyone plays at once are worked out.
type Timing struct {
	// Schedule, if set, gives fixed days and hours in place of a pace. Package clock reads it.
	Schedule string `json:"schedule,omitempty"`
	// NeverEarly is true if every turn waits for its deadline. Otherwise it is worked out once all orders have been final for the Delay.
	NeverEarly bool          `json:"never_early,omitempty"`
	Delay      time.Duration `json:"delay,omitempty"`
}

// Manners says how a game's players may talk, and whether they are named.
type Manners struct {
	Press PressRule `json:"press,omitempty"`
	// PublicPress allows press only to all.
	PublicPress bool `json:"public_press,omitempty"`
	// Anonymous hides who plays each role until the game is over.
	Anonymous bool `json:"anonymous,omitempty"`
}

// PressRule is whether press is signed.
type PressRule string

// White press is signed with its role, and Grey is not. Mixed press is white unless its author asks.
const (
	White   PressRule = ""
	Grey    PressRule = "grey"
	Mixed   PressRule = "mixed"
	NoPress PressRule = "none"
)

// LatePolicy is what is done when orders do not come.
type LatePolicy string

// The policies that can be agreed.
const (
	DefaultOrders LatePolicy = "default"
	StandIn       LatePolicy = "bot"
	Replacement   LatePolicy = "replace"
	Forfeit       LatePolicy = "forfeit"
)

// LatePolicies lists them all.
func LatePolicies() []LatePolicy { return []LatePolicy{DefaultOrders, StandIn, Replacement, Forfeit} }

// GameSpec is a game that has yet to be played.
type GameSpec struct {
	Rules string `json:"rules"`
	// Scenario names one of the rules' variants, or is empty for their own.
	Scenario string `json:"scenario,omitempty"`
	// Until is the last year, if one was agreed.
	Until int `json:"until,omitempty"`
	// Board is the ID of one that is not the usual, and Roles are its roles. It has its Title and, unless it is built in, its Box.
	Board string        `json:"board,omitempty"`
	Roles []engine.Role `json:"roles,omitempty"`
	// Fog hides from each role whatever is far from its own forces.
	Fog bool `json:"fog,omitempty"`
	// Title is the game's own, if it has one, and Box a scenario that a member brought.
	Title string `json:"title,omitempty"`
	Box   string `json:"box,omitempty"`
	// PartialDraws allows a draw that leaves out a survivor.
	PartialDraws bool `json:"partial_draws,omitempty"`
	// Teams, if set, is the number that the players make. If the game is Refereed, it has one more seat, for a referee.
	Teams    int  `json:"teams,omitempty"`
	Refereed bool `json:"refereed,omitempty"`
	Terms
}

// Pool names the ratings and the ladder that the game is for: its rules and, after a colon, any board, or any title however that is spelt.
func (spec GameSpec) Pool() string {
	switch {
	case spec.Board != "":
		return spec.Rules + ":" + spec.Board
	case spec.Title == "":
		return spec.Rules
	}
	return spec.Rules + ":" + spelling.Fold(spec.Title)
}

// Ranking is roles, best first, with those that tie together.
type Ranking [][]engine.Role

// Rank counts the roles that are preferred to one. Those left out tie for last.
func (r Ranking) Rank(role engine.Role) (rank int) {
	for _, tie := range r {
		if slices.Contains(tie, role) {
			break
		}
		rank += len(tie)
	}
	return rank
}
