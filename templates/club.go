package templates

import (
	"time"

	"github.com/induna/induna/engine"
)

// Terms are what a game's players agreed.
type Terms struct {
	Pace, Grace time.Duration
	// Late is "default", "bot", "replace" or "forfeit".
	Late  string
	Rated bool
	// Scoring names the system that the game is scored by, if any. If it is rated ByScore, ratings follow that.
	Scoring string `json:",omitempty"`
	ByScore bool   `json:",omitempty"`
	Manners
	Timing
}

// Timing is when turns that everyone plays at once are worked out.
type Timing struct {
	// Schedule, if any, gives the days and hours of the deadlines, in words.
	Schedule string `json:",omitempty"`
	// Unless a turn is NeverEarly, it is worked out once all orders have been final for the Delay.
	NeverEarly bool          `json:",omitempty"`
	Delay      time.Duration `json:",omitempty"`
}

// Manners are how a game's players may talk, and whether they are named.
type Manners struct {
	// Press is empty for white, or else "grey", "mixed" or "none". PublicPress allows it only to all.
	Press       string `json:",omitempty"`
	PublicPress bool   `json:",omitempty"`
	Anonymous   bool   `json:",omitempty"`
}

// Bill describes a game that has yet to be played.
type Bill struct {
	Title, Scenario string
	// Boxed is true if a member brought its box.
	Boxed bool `json:",omitempty"`
	Terms Terms
	// Floor is the least rating allowed, or 0.
	Floor int
	// Fog is true if each side is to see only what is near it.
	Fog bool `json:",omitempty"`
	// LastYear is 0 unless one was agreed.
	LastYear int `json:",omitempty"`
	// PartialDraws allows a draw that leaves out a survivor. Teams counts any, and Refereed says that one seat is a referee's.
	PartialDraws, Refereed bool `json:",omitempty"`
	Teams                  int  `json:",omitempty"`
}

// Offer is a game that wants players. It never shows a bid.
type Offer struct {
	Number int
	Bill
	// Sides is "choice", "lot", "bid" or "split", and Roles are those that nobody has chosen.
	Sides string
	Roles []engine.Role
	// Takers have agreed to play. Invited have seats kept for them, and Open counts the rest.
	// If the game is anonymous, neither are named, and Unnamed counts the first.
	Takers  []Taker
	Unnamed int `json:",omitempty"`
	Invited []string
	Open    int
	Until   time.Time
	Ladder  bool
	// Standby is true while a seat is kept for the standbys, which is Until.
	Standby bool `json:",omitempty"`
	// Game is set if the offer is of a seat in one that is running.
	Game, Phase string
	Turn        int
}

// Taker is a player in an offer.
type Taker struct {
	Name   string
	Role   engine.Role
	Rating Rating
	// Team numbers the one that they chose, if any.
	Team int `json:",omitempty"`
}

// Fixture is a game as a list of them shows it.
type Fixture struct {
	Name, Title string
	// Players is empty while the game is anonymous.
	Players []Seated
	Status  engine.Status
	// Deadline is zero if no clock is running.
	Deadline time.Time
	// Vacant are the roles whose seats it waits to have filled.
	Vacant []engine.Role
	// Late are those whose orders are overdue. Only a master is shown them.
	Late []engine.Role `json:",omitempty"`
}

// Card is what is known of a member. Only their own has anything after Abandoned.
type Card struct {
	Name    string
	Number  int
	Ratings []Rating
	// Reliability is a percentage, if there have been any Turns.
	Reliability, Turns, Abandoned int

	Own                  bool
	Addresses            []string
	Zone                 string
	TextOnly, Newsletter bool
	Vacations            []Vacation
	// VacationLeft is what remains of this year's allowance.
	VacationLeft time.Duration
}

// Vacation is a time in which a member's clocks do not run.
type Vacation struct{ From, To time.Time }

// Rating is a member's rating in one game or, with no Title, in all.
type Rating struct {
	Title       string `json:"title,omitempty"`
	Value       int    `json:"rating"`
	Deviation   int    `json:"deviation"`
	Provisional bool   `json:"provisional"`
	Games       int    `json:"games"`
	Won         int    `json:"won"`
	Drawn       int    `json:"drawn"`
	Lost        int    `json:"lost"`
}

// RatingChange is what one game did to a rating.
type RatingChange struct {
	Title         string
	Before, After Rating
}
