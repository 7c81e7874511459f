package table

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine"
)

// botTurns is how long the bot plays before it proposes a draw.
const botTurns = 4

// Bot knows no game, so it is only a partner to try the table with. It gives what it owes, shows
// off what the box holds, ends its turn, and agrees to any result.
func (v *View) Bot(rng *rand.Rand, _ engine.Skill) []string {
	if v.Own() == nil {
		return nil
	}
	candidates := v.owedOrders(rng)
	if v.Proposal != nil && !slices.Contains(v.Proposal.Agreed, v.Role) {
		candidates = append(candidates, v.Proposal.Order())
	} else if v.Turn >= botTurns && v.Proposal == nil {
		candidates = append(candidates, "RESULT DRAW")
	}
	if v.Waiting().For == forTurn {
		candidates = slices.Concat(v.sampleOrders(rng), candidates, []string{"DONE"})
	}
	return v.keepLegal(candidates)
}

// owedOrders gives the choices and sealed orders that the table is waiting for from this seat.
func (v *View) owedOrders(rng *rand.Rand) (candidates []string) {
	for _, seat := range v.Seats {
		for _, s := range seat.Stacks {
			if s.Chooser == v.Role {
				candidates = append(candidates, fmt.Sprint("CHOOSE ", seat.Role, " ", s.Question, []string{" REAL", " FALSE"}[rng.IntN(2)]))
			}
		}
	}
	for _, r := range v.Rounds {
		if slices.Contains(v.Owing(r), v.Role) {
			candidates = append(candidates, fmt.Sprint(v.Heading(r, v.Role), " ", rng.IntN(10)))
		}
	}
	return candidates
}

// sampleOrders uses one of each kind of thing in the box.
func (v *View) sampleOrders(rng *rand.Rand) []string {
	candidates := []string{"ROLL 2d6+1 attack on the ridge"}
	if own := v.Own(); len(own.Seals)+len(own.Secrets) > 0 {
		for _, r := range own.Secrets {
			candidates = append(candidates, fmt.Sprint("PROVE ", r.Number))
		}
		candidates = append(candidates, "REVEAL plan")
	} else {
		candidates = append(candidates, "ROLL SECRET d6+2 arrival of the reserve", "SEAL plan: strike on the "+[]string{"left", "right"}[rng.IntN(2)])
	}
	for _, c := range v.Box.Charts[:min(1, len(v.Box.Charts))] {
		candidates = append(candidates, "ROLL ON "+c.Name+" "+anyOf(rng, c.Columns))
	}
	for _, c := range v.Own().Hand[:min(1, len(v.Own().Hand))] {
		candidates = append(candidates, "PLAY "+c.Name)
	}
	for _, d := range v.Decks[:min(2, len(v.Decks))] {
		candidates = append(candidates, "DRAW "+d.Name)
	}
	return candidates
}

// keepLegal keeps those of some orders that can be given, one after another.
func (v *View) keepLegal(candidates []string) (orders []string) {
	for _, line := range v.Check(candidates).With(engine.Accepted) {
		orders = append(orders, line.Text)
	}
	return orders
}

// anyOf picks one of some things, or returns the zero value if there are none.
func anyOf[T any](rng *rand.Rand, things []T) (thing T) {
	if len(things) > 0 {
		thing = things[rng.IntN(len(things))]
	}
	return thing
}

// Random tries every kind of order, and keeps those that are legal.
func (v *View) Random(rng *rand.Rand) []string {
	if v.Own() == nil {
		return nil
	}
	candidates := []string{"ROLL d6"}
	for range 1 + rng.IntN(10) {
		candidates = append(candidates, v.randomOrder(rng))
	}
	if rng.IntN(3) == 0 {
		candidates = append(candidates, v.owedOrders(rng)...)
	}
	if v.Turn > 2*botTurns {
		candidates = append(candidates, "RESULT DRAW")
	}
	if rng.IntN(2) == 0 {
		candidates = append(candidates, "DONE")
	}
	return v.keepLegal(candidates)
}

