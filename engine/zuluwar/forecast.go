package zuluwar

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/induna/induna/engine"
)

// Matchup is the forces in a battle that someone has thought up.
type Matchup struct {
	Weapons
	// Zulu is each ibutho's strength.
	Zulu              []int
	Redoubt, Surprise bool
}

// Check reports why no scenario could hold such a battle.
func (m Matchup) Check() error {
	switch {
	case m.Rifles < 1 || m.Rifles > maxStrength:
		return fmt.Errorf("the British need from 1 to %d rifles", maxStrength)
	case min(m.Artillery, m.Gatlings) < 0 || max(m.Artillery, m.Gatlings) > maxGuns:
		return fmt.Errorf("the British can have from 0 to %d guns of each kind", maxGuns)
	case len(m.Zulu) < 1 || len(m.Zulu) > maxUnits:
		return fmt.Errorf("the Zulus need from 1 to %d ibuthos", maxUnits)
	case slices.Min(m.Zulu) < 1 || slices.Max(m.Zulu) > maxStrength:
		return fmt.Errorf("an ibutho has from 1 to %d points", maxStrength)
	}
	return nil
}

// Odds is how a battle went over many trials: three shares, and two means.
type Odds struct {
	BritishDestroyed float64 `json:"british_destroyed"`
	ZulusDestroyed   float64 `json:"zulus_destroyed"`
	ZulusWithdrew    float64 `json:"zulus_withdrew"`
	ZuluLosses       float64 `json:"zulu_losses"`
	BritishLosses    float64 `json:"british_losses"`
	Runs             int     `json:"runs"`
}

// Forecast fights a battle many times under a scenario's tables and the default
// standing orders. The same question always gets the same answer.
func Forecast(scenario []byte, m Matchup, runs int) (Odds, error) {
	sc, err := parseScenario(scenario)
	if runs < 1 {
		err = errors.New("a forecast needs at least one run")
	}
	// A mistake in the forces is independent of the others, so it is reported beside them.
	if err := errors.Join(err, m.Check()); err != nil {
		return Odds{}, err
	}
	return sc.forecast(m, runs, math.MaxInt), nil
}

// forecast stops early once it has rolled so many dice.
func (sc *Scenario) forecast(m Matchup, runs, mostDice int) (o Odds) {
	sim := sc.newSimulation(m, 1879)
	for ; o.Runs < runs && sim.dice.rolled < mostDice; o.Runs++ {
		b := sim.fight()
		o.ZuluLosses += float64(b.ZuluLost)
		o.BritishLosses += float64(b.BritishLost)
		if b.BritishLost == m.Rifles {
			o.BritishDestroyed++
		}
		if b.ZuluLost == b.Strength {
			o.ZulusDestroyed++
		} else if b.End == endZulusWithdrew {
			o.ZulusWithdrew++
		}
	}
	for _, sum := range []*float64{&o.BritishDestroyed, &o.ZulusDestroyed, &o.ZulusWithdrew, &o.ZuluLosses, &o.BritishLosses} {
		*sum /= float64(o.Runs)
	}
	return o
}

// simulation is a small board apart from any game, where one battle is fought again and again by the real rules.
// Both sides have room to withdraw, and no loss limit.
type simulation struct {
	state
	matchup Matchup
	dice    simulatedDice
}

const simulationSquare Square = 5

var simulationBoard = &Board{Columns: 3, Rows: 3, squares: make([]Terrain, 9)}

func (sc *Scenario) newSimulation(m Matchup, seed uint64) *simulation {
	tables := &Scenario{
		Board: simulationBoard, Morale: sc.Morale, Withdrawal: sc.Withdrawal, BritishLossLimit: math.MaxInt, ZuluLossLimit: math.MaxInt,
	}
	tables.impiNames.Add("impi")
	for i := range m.Zulu {
		tables.ibuthoNames.Add(strconv.Itoa(i + 1))
	}
	zulus := zuluArmy{Markers: make([]Square, 1), Ibuthos: make([]regiment, len(m.Zulu))}
	return &simulation{
		state:   state{sc: tables, Turn: 1, Columns: make(britishArmy, 1), Zulus: zulus},
		matchup: m,
		dice:    simulatedDice{source: rand.NewPCG(seed, 0)},
	}
}

func (sim *simulation) fight() Battle {
	m := sim.matchup
	sim.Columns[0] = Column{Name: "column", Square: simulationSquare, Strength: m.Rifles, Artillery: m.Artillery, Gatlings: m.Gatlings}
	sim.Zulus.Markers[0] = simulationSquare
	if m.Redoubt {
		sim.Columns[0].Redoubt = 1
	}
	for i, strength := range m.Zulu {
		sim.Zulus.Ibuthos[i].Strength = strength
	}
	b := &battle{Battle: Battle{Square: simulationSquare, Surprised: m.Surprise}, s: &sim.state, dice: &sim.dice}
	b.fight()
	return b.Battle
}

// simulatedDice are fast and repeatable. Nothing that counts in a game is rolled with them.
type simulatedDice struct {
	source *rand.PCG
	rolled int
}

func (d *simulatedDice) Roll(sides int) int {
	d.rolled++
	return int(d.source.Uint64()>>32*uint64(sides)>>32) + 1
}

func (d *simulatedDice) Secret(string) engine.Dice { return d }
