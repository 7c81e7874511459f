package diplomacy

import (
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
)

// state is the whole truth. Its position and order sets change in place. Its other slices are replaced and never changed, so views can share them.
type state struct {
	engine.Revision `json:"-"`
	*terms          `json:"-"`
	pos             *position

	Phase Phase `json:"phase"`
	// Turn counts the steps, each of which may have played several phases.
	Turn int `json:"turn"`
	// OrderSets are by the Index of each power.
	OrderSets []orderSet `json:"sheets"`
	// Disorder has the powers that nobody plays any more.
	Disorder []*Power `json:"disorder,omitempty"`
	// Played has the phases of the last step. In fog, Seen has them as each power knows them, by its Index.
	Played []Played   `json:"played,omitempty"`
	Seen   [][]Played `json:"seen,omitempty"`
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

// Tally is how many centres each power had after a Fall.
type Tally struct {
	Year    int   `json:"year"`
	Centres []int `json:"centres"`
	// Powers says whose they are, in a view. Elsewhere they are in the board's order.
	Powers []*Power `json:"-"`
}

func (s *state) Decision(engine.Role) int { return s.Turn }

func (s *state) powers() []*Power { return s.pos.board.Powers }

// powerOf is nil for a role that no player has.
func (s *state) powerOf(role engine.Role) *Power {
	if power := s.pos.board.Power(string(role)); power != s.pos.board.Neutral {
		return power
	}
	return nil
}

// eliminated is true once a power has no centre, and no chance to take one.
func (s *state) eliminated(power *Power) bool {
	if s.pos.countCentres(power) > 0 {
		return false
	}
	return s.Phase.Stage() == Adjustments || s.pos.countUnits(power) == 0 && s.pos.orderable(Retreats, power) == nil
}

// active lists the powers that are still being played.
func (s *state) active() []*Power {
	return only(s.powers(), func(p *Power) bool { return !s.eliminated(p) && !slices.Contains(s.Disorder, p) })
}

func (s *state) Status() engine.Status {
	status := engine.Status{Turn: s.Turn, Phase: s.Phase.String(), Result: s.Result, Sealed: true}
	for _, power := range s.powers() {
		// What a power has to order does not depend on anything that fog would hide from it.
		po := powerOrders{pos: s.pos, phase: s.Phase, power: power, orderSet: s.OrderSets[power.Index()]}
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

// ordersOf gives a power's orders with the position as it knows that, so that no answer to them can tell of what is hidden.
func (s *state) ordersOf(power *Power) powerOrders {
	po := powerOrders{lexicon: s.lexicon, pos: s.pos, phase: s.Phase, power: power, orderSet: s.OrderSets[power.Index()]}
	if s.fog {
		po.pos = s.pos.seenBy(power)
	}
	return po
}

func (s *state) Play(role engine.Role, orders []string, _ engine.Dice) (engine.Outcome, error) {
	power := s.powerOf(role)
	active := s.active()
	if !slices.Contains(active, power) {
		return engine.Outcome{}, fmt.Errorf("%q is not a power that can give orders", role)
	}
	r := newReader(s.ordersOf(power), active)
	r.version1 = s.Version() == 1
	r.partialDraws = s.partialDraws
	r.read(orders)
	s.OrderSets[power.Index()] = r.orderSet
	s.countVotes()
	return engine.Outcome{}, nil
}

func (s *state) Expire(engine.Dice) (engine.Outcome, error) {
	s.run()
	outcome := engine.Outcome{Step: true}
	for _, played := range s.Played {
		outcome.Events = append(outcome.Events, chronicle(played, s.fog))
	}
	return outcome, nil
}

// beginStep forgets the last one.
func (s *state) beginStep() {
	s.Turn++
	s.Played = nil
	s.Edits = nil
	s.Seen = nil
	if s.fog {
		s.Seen = make([][]Played, len(s.OrderSets))
	}
}

// run plays the phase, and any that follow in which nobody has anything left to decide.
func (s *state) run() {
	s.beginStep()
	for first := true; first || s.Status().ReadyToRun(); first = false {
		s.playPhase()
		if s.Result == nil {
			s.endIfTooFewLeft()
		}
		active := s.active()
		for _, power := range s.powers() {
			s.OrderSets[power.Index()] = s.ordersOf(power).forNewPhase(s.Result == nil && slices.Contains(active, power))
		}
	}
}

func (s *state) playPhase() {
	var witnesses []*witness
	var orders []Order
	for _, power := range s.powers() {
		orders = append(orders, s.OrderSets[power.Index()].Orders...)
		if s.fog {
			witnesses = append(witnesses, &witness{power: power, sight: s.pos.sight(power)})
		}
	}
	played := Played{Phase: s.Phase, Results: s.pos.play(s.Phase.Stage(), orders)}
	// That a neutral army held is no news.
	played.Results = only(played.Results, func(r Result) bool { return r.Unit.Power != s.pos.board.Neutral || r.Verb != Hold || r.Dislodged() })
	slices.SortStableFunc(played.Results, func(a, b Result) int { return a.Unit.Power.Index() - b.Unit.Power.Index() })
	s.pos.takeLand()
	s.Phase++
	if s.Phase.Stage() == Adjustments {
		played.Captures = s.pos.capture()
		s.closeYear()
	}
	s.Played = withPhase(s.Played, played)
	for _, w := range witnesses {
		s.Seen[w.power.Index()] = withPhase(s.Seen[w.power.Index()], w.account(played))
	}
}

// withPhase adds one to the news of a step. A Fall with no retreats has its captures with its moves.
func withPhase(news []Played, played Played) []Played {
	switch last := len(news) - 1; {
	case played.Results == nil && played.Captures == nil:
	case played.Results == nil && last >= 0 && news[last].Phase == played.Phase-1:
		news[last].Captures = played.Captures
	default:
		news = append(news, played)
	}
	return news
}
