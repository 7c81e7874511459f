package zuluwar

import (
	"cmp"
	"slices"

	"github.com/induna/induna/engine"
)

const (
	// maxSegments stops a battle that neither side can win or leave. Ruling 31.
	maxSegments = 100
	// optionAtMost is the highest roll that leaves an attack on a redoubt to
	// the Zulus' choice. Rule 8.
	optionAtMost = 3
)

// battle is a Battle being fought.
type battle struct {
	Battle
	s    *state
	dice engine.Dice
	// charging is the ibuthos still in this segment, horn by horn.
	charging []attacker
	guns     []gun
	// rifles is how many face each horn.
	rifles [len(hornNames)]int
}

type attacker struct {
	Ibutho
	id, horn int
	// hurt is set from a loss until its morale check.
	hurt bool
}

// contested lists a combat phase's battles, in the phasing side's order. Ruling 31.
func (s *state) contested() []Square {
	var squares []Square
	for _, sq := range s.Zulus.Markers {
		shared := sq != offMap && s.Columns.at(sq) && s.Zulus.at(sq)
		// Ruling 13: redoubts are not attacked in the British turn.
		if shared && (s.ToMove == Zulu || s.Columns.inOpenAt(sq)) {
			squares = append(squares, sq)
		}
	}
	slices.Sort(squares)
	squares = slices.Compact(squares)
	if len(squares) < 2 {
		return squares
	}
	orders := s.ordersOf(s.ToMove)
	general := orders.choose(topicBattles)
	if general.Word == keyHighest {
		slices.Reverse(squares)
	}
	rank := func(sq Square) int { return orders.rank(topicBattles, s.leaders(s.ToMove, sq, false)...) }
	slices.SortStableFunc(squares, func(a, b Square) int {
		return cmp.Or(rank(a)-rank(b), placeIn(general.Squares, a)-placeIn(general.Squares, b))
	})
	return squares
}

// fightBattles is a combat phase, or what is left of one. Rule 8.
func (s *state) fightBattles(squares []Square, dice engine.Dice) {
	for i, sq := range squares {
		if s.Result != nil {
			return
		}
		b := &battle{Battle: Battle{Square: sq}, s: s, dice: dice}
		if s.ToMove == Zulu && !s.sc.Board.At(sq).Natal {
			b.Surprise = &Attempt{Roll: d6(dice), AtMost: s.sc.Surprise[s.Turn-1]} // Rule 8.6
			b.Surprised = b.Surprise.Succeeded()
		}
		if !s.Columns.inOpenAt(sq) {
			b.Option = &Attempt{Roll: d6(dice), AtMost: optionAtMost} // Ruling 14
		}
		storm := s.choose(Zulu, topicStorm, sq)
		if b.Option.Succeeded() && storm.Word == keyAsk {
			b.End = endAsked
			s.Last.Battles = append(s.Last.Battles, b.Battle)
			s.Pause = &pause{Question: Question{Kind: askStorm, Squares: []Square{sq}}, Unfought: squares[i+1:]}
			return
		}
		b.fightOrDecline(!b.Option.Succeeded() || storm.holds(sq, b.odds(), 0))
	}
}

// fightOrDecline fights the battle or declines it, and records it.
func (b *battle) fightOrDecline(attack bool) {
	if attack {
		b.fight()
	} else {
		b.End = endDeclined
	}
	b.s.Last.Battles = append(b.s.Last.Battles, b.Battle)
	b.s.recordBattleSighting(b.Battle)
	b.s.checkLosses()
}

// odds is all the Zulu points in the square over all the British, rounded down.
func (b *battle) odds() int {
	points := 0
	for i, r := range b.s.Zulus.Ibuthos {
		if b.s.Zulus.squareOf(i) == b.Square {
			points += r.Strength
		}
	}
	return points / b.s.Columns.strengthAt(b.Square)
}

