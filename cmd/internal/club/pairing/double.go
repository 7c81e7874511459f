package pairing

import (
	"cmp"
	"math"
	"slices"

	"github.com/induna/induna/store"
)

// brackets is a double knockout between two rounds. A nil in any line is a place that a bye has left empty.
type brackets struct {
	// doubleFrom is the number of places at which a first loss stops being the last.
	doubleFrom int
	// winners have not lost. Losers have lost once, and so have those who are waiting to meet them, by the round in which they did.
	winners, losers []*player
	waiting         [][]*player
	// rematch is true once the unbeaten player has lost the grand final.
	rematch  bool
	champion *player
	round    int
}

// decider says how the meeting of two players came out. The second is nil for a bye. It returns nil if that is not yet known.
type decider func(bracket store.Bracket, a, b *player) (through *player)

// playDouble goes through the rounds that have been paired, and notes how long each player has lasted.
func (f field) playDouble(t store.Tournament) *brackets {
	k := &brackets{doubleFrom: cmp.Or(t.DoubleFrom, math.MaxInt), winners: f.bracket()}
	for _, p := range f {
		p.survived = len(t.Rounds)
	}
	for _, round := range t.Rounds {
		next := 0
		k.playRound(func(store.Bracket, *player, *player) *player {
			board := round[next]
			next++
			if board.Outcome == "" {
				return nil
			}
			return f.through(board)
		})
	}
	return k
}

// double pairs the next round. It returns nil once there is a champion.
func (f field) double(t store.Tournament) (boards []store.Board) {
	k := f.playDouble(t)
	if k.champion != nil {
		return nil
	}
	k.playRound(func(bracket store.Bracket, a, b *player) *player {
		board := store.Board{First: a.Member}
		if b != nil {
			board = seat(a, b, len(boards))
		}
		board.Bracket = bracket
		boards = append(boards, board)
		return nil
	})
	return boards
}

func (k *brackets) playRound(decide decider) {
	if k.losers == nil && len(k.waiting) > 0 {
		k.losers = k.waiting[0]
		k.waiting = k.waiting[1:]
	}
	if len(k.winners) == 1 && len(k.losers) == 1 && len(k.waiting) == 0 {
		k.playFinal(decide)
		k.round++
		return
	}
	var dropped []*player
	if places := len(k.winners); places > 1 {
		k.winners, dropped = meet(store.Winners, k.winners, decide)
		if places > k.doubleFrom {
			k.knockOut(dropped)
			dropped = nil
		}
	}
	if line := k.losersLine(); len(line) > 1 {
		var beaten []*player
		k.losers, beaten = meet(store.Losers, line, decide)
		k.knockOut(beaten)
	}
	if dropped != nil {
		k.waiting = append(k.waiting, dropped)
	}
	k.round++
}

// losersLine sets the losers against as many who are waiting, or else against each other. Those who
// were waiting come from the far side of the bracket, so that two who have just met do not meet again.
func (k *brackets) losersLine() (line []*player) {
	if len(k.waiting) == 0 || len(k.waiting[0]) != len(k.losers) {
		return k.losers
	}
	newcomers := k.waiting[0]
	k.waiting = k.waiting[1:]
	for i, p := range k.losers {
		line = append(line, p, newcomers[len(newcomers)-1-i])
	}
	return line
}

func (k *brackets) playFinal(decide decider) {
	bracket := store.GrandFinal
	if k.rematch {
		bracket = store.Decider
	}
	through, beaten := meet(bracket, []*player{k.winners[0], k.losers[0]}, decide)
	if through[0] != k.winners[0] && !k.rematch {
		k.rematch = true
		return
	}
	k.champion = through[0]
	k.knockOut(beaten)
}

func (k *brackets) knockOut(beaten []*player) {
	for _, p := range beaten {
		if p != nil {
			p.survived = k.round
		}
	}
}

// meet plays each two neighbours in a line, and returns a line of those who went through and one of those who did not.
func meet(bracket store.Bracket, line []*player, decide decider) (through, beaten []*player) {
	for pair := range slices.Chunk(line, 2) {
		a, b := pair[0], pair[1]
		if a == nil {
			a, b = b, a
		}
		var winner, loser *player
		if a != nil {
			winner = decide(bracket, a, b)
		}
		switch winner {
		case nil:
		case a:
			loser = b
		default:
			loser = a
		}
		through = append(through, winner)
		beaten = append(beaten, loser)
	}
	return through, beaten
}

// HasSecondChance reports whether the loser of a board in a tournament's last round is still in it.
func HasSecondChance(t store.Tournament, loser store.MemberID) bool {
	return t.Format == store.DoubleKnockout && newField(t).of(loser).survived == len(t.Rounds)
}
