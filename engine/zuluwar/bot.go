package zuluwar

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine"
)

// effort is how much work a bot does: squares evaluated by the planner, guesses at what is hidden, and simulated
// battles for each standing order that it tries.
type effort struct{ search, guesses, simulations int }

var efforts = map[engine.Skill]effort{
	engine.Quick: {search: 1_500_000, guesses: 16, simulations: 10},
	engine.Full:  {search: 14_000_000, guesses: 96, simulations: 150},
}

// searchBot takes one turn by searching, at the skills Quick and Full.
type searchBot struct {
	*View
	effort
	rng     *rand.Rand
	guessed []guess
	// wanted is the standing orders that it means to have.
	wanted orderBook
	// gains has, by its head, the victory points that each of those gained in trials, if it was chosen so.
	gains map[string]float64
}

// Bot returns a whole letter for this side's turn.
func (v *View) Bot(rng *rand.Rand, skill engine.Skill) []string {
	if !v.myTurn() {
		return nil
	}
	_, orders := v.think(rng, skill)
	return orders
}

// think returns a turn's orders, with any standing orders first, and the bot that holds what was weighed.
func (v *View) think(rng *rand.Rand, skill engine.Skill) (*searchBot, []string) {
	e, searches := efforts[skill]
	b := &searchBot{View: v, effort: e, rng: rng}
	if !searches {
		return b, plainBot{view: v}.turn(rng)
	}
	b.guessed = tracker{view: v}.guesses(e.guesses, rng)
	b.gains = map[string]float64{}
	var turn []string
	switch {
	case v.Question != nil && v.Question.Kind != askSetUp:
		return b, b.answerQuestion()
	case v.Role == Zulu:
		turn = b.zuluTurn()
	default:
		turn = b.britishTurn()
	}
	return b, append(b.standingChanges(), turn...)
}

func (b *searchBot) wantOrder(t topic, unit string, c choice) {
	b.wanted = append(b.wanted.without(t, func(u string) bool { return u == unit }), standingOrder{Topic: t, Unit: unit, choice: c})
}

// standingChanges is the orders that turn the present book into the one wanted.
func (b *searchBot) standingChanges() (orders []string) {
	for _, o := range b.book {
		if _, kept := b.wanted.own(o.Topic, o.Unit); !kept && !b.destroyed(o.Unit) {
			orders = append(orders, o.head()+" DEFAULT")
		}
	}
	for _, o := range b.wanted {
		if !slices.ContainsFunc(b.book, func(old standingOrder) bool { return old.String() == o.String() }) {
			orders = append(orders, o.String())
		}
	}
	parser := newSetParser(b.View)
	// A scenario's names might read as something else in one, and the turn must not fail for that.
	return slices.DeleteFunc(orders, func(order string) bool { return parser.restate(signedWords(order)) != order })
}

// tuneStandingOrders simulates a likely battle under each of some standing orders in turn, and gives a unit those
// that clearly do better than the default.
func (b *searchBot) tuneStandingOrders(m Matchup, sq Square, unit string, options ...standingOrder) {
	const mostDice = 400_000
	if m.Check() != nil {
		return
	}
	seed := b.rng.Uint64()
	killWorth := b.Scenario.killWorth(sq)
	runs := b.simulations
	gain := func(book orderBook) (mean float64) {
		sim := b.Scenario.newSimulation(m, seed)
		sim.Turn = b.Turn
		sim.Standing = map[engine.Role]orderBook{b.Role: book}
		for run := 0; run < runs; run++ {
			fought := sim.fight()
			mean += float64(2*fought.BritishLost) - killWorth*float64(fought.ZuluLost)
			if fought.BritishLost == m.Rifles {
				mean += float64(2*m.Rifles + 4*(m.Artillery+m.Gatlings))
			}
			if sim.dice.rolled > mostDice {
				runs = run + 1 // Battles this long are simulated less often.
			}
		}
		if b.Role == British {
			mean = -mean
		}
		return mean / float64(runs)
	}
	var book orderBook
	best := gain(nil)
	for _, o := range options {
		tried := append(book.without(o.Topic, func(string) bool { return true }), o)
		// The margin is about the chance difference between two equal orders.
		if mean := gain(tried); mean > best+float64(m.Rifles)*2.5/math.Sqrt(float64(runs)) {
			book = tried
			b.gains[standingOrder{Topic: o.Topic, Unit: unit}.head()] = mean - best
			best = mean
		}
	}
	for _, o := range book {
		b.wantOrder(o.Topic, unit, o.choice)
	}
}

func option(t topic, word keyword) standingOrder {
	return standingOrder{Topic: t, choice: choice{Word: word}}
}
