package templates

import (
	"time"
)

// Tables are the club's competitions, as anyone may know them.
type Tables struct {
	Standings   []Standings  `json:",omitempty"`
	Ladders     []Ladder     `json:",omitempty"`
	Tournaments []Tournament `json:",omitempty"`
	Corrections []Correction `json:",omitempty"`
	// Careers are only for the site.
	Careers []RatedCareer `json:",omitempty"`
}

// Standings rank the players of one game or, with no Title, of all. Users' scripts rely on its JSON form.
type Standings struct {
	Rules   string     `json:"rules,omitempty"`
	Title   string     `json:"title,omitempty"`
	Players []Standing `json:"players"`
}

// Standing is one line of the standings. A provisional rating has no Rank, and a newcomer no Previous one.
type Standing struct {
	Rank     int    `json:"rank,omitempty"`
	Previous int    `json:"previous_rank,omitempty"`
	Name     string `json:"name"`
	Rating
	// Reliability is a percentage, or nil if it is not yet known.
	Reliability *int `json:"reliability,omitempty"`
}

// Ladder is one game's ladder, with the top rung first.
type Ladder struct {
	Rules, Title string
	Terms        Terms
	Rungs        []Rung
	// Above counts the rungs that are on earlier pages.
	Above int `json:",omitempty"`
}

// Rung returns the number of one of its Rungs, given that one's place among them.
func (l Ladder) Rung(index int) int { return l.Above + index + 1 }

// Rung is a place on a ladder. Against is whom its holder is in a challenge with, if anyone.
type Rung struct{ Name, Against, Game string }

// Correction is a master's change to a result, a rating or a ladder.
type Correction struct {
	At time.Time
	// Kind is "result", "rating" or "ladder". Master is empty if the host made it.
	Kind, Master, Title string
	// Game and Summary are those of a result. Member, From and To are those of a rating.
	Game, Summary, Member string
	From, To              int
}
