// Package staff is the Zulu War bot's general staff. It plays out thousands of
// rough campaigns on a sand table, and picks the orders that turn out best. It is
// told only what one side knows or guesses, and decides nothing in a real game.
package staff

import (
	"math"
	"sync"
)

// Side indexes whatever there is one of for each army.
type Side int

// Nobody holds an objective that neither side has entered.
const (
	Zulu Side = iota
	British
	Nobody
)

// Square is a square's number. Zero is off the map.
type Square int

// Objective is a place worth points.
type Objective struct {
	Square Square
	Points float64
}

// Ground is what the staff is told of a scenario. Lists by square start with an unused entry.
type Ground struct {
	Width, Turns                    int
	Capital                         Square
	BritishLossLimit, ZuluLossLimit int
	Natal                           []bool
	Objectives                      []Objective
	// Reach is where each side can go in a turn with no enemy in the way.
	Reach [2][][]Square
	// Retreats is where the Zulus would withdraw to, best first.
	Retreats [][]Square
	// Drill prepares a battle under the real rules. Each call of its result fights it once more.
	Drill func(Clash) func() Outcome
}

// Clash is the forces in a battle.
type Clash struct {
	Rifles, Artillery, Gatlings int
	Warriors, Ibuthos           int
	Redoubt                     bool
}

// Outcome is what a battle cost each side, and how many dice it took.
type Outcome struct{ British, Zulu, Dice int }

// Theatre is a scenario with the staff's tables for it. It is safe for concurrent use.
type Theatre struct {
	Ground
	// turns is how many each side needs from any square to any other.
	turns [2][][]uint8

	mu     sync.Mutex
	trials map[Clash]*trials
}

// Survey works out a scenario's tables.
func Survey(g Ground) *Theatre {
	t := &Theatre{Ground: g, trials: map[Clash]*trials{}}
	for side, reach := range g.Reach {
		t.turns[side] = make([][]uint8, len(reach))
		for from := range reach {
			turns := make([]uint8, len(reach))
			for i := range turns {
				turns[i] = math.MaxUint8
			}
			turns[from] = 0
			for queue := []Square{Square(from)}; len(queue) > 0; queue = queue[1:] {
				for _, to := range reach[queue[0]] {
					if turns[to] == math.MaxUint8 {
						turns[to] = turns[queue[0]] + 1
						queue = append(queue, to)
					}
				}
			}
			t.turns[side][from] = turns
		}
	}
	return t
}

func (t *Theatre) within(side Side, from, to Square) bool { return t.turns[side][from][to] <= 1 }

// far is the turns between two squares, and a little more for each step, so that
// of two squares equally far off the nearer is preferred.
func (t *Theatre) far(side Side, from, to Square) float64 {
	across := int(from-1)%t.Width - int(to-1)%t.Width
	down := int(from-1)/t.Width - int(to-1)/t.Width
	return float64(t.turns[side][from][to]) + 0.15*float64(max(across, -across)+max(down, -down))
}

// trials is a battle fought several times, with losses as shares of each force.
type trials struct {
	each                     []losses
	british, zulu, destroyed float64
	dice                     int
}

type losses struct{ british, zulu float32 }

// try returns trials of a battle of round numbers. They depend on nothing but
// the battle, so remembering them changes no answer.
func (t *Theatre) try(c Clash) *trials {
	const times, mostDice, mostKept = 32, 100_000, 20_000
	t.mu.Lock()
	tried := t.trials[c]
	t.mu.Unlock()
	if tried != nil {
		return tried
	}
	tried = &trials{}
	for fight := t.Drill(c); len(tried.each) < times && tried.dice < mostDice; {
		o := fight()
		tried.each = append(tried.each, losses{float32(o.British) / float32(c.Rifles), float32(o.Zulu) / float32(c.Warriors)})
		tried.dice += o.Dice
	}
	for _, l := range tried.each {
		n := float64(len(tried.each))
		tried.british += float64(l.british) / n
		tried.zulu += float64(l.zulu) / n
		tried.destroyed += math.Floor(float64(l.british)) / n
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.trials) == mostKept {
		clear(t.trials)
	}
	t.trials[c] = tried
	return tried
}

// scale rounds numbers to steps that grow by a ratio, so that like battles share trials.
type scale []uint16

func newScale(ratio float64, top int) scale {
	s := make(scale, 1, top+1)
	for low := 1; len(s) <= top; low = len(s) {
		high := max(low, int(float64(low)*ratio+0.5)-1)
		for range high - low + 1 {
			s = append(s, uint16((low+high)/2))
		}
	}
	return s
}

func (s scale) round(n int) int { return int(s[min(n, len(s)-1)]) }

var fine, coarse = newScale(1.17, 20_000), newScale(1.45, 2000)
