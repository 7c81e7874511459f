package zuluwar

import (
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

// The Zulus are dealt to the horns in this order.
var hornNames = [...]string{"Chest", "Left horn", "Right horn"}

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

// fightBattles is a combat phase, lowest square first. Rule 8.
func (s *state) fightBattles(dice engine.Dice) {
	for _, sq := range slices.Compact(s.Host.faceDown()) {
		open := s.Columns.inOpenAt(sq)
		// Ruling 13: redoubts are not attacked in the British turn.
		if s.Result != nil || !s.Host.at(sq) || !s.Columns.at(sq) || !open && s.ToMove == British {
			continue
		}
		b := &battle{Battle: Battle{Square: sq}, s: s, dice: dice}
		if s.ToMove == Zulu && !s.sc.Board.At(sq).Natal {
			b.Surprise = &Attempt{d6(dice), s.sc.Surprise[s.Turn-1]} // Rule 8.6
		}
		if !open {
			b.Option = &Attempt{d6(dice), optionAtMost} // Ruling 14
		}
		if b.Option.Succeeded() && !s.storms(sq) {
			b.End = endDeclined
		} else {
			b.fight()
		}
		s.Last.Battles = append(s.Last.Battles, b.Battle)
		s.checkLosses()
	}
}

func (b *battle) fight() {
	s, sq := b.s, b.Square
	for _, a := range b.survivors() {
		b.Zulu = append(b.Zulu, a.Ibutho)
		b.Strength += a.Strength
	}
	for _, c := range b.defenders() {
		b.British = append(b.British, *c)
	}
	for b.End == "" {
		segment := b.segment(len(b.Segments) == 0 && b.Surprise.Succeeded())
		// A marker whose last ibutho has fallen is known to be empty.
		s.Host.removeDummies(sq)
		switch zulus, british := s.Host.at(sq), s.Columns.at(sq); {
		case !zulus && !british:
			b.End = endBothDestroyed
		case !british:
			b.End = endBritishDestroyed
		case !zulus:
			b.End = endZulusDestroyed
		case s.lossLimitReached():
			b.End = endLossLimit // Ruling 33
		case b.withdrawals(&segment):
		case len(b.Segments)+1 == maxSegments:
			b.End = endExhausted
		}
		b.Segments = append(b.Segments, segment)
	}
	s.settleControl(sq)
}

// survivors lists the square's ibuthos by strength, which hides their markers.
func (b *battle) survivors() []attacker {
	var all []attacker
	for i, r := range b.s.Host.Ibuthos {
		if b.s.Host.squareOf(i) == b.Square {
			all = append(all, attacker{Ibutho: Ibutho{b.s.sc.ibuthoNames.All()[i], r.Strength}, id: i})
		}
	}
	strongestFirst(all, func(a attacker) int { return a.Strength })
	return all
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
			segment.Advance = append(segment.Advance, b.fire(line))
		}
	}
	for len(b.charging) > 0 && b.s.Columns.at(b.Square) {
		segment.Melee = append(segment.Melee, b.melee())
	}
	segment.ZuluLost = b.ZuluLost - lostBefore
	return segment
}

// deploy deals the ibuthos to the horns, then the British fire. Ruling 15.
func (b *battle) deploy() []Horn {
	b.charging = b.survivors()
	for i := range b.charging {
		b.charging[i].horn = i % len(hornNames)
	}
	slices.SortStableFunc(b.charging, func(x, y attacker) int { return x.horn - y.horn })
	b.layGuns()
	b.splitRifles()
	horns := make([]Horn, len(hornNames))
	for horn, name := range hornNames {
		horns[horn] = Horn{Name: name, Weapons: b.facing(horn)}
	}
	for _, a := range b.charging {
		horns[a.horn].Ibuthos = append(horns[a.horn].Ibuthos, a.Name)
	}
	return horns
}

// wound takes points from an ibutho. Hits beyond its strength are lost. Ruling 17.
func (b *battle) wound(a *attacker, hits int) Loss {
	lost := min(hits, a.Strength)
	a.Strength -= lost
	a.hurt = a.hurt || lost > 0
	b.s.Host.Ibuthos[a.id].Strength = a.Strength
	b.ZuluLost += lost
	if b.s.sc.Board.At(b.Square).Natal {
		b.s.LostInNatal += lost
	} else {
		b.s.LostInZululand += lost
	}
	return Loss{a.Name, lost, a.Strength}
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
			checks = Checks{failsOn, append(checks.Rolls, Check{a.Name, roll, failed})}
		}
		if a.hurt = false; a.Strength > 0 && !failed {
			steady = append(steady, a)
		}
	}
	b.charging = steady
	return checks
}
