package zuluwar

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// Random gives any kind of order to any unit, and keeps those that are legal.
func (v *View) Random(rng *rand.Rand) []string {
	bot := randomBot{view: v}
	var orders []string
	var settings []setOrder
	for len(topics(v.Role)) > 0 && v.ToMove != "" && rng.IntN(3) == 0 {
		order := bot.standingOrder(rng).String()
		if s, f := newSetParser(v).parse(&words{all: signedWords(order), next: 1}); f == nil && s.clash(settings) == nil {
			orders = append(orders, order)
			settings = append(settings, s)
		}
	}
	var turn []string
	switch {
	case !v.myTurn():
	case v.Question != nil:
		turn = bot.answers(rng)
	case v.Role == Zulu:
		turn = bot.zuluTurn(rng)
	default:
		turn = bot.britishTurn(rng)
	}
	return slices.Insert(turn, 0, orders...)
}

func oneOf[T any](rng *rand.Rand, things ...T) T { return things[rng.IntN(len(things))] }

// randomBot makes up orders blindly.
type randomBot struct{ view *View }

// standingOrder may pair a unit with a choice that it cannot take.
func (b randomBot) standingOrder(rng *rand.Rand) standingOrder {
	o := standingOrder{Topic: oneOf(rng, topics(b.view.Role)...)}
	units := b.view.vocabulary().unitNames(o.Topic).All()
	if rng.IntN(2) == 0 {
		o.Unit = oneOf(rng, units...)
	}
	word := func(words ...keyword) choice { return choice{Word: oneOf(rng, words...)} }
	horn := func() keyword { return oneOf(rng, keyChest, keyLeft, keyRight, keyStrongest, keyWeakest) }
	response := func() keyword { return oneOf(rng, keyFight, keyRedoubt, keyWithdraw, keyAsk) }
	squares := choice{Squares: []Square{Square(1 + rng.IntN(len(b.view.Scenario.Board.squares)))}}
	switch o.Topic {
	case topicBluff:
		o.Bluff = rng.IntN(2*maxBluff+1) - maxBluff
	case topicStorm:
		o.choice = oneOf(rng, word(keyNever, keyAlways, keyAsk), word(keyAsk), squares, choice{Odds: 1 + rng.IntN(30)})
	case topicHorns:
		o.choice = word(keyInTurn, keyBalanced, keyMassed, keyChest, keyLeft, keyRight)
	case topicProbe:
		simple := word(response())
		banded := choice{Word: response(), Bands: []band{{Least: 1, Most: 1 + rng.IntN(9), Do: response()}}}
		o.choice = oneOf(rng, simple, banded)
	case topicGuns, topicRifles:
		o.Horns = []keyword{horn(), horn()}[rng.IntN(2):]
	case topicTarget:
		o.choice = oneOf(rng, word(keySpread, keyStrongest, keyWeakest), word(keyNone),
			choice{Names: []string{oneOf(rng, b.view.Scenario.ibuthoNames.All()...)}})
	case topicWithdraw:
		o.choice = oneOf(rng, word(keyNever, keyAlways), choice{Odds: rng.IntN(12), Lost: rng.IntN(6)})
	case topicRetreat:
		o.choice = word(retreatWords(b.view.Role)...)
	case topicLosses:
		o.choice = oneOf(rng, word(keyStrongest, keyWeakest), word(keyFirst, keyLast), choice{Names: []string{oneOf(rng, units...)}})
	case topicBattles:
		o.choice = oneOf(rng, word(keyLowest, keyHighest), word(keyFirst, keyLast), squares)
	}
	return o
}

func (b randomBot) answers(rng *rand.Rand) []string {
	d := &draft{plan: b.view.planAnswers()}
	for _, sq := range b.view.Question.Squares {
		// Once one answer is in, the square's others are refused.
		for _, word := range shuffled(rng, slices.Clone(answerWords[b.view.Question.Kind])) {
			d.try(fmt.Sprint(word, " ", sq))
		}
	}
	return d.finish()
}

// zuluTurn does not write out orders that plainly name the wrong markers, which would be most of them.
func (b randomBot) zuluTurn(rng *rand.Rand) []string {
	p := b.view.planZulu()
	d := &draft{plan: p}
	held := make([]int, 0, maxUnits)
	for range rng.IntN(3 * len(p.markers)) {
		marker := rng.IntN(len(p.markers))
		other := rng.IntN(len(p.markers))
		held = shuffled(rng, p.zulus.appendUnder(held[:0], marker))
		some := held[:rng.IntN(len(held)+1)]
		here := p.zulus.Markers[marker]
		there := p.zulus.Markers[other]
		beside := here == there && marker != other
		switch choice := rng.IntN(10); {
		case here == offMap:
		case choice == 0 && len(held) == 0:
			d.try("REMOVE " + p.name(marker))
		case choice == 1 && beside:
			d.try("MERGE " + p.name(marker) + " INTO " + p.name(other))
		case choice == 2 && beside:
			d.try("TRANSFER " + p.ibuthoNames(some) + " TO " + p.name(other))
		case choice > 4:
			if r, ok := p.ground.randomRoute(rng, p.party(marker)); ok {
				d.keep(p.advance(marker, r))
			}
		case choice <= 2 || there != offMap:
		case len(some) == 0:
			d.try("SPLIT " + p.name(other) + " FROM " + p.name(marker))
		default:
			d.try("SPLIT " + p.name(other) + " FROM " + p.name(marker) + " WITH " + p.ibuthoNames(some))
		}
	}
	return d.finish()
}

func (b randomBot) britishTurn(rng *rand.Rand) []string {
	p := b.view.planBritish()
	d := &draft{plan: p}
	for _, i := range rng.Perm(len(b.view.Columns)) {
		if rng.IntN(4) > 0 && p.mobile(i) {
			if r, ok := p.ground.randomRoute(rng, p.party(i)); ok {
				d.keep(p.advance(i, r))
			}
		}
		if rng.IntN(8) == 0 && p.present(i) {
			d.try("REDOUBT " + b.view.Columns[i].Name)
		}
	}
	return d.finish()
}

// randomRoute picks any of a party's routes, if it has one.
func (g *ground) randomRoute(rng *rand.Rand, p party) (route, bool) {
	if s := g.search(p); s.count > 0 {
		pick := rng.IntN(int(s.count))
		for r := range s.all {
			pick--
			if pick < 0 {
				return *r, true
			}
		}
	}
	return route{}, false
}

func shuffled[T any](rng *rand.Rand, things []T) []T {
	rng.Shuffle(len(things), func(i, j int) { things[i], things[j] = things[j], things[i] })
	return things
}
