package zuluwar

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// hinter puts a bot's orders into words. Each reason is read off the view, the position that the orders would
// lead to, or the bot's own guesses and trials.
type hinter struct {
	bot *searchBot
	sc  *Scenario
	engine.Hint
	// quotesTrials and quotesGuesses are set once a reason has drawn on those, which then need a word of explanation.
	quotesTrials, quotesGuesses bool
}

// Hint returns the bot's turn for this side, with a reason for each order.
func (v *View) Hint(rng *rand.Rand, skill engine.Skill) engine.Hint {
	if !v.myTurn() {
		return engine.Hint{}
	}
	b, orders := v.think(rng, skill)
	if b.guessed == nil {
		b.guessed = tracker{view: v}.guesses(efforts[engine.Quick].guesses, rng)
	}
	h := &hinter{bot: b, sc: v.Scenario}
	standing := slices.DeleteFunc(slices.Clone(orders), func(order string) bool { return !strings.HasPrefix(order, "SET ") })
	turn := orders[len(standing):]
	switch {
	case v.Question != nil:
		h.explainAnswers(turn)
	case v.Role == Zulu:
		h.explainZuluTurn(turn)
	default:
		h.explainBritishTurn(turn)
	}
	// Standing orders take effect first wherever they stand in a letter, and matter least to its reader.
	for _, order := range standing {
		h.suggest(order, h.whyStanding(order))
	}
	h.explainTerms(len(standing) > 0)
	return h.Hint
}

func (h *hinter) suggest(order string, reasons ...string) {
	h.Orders = append(h.Orders, engine.Suggestion{Order: order, Reason: sentences(reasons...)})
}

// sentences joins those that are not empty.
func sentences(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(s string) bool { return s == "" }), " ")
}

func (h *hinter) remark(reasons ...string) { h.Remarks = append(h.Remarks, sentences(reasons...)) }

func (h *hinter) explainTerms(standing bool) {
	if h.bot.search > 0 && h.bot.Question == nil {
		h.remark("The bot chose this plan by playing the rest of the game out many times, roughly. It can be wrong.")
	}
	if standing {
		h.remark("A line that starts with SET is a standing order. It decides in advance a choice that may come up in a battle, and can be left out.")
	}
	if h.quotesGuesses {
		h.remark("The bot cannot see under the Zulu markers either. It makes many guesses that fit all that you have seen,",
			"and the strength that it fears is enough to cover four guesses in five.")
	}
	if h.quotesTrials {
		h.remark("The chances come from trial battles under the usual standing orders, with dice that have nothing to do with your game's.")
	}
}

// inTen words a chance. It says "never" and "every time" only of trials that all came out alike.
func inTen(chance float64) string {
	const rounding = 1e-9
	switch tenths := int(math.Round(10 * chance)); {
	case chance < rounding:
		return "in none of the trials"
	case chance > 1-rounding:
		return "in every trial"
	case tenths == 0:
		return "less than 1 time in 10"
	case tenths == 10:
		return "more than 9 times in 10"
	default:
		return spelling.Count(tenths, "time") + " in 10"
	}
}

// outlook words a prospect for this side.
func (h *hinter) outlook(p prospect) string {
	if p.Runs == 0 {
		return ""
	}
	h.quotesTrials = true
	if h.bot.Role == Zulu {
		return fmt.Sprintf("The attack wipes them out %s. On average they lose %.0f of their strength of %d, and you lose %.0f of your %d.",
			inTen(p.BritishDestroyed), p.BritishLosses, p.Rifles, p.ZuluLosses, sum(p.Zulu))
	}
	return fmt.Sprintf("A fight wipes you out %s. On average you lose %.0f of your strength of %d, and the Zulus lose %.0f.",
		inTen(p.BritishDestroyed), p.BritishLosses, p.Rifles, p.ZuluLosses)
}

// place names a square within a sentence.
func (sc *Scenario) place(sq Square) string {
	if sc.Board.At(sq).Place == "" {
		return "square " + sq.String()
	}
	return sc.Board.Name(sq)
}

// takes says which objectives a path wins, of those that the enemy is not seen to stand on.
func (h *hinter) takes(path []Square, opposed func(Square) bool) string {
	var won []string
	for _, o := range h.bot.Objectives {
		if o.Holder != h.bot.Role && slices.Contains(path, o.Square) && !opposed(o.Square) {
			won = append(won, fmt.Sprintf("%s, worth %s victory points", h.sc.place(o.Square), o.Points))
		}
	}
	if won == nil {
		return ""
	}
	return "It takes " + strings.Join(won, ", and ") + "."
}

// namesAt lists the columns in the squares that suit.
func (a britishArmy) namesAt(suits func(Square) bool) (names []string) {
	for _, c := range a {
		if c.Square != offMap && suits(c.Square) {
			names = append(names, c.Name)
		}
	}
	return names
}

func is(sq Square) func(Square) bool { return func(other Square) bool { return other == sq } }

