package zuluwar

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// orderBook is the standing orders that one side has set. It is never changed
// in place, so a view can share it.
type orderBook []standingOrder

func (b orderBook) own(t topic, unit string) (choice, bool) {
	for i := range b {
		if b[i].Topic == t && b[i].Unit == unit {
			return b[i].choice, true
		}
	}
	return choice{}, false
}

// singlesOut reports whether any unit has an order of its own on a topic.
func (b orderBook) singlesOut(t topic) bool {
	for i := range b {
		if b[i].Topic == t && b[i].Unit != "" {
			return true
		}
	}
	return false
}

// without drops a topic's orders for the units that match.
func (b orderBook) without(t topic, match func(unit string) bool) orderBook {
	return slices.DeleteFunc(slices.Clone(b), func(o standingOrder) bool { return o.Topic == t && match(o.Unit) })
}

// sideOrders is a side's orders, with what it does when it has given none.
type sideOrders struct {
	orderBook
	side    engine.Role
	capital Square
}

// choose returns the order of the first unit that has one of its own, or else
// the general order.
func (c sideOrders) choose(t topic, units ...string) choice {
	for _, unit := range units {
		if own, ok := c.own(t, unit); ok {
			return own
		}
	}
	if general, ok := c.own(t, ""); ok {
		return general
	}
	switch t {
	case topicStorm:
		return choice{Squares: []Square{c.capital}}
	case topicRifles:
		return choice{Horns: []keyword{keyStrongest}}
	case topicRetreat:
		return choice{Word: retreatWords(c.side)[0]}
	}
	return choice{Word: usualWords[t]}
}

var usualWords = map[topic]keyword{
	topicHorns: keyInTurn, topicProbe: keyRedoubt, topicGuns: keySpread, topicTarget: keySpread,
	topicWithdraw: keyNever, topicLosses: keyStrongest, topicBattles: keyLowest,
}

// rank is negative if the first of some units with an order wants to come FIRST,
// and positive if LAST.
func (c sideOrders) rank(t topic, units ...string) int {
	for _, unit := range units {
		if own, ok := c.own(t, unit); ok && own.Word == keyFirst {
			return -1
		} else if ok {
			return 1
		}
	}
	return 0
}

// placeIn sorts what a list names ahead of everything else.
func placeIn[T comparable](list []T, thing T) int {
	if i := slices.Index(list, thing); i >= 0 {
		return i
	}
	return len(list)
}

func (s *state) ordersOf(side engine.Role) sideOrders {
	return sideOrders{orderBook: s.Standing[side], side: side, capital: s.sc.Capital}
}

// leaders names a side's units in a square, strongest first. Where they must act
// as one, the first with an order of its own speaks for all.
func (s *state) leaders(side engine.Role, sq Square, mobile bool) []string {
	if len(s.Standing[side]) == 0 {
		return nil
	}
	var units []Ibutho
	for _, c := range s.Columns {
		if side == British && c.Square == sq && (!mobile || c.Redoubt == 0) {
			units = append(units, Ibutho{Name: c.Name, Strength: c.Strength})
		}
	}
	for marker, at := range s.Zulus.Markers {
		if side == Zulu && at == sq {
			units = append(units, Ibutho{Name: s.sc.impiNames.All()[marker], Strength: s.Zulus.strength(marker)})
		}
	}
	slices.SortFunc(units, func(a, b Ibutho) int { return strings.Compare(a.Name, b.Name) })
	strongestFirst(units, func(u Ibutho) int { return u.Strength })
	names := make([]string, len(units))
	for i, u := range units {
		names[i] = u.Name
	}
	return names
}

// choose is what a side's force in a square has been told about a topic.
func (s *state) choose(side engine.Role, t topic, sq Square) choice {
	orders := s.ordersOf(side)
	mobile := t == topicWithdraw || t == topicRetreat
	if !orders.singlesOut(t) {
		return orders.choose(t)
	}
	return orders.choose(t, s.leaders(side, sq, mobile)...)
}

// Standing lists this side's standing orders, defaults included, in the words
// that would set them.
func (v *View) Standing() []string {
	var lines []string
	orders := sideOrders{orderBook: v.book, side: v.Role, capital: v.Scenario.Capital}
	for _, t := range topics(v.Role) {
		lines = append(lines, standingOrder{Topic: t, choice: orders.choose(t)}.String())
		for _, o := range v.book {
			if o.Topic == t && o.Unit != "" && !v.destroyed(o.Unit) {
				lines = append(lines, o.String())
			}
		}
	}
	return lines
}

func (v *View) destroyed(unit string) bool {
	if v.Role == British {
		return slices.ContainsFunc(v.Columns, func(c Column) bool { return c.Name == unit && c.Strength == 0 })
	}
	i := slices.Index(v.Scenario.ibuthoNames.All(), unit)
	return i >= 0 && v.strengths[i] == 0 && !v.vocabulary().isImpi(unit)
}
