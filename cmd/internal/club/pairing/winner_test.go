package pairing

import (
	"testing"

	"github.com/induna/induna/store"
)

func TestOnlyPlayWinsATitle(t *testing.T) {
	played := func(first, second store.MemberID, outcome store.Outcome) []store.Board {
		return []store.Board{{First: first, Second: second, Outcome: outcome, Game: "g"}}
	}
	walkover := []store.Board{{First: 1, Second: 2, Outcome: store.FirstWon}}
	for name, c := range map[string]struct {
		format store.Format
		rounds [][]store.Board
		want   store.MemberID
	}{
		"a win":                     {store.RoundRobin, [][]store.Board{played(1, 2, store.SecondWon)}, 2},
		"a draw":                    {store.RoundRobin, [][]store.Board{played(1, 2, store.Drawn)}, 0},
		"the most draws":            {store.RoundRobin, [][]store.Board{played(1, 3, store.Drawn), played(2, 3, store.Drawn), played(1, 2, store.NoResult)}, 3},
		"a walkover":                {store.Swiss, [][]store.Board{walkover}, 0},
		"a final by walkover":       {store.Knockout, [][]store.Board{walkover}, 0},
		"a win, then a walkover":    {store.Knockout, [][]store.Board{played(1, 3, store.FirstWon), walkover}, 1},
		"a win, then no result":     {store.Knockout, [][]store.Board{played(1, 3, store.FirstWon), played(1, 2, store.NoResult)}, 0},
		"a win, then a drawn final": {store.Knockout, [][]store.Board{played(1, 3, store.FirstWon), played(1, 2, store.Drawn)}, 1},
	} {
		cup := store.Tournament{Format: c.format, Rounds: c.rounds, Length: len(c.rounds), Entrants: []store.Entrant{{Member: 1}, {Member: 2}, {Member: 3}}}
		if got := Winner(cup); got != c.want {
			t.Errorf("%s: the winner is %d, want %d", name, got, c.want)
		}
	}
}