func (h *hinter) explainAnswers(orders []string) {
	if orders[0] == string(verbPass) {
		h.suggest(orders[0], map[QuestionKind]string{
			askSetUp: "Ends the set-up, in which nothing can move, so that the Zulus begin.",
			askProbe: "Gives the usual answer: each column that has met an impi builds a redoubt, a small fort, and does not fight this turn.",
			askStorm: "Gives the usual answer, which is to attack a redoubt only at " + h.sc.place(h.sc.Capital) + ".",
		}[h.bot.Question.Kind])
		return
	}
	for n, sq := range h.bot.Question.Squares {
		h.suggest(orders[n], h.whyAnswer(keyword(strings.Fields(orders[n])[0]), sq)...)
	}
}

func (h *hinter) whyAnswer(do keyword, sq Square) []string {
	where := h.sc.place(sq)
	switch do {
	case keyStorm:
		why := "That is a gain in victory points."
		if sq == h.sc.Capital {
			why = "The game ends if the British hold your capital for two turns."
		}
		return []string{"Attacks the redoubt in " + where + ".", h.outlook(h.bot.stormProspect(sq)), why}
	case keyHold:
		return []string{"Leaves the redoubt in " + where + " alone.", h.outlook(h.bot.stormProspect(sq)), "That is no gain in victory points."}
	case keyFight:
		return []string{"Fights at once in " + where + ".", h.fears(sq), h.outlook(h.bot.probeProspect(sq)), "That is a gain in victory points."}
	}
	p := h.bot.probeProspect(sq)
	dig := "Shelters in a redoubt, a small fort, in " + where + ", and does not fight this turn."
	if p.Runs == 0 {
		return []string{dig, "The bot has no good guess at what is there."}
	}
	return []string{dig, h.fears(sq), h.outlook(p), "That is no gain in victory points."}
}

// whyStanding explains a SET line of the bot's.
func (h *hinter) whyStanding(order string) string {
	i := slices.IndexFunc(h.bot.wanted, func(o standingOrder) bool { return o.String() == order })
	if i < 0 {
		return "Drops an earlier standing order, for which this plan has no use."
	}
	o := h.bot.wanted[i]
	if gain, tuned := h.bot.gains[o.head()]; tuned {
		return fmt.Sprintf("%s In trial battles that did better by %.1f victory points.", tactics[o.Topic](o), gain)
	}
	return tactics[o.Topic](o)
}

// tactics says what each standing order that the bot ever gives will do.
var tactics = map[topic]func(standingOrder) string{
	topicBluff: func(o standingOrder) string {
		if o.Bluff > 0 {
			return fmt.Sprintf("If the British meet %s, it claims %d more ibuthos (regiments) than it has, to look dangerous.", o.Unit, o.Bluff)
		}
		return fmt.Sprintf("If the British meet %s, it claims up to %d fewer ibuthos (regiments) than it has, to tempt them to fight.", o.Unit, -o.Bluff)
	},
	topicStorm: func(o standingOrder) string {
		if o.Squares == nil {
			return "Attacks no redoubt (a British fort) unless the dice force it, since this plan calls for no such attack."
		}
		return "Attacks the redoubt (a British fort) in " + spelling.List(o.Squares, "and") + " even if the dice leave you the choice."
	},
	topicProbe: func(o standingOrder) string {
		meets := "When " + o.Unit + " marches into an impi and has no REDOUBT order, it fights"
		if o.Bands == nil {
			return meets + ", whatever size the impi claims to be."
		}
		return fmt.Sprintf("%s if that claims up to %d ibuthos (regiments). Against more, it builds a redoubt.", meets, o.Bands[0].Most)
	},
	topicHorns: func(o standingOrder) string {
		if o.Word == keyMassed {
			return o.Unit + " puts its strongest ibuthos together in one of the three lines of its attack."
		}
		return o.Unit + " shares its strength evenly among the three lines of its attack."
	},
	topicTarget: func(o standingOrder) string {
		return fmt.Sprintf("In a battle, %s fires only at the %s ibutho (regiment) in each line of the attack.", o.Unit, strings.ToLower(string(o.Word)))
	},
	topicWithdraw: func(o standingOrder) string {
		if o.Odds > 0 {
			return fmt.Sprintf("%s tries to break off a battle in which it is outnumbered %d to 1.", o.Unit, o.Odds)
		}
		return o.Unit + " tries to break off any battle after each charge."
	},
}

// meant is the standing orders as the hint would leave them.
func (h *hinter) meant() map[engine.Role]orderBook {
	if h.bot.search == 0 {
		return map[engine.Role]orderBook{h.bot.Role: h.bot.book}
	}
	return map[engine.Role]orderBook{h.bot.Role: h.bot.wanted}
}

// follow adds one of the bot's own orders to a plan, which is bound to take it, and returns its verb.
func follow(p plan, order string) verb {
	typed := spelling.Words(order)
	_, _ = p.add(verbOf(typed[0]), &words{all: typed, next: 1})
	return verbOf(typed[0])
}
