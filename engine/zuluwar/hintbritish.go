package zuluwar

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/engine/spelling"
)

// britishHinter explains a British turn, given the columns as that turn would leave them if no impi stopped one.
type britishHinter struct {
	*hinter
	after britishArmy
	// described has the squares whose dangers have been.
	described []Square
}

func (h *hinter) explainBritishTurn(orders []string) {
	whole := h.bot.planBritish()
	for _, order := range orders {
		follow(whole, order)
	}
	b := &britishHinter{hinter: h, after: whole.intended()}
	p := h.bot.planBritish()
	for _, order := range orders {
		switch follow(p, order) {
		case verbMove:
			move := p.moves[len(p.moves)-1]
			h.suggest(order, b.whyMove(move, p.party(move.column).at, slices.Contains(whole.digIn, move.column)))
		case verbRedoubt:
			h.suggest(order, b.whyRedoubt(p.digIn[len(p.digIn)-1]))
		default:
			h.suggest(order, "Ends your turn with nothing moved.")
		}
	}
	var frozen []string
	for i, c := range b.after {
		switch {
		case !p.present(i) || p.moving(i) || slices.Contains(p.digIn, i):
		case c.Frozen():
			frozen = append(frozen, c.Name)
		default:
			h.remark(b.whyStay(c))
		}
	}
	if frozen != nil {
		h.remark(spelling.List(frozen, "and") + " cannot move yet, since a column must stay for a time in a redoubt that it has built.")
	}
}

// intended is the army as a plan means to leave it.
func (p *britishPlan) intended() britishArmy {
	army := britishArmy(slices.Clone(p.view.Columns))
	for i := range army {
		if p.present(i) {
			army[i].Square = p.party(i).at
		}
	}
	for _, m := range p.moves {
		army[m.column].Square = m.end.at
		army[m.column].Redoubt = 0
	}
	for _, i := range p.digIn {
		army[i].Redoubt = 3
	}
	return army
}

func (b *britishHinter) marked(sq Square) bool { return slices.Contains(b.bot.Markers, sq) }

func (b *britishHinter) whyMove(move columnMove, from Square, digsIn bool) string {
	sc := b.sc
	to := move.end.at
	var facts []string
	if b.marked(to) && !slices.Contains(b.described, to) {
		facts = append(facts, b.probing(to))
	}
	facts = append(facts, b.takes(move.path(), b.marked))
	if to == sc.Capital {
		facts = append(facts, "Holding the Zulu capital for two turns ends the game.")
	} else if sc.Board.distance(to, sc.Capital) < sc.Board.distance(from, sc.Capital) {
		facts = append(facts, "It marches toward "+sc.place(sc.Capital)+", the Zulu capital.")
	}
	if together := b.after.namesAt(is(to)); len(together) > 1 {
		facts = append(facts, fmt.Sprintf("%s stand together, with a strength of %d.", spelling.List(together, "and"), b.after.strengthAt(to)))
	}
	if !digsIn {
		facts = append(facts, b.danger(to))
	}
	return cmp.Or(sentences(facts...), "It goes to "+sc.place(to)+".")
}

// probing says what a column may find under the markers in a square.
func (b *britishHinter) probing(sq Square) string {
	b.quotesGuesses = true
	impis := 0
	for _, g := range b.bot.guessed {
		impis += min(1, len(b.bot.strengthsAt(g, sq)))
	}
	share := fmt.Sprintf("It finds out what the marker in %s hides, which is a real impi in %d of the bot's %d guesses.",
		b.sc.place(sq), impis, len(b.bot.guessed))
	m := b.after.against(sq, b.bot.assumedStrengths(sq))
	if m.Redoubt || m.Zulu == nil {
		return sentences(share, b.fears(sq))
	}
	then := &state{sc: b.sc, Columns: b.after, Standing: b.meant()}
	if then.onProbe(Probe{Square: sq, Reports: []int{len(m.Zulu)}}) == keyRedoubt {
		return sentences(share, b.fears(sq), "If it is told of so many, it builds a redoubt and does not fight this turn.")
	}
	return sentences(share, b.fears(sq), b.outlook(b.bot.prospectOf(m, sq, 0)))
}

// fears gives the strength that the bot takes a square to hold, unless that is none.
func (h *hinter) fears(sq Square) string {
	feared := sum(h.bot.assumedStrengths(sq))
	if feared == 0 {
		return ""
	}
	h.quotesGuesses = true
	return fmt.Sprintf("The bot fears a strength of %d there.", feared)
}

// threat is the square within a Zulu move of another that the bot fears most, or offMap if no marker is so near.
func (b *britishHinter) threat(sq Square) Square {
	near := slices.DeleteFunc(slices.Clone(b.bot.Markers), func(from Square) bool { return !b.sc.zuluCanReach(from, sq) })
	if len(near) == 0 {
		return offMap
	}
	return slices.MaxFunc(near, func(x, y Square) int { return sum(b.bot.assumedStrengths(x)) - sum(b.bot.assumedStrengths(y)) })
}

// danger says what the next Zulu turn may bring to a square. It is empty if that has been said.
func (b *britishHinter) danger(sq Square) string {
	if slices.Contains(b.described, sq) {
		return ""
	}
	b.described = append(b.described, sq)
	from := b.threat(sq)
	switch {
	case b.bot.Turn == b.sc.Turns:
		return "The Zulus have no turn left in which to attack it."
	case from == offMap:
		return "No Zulu marker is near enough to attack it next turn."
	}
	b.quotesGuesses = true
	m := b.after.against(sq, b.bot.assumedStrengths(from))
	surprises := b.sc.surprisesAt(sq, b.bot.Turn+1)
	p := b.bot.prospectOf(m, sq, surprises)
	if p.Runs == 0 {
		return "The bot takes each marker that could attack it next turn for a dummy."
	}
	b.quotesTrials = true
	attack := fmt.Sprintf("The marker in %s could attack next turn, and the bot fears that its strength is %d.", b.sc.place(from), sum(m.Zulu))
	chance := fmt.Sprintf("That would wipe you out in the open %s.", inTen(p.BritishDestroyed))
	if m.Redoubt {
		m.Redoubt = false
		chance = fmt.Sprintf("That would wipe you out in the redoubt %s, and without one %s.",
			inTen(p.BritishDestroyed), inTen(b.bot.prospectOf(m, sq, surprises).BritishDestroyed))
	}
	if p.BritishDestroyed > 0.5 {
		return sentences(attack, chance, "The bot takes that risk.")
	}
	return sentences(attack, chance)
}

func (b *britishHinter) whyRedoubt(column int) string {
	c := b.after[column]
	builds := fmt.Sprintf("Builds a redoubt, a small fort, in %s. The column cannot then move until turn %d.", b.sc.place(c.Square), b.bot.Turn+c.Redoubt)
	return sentences(builds, b.guards(c.Square), b.danger(c.Square))
}

// guards says what a square is worth, if anything.
func (b *britishHinter) guards(sq Square) string {
	i := slices.IndexFunc(b.bot.Objectives, func(o Objective) bool { return o.Square == sq })
	if i < 0 {
		return ""
	}
	return fmt.Sprintf("The place is worth %s victory points.", b.bot.Objectives[i].Points)
}

func (b *britishHinter) whyStay(c Column) string {
	where := b.sc.place(c.Square)
	if c.Redoubt > 0 {
		where = "its redoubt in " + where
	}
	return sentences(fmt.Sprintf("%s stays in %s.", c.Name, where), b.guards(c.Square), b.danger(c.Square))
}
