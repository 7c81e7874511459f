package store

import (
	"maps"
	"slices"
)

// Vocabulary is what a member has been told of the words that letters use.
type Vocabulary struct {
	// Games says how well they knew each, by the name of its rules, when they first had a letter about it.
	// The empty name is for the club.
	Games map[string]Acquaintance `json:"games,omitempty"`
	// Terms are those that they have met, oldest first. Last counts those that came in the last letter to explain any.
	Terms []string `json:"terms,omitempty"`
	Last  int      `json:"last,omitempty"`
}

// Acquaintance is how well a member knows a game.
type Acquaintance int

// A Stranger has had no letter about the game, and an Onlooker no report as a player. A Learner has had one.
// A Veteran had played it before the club kept track, and has nothing explained.
const (
	Stranger Acquaintance = iota
	Onlooker
	Learner
	Veteran
)

// Meet notes how well the member knows a game, unless they knew it better.
func (v *Vocabulary) Meet(rules string, a Acquaintance) {
	games := map[string]Acquaintance{}
	maps.Copy(games, v.Games)
	games[rules] = max(a, games[rules])
	v.Games = games
}

// Learn adds the terms that one letter explains.
func (v *Vocabulary) Learn(terms []string) {
	v.Terms = slices.Concat(v.Terms, terms)
	v.Last = len(terms)
}

// WithoutLast takes back the terms of the last letter to explain any, which may have been lost.
func (v Vocabulary) WithoutLast() Vocabulary {
	return Vocabulary{Games: v.Games, Terms: v.Terms[:len(v.Terms)-v.Last]}
}

// Plus returns all that either of two entries for one person has been told.
func (v Vocabulary) Plus(other Vocabulary) Vocabulary {
	for rules, a := range other.Games {
		v.Meet(rules, a)
	}
	v.Terms = slices.Compact(slices.Sorted(slices.Values(slices.Concat(v.Terms, other.Terms))))
	v.Last = 0
	return v
}
