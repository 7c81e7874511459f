// Package pairing makes the rounds and the table of a tournament whose boards are for two players, or two teams.
// It uses no chance, so the same results always give the same pairings. Start at Next, which pairs a round.
// Table ranks the entrants, and Winner says whether the first of them has won by play.
package pairing

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/induna/induna/store"
)

// MostSwissRounds keeps the search for a pairing short.
const MostSwissRounds = 12

// Length returns how many rounds a tournament will have, now that its entrants are known.
func Length(t store.Tournament) int {
	n := len(t.Entrants)
	all := n - 1 + n%2
	halvings := bits.Len(uint(n - 1))
	switch {
	case t.Format == store.RoundRobin:
		return all
	case t.Format == store.DoubleKnockout:
		// Each round of the winners' bracket has two in the losers', or a grand final. A decider would be one more.
		return halvings + min(halvings, bits.Len(uint(cmp.Or(t.DoubleFrom, n)-1)))
	case t.Format == store.Swiss && t.Length > 0:
		return min(t.Length, all)
	}
	return halvings
}

// Next pairs the round after those played, which must all have ended. It returns
// nil if there is none. Byes and walkovers come with their outcomes.
func Next(t store.Tournament) []store.Board {
	f := newField(t)
	if len(t.Rounds) >= t.Length && t.Format != store.DoubleKnockout || t.Format == store.Swiss && len(f.present()) < 2 {
		return nil
	}
	var boards []store.Board
	switch t.Format {
	case store.Swiss:
		boards = f.swiss()
	case store.RoundRobin:
		boards = f.roundRobin(len(t.Rounds))
	case store.Knockout:
		boards = f.knockout(t.Rounds)
	case store.DoubleKnockout:
		boards = f.double(t)
	}
	for i, b := range boards {
		boards[i].Outcome = f.unplayed(b, t.Format)
	}
	return boards
}

// Walkover returns the outcome of a board that cannot be played, or none if it can.
func Walkover(t store.Tournament, b store.Board) store.Outcome {
	return newField(t).unplayed(b, t.Format)
}

// unplayed returns the outcome of a bye or a walkover, or none for a board that must be played.
func (f field) unplayed(b store.Board, format store.Format) store.Outcome {
	first := f.of(b.First)
	second := f.of(b.Second)
	switch {
	// In a round-robin everyone has one bye or nobody has, so it scores nothing.
	case second == nil && format == store.RoundRobin,
		first.Withdrawn && (second == nil || second.Withdrawn):
		return store.NoResult
	case second == nil || second.Withdrawn:
		return store.FirstWon
	case first.Withdrawn:
		return store.SecondWon
	}
	return ""
}

// roundRobin is the circle method. Nobody has one side more than once oftener than the other.
func (f field) roundRobin(round int) (boards []store.Board) {
	circle := len(f) - 1 + len(f)%2
	for k := 1; k <= circle/2; k++ {
		a, b := f[(round+k)%circle], f[(round-k+circle)%circle]
		if k%2 == 0 {
			a, b = b, a
		}
		boards = append(boards, store.Board{First: a.Member, Second: b.Member})
	}
	odd := store.Board{First: f[round].Member}
	if circle < len(f) {
		odd.Second = f[circle].Member
		if round%2 == 1 {
			odd.First, odd.Second = odd.Second, odd.First
		}
	}
	return append(boards, odd)
}

// knockout keeps the top seeds apart until the end, and gives them any byes.
func (f field) knockout(played [][]store.Board) (boards []store.Board) {
	var line []*player
	if len(played) > 0 {
		for _, b := range played[len(played)-1] {
			line = append(line, f.through(b))
		}
	} else {
		line = f.bracket()
	}
	for pair := range slices.Chunk(line, 2) {
		if pair[1] == nil {
			boards = append(boards, store.Board{First: pair[0].Member})
		} else {
			boards = append(boards, seat(pair[0], pair[1], len(boards)))
		}
	}
	return boards
}

func (f field) bracket() (line []*player) {
	seeds := []int{0}
	for len(seeds) < len(f) {
		var doubled []int
		for _, seed := range seeds {
			doubled = append(doubled, seed, 2*len(seeds)-1-seed)
		}
		seeds = doubled
	}
	for _, seed := range seeds {
		line = append(line, nil)
		if seed < len(f) {
			line[len(line)-1] = f[seed]
		}
	}
	return line
}

// Through is who goes on from a knockout board that has ended: the winner or, with none, the better seed.
func Through(t store.Tournament, b store.Board) store.MemberID { return newField(t).through(b).Member }

func (f field) through(b store.Board) *player {
	first := f.of(b.First)
	second := f.of(b.Second)
	switch {
	case b.Through != 0:
		return f.of(b.Through)
	case second == nil || b.Outcome == store.FirstWon:
		return first
	case b.Outcome == store.SecondWon, second.seed < first.seed:
		return second
	}
	return first
}

// seat gives the first role to whoever has had it less, or else less lately. Failing that, it alternates by board.
func seat(a, b *player, board int) store.Board {
	order := cmp.Or(cmp.Compare(a.imbalance, b.imbalance), cmp.Compare(a.last, b.last))
	if order > 0 || order == 0 && board%2 == 1 {
		a, b = b, a
	}
	return store.Board{First: a.Member, Second: b.Member}
}