var sampleDice = []string{"2d6-1", "d66+1", "3d10 COUNT 5+", "3d6 IN ORDER", "d6+2 REROLL 6", "2d6 EXPLODE 6", "2 x 4d6 BEST 3"}

// randomOrder makes up an order of any kind, which may well be illegal.
func (v *View) randomOrder(rng *rand.Rand) string {
	one := func(words ...string) string { return anyOf(rng, words) }
	own := v.Own()
	other := anyOf(rng, v.playing(v.Role))
	deck := anyOf(rng, v.Decks)
	n := 1 + rng.IntN(3)
	card := one(anyOf(rng, own.Hand).Name, anyOf(rng, deck.FaceUp).Name, "RANDOM "+deck.Name, "HAND "+deck.Name)
	seal := one("plan", "pool")
	counter := one("Hornet", "Kaga", anyOf(rng, v.Box.Counters).Name)
	place := one("A1", "A2", "B1")
	pair := 1 + rng.IntN(4)
	chart := anyOf(rng, v.Box.Charts)
	fake := fmt.Sprint(pair, one("a", "b"))
	return one(
		"ROLL "+one("", "SECRET ")+one(sampleDice...)+one("", " attack"),
		"ROLL ON "+chart.Name+" "+anyOf(rng, chart.Columns)+" +1",
		fmt.Sprint("REROLL ", anyOf(rng, own.Recent).Number, one("", " DICE 1")),
		fmt.Sprint("PROVE ", anyOf(rng, own.Secrets).Number),
		one("DECK", "CUP")+" extra: Sun, 2 x Rain",
		one("SHUFFLE ", "RESHUFFLE ", "RESHUFFLE ALL ", "LOOK AT ")+deck.Name,
		fmt.Sprint("DRAW ", n, " ", deck.Name, one("", " FACE UP", " UNSEEN", " TO HAND")),
		"DEAL "+deck.Name+one("", " UNSEEN"),
		"FLIP "+deck.Name+one("", " TO HAND"),
		one("PLAY ", "LAY ", "PROVE ", "TAKE ")+card,
		"DISCARD "+card+one("", " FACE DOWN"),
		"RETURN "+card+one("", " TO TOP", " TO BOTTOM"),
		fmt.Sprint(one("GIVE ", "SHOW "), one(card, card, seal), " TO ", other),
		fmt.Sprint("TAKE RANDOM ", deck.Name, " FROM ", other),
		fmt.Sprint("SEAL ", seal, ": wing ", n),
		fmt.Sprint("SEAL plot ", one("TOGETHER", "WITH "+string(other)), ": wing ", n),
		fmt.Sprint("BID sides: ", n),
		"REVEAL "+one(seal, seal+" 1", counter),
		"SCRAP "+one(seal, "plot", "sides"),
		one("HIDE ", "HIDE ", "DUMMY ", "MOVE ")+counter+" AT "+place+one("", " FACE DOWN", " AS a ship"),
		"REMOVE "+counter,
		"SEARCH "+one(place, "A1..B2 FOR COUNT"),
		fmt.Sprint("FAKE ", pair, one("", " AND 5"), " ", anyOf(rng, v.Box.Nations).Name,
			one("", "", " REAL "+fake), " FOR van ", pair, ", rear ", pair),
		fmt.Sprint("RESOLVE ", fake, " AGAINST ", other),
		fmt.Sprint("CONTACT ", other, " ", fake),
		fmt.Sprint("CHOOSE ", fake, " WITH van ", pair),
		fmt.Sprint("RECON ", other, " ", fake, one("", " BY east, west SCREENED BY north")),
		"MOVE: all forward",
		fmt.Sprint("DONE TO ", other),
		fmt.Sprint("RESULT ", one("NONE", "NONE", string(v.Role)+" WINS")),
	)
}
