package zuluwar

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine"
)

// These bound the trials of what is left of a turn, before each of its battles.
const (
	luckRuns = 1000
	luckDice = 1_500_000
)

// playedStep is a step that was not taken back.
type playedStep struct {
	before, after *state
	orders        []string
	faces         []int
}

// playedTurn is one side's turn: a step, and any that answered its questions.
type playedTurn []playedStep

func (t playedTurn) before() *state { return t[0].before }
func (t playedTurn) after() *state  { return t[len(t)-1].after }

// swing is how much the turn added to the Zulus' lead.
func (t playedTurn) swing() Points { return t.after().lead() - t.before().lead() }

// clone shares only what play never changes in place.
func (s *state) clone() *state {
	twin := *s
	twin.Columns = slices.Clone(s.Columns)
	twin.Zulus = s.Zulus.clone()
	twin.Control = slices.Clone(s.Control)
	twin.Standing = maps.Clone(s.Standing)
	twin.Sightings = slices.Clip(s.Sightings)
	return &twin
}

// lead is the Zulus' true score less that of the British.
func (s *state) lead() Points {
	zulu, british := s.scores(s.objectives(true))
	return zulu.Total() - british.Total()
}

func (p Points) whole() float64 { return float64(p) / float64(wholePoint) }

// settled lists the battles of the latest player turn that have been fought or declined.
func (s *state) settled() (battles []Battle) {
	for _, c := range append(slices.Clip(s.Earlier), *s.Last) {
		for _, b := range c.Battles {
			if b.End != endAsked {
				battles = append(battles, b)
			}
		}
	}
	return battles
}

// splicedDice roll some faces as they really fell, and then simulated ones.
type splicedDice struct {
	fallen []int
	simulatedDice
	// onRoll, if it is set, is called before each die.
	onRoll func()
}

func (d *splicedDice) Roll(sides int) int {
	if d.onRoll != nil {
		d.onRoll()
	}
	if len(d.fallen) == 0 {
		return d.simulatedDice.Roll(sides)
	}
	face := d.fallen[0]
	d.fallen = d.fallen[1:]
	d.rolled++
	return face
}

// playAgain plays the turn on a copy of the state before it. A question gets the answer that it really got, and
// one that never came up is left to the standing orders.
func (t playedTurn) playAgain(s *state, dice engine.Dice) error {
	for step := t[0]; ; {
		s.Standing = maps.Clone(step.before.Standing)
		if _, err := s.Play(s.ToMove, step.orders, dice); err != nil {
			return fmt.Errorf("playing turn %d again: %w", s.Turn, err)
		}
		if s.Pause == nil || s.Result != nil {
			return nil
		}
		i := slices.IndexFunc(t[1:], func(answer playedStep) bool {
			return slices.Equal(answer.before.Pause.Squares, s.Pause.Squares)
		})
		step = playedStep{before: s, orders: []string{string(verbPass)}}
		if i >= 0 {
			step = t[1+i]
		}
	}
}

// diceBefore gives, for each of the turn's battles and then for its end, all the faces that had been rolled by then.
func (t playedTurn) diceBefore() ([][]int, error) {
	var faces []int
	for _, step := range t {
		faces = append(faces, step.faces...)
	}
	battles := len(t.after().settled())
	s := t.before().clone()
	dice := &splicedDice{fallen: faces, simulatedDice: simulatedDice{source: rand.NewPCG(0, 0)}}
	var before [][]int
	reach := func(battle int) {
		for len(before) <= min(battle, battles) {
			before = append(before, faces[:min(dice.rolled, len(faces))])
		}
	}
	dice.onRoll = func() { reach(len(s.settled())) }
	err := t.playAgain(s, dice)
	reach(battles)
	return before, err
}

// expectation is how the rest of a turn goes on average, once some of its battles have gone as they really did.
type expectation struct {
	// lead and variance are of the Zulus' lead at the end of the turn, in whole points.
	lead, variance float64
	// These are of the next battle.
	zuluLost, britishLost float64
}

func (t playedTurn) expect(battle int, fallen []int, source *rand.PCG) (e expectation, err error) {
	dice := &splicedDice{simulatedDice: simulatedDice{source: source}}
	runs := 0.0
	for ; runs < luckRuns && dice.rolled < luckDice; runs++ {
		s := t.before().clone()
		dice.fallen = fallen
		if err := t.playAgain(s, dice); err != nil {
			return e, err
		}
		lead := s.lead().whole()
		if runs == 0 && dice.rolled == len(fallen) {
			return expectation{lead: lead}, nil // Nothing was left to chance.
		}
		e.lead += lead
		e.variance += lead * lead
		if battles := s.settled(); battle < len(battles) {
			e.zuluLost += float64(battles[battle].ZuluLost)
			e.britishLost += float64(battles[battle].BritishLost)
		}
	}
	e.lead /= runs
	e.variance = max(0, e.variance/runs-e.lead*e.lead)
	e.zuluLost /= runs
	e.britishLost /= runs
	return e, nil
}

// gamble is a battle beside what was to be expected of it.
type gamble struct {
	Battle
	turn     playedTurn
	expected expectation
	// luck is how much its dice added to the lead that the Zulus could expect.
	luck float64
}

// fortune is the luck of some turns, for the Zulus and in whole points.
type fortune struct {
	gambles []gamble
	// variance is that of the luck which such turns bring.
	luck, variance float64
}

// fortune plays the turn again many times from before each battle, with the same orders and other dice.
func (t playedTurn) fortune() (f fortune, err error) {
	battles := t.after().settled()
	if battles == nil {
		return f, nil
	}
	fallen, err := t.diceBefore()
	if err != nil {
		return f, err
	}
	source := rand.NewPCG(uint64(t.before().Steps), 1879)
	expected := make([]expectation, len(fallen))
	for n := range expected {
		expected[n], err = t.expect(n, fallen[n], source)
		if err != nil {
			return f, err
		}
	}
	for n, b := range battles {
		f.gambles = append(f.gambles, gamble{Battle: b, turn: t, expected: expected[n], luck: expected[n+1].lead - expected[n].lead})
	}
	f.luck = expected[len(battles)].lead - expected[0].lead
	f.variance = expected[0].variance
	return f, nil
}

func (f *fortune) add(other fortune) {
	f.gambles = append(f.gambles, other.gambles...)
	f.luck += other.luck
	f.variance += other.variance
}
