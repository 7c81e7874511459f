package scoring

import (
	"fmt"
	"math"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

var powers = []engine.Role{"a", "e", "f", "g", "i", "r", "t"}

// drawn is a game that the survivors drew in 1908. The last two fell in 1905 and 1903.
func drawn(centres ...int) Game {
	g := Game{Scorecard: engine.Scorecard{Centres: 34, Years: 7}}
	for i, c := range centres {
		h := engine.Holding{Role: powers[i], Centres: c}
		if c == 0 {
			h.Lasted = map[int]int{5: 4, 6: 2}[i]
			g.Out = append(g.Out, h.Role)
		}
		g.Holdings = append(g.Holdings, h)
	}
	return g
}

func scoresAre(t *testing.T, system store.Scoring, g Game, want ...float64) {
	t.Helper()
	scores := Scores(system, g)
	for i, score := range want {
		if math.Abs(scores[powers[i]]-score) > 0.005 {
			t.Errorf("%s gives %s %v, and not %v", system, powers[i], scores[powers[i]], score)
		}
	}
}

// The figures in these tests are those that dipvis, a program for Diplomacy tournaments, gives.
func TestADrawAmongFiveSurvivors(t *testing.T) {
	for system, want := range map[store.Scoring][]float64{
		store.DrawSize:    {20, 20, 20, 20, 20, 0, 0},
		store.Squares:     {45.57, 25.63, 25.63, 2.85, 0.32, 0, 0},
		store.Carnage:     {7012, 5509, 5509, 4003, 3001, 2000, 1000},
		store.CarnageTied: {7012, 5509, 5509, 4003, 3001, 1500, 1500},
		store.Carnage2023: {7912, 5509, 5509, 4003, 3001, 2000, 1000},
		store.CDiplo100:   {51, 20.5, 20.5, 4, 2, 1, 1},
		store.CDiplo80:    {37, 19.5, 19.5, 3, 1, 0, 0},
		store.Tribute:     {49.2, 16.2, 16.2, 10.2, 8.2, 0, 0},
		store.OpenTribute: {120, 58, 58, 34, 26, 0, 0},
		store.ManorCon:    {36.88, 23.58, 23.58, 6.56, 3.72, 0.4, 0.2},
	} {
		scoresAre(t, system, drawn(12, 9, 9, 3, 1, 0, 0), want...)
	}
}

func TestTwoLeaders(t *testing.T) {
	g := drawn(11, 11, 8, 3, 1, 0, 0)
	scoresAre(t, store.Tribute, g, 31.7, 31.7)
	scoresAre(t, store.OpenTribute, g, 77, 77)
	scoresAre(t, store.Carnage2023, g, 6511, 6511)
}

func TestASolo(t *testing.T) {
	g := drawn(18, 9, 3, 3, 1, 0, 0)
	g.Result.Winners = powers[:1]
	for system, want := range map[store.Scoring]float64{
		store.DrawSize: 100, store.Squares: 100, store.Carnage: 28034, store.CarnageTied: 28034, store.Carnage2023: 28034,
		store.CDiplo100: 100, store.CDiplo80: 80, store.Tribute: 100, store.OpenTribute: 340,
	} {
		scoresAre(t, system, g, want, 0, 0, 0, 0, 0, 0)
	}
	scoresAre(t, store.ManorCon, g, 75, 0.7, 0.7, 0.7, 0.7, 0.4, 0.2)
}

func TestToLeadAtTheLastYearIsNoSolo(t *testing.T) {
	g := drawn(12, 9, 9, 3, 1, 0, 0)
	g.Result.Winners = powers[:1]
	g.OutOfTime = true
	scoresAre(t, store.DrawSize, g, 20, 20, 20, 20, 20, 0, 0)
	scoresAre(t, store.CDiplo100, g, 51, 20.5)
}

func TestADrawThatLeavesOutSurvivors(t *testing.T) {
	g := drawn(12, 9, 9, 3, 1, 0, 0)
	g.Result.Drawn = powers[:2]
	scoresAre(t, store.DrawSize, g, 50, 50, 0, 0, 0, 0, 0)
}

// board gives members 1, 2 and 3 some scores. One under 0 leaves that member off it.
func board(scores ...float64) store.Board {
	b := store.Board{Outcome: store.Scored, Game: fmt.Sprint(scores)}
	for i, score := range scores {
		if score >= 0 {
			b.Seats = append(b.Seats, store.BoardSeat{Member: store.MemberID(i + 1), Role: powers[len(b.Seats)], Score: score})
		}
	}
	return b
}

func TestTheTable(t *testing.T) {
	three := [][]store.Board{{board(60, 30, 10)}, {board(0, 50, 50)}, {board(40, 10, 50)}}
	top := board(10, 70, 20)
	top.Top = true
	void := board(0, 0, 0)
	void.Outcome = store.NoResult
	for name, c := range map[string]struct {
		counting store.Counting
		rounds   [][]store.Board
		want     string
		winner   store.MemberID
	}{
		"all rounds":          {rounds: three, want: "3:110 1:100 2:90 ", winner: 3},
		"a tie at the best 2": {counting: store.Counting{Best: 2}, rounds: three, want: "1:100 3:100 2:80 ", winner: 1},
		"and a half":          {counting: store.Counting{Best: 2, HalfOfNext: true}, rounds: three, want: "3:105 1:100 2:85 ", winner: 3},
		"sitting out":         {rounds: [][]store.Board{{board(60, 30, 10)}, {board(-1, 80, 20), {First: 1}}}, want: "1:120 2:110 3:30 ", winner: 1},
		"late entry":          {rounds: [][]store.Board{{board(-1, 70, 30)}, {board(60, 10, 30)}}, want: "2:80 1:60 3:60 ", winner: 2},
		"double play":         {rounds: [][]store.Board{{board(20, 80, -1), board(45, -1, 55)}}, want: "2:80 3:55 1:45 ", winner: 2},
		"a void game":         {rounds: [][]store.Board{{board(60, 30, 10)}, {void}}, want: "1:120 2:60 3:20 ", winner: 1},
		"a top board":         {rounds: [][]store.Board{{board(100, 0, 0)}, {top}}, want: "2:70 1:110 3:20 ", winner: 2},
		"a dead heat":         {rounds: [][]store.Board{{board(50, 50, 0)}}, want: "1:50 2:50 3:0 "},
	} {
		event := store.Tournament{Counting: c.counting, Rounds: c.rounds, Entrants: []store.Entrant{{Member: 1}, {Member: 2}, {Member: 3}}}
		got := ""
		for _, s := range Table(event) {
			got += fmt.Sprintf("%d:%v ", s.Member, s.Total)
		}
		if got != c.want || Winner(event) != c.winner {
			t.Errorf("%s: %s, won by %d; want %s and %d", name, got, Winner(event), c.want, c.winner)
		}
	}
}

func TestAwardsAreSharedByEqualGames(t *testing.T) {
	event := store.Tournament{Rounds: [][]store.Board{{board(60, 40, 0)}, {board(-1, 50, 40)}}}
	got := ""
	for _, award := range Awards(event, powers) {
		got += fmt.Sprintf("%s:%d ", award.Role, award.Member)
	}
	if got != "a:1 e:2 e:3 " {
		t.Errorf("the awards are %s", got)
	}
}
