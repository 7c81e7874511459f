package planner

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

func (s Side) opponent() Side { return British - s }

// Square is a square's number. Zero is off the map.
type Square int

// Objective is a place worth points.
type Objective struct {
	Square Square
	Points float64
}

// Scenario is what the planner is told of a scenario. Lists by square start with an unused entry.
type Scenario struct {
	Width, Turns                    int
	Capital                         Square
	BritishLossLimit, ZuluLossLimit int
	Natal                           []bool
	Objectives                      []Objective
	// Reach is where each side can go in a turn with no enemy in the way.
	Reach [2][][]Square
	// Retreats is where the Zulus would withdraw to, best first.
	Retreats [][]Square
	// Simulate prepares a battle under the real rules. Each call of its result fights it once more.
	Simulate func(Battle) func() Outcome
}

// Battle is the forces in a battle.
type Battle struct {
	Rifles, Artillery, Gatlings int
	Warriors, Ibuthos           int
	Redoubt                     bool
}

// Outcome is what a battle cost each side, and how many dice it took.
type Outcome struct{ British, Zulu, Dice int }

// Model is a scenario with the planner's tables for it. It is safe for concurrent use.
type Model struct {
	Scenario
	// turns is how many each side needs from any square to any other.
	turns [2][][]uint8

	mu     sync.Mutex
	trials map[Battle]*trials
}

// NewModel works out a scenario's tables.
func NewModel(g Scenario) *Model {
	m := &Model{Scenario: g, trials: map[Battle]*trials{}}
	for side, reach := range g.Reach {
		m.turns[side] = make([][]uint8, len(reach))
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
			m.turns[side][from] = turns
		}
	}
	return m
}

func (m *Model) within(side Side, from, to Square) bool { return m.turns[side][from][to] <= 1 }

// distance is the turns between two squares, and a little more for each step, so that
// of two squares equally far off the nearer is preferred.
func (m *Model) distance(side Side, from, to Square) float64 {
	across := int(from-1)%m.Width - int(to-1)%m.Width
	down := int(from-1)/m.Width - int(to-1)/m.Width
	return float64(m.turns[side][from][to]) + 0.15*float64(max(across, -across)+max(down, -down))
}

// trials is a battle fought several times, with losses as shares of each force.
type trials struct {
	each                     []losses
	british, zulu, destroyed float64
	dice                     int
}

type losses struct{ british, zulu float32 }

// battleTrials returns trials of a battle of round numbers. They depend on nothing but
// the battle, so remembering them changes no answer.
func (m *Model) battleTrials(c Battle) *trials {
	const times, mostDice, mostKept = 32, 100_000, 20_000
	m.mu.Lock()
	tried := m.trials[c]
	m.mu.Unlock()
	if tried != nil {
		return tried
	}
	tried = &trials{}
	for fight := m.Simulate(c); len(tried.each) < times && tried.dice < mostDice; {
		o := fight()
		tried.each = append(tried.each, losses{
			british: float32(o.British) / float32(c.Rifles), zulu: float32(o.Zulu) / float32(c.Warriors),
		})
		tried.dice += o.Dice
	}
	for _, l := range tried.each {
		n := float64(len(tried.each))
		tried.british += float64(l.british) / n
		tried.zulu += float64(l.zulu) / n
		tried.destroyed += math.Floor(float64(l.british)) / n
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.trials) == mostKept {
		clear(m.trials)
	}
	m.trials[c] = tried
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

var (
	fine   = newScale(1.17, 20_000)
	coarse = newScale(1.45, 2000)
)
