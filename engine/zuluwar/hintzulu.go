package zuluwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// zuluHinter explains a Zulu turn, given the army as that turn would leave it.
type zuluHinter struct {
	*hinter
	after   zuluArmy
	columns britishArmy
	// attacked has the squares whose battles have been described.
	attacked []Square
}

func (h *hinter) explainZuluTurn(orders []string) {
	whole := h.bot.planZulu()
	for _, order := range orders {
		follow(whole, order)
	}
	z := &zuluHinter{hinter: h, after: whole.zulus, columns: h.bot.Columns}
	p := h.bot.planZulu()
	for _, order := range orders {
		before := p.zulus.clone()
		switch follow(p, order) {
		case verbMove:
			h.suggest(order, z.whyMove(p.trails[len(p.trails)-1]))
		case verbSplit:
			z.suggestSplit(order, p, changedMarker(before, p.zulus))
		case verbMerge:
			h.suggest(order, "Puts two markers in one square together, which frees "+p.name(changedMarker(before, p.zulus))+" for other use.")
		case verbRemove:
			gone := changedMarker(before, p.zulus)
			h.suggest(order, fmt.Sprintf("Picks up the dummy in %s, so that its marker can be used elsewhere.", h.sc.place(before.Markers[gone])))
		default:
			h.suggest(order, "Ends your turn with nothing moved.")
		}
	}
	for marker, sq := range z.after.Markers {
		moved := slices.ContainsFunc(p.trails, func(t Trail) bool { return t.Impi == p.name(marker) })
		if sq != offMap && !moved && !z.after.dummy(marker) {
			h.remark(fmt.Sprintf("%s stays in %s.", p.name(marker), h.sc.place(sq)), z.standing(marker))
		}
	}
}

// changedMarker is the one that an order has put on the map or taken off it.
func changedMarker(before, after zuluArmy) (marker int) {
	for before.Markers[marker] == after.Markers[marker] {
		marker++
	}
	return marker
}

// suggestSplit gives a long list of ibuthos in several orders, since a mail program would break it across lines.
func (z *zuluHinter) suggestSplit(order string, p *zuluPlan, marker int) {
	const longestLine, namesToALine = 64, 2
	held := p.zulus.under(marker)
	if held == nil {
		z.suggest(order, "Makes a dummy: a marker with no warriors, which the British cannot tell from a real impi.")
		return
	}
	why := fmt.Sprintf("Makes a separate impi with a strength of %d, so that the two can go different ways.", p.zulus.strength(marker))
	if len(order) <= longestLine {
		z.suggest(order, why)
		return
	}
	head, _, _ := strings.Cut(order, " WITH ")
	z.suggest(head, why, "The TRANSFER lines fill it.")
	for some := range slices.Chunk(held, namesToALine) {
		z.suggest("TRANSFER " + p.ibuthoNames(some) + " TO " + p.name(marker))
	}
}

func (z *zuluHinter) whyMove(t Trail) string {
	to := t.Path[len(t.Path)-1]
	if t.Dummy {
		if near := z.inReach(to); near != nil {
			return fmt.Sprintf("This dummy seems to threaten %s, since a real impi could attack from there next turn.", spelling.List(near, "and"))
		}
		return "This dummy gives the British another marker to guess about."
	}
	marker, _ := z.sc.impiNames.Exact(t.Impi)
	if z.columns.at(to) {
		return sentences(z.standing(marker), z.takes(t.Path, z.columns.at))
	}
	return sentences(z.takes(t.Path, z.columns.at), z.approach(t.From, to), z.standing(marker))
}

// inReach names the columns that an impi could attack from a square, as they now stand.
func (z *zuluHinter) inReach(from Square) []string {
	return z.columns.namesAt(func(sq Square) bool { return z.sc.zuluCanReach(from, sq) })
}

