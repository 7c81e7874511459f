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
	if err = errors.Join(err, m.Check()); err != nil {
		return Odds{}, err
	}
	return sc.forecast(m, runs, math.MaxInt), nil
}

// forecast stops early once it has rolled so many dice.
func (sc *Scenario) forecast(m Matchup, runs, mostDice int) (o Odds) {
	d := sc.drill(m, 1879)
	for ; o.Runs < runs && d.dice.rolled < mostDice; o.Runs++ {
		b := d.fight()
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

// drill is a field apart from any game, where one battle is fought again and
// again by the real rules. Both sides have room to withdraw, and no loss limit.
type drill struct {
	state
	matchup Matchup
	dice    loose
}

const drillSquare Square = 5

var drillBoard = &Board{Columns: 3, Rows: 3, squares: make([]Terrain, 9)}

func (sc *Scenario) drill(m Matchup, seed uint64) *drill {
	field := &Scenario{
		Board: drillBoard, Morale: sc.Morale, Withdrawal: sc.Withdrawal, BritishLossLimit: math.MaxInt, ZuluLossLimit: math.MaxInt,
	}
	field.impiNames.Add("impi")
	for i := range m.Zulu {
		field.ibuthoNames.Add(strconv.Itoa(i + 1))
	}
	host := host{make([]Square, 1), make([]regiment, len(m.Zulu))}
	return &drill{state{sc: field, Turn: 1, Columns: make(army, 1), Host: host}, m, loose{source: rand.NewPCG(seed, 0)}}
}

func (d *drill) fight() Battle {
	m := d.matchup
	d.Columns[0] = Column{Name: "column", Square: drillSquare, Strength: m.Rifles, Artillery: m.Artillery, Gatlings: m.Gatlings}
	d.Host.Markers[0] = drillSquare
	if m.Redoubt {
		d.Columns[0].Redoubt = 1
	}
	for i, strength := range m.Zulu {
		d.Host.Ibuthos[i].Strength = strength
	}
	b := &battle{Battle: Battle{Square: drillSquare, Surprised: m.Surprise}, s: &d.state, dice: &d.dice}
	b.fight()
	return b.Battle
}

// loose is dice for make-believe. Nothing that counts is rolled with them.
type loose struct {
	source *rand.PCG
	rolled int
}

func (l *loose) Roll(sides int) int {
	l.rolled++
	return int(l.source.Uint64()>>32*uint64(sides)>>32) + 1
}

func (l *loose) Secret(string) engine.Dice { return l }
