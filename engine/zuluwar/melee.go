package zuluwar

import (
	"cmp"
	"fmt"
	"slices"
)

// meleeResult is one cell of the melee table. The zero value is DE: the British
// are wiped out.
type meleeResult struct{ zulu, british int }

var wipedOut = meleeResult{}

// The melee table. Rule 8.5.
var (
	meleeColumns = [...]struct {
		heading   string
		leastOdds int
	}{{"1-1 to 2-1", 0}, {"3-1 to 5-1", 3}, {"6-1 to 10-1", 6}, {"11-1 to 20-1", 11}, {"21-1 and up", 21}}

	meleeTable = [6][len(meleeColumns)]meleeResult{
		{{4, 0}, {4, 1}, {3, 1}, {2, 2}, wipedOut},
		{{3, 0}, {3, 1}, {2, 1}, {2, 3}, wipedOut},
		{{3, 1}, {3, 2}, {2, 2}, {1, 3}, wipedOut},
		{{2, 1}, {2, 2}, {2, 3}, {2, 4}, wipedOut},
		{{1, 1}, {2, 3}, {2, 4}, wipedOut, wipedOut},
		{{2, 2}, {2, 4}, wipedOut, wipedOut, wipedOut},
	}
)

// redoubtShift is how many columns to the left a redoubt moves the odds. Rule 6.42.
const redoubtShift = 2

// melee fights one round. Rulings 22 to 27.
func (b *battle) melee() Round {
	s := b.s
	round := Round{British: s.Columns.strengthAt(b.Square), Redoubt: !s.Columns.inOpenAt(b.Square)}
	for _, a := range b.charging {
		round.Zulu += a.Strength
	}
	round.Odds = round.Zulu / round.British
	column := len(meleeColumns) - 1
	for round.Odds < meleeColumns[column].leastOdds {
		column--
	}
	if round.Redoubt {
		column -= redoubtShift
	}
	if column < 0 {
		b.charging = nil
		return round
	}

	round.Roll = d6(b.dice)
	round.Column = meleeColumns[column].heading
	result := meleeTable[round.Roll-1][column]
	if result == wipedOut {
		round.Result = "DE"
		result = meleeResult{round.British / 2, round.British}
	} else {
		round.Result = fmt.Sprintf("%d/%d", result.zulu, result.british)
		round.Multiplier = (round.British + 9) / 10
		result = meleeResult{result.zulu * round.Multiplier, result.british * round.Multiplier}
	}
	round.ZuluLosses = b.hitZulus(result.zulu)
	round.BritishLosses = b.hitBritish(result.british)
	if !s.Columns.at(b.Square) {
		return round
	}

	round.Checks = b.checkMorale(s.sc.Morale.Melee)
	if len(b.charging) > 0 {
		if result.british > 0 {
			b.splitRifles()
		}
		if round.Redoubt {
			round.RedoubtFire = new(b.fire(s.sc.Morale.meleeLine()))
		}
	}
	return round
}

func (b *battle) hitZulus(hits int) []Loss {
	units := make([]*attacker, len(b.charging))
	for i := range units {
		units[i] = &b.charging[i]
	}
	return spreadLosses(hits, b.s.ordersOf(Zulu), units, (*attacker).unit, b.wound)
}

func (b *battle) hitBritish(hits int) []Loss {
	return spreadLosses(hits, b.s.ordersOf(British), b.defenders(), (*Column).unit, func(c *Column, lost int) Loss {
		c.Strength -= lost
		b.BritishLost += lost
		if c.Strength == 0 {
			c.Square = offMap
			c.Redoubt = 0
		}
		return Loss{Unit: c.Name, Lost: lost, Left: c.Strength}
	})
}

func (a *attacker) unit() (string, int) { return a.Name, a.Strength }

func (c *Column) unit() (string, int) { return c.Name, c.Strength }

// orderLosses puts first the units that a side would rather see hit.
func orderLosses[T any](orders sideOrders, units []T, describe func(T) (string, int)) {
	general := orders.choose(topicLosses)
	slices.SortStableFunc(units, func(a, b T) int {
		nameA, strengthA := describe(a)
		nameB, strengthB := describe(b)
		if general.Word == keyWeakest {
			strengthA, strengthB = strengthB, strengthA
		}
		return cmp.Or(orders.rank(topicLosses, nameA)-orders.rank(topicLosses, nameB),
			placeIn(general.Names, nameA)-placeIn(general.Names, nameB), strengthB-strengthA)
	})
}

// spreadLosses deals out losses a point at a time, so that no unit takes a second
// before each has taken one. Rule 8.51.
func spreadLosses[T any](hits int, orders sideOrders, units []T, describe func(T) (string, int), take func(T, int) Loss) []Loss {
	orderLosses(orders, units, describe)
	taken := make([]int, len(units))
	for before := 0; hits != before; {
		before = hits
		for i, unit := range units {
			if _, strength := describe(unit); hits > 0 && taken[i] < strength {
				taken[i]++
				hits--
			}
		}
	}
	var losses []Loss
	for i, unit := range units {
		if taken[i] > 0 {
			losses = append(losses, take(unit, taken[i]))
		}
	}
	return losses
}