// approach names the columns that a march escapes, or else the nearest that it closes on, unless it brings one within reach.
func (z *zuluHinter) approach(from, to Square) string {
	board := z.sc.Board
	nearer := slices.DeleteFunc(slices.Clone(z.columns), func(c Column) bool {
		return c.Square == offMap || board.distance(to, c.Square) >= board.distance(from, c.Square)
	})
	switch {
	case z.inReach(to) != nil:
		return ""
	case z.hunters(from) != nil && z.hunters(to) == nil:
		return "It slips away from " + spelling.List(z.hunters(from), "and") + "."
	case len(nearer) == 0:
		return ""
	}
	nearest := slices.MinFunc(nearer, func(a, b Column) int { return board.distance(to, a.Square) - board.distance(to, b.Square) })
	return "It marches toward " + nearest.Name + "."
}

// standing says what a real impi does, and risks, where the turn leaves it.
func (z *zuluHinter) standing(marker int) string {
	sq := z.after.Markers[marker]
	if z.columns.at(sq) {
		return z.attack(sq)
	}
	var facts []string
	if together := sum(z.after.strengthsAt(sq)); together > z.after.strength(marker) {
		facts = append(facts, fmt.Sprintf("With the other warriors there, it makes a strength of %d.", together))
	}
	if z.bot.Turn == z.sc.Turns {
		return sentences(append(facts, "This is your last move.")...)
	}
	if sq == z.sc.Capital {
		facts = append(facts, "It guards your capital.")
	} else if z.sc.zuluCanReach(sq, z.sc.Capital) {
		facts = append(facts, "It is within a move of your capital, "+z.sc.place(z.sc.Capital)+".")
	}
	if near := z.inReach(sq); near != nil {
		facts = append(facts, fmt.Sprintf("Next turn it could attack %s, as the British now stand.", spelling.List(near, "or")))
	} else if prizes := z.prizesNear(sq); prizes != nil {
		facts = append(facts, fmt.Sprintf("Next turn it could take %s, for victory points.", spelling.List(prizes, "or")))
	}
	hunters := z.hunters(sq)
	if hunters == nil {
		return sentences(append(facts, "No British column can reach it in their next move.")...)
	}
	return sentences(append(facts, spelling.List(hunters, "or")+" could march on it in their next move.")...)
}

// hunters names the columns that could be in a square after the next British move.
func (z *zuluHinter) hunters(sq Square) (names []string) {
	for _, c := range z.columns {
		from := max(c.Square, c.Entry)
		free := c.Strength > 0 && c.Arrives <= z.bot.Turn && !c.Frozen()
		if free && (from == sq || slices.Contains(z.sc.britishReach()[from], sq)) {
			names = append(names, c.Name)
		}
	}
	return names
}

// prizesNear names the objectives within a move of a square that the Zulus lack.
func (z *zuluHinter) prizesNear(sq Square) (places []string) {
	for _, o := range z.bot.Objectives {
		if o.Holder != Zulu && o.Square != sq && z.sc.zuluCanReach(sq, o.Square) {
			places = append(places, z.sc.place(o.Square))
		}
	}
	return places
}

func (z *zuluHinter) attack(sq Square) string {
	where := z.sc.place(sq)
	if slices.Contains(z.attacked, sq) {
		return "It joins the other warriors against the British in " + where + "."
	}
	z.attacked = append(z.attacked, sq)
	m := z.columns.against(sq, z.after.strengthsAt(sq))
	foe := spelling.List(z.columns.namesAt(is(sq)), "and")
	outlook := z.outlook(z.bot.prospectOf(m, sq, z.sc.surprisesAt(sq, z.bot.Turn)))
	switch {
	case !m.Redoubt:
		return sentences(fmt.Sprintf("It attacks %s, in the open in %s.", foe, where), outlook)
	case z.storms(sq, sum(m.Zulu)/m.Rifles):
		return sentences(fmt.Sprintf("It attacks %s, in a redoubt (a small fort) in %s.", foe, where), outlook)
	}
	return sentences(fmt.Sprintf("It stands over the redoubt (a small fort) of %s in %s. Half the time a die forces it to attack.", foe, where), outlook)
}

// storms reports whether the standing orders, as the hint would leave them, choose to attack a redoubt.
func (z *zuluHinter) storms(sq Square, odds int) bool {
	then := &state{sc: z.sc, Zulus: z.after, Standing: z.meant()}
	return then.choose(Zulu, topicStorm, sq).holds(sq, odds, 0)
}
