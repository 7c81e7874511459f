package zuluwar

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine"
)

// Random gives any kind of order to any unit, and keeps those that are legal.
func (v *View) Random(rng *rand.Rand) []string {
	var orders []string
	for len(topics(v.Role)) > 0 && v.ToMove != "" && rng.IntN(3) == 0 {
		if order := v.randomStanding(rng).String(); v.Check(append(slices.Clip(orders), order)).With(engine.Wrong) == nil {
			orders = append(orders, order)
		}
	}
	switch {
	case !v.myTurn():
		return orders
	case v.Question != nil:
		return append(orders, v.randomReply(rng)...)
	case v.Role == Zulu:
		return append(orders, v.randomZulu(rng)...)
	default:
		return append(orders, v.randomBritish(rng)...)
	}
}

func oneOf[T any](rng *rand.Rand, things ...T) T { return things[rng.IntN(len(things))] }

// randomStanding may pair a unit with a choice that it cannot take.
func (v *View) randomStanding(rng *rand.Rand) standing {
	o := standing{Topic: oneOf(rng, topics(v.Role)...)}
	units := v.unitNames(o.Topic).All()
	if rng.IntN(2) == 0 {
		o.Unit = oneOf(rng, units...)
	}
	word := func(words ...keyword) choice { return choice{Word: oneOf(rng, words...)} }
	horn := func() keyword { return oneOf(rng, keyChest, keyLeft, keyRight, keyStrongest, keyWeakest) }
	response := func() keyword { return oneOf(rng, keyFight, keyRedoubt, keyWithdraw, keyAsk) }
	squares := choice{Squares: []Square{Square(1 + rng.IntN(len(v.Scenario.Board.squares)))}}
	switch o.Topic {
	case topicBluff:
		o.Bluff = rng.IntN(2*maxBluff+1) - maxBluff
	case topicStorm:
		o.choice = oneOf(rng, word(keyNever, keyAlways, keyAsk), word(keyAsk), squares, choice{Odds: 1 + rng.IntN(30)})
	case topicHorns:
		o.choice = word(keyInTurn, keyBalanced, keyMassed, keyChest, keyLeft, keyRight)
	case topicProbe:
		o.choice = oneOf(rng, word(response()), choice{Word: response(), Bands: []band{{1, 1 + rng.IntN(9), response()}}})
	case topicGuns, topicRifles:
		o.Horns = []keyword{horn(), horn()}[rng.IntN(2):]
	case topicTarget:
		o.choice = oneOf(rng, word(keySpread, keyStrongest, keyWeakest), word(keyNone), choice{Names: []string{oneOf(rng, v.Ibuthos...).Name}})
	case topicWithdraw:
		o.choice = oneOf(rng, word(keyNever, keyAlways), choice{Odds: rng.IntN(12), Lost: rng.IntN(6)})
	case topicRetreat:
		o.choice = word(retreatWords(v.Role)...)
	case topicLosses:
		o.choice = oneOf(rng, word(keyStrongest, keyWeakest), word(keyFirst, keyLast), choice{Names: []string{oneOf(rng, units...)}})
	case topicBattles:
		o.choice = oneOf(rng, word(keyLowest, keyHighest), word(keyFirst, keyLast), squares)
	}
	return o
}

func (v *View) randomReply(rng *rand.Rand) []string {
	d := &draft{plan: v.planReply()}
	for _, sq := range v.Question.Squares {
		// Once one answer is in, the square's others are refused.
		for _, word := range shuffled(rng, slices.Clone(answerWords[v.Question.Kind])) {
			d.try(fmt.Sprint(word, " ", sq))
		}
	}
	return d.finish()
}

func (v *View) randomZulu(rng *rand.Rand) []string {
	p := v.planZulu()
	d := &draft{plan: p}
	for range rng.IntN(3 * len(p.markers)) {
		marker, other := rng.IntN(len(p.markers)), p.name(rng.IntN(len(p.markers)))
		held := shuffled(rng, p.host.under(marker))
		some := p.ibuthoNames(held[:rng.IntN(len(held)+1)])
		switch choice := rng.IntN(10); {
		case choice == 0:
			d.try("REMOVE " + p.name(marker))
		case choice == 1:
			d.try("MERGE " + p.name(marker) + " INTO " + other)
		case choice == 2:
			d.try("TRANSFER " + some + " TO " + other)
		case choice <= 4 && some == "":
			d.try("SPLIT " + other + " FROM " + p.name(marker))
		case choice <= 4:
			d.try("SPLIT " + other + " FROM " + p.name(marker) + " WITH " + some)
		default:
			d.wander(rng, p.name(marker), p.routes(marker))
		}
	}
	return d.finish()
}

func (v *View) randomBritish(rng *rand.Rand) []string {
	p := v.planBritish()
	d := &draft{plan: p}
	for _, i := range rng.Perm(len(v.Columns)) {
		if rng.IntN(4) > 0 {
			d.wander(rng, v.Columns[i].Name, p.routes(i))
		}
		if rng.IntN(8) == 0 {
			d.try("REDOUBT " + v.Columns[i].Name)
		}
	}
	return d.finish()
}

func (d *draft) wander(rng *rand.Rand, unit string, routes []route) {
	if len(routes) > 0 {
		d.try(moveOrder(unit, routes[rng.IntN(len(routes))].path))
	}
}
