package store

import (
	"fmt"
	"slices"
	"time"
)

// Format is a way to pair a tournament.
type Format string

// The formats.
const (
	Swiss          Format = "swiss"
	RoundRobin     Format = "round-robin"
	Knockout       Format = "knockout"
	DoubleKnockout Format = "double-knockout"
)

// Eliminates reports whether those who lose drop out.
func (f Format) Eliminates() bool { return f == Knockout || f == DoubleKnockout }

// Stage is how far a tournament has got.
type Stage string

// The stages.
const (
	Entering  Stage = "entering"
	Playing   Stage = "playing"
	Finished  Stage = "finished"
	Cancelled Stage = "cancelled"
)

// Tournament is rounds of games for two, of games for many, or of matches between teams. Names are compared without regard to case.
type Tournament struct {
	Name   string `json:"name"`
	Format Format `json:"format"`
	GameSpec
	Floor  int       `json:"floor,omitempty"`
	Stage  Stage     `json:"stage"`
	Starts time.Time `json:"starts"`
	// Length is the number of rounds. Until play begins it is 0, unless one was asked for.
	Length int `json:"length,omitempty"`
	// DoubleFrom, if set, is the number of places left in a double knockout when a first loss stops being the last.
	DoubleFrom int `json:"double_from,omitempty"`
	// Seats is the number at each board, if that is three or more.
	Seats int `json:"seats,omitempty"`
	Counting
	// Titles are the games that teams play. The GameSpec then gives only their terms.
	Titles []GameSpec `json:"titles,omitempty"`
	// Entrants are in order of seeding once play has begun.
	Entrants []Entrant `json:"entrants,omitempty"`
	Rounds   [][]Board `json:"rounds,omitempty"`
}

// Unfinished reports whether it is taking entries or being played.
func (t Tournament) Unfinished() bool { return t.Stage == Entering || t.Stage == Playing }

// ForMany reports whether its games are for three or more.
func (t Tournament) ForMany() bool { return t.Seats > 0 }

// ForTeams reports whether its entrants are teams.
func (t Tournament) ForTeams() bool { return t.Titles != nil }

// BoardSize is the number of entrants at each board.
func (t Tournament) BoardSize() int { return max(2, t.Seats) }

// LastRound returns the boards of the newest round, if any has been paired.
func (t Tournament) LastRound() []Board {
	if len(t.Rounds) == 0 {
		return nil
	}
	return t.Rounds[len(t.Rounds)-1]
}

// EntryOf returns the place among the Entrants of a member, or of the team that they are or were in, or -1.
func (t Tournament) EntryOf(id MemberID) int {
	return slices.IndexFunc(t.Entrants, func(e Entrant) bool {
		return e.Member == id || slices.Contains(e.Players, id) || slices.Contains(e.Former, id)
	})
}

// Players lists the members who have entered, and have not withdrawn.
func (t Tournament) Players() (ids []MemberID) {
	for _, e := range t.Entrants {
		ids = append(ids, e.People()...)
	}
	return ids
}

// PlayersOf lists those who now play for the entrant that a board names.
func (t Tournament) PlayersOf(entrant MemberID) []MemberID {
	if i := t.EntryOf(entrant); i >= 0 {
		return t.Entrants[i].People()
	}
	return nil
}

// Plays reports whether a member has entered, and has not withdrawn.
func (t Tournament) Plays(id MemberID) bool { return slices.Contains(t.PlayersOf(id), id) }

// Entrant is a player or a team in a tournament.
type Entrant struct {
	// Member is how boards know the entrant. For a team, it is whoever was its first player when play began.
	Member    MemberID `json:"member"`
	Withdrawn bool     `json:"withdrawn,omitempty"`
	// Twice is true if they have offered to play two games in a round, so that nobody need sit out.
	Twice bool `json:"twice,omitempty"`
	// Team, Players and Former are a team's name, its players in order, and those who have left it since play began.
	Team    string     `json:"team,omitempty"`
	Players []MemberID `json:"players,omitempty"`
	Former  []MemberID `json:"former,omitempty"`
}

// People lists those who now play for the entrant.
func (e Entrant) People() []MemberID {
	if e.Team != "" || e.Withdrawn {
		return e.Players
	}
	return []MemberID{e.Member}
}

// Counting is how the rounds of a tournament for many are filled and added up.
type Counting struct {
	// Best is how many of an entrant's rounds count, or 0 for all. HalfOfNext adds half of the next best.
	Best       int  `json:"best,omitempty"`
	HalfOfNext bool `json:"half_of_next,omitempty"`
	// TopBoard has the leaders meet in the last round, for the title.
	TopBoard bool `json:"top_board,omitempty"`
	// DoublePlay lets entrants offer to play twice in a round.
	DoublePlay bool `json:"double_play,omitempty"`
}

// Tournaments stores the tournaments, finished or not.
type Tournaments struct{ tx *Tx }

// Tournaments gives access to the tournaments.
func (tx *Tx) Tournaments() Tournaments { return Tournaments{tx} }

// Get returns a tournament, or ErrNotFound.
func (ts Tournaments) Get(name string) (Tournament, error) {
	return get[Tournament](ts.tx, tournamentsBucket, gameKey(name))
}

// All returns every tournament, in order of name.
func (ts Tournaments) All() ([]Tournament, error) {
	return scan[Tournament](ts.tx, tournamentsBucket, nil)
}

// Unfinished returns those that are taking entries or in play, in order of name.
func (ts Tournaments) Unfinished() ([]Tournament, error) {
	names, err := scan[string](ts.tx, indexBucket, key(unfinishedIndex))
	if err != nil {
		return nil, err
	}
	tournaments := make([]Tournament, len(names))
	for i, name := range names {
		tournaments[i], err = ts.Get(name)
		if err != nil {
			return nil, fmt.Errorf("reading the tournament %s: %w", name, err)
		}
	}
	return tournaments, nil
}

// Put stores a tournament.
func (ts Tournaments) Put(t Tournament) error {
	unfinished := Tournament{Name: t.Name, Stage: Playing}
	if err := ts.tx.changeIndex(unfinished.indexEntries(), t.indexEntries()); err != nil {
		return err
	}
	return putRow(ts.tx, tournamentsBucket, gameKey(t.Name), t)
}

const unfinishedIndex = "unfinished"

func (t Tournament) indexEntries() indexEntries {
	if t.Stage != Entering && t.Stage != Playing {
		return nil
	}
	return indexEntries{string(append(key(unfinishedIndex), gameKey(t.Name)...)): t.Name}
}
