package diplomacy

import (
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
)

// state is the whole truth. Its slices are replaced and never changed, so views can share them.
type state struct {
	engine.Revision
	lastYear     int
	partialDraws bool
	pos          position

	Phase Phase `json:"phase"`
	// Turn counts the steps, each of which may have played several phases.
	Turn      int                  `json:"turn"`
	OrderSets [Turkey + 1]orderSet `json:"sheets"`
	// Disorder has the powers that nobody plays any more.
	Disorder []Power `json:"disorder,omitempty"`
	// Played has the phases of the last step.
	Played []Played `json:"played,omitempty"`
	// Edits are the changes that a master made, if that was the last step.
	Edits  []string       `json:"edits,omitempty"`
	Years  []Tally        `json:"years,omitempty"`
	Result *engine.Result `json:"result,omitempty"`
}

// Played is a phase and what came of it.
type Played struct {
	Phase    Phase     `json:"phase"`
	Results  []Result  `json:"results,omitempty"`
	Captures []Capture `json:"captures,omitempty"`
}

// Tally is how many centres each power had after a Fall, in the order of Powers.
type Tally struct {
	Year    int         `json:"year"`
	Centres [Turkey]int `json:"centres"`
}

func (s *state) Decision(engine.Role) int { return s.Turn }

// eliminated is true once a power has no centre, and no chance to take one.
func (s *state) eliminated(power Power) bool {
	if slices.Contains(s.pos.owners[:], power) {
		return false
	}
	return s.Phase.Stage() == Adjustments || s.pos.unitsOf(power) == nil && s.pos.orderable(Retreats, power) == nil
}

// active lists the powers that are still being played.
func (s *state) active() []Power {
	return slices.DeleteFunc(Powers(), func(p Power) bool { return s.eliminated(p) || slices.Contains(s.Disorder, p) })
}

func (s *state) Status() engine.Status {
	status := engine.Status{Turn: s.Turn, Phase: s.Phase.String(), Result: s.Result, Sealed: true}
	for _, power := range Powers() {
		po := s.ordersOf(power)
		switch {
		case s.eliminated(power):
			status.Eliminated = append(status.Eliminated, power.Role())
			continue
		case s.Result != nil || slices.Contains(s.Disorder, power):
			continue
		case !po.ready():
			status.WaitingFor = append(status.WaitingFor, power.Role())
			if po.Orders != nil {
				status.Begun = append(status.Begun, power.Role())
			}
		}
		status.Wait = status.Wait || po.Waits
	}
	status.Brief = s.Result == nil && s.Phase.Stage() != Moves
	return status
}

func (s *state) ordersOf(power Power) powerOrders {
	return powerOrders{pos: &s.pos, phase: s.Phase, power: power, orderSet: s.OrderSets[power]}
}

func (s *state) Play(role engine.Role, orders []string, _ engine.Dice) (engine.Outcome, error) {
	power := powerOf(string(role))
	if !slices.Contains(s.active(), power) {
		return engine.Outcome{}, fmt.Errorf("%q is not a power that can give orders", role)
	}
	r := newReader(s.ordersOf(power), s.active())
	r.version1 = s.Version() == 1
	r.partialDraws = s.partialDraws
	r.read(orders)
	s.OrderSets[power] = r.orderSet
	s.countVotes()
	return engine.Outcome{}, nil
}

func (s *state) Expire(engine.Dice) (engine.Outcome, error) {
	s.run()
	outcome := engine.Outcome{Step: true}
	for _, played := range s.Played {
		outcome.Events = append(outcome.Events, chronicle(played))
	}
	return outcome, nil
}

// run plays the phase, and any that follow in which nobody has anything left to decide.
func (s *state) run() {
	s.Played = nil
	s.Edits = nil
	s.Turn++
	for first := true; first || s.Status().ReadyToRun(); first = false {
		var orders []Order
		for _, set := range s.OrderSets {
			orders = append(orders, set.Orders...)
		}
		played := Played{Phase: s.Phase, Results: s.pos.play(s.Phase.Stage(), orders)}
		slices.SortStableFunc(played.Results, func(a, b Result) int { return int(a.Unit.Power) - int(b.Unit.Power) })
		s.Phase++
		if s.Phase.Stage() == Adjustments {
			played.Captures = s.pos.capture()
			s.closeYear()
		}
		s.addPlayed(played)
		if s.Result == nil {
			s.endIfTooFewLeft()
		}
		for _, power := range Powers() {
			s.OrderSets[power] = s.ordersOf(power).forNewPhase(s.Result == nil && slices.Contains(s.active(), power))
		}
	}
}

// addPlayed adds a phase to the news. A Fall with no retreats has its captures with its moves.
func (s *state) addPlayed(played Played) {
	switch last := len(s.Played) - 1; {
	case played.Results != nil:
		s.Played = append(s.Played, played)
	case played.Captures != nil && last >= 0 && s.Played[last].Phase == played.Phase-1:
		s.Played[last].Captures = played.Captures
	case played.Captures != nil:
		s.Played = append(s.Played, played)
	}
}
