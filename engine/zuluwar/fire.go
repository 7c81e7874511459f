package zuluwar

import (
	"slices"
	"strings"
)

// firingLine is one row of the British firing table.
type firingLine struct {
	name string
	// dice is how many each factor rolls.
	dice    Weapons
	failsOn int
}

// These are the dice that each fire factor rolls on each line. Rule 8.1.
var (
	artilleryLineDice = Weapons{Artillery: 2}
	gatlingLineDice   = Weapons{Artillery: 2, Gatlings: 4}
	rifleLineDice     = Weapons{Artillery: 2, Gatlings: 6, Rifles: 4}
	meleeLineDice     = Weapons{Artillery: 4, Gatlings: 6, Rifles: 5}
	// surprisedDice take the place of rifleLineDice.
	surprisedDice = Weapons{Artillery: 1, Gatlings: 3, Rifles: 4}
)

func (m Morale) meleeLine() firingLine {
	return firingLine{name: "melee", dice: meleeLineDice, failsOn: m.MeleeLine}
}

const mostLines = 4

// lines are those that the Zulus must cross in a segment. Rulings 19 and 21.
func (b *battle) lines(surprised bool) []firingLine {
	m := b.s.sc.Morale
	if surprised {
		return []firingLine{{name: "rifle", dice: surprisedDice, failsOn: m.RifleLine}, m.meleeLine()}
	}
	lines := make([]firingLine, 0, mostLines)
	if slices.ContainsFunc(b.guns, func(g gun) bool { return !g.gatling }) {
		lines = append(lines, firingLine{name: "artillery", dice: artilleryLineDice, failsOn: m.ArtilleryLine})
	}
	if slices.ContainsFunc(b.guns, func(g gun) bool { return g.gatling }) {
		lines = append(lines, firingLine{name: "Gatling", dice: gatlingLineDice, failsOn: m.GatlingLine})
	}
	return append(lines, firingLine{name: "rifle", dice: rifleLineDice, failsOn: m.RifleLine}, m.meleeLine())
}

// fire is all British fire on one line, then the morale checks. Rule 8.1.
func (b *battle) fire(line firingLine) Fire {
	fire := Fire{Line: line.name}
	order := b.s.choose(British, topicTarget, b.Square)
	for horn := range hornNames {
		targets := make([]*attacker, 0, maxUnits/len(hornNames))
		for i := range b.charging {
			if b.charging[i].horn == horn {
				targets = append(targets, &b.charging[i])
			}
		}
		if len(targets) == 0 {
			continue
		}
		strongestFirst(targets, func(a *attacker) int { return a.Strength })
		aimedAt := designate(order, targets)
		for i, dice := range aim(b.facing(horn), line.dice, len(aimedAt)) {
			if dice == 0 {
				continue
			}
			faces, hits := b.shoot(dice)
			if order.Word == keyNone {
				fire.Volleys = append(fire.Volleys, b.undesignated(faces, hits, targets))
			} else {
				fire.Volleys = append(fire.Volleys, Volley{Dice: faces, Loss: b.wound(aimedAt[i], hits)})
			}
		}
	}
	fire.Checks = b.checkMorale(line.failsOn)
	return fire
}

// designate picks from a horn's ibuthos, strongest first, those to be shot at. Rule 8.2.
func designate(order choice, horn []*attacker) []*attacker {
	switch {
	case order.Word == keySpread:
		return horn
	case order.Word == keyWeakest:
		return horn[len(horn)-1:]
	case order.Names == nil:
		return horn[:1]
	}
	named := slices.DeleteFunc(slices.Clone(horn), func(a *attacker) bool { return !slices.Contains(order.Names, a.Name) })
	if len(named) == 0 {
		return horn
	}
	return named
}

// aim shares out a horn's shots among its targets so as to hurt as many as it
// can, and returns the dice for each. A shot is never split. Rule 8.2.
func aim(w, dicePerFactor Weapons, targets int) []int {
	type battery struct{ shots, dice int }
	batteries := []battery{
		{w.Gatlings, dicePerFactor.Gatlings}, {w.Rifles, dicePerFactor.Rifles}, {w.Artillery, dicePerFactor.Artillery},
	}
	strongestFirst(batteries, func(b battery) int { return b.dice })
	dice := make([]int, targets)
	for _, b := range batteries {
		for range b.shots {
			dice[slices.Index(dice, slices.Min(dice))] += b.dice
		}
	}
	return dice
}

// shoot scores a hit for each six and for each two fives, rounded up. Ruling 18.
func (b *battle) shoot(dice int) (faces string, hits int) {
	var rolled strings.Builder
	rolled.Grow(dice)
	halfHits := 0
	for range dice {
		face := d6(b.dice)
		rolled.WriteByte("123456"[face-1])
		halfHits += max(0, face-4)
	}
	return rolled.String(), (halfHits + 1) / 2
}

// undesignated lets the Zulus take a horn's hits as they like: each ibutho in
// their order of losses takes all that it can. Ruling 17.
func (b *battle) undesignated(faces string, hits int, horn []*attacker) Volley {
	v := Volley{Dice: faces, Loss: Loss{Unit: hornNames[horn[0].horn]}}
	orderLosses(b.s.ordersOf(Zulu), horn, (*attacker).unit)
	for _, a := range horn {
		if hits > v.Lost {
			loss := b.wound(a, hits-v.Lost)
			v.Lost += loss.Lost
			v.Shared = append(v.Shared, loss)
		}
		v.Left += a.Strength
	}
	return v
}