func (b *battle) fight() {
	s := b.s
	sq := b.Square
	b.muster()
	b.Zulu = make([]Ibutho, len(b.charging))
	for i, a := range b.charging {
		b.Zulu[i] = a.Ibutho
		b.Strength += a.Strength
	}
	for _, c := range b.defenders() {
		b.British = append(b.British, *c)
	}
	for b.End == "" {
		segment := b.segment(len(b.Segments) == 0 && b.Surprised)
		// A marker whose last ibutho has fallen is known to be empty.
		s.Zulus.removeDummies(sq)
		zulus := s.Zulus.at(sq)
		british := s.Columns.at(sq)
		switch {
		case !zulus && !british:
			b.End = endBothDestroyed
		case !british:
			b.End = endBritishDestroyed
		case !zulus:
			b.End = endZulusDestroyed
		case s.lossLimitReached():
			b.End = endLossLimit // Ruling 33
		default:
			withdrawn := b.withdrawals(&segment)
			if !withdrawn && len(b.Segments)+1 == maxSegments {
				b.End = endExhausted
			}
		}
		b.Segments = append(b.Segments, segment)
	}
	s.settleControl(sq)
}

// muster lines up the square's ibuthos by strength, which hides their markers.
func (b *battle) muster() {
	b.charging = b.charging[:0]
	for i, r := range b.s.Zulus.Ibuthos {
		if b.s.Zulus.squareOf(i) == b.Square {
			ibutho := Ibutho{Name: b.s.sc.ibuthoNames.All()[i], Strength: r.Strength}
			b.charging = append(b.charging, attacker{Ibutho: ibutho, id: i})
		}
	}
	strongestFirst(b.charging, func(a attacker) int { return a.Strength })
}

func (b *battle) defenders() []*Column {
	var columns []*Column
	for i := range b.s.Columns {
		if b.s.Columns[i].Square == b.Square {
			columns = append(columns, &b.s.Columns[i])
		}
	}
	return columns
}

// segment is one charge, from the deal of the horns until no ibutho is left in it.
func (b *battle) segment(surprised bool) Segment {
	lostBefore := b.ZuluLost
	segment := Segment{Horns: b.deploy()}
	for _, line := range b.lines(surprised) {
		if len(b.charging) > 0 {
			segment.Advance = append(withCapacity(segment.Advance, mostLines), b.fire(line))
		}
	}
	for len(b.charging) > 0 && b.s.Columns.at(b.Square) {
		segment.Melee = append(segment.Melee, b.melee())
	}
	segment.ZuluLost = b.ZuluLost - lostBefore
	return segment
}

// wound takes points from an ibutho. Hits beyond its strength are lost. Ruling 17.
func (b *battle) wound(a *attacker, hits int) Loss {
	lost := min(hits, a.Strength)
	a.Strength -= lost
	a.hurt = a.hurt || lost > 0
	b.s.Zulus.Ibuthos[a.id].Strength = a.Strength
	b.ZuluLost += lost
	if b.s.sc.Board.At(b.Square).Natal {
		b.s.LostInNatal += lost
	} else {
		b.s.LostInZululand += lost
	}
	return Loss{Unit: a.Name, Lost: lost, Left: a.Strength}
}

// checkMorale rolls once for each ibutho just hurt, and takes those that fail
// or have fallen out of the charge. Rule 8.4.
func (b *battle) checkMorale(failsOn int) Checks {
	var checks Checks
	steady := b.charging[:0]
	for _, a := range b.charging {
		failed := false
		if a.hurt && a.Strength > 0 {
			roll := d6(b.dice)
			failed = roll >= failsOn
			checks.FailsOn = failsOn
			checks.Rolls = append(withCapacity(checks.Rolls, len(b.charging)), Check{Ibutho: a.Name, Roll: roll, Failed: failed})
		}
		a.hurt = false
		if a.Strength > 0 && !failed {
			steady = append(steady, a)
		}
	}
	b.charging = steady
	return checks
}
