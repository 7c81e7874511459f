package zuluwar

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine"
)

// effort is how much a bot does: squares weighed by the staff, guesses at what is
// hidden, and drills for each standing order that it tries.
type effort struct{ search, guesses, drills int }

var efforts = map[engine.Skill]effort{
	engine.Quick: {search: 1_500_000, guesses: 16, drills: 10},
	engine.Full:  {search: 14_000_000, guesses: 96, drills: 150},
}

// general is a bot taking one turn.
type general struct {
	*View
	effort
	rng     *rand.Rand
	guessed []guess
	// wanted is the standing orders that it means to have.
	wanted orderBook
}

// Bot returns a whole letter for this side's turn.
func (v *View) Bot(rng *rand.Rand, skill engine.Skill) []string {
	e, searches := efforts[skill]
	switch {
	case !v.myTurn():
		return nil
	case !searches || v.Question != nil && v.Question.Kind != askSetUp:
		return v.plainBot(rng)
	}
	g := &general{View: v, effort: e, rng: rng, guessed: v.guesses(e.guesses, rng)}
	var turn []string
	if v.Role == Zulu {
		turn = g.zuluTurn()
	} else {
		turn = g.britishTurn()
	}
	return append(g.standingChanges(), turn...)
}

func (g *general) want(t topic, unit string, c choice) {
	g.wanted = append(g.wanted.without(t, func(u string) bool { return u == unit }), standing{t, unit, c})
}

// standingChanges is the orders that turn the present book into the one wanted.
func (g *general) standingChanges() (orders []string) {
	for _, o := range g.book {
		if _, kept := g.wanted.own(o.Topic, o.Unit); !kept && !g.destroyed(o.Unit) {
			orders = append(orders, o.head()+" DEFAULT")
		}
	}
	for _, o := range g.wanted {
		if !slices.ContainsFunc(g.book, func(old standing) bool { return old.String() == o.String() }) {
			orders = append(orders, o.String())
		}
	}
	// A scenario's names might read as something else in one, and the turn must not fail for that.
	return slices.DeleteFunc(orders, func(order string) bool { return g.restate(signedWords(order)) != order })
}

// rehearse fights a likely battle under each of some orders in turn, and gives a
// unit those that clearly do better than the default.
func (g *general) rehearse(m Matchup, sq Square, unit string, options ...standing) {
	const mostDice = 400_000
	if m.Check() != nil {
		return
	}
	seed := g.rng.Uint64()
	killWorth := 0.5
	if g.Scenario.Board.At(sq).Natal {
		killWorth = 1
	}
	runs := g.drills
	gain := func(book orderBook) (mean float64) {
		d := g.Scenario.drill(m, seed)
		d.Turn = g.Turn
		d.Standing = map[engine.Role]orderBook{g.Role: book}
		for run := 0; run < runs; run++ {
			b := d.fight()
			mean += float64(2*b.BritishLost) - killWorth*float64(b.ZuluLost)
			if b.BritishLost == m.Rifles {
				mean += float64(2*m.Rifles + 4*(m.Artillery+m.Gatlings))
			}
			if d.dice.rolled > mostDice {
				runs = run + 1
			}
		}
		if g.Role == British {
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
			best = mean
		}
	}
	for _, o := range book {
		g.want(o.Topic, unit, o.choice)
	}
}

func option(t topic, word keyword) standing { return standing{Topic: t, choice: choice{Word: word}} }
